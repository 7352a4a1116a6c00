/// Filled paths: whether one holds a point, and the signed distance to its boundary.
#pragma once

#include <algorithm>
#include <limits>
#include <limn/distance/fill_outline.hpp>
#include <limn/distance/formulas.hpp>
#include <limn/geometry/path.hpp>

namespace limn {

/// Whether filling a path covers a point, by its true curves.
///
/// A point right on the outline is inside at left and top edges, as with a pixel's own square. A
/// path or a point that is not finite gives false.
inline bool contains(const PathView& path, const Point& point, FillRule rule = FillRule::non_zero) {
  if (!path.finite || !detail::is_finite(point) || !path.control_bounds.contains({point, point})) {
    return false;
  }
  int turns = 0;
  path.for_each_contour([&](const Contour& contour) {
    contour.for_each_piece([&](const auto& piece) { turns += detail::winding(piece, point); },
                           true);
  });
  return detail::is_filled(turns, rule);
}

template <PlainShape S>
bool contains(const S& shape, const Point& point, FillRule rule = FillRule::non_zero) {
  return contains(Path(shape), point, rule);
}

struct FillDistanceOptions {
  FillRule rule = FillRule::non_zero;
  /// How closely curves are followed in finding where they cross, as a part of the path's size.
  /// Away from crossings, distances are exact whatever it is.
  double relative_tolerance = 1e-6;
};

/// A filled path, prepared for many `signed_distance` calls. Edges buried in the fill are gone, and
/// a query visits only the parts near it. It keeps no reference to the path, and threads may share
/// it.
class FillDistance {
 public:
  explicit FillDistance(const PathView& path, const FillDistanceOptions& options = {})
      : outline_(detail::trace_fill(path, options.rule, tolerance(path, options))) {
    for (const detail::OutlinePart& part : outline_.parts) tree_.add(part.curve.bounds());
    tree_.build();
  }

  /// Whether the fill has no area. Every point is then infinitely far outside it.
  [[nodiscard]] bool empty() const { return outline_.parts.empty(); }

  /// The boundary, as the formulas read it.
  template <class T>
  [[nodiscard]] detail::OutlineForm<T> form() const {
    return {outline_.parts, tree_.nodes()};
  }

  /// Gives a point's distance from the boundary its sign.
  template <class T>
  [[nodiscard]] T with_sign(const Vec2<T>& point, T distance) const {
    if (!detail::is_finite(point)) return std::numeric_limits<T>::quiet_NaN();
    if (empty()) return std::numeric_limits<T>::infinity();
    return outline_.fills(Point(point), static_cast<double>(distance)) ? -distance : distance;
  }

 private:
  static double tolerance(const PathView& path, const FillDistanceOptions& options) {
    detail::require_positive(options.relative_tolerance, "a tolerance");
    const Point size = path.control_bounds.empty() ? Point{0, 0} : path.control_bounds.size();
    return options.relative_tolerance * std::max(size.x, size.y);
  }

  detail::FillOutline outline_;
  detail::BoxTree tree_;
};

inline double signed_distance(const FillDistance& fill, const Point& point) {
  return fill.with_sign(
      point, detail::scalar::distance_to<double>(fill.form<double>(), {point.x, point.y}));
}

/// A one-off `FillDistance`.
inline double signed_distance(const PathView& path, const Point& point,
                              const FillDistanceOptions& options = {}) {
  return signed_distance(FillDistance(path, options), point);
}

}  // namespace limn
