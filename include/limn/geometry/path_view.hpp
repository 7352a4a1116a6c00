/// How a path is stored, and how to walk it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limn/geometry/bezier.hpp>
#include <limn/geometry/shapes.hpp>
#include <span>

namespace limn {

/// What a point of a path is. Each point has one verb, so vector code reads both side by side.
///
/// A contour is a `move`, then its pieces, and last a `close` or an `end`. That last point repeats
/// the first: a fill always returns to it, a stroke only by `close`.
enum class Verb : std::uint8_t { control, move, end, close, line, quad, cubic };

/// Which points a path's contours enclose.
enum class FillRule : std::uint8_t { non_zero, even_odd };

/// One contour of a path, from its `move` to its `close` or `end`.
struct Contour {
  std::span<const Point> points{};
  std::span<const Verb> verbs{};

  [[nodiscard]] bool closed() const { return verbs.back() == Verb::close; }

  /// Calls `visit` with each `Segment<>`, `Quadratic<>` and `Cubic<>` in turn. A closed contour
  /// ends with the segment back to its start; with `as_fill`, so does an open one.
  template <class Visit>
  void for_each_piece(Visit&& visit, bool as_fill = false) const {
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Verb verb = verbs[i];
      if (verb == Verb::cubic) {
        visit(Cubic<>{points[i - 3], points[i - 2], points[i - 1], points[i]});
      } else if (verb == Verb::quad) {
        visit(Quadratic<>{points[i - 2], points[i - 1], points[i]});
      } else if (verb == Verb::line || verb == Verb::close || (verb == Verb::end && as_fill)) {
        visit(Segment<>{points[i - 1], points[i]});
      }
    }
  }
};

/// A path's points, borrowed. It lasts until the path changes.
struct PathView {
  std::span<const Point> points{};
  std::span<const Verb> verbs{};
  Rect<> control_bounds = Rect<>::nothing();  ///< Around the finite points, control points too.
  bool curved = false;                        ///< Whether any piece is a curve.
  bool finite = true;                         ///< Whether every point is finite.
  /// Known to be one contour along `control_bounds`. If false, it still may be.
  bool boxed = false;

  template <class Visit>
  void for_each_contour(Visit&& visit) const {
    std::size_t first = 0;
    for (std::size_t i = 0; i < verbs.size(); ++i) {
      if (verbs[i] != Verb::end && verbs[i] != Verb::close) continue;
      visit(Contour{points.subspan(first, i + 1 - first), verbs.subspan(first, i + 1 - first)});
      first = i + 1;
    }
  }
};

}  // namespace limn
