/// The parts of a path's own curves that bound its fill, and which side of them a point is on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limn/core/config.hpp>
#include <limn/distance/forms.hpp>
#include <limn/geometry/boundary_tree.hpp>
#include <limn/geometry/boundary_winding.hpp>
#include <vector>

namespace limn::detail {

/// Calls `visit(part)` for each piece of a path's fill, with every contour closed.
template <class Visit>
void for_each_fill_part(const PathView& path, const Visit& visit) {
  path.for_each_contour([&](const Contour& contour) {
    contour.for_each_piece([&](const auto& piece) { visit(outline_part(piece)); }, true);
  });
}

struct FillOutline {
  std::vector<OutlinePart> parts;  ///< The boundary.
  /// Whether the tolerance mattered: the path has curves, and some of its edges meet.
  bool crossed = false;

  FillRule rule = FillRule::non_zero;
  double margin = 0;                ///< The `rounding_margin` of the path.
  std::vector<OutlinePart> pieces;  ///< The whole path.
  BoxTree shadows;                  ///< Of `pieces`.
  WindingRays rays;

  /// By the winding number of the true curves.
  [[nodiscard]] bool holds(const Point& point) const {
    int turns = 0;
    shadows.for_each_in({point, point}, [&](std::uint32_t index) {
      const auto& [c, straight] = pieces[index];
      const Cubic<> turned{rays(c.p0), rays(c.p1), rays(c.p2), rays(c.p3)};
      turns += straight ? winding(Segment<>{turned.p0, turned.p3}, rays(point))
                        : winding(turned, rays(point));
    });
    return is_filled(turns, rule);
  }

  /// Whether the fill holds a point that is `clearance` from its boundary.
  [[nodiscard]] bool fills(const Point& point, double clearance) const {
    // On a buried edge, rounding could put the point outside both of the shapes that share it.
    return holds(point + odd_direction * std::min(clearance / 2, 16 * margin));
  }
};

/// A path that is not finite has no fill.
LIMN_API FillOutline trace_fill(const PathView& path, FillRule rule, double tolerance);

}  // namespace limn::detail

#ifndef LIMN_COMPILE_ONCE
#include <limn/distance/fill_tracer.hpp>
#endif
