/// The point of a segment, a curve or a path that is nearest to another point.
///
/// It is always the nearest of all, on loops and cusps too: `formulas_nearest.inl` says why. Float
/// shapes are solved in double. A point that is not finite throws.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limn/distance/formulas.hpp>
#include <limn/geometry/path_view.hpp>
#include <type_traits>

namespace limn {

template <class T = double>
struct Nearest {
  T t = 0;  ///< From 0 at the start to 1 at the end.
  Vec2<T> point{0, 0};
  T distance = 0;
};

/// `t` is that of one piece. Pieces are counted as `Contour::for_each_piece` visits them.
struct PathNearest : Nearest<> {
  std::size_t contour = 0;
  std::size_t piece = 0;  ///< Within its contour.
};

namespace detail {

inline scalar::Closest<double> closest(const CubicForm<double>& form, const Point& point) {
  return scalar::closest<double>(form, {point.x, point.y});
}

inline scalar::Closest<double> closest(const CapsuleForm<double>& line, const Point& point) {
  const auto local = scalar::in_frame<double>(line, {point.x, point.y});
  return {line.length > 0 ? std::clamp(local.x / line.length, 0.0, 1.0) : 0,
          scalar::squared_to_span(local, 0.0, line.length)};
}

inline void require_finite_query(const Point& point) {
  if (!is_finite(point)) fail("a point must be finite to have a nearest point");
}

}  // namespace detail

/// For a `Segment`, a `Quadratic` or a `Cubic`.
template <template <class> class Curve, class T>
Nearest<T> nearest(const Curve<T>& curve, const Vec2<std::type_identity_t<T>>& point) {
  detail::require_finite_query(Point(point));
  const auto [t, squared] = detail::closest(detail::form_of<double>(curve), Point(point));
  return {static_cast<T>(t), curve.at(static_cast<T>(t)), static_cast<T>(std::sqrt(squared))};
}

/// The nearest point of the line that a stroke follows: an open contour is not closed, and a piece
/// with a point that is not finite is a gap. Throws if the path has no piece.
inline PathNearest nearest(const PathView& path, const Point& point) {
  detail::require_finite_query(point);
  PathNearest best;
  bool found = false;
  std::size_t contour_index = 0;
  path.for_each_contour([&](const Contour& contour) {
    std::size_t pieces = 0;
    contour.for_each_piece([&](const auto& piece) {
      const std::size_t index = pieces++;
      const Cubic<> c = detail::outline_part(piece).curve;
      if (!path.finite && !detail::is_finite(c.p0 + c.p1 + c.p2 + c.p3)) return;
      if (found && !c.control_bounds().expanded(best.distance).contains({point, point})) return;
      const Nearest<> hit = nearest(piece, point);
      if (!found || hit.distance < best.distance) best = {hit, contour_index, index};
      found = true;
    });
    ++contour_index;
  });
  if (!found) detail::fail("a path with no finite piece has no nearest point");
  return best;
}

}  // namespace limn
