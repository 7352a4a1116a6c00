/// Defines the calls of `triangulate.hpp`: a path is flattened, one sweep finds the border of its
/// fill, and another cuts that into triangles.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limn/core/limits.hpp>
#include <limn/geometry/flatten.hpp>
#include <limn/mesh/curved_border.hpp>
#include <limn/mesh/monotone.hpp>
#include <limn/mesh/quadratics.hpp>
#include <limn/mesh/region.hpp>
#include <limn/mesh/triangulate.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace limn {
namespace detail {

/// The tolerance in the path's units, which must be no finer than the grid.
inline double checked_tolerance(const PathView& path, const TriangulateOptions& options) {
  const double tolerance = FlattenOptions{options.tolerance, options.to_pixels}.local_tolerance();
  if (!path.finite || path.points.empty()) return tolerance;
  const Point size = path.control_bounds.size();
  if (!is_finite(size) || std::max(size.x, size.y) / limits::triangulation_span > tolerance) {
    fail("a path to triangulate is wider or taller than the limit of " +
         std::to_string(limits::triangulation_span) + " times the tolerance");
  }
  return tolerance;
}

inline Mesh fill_segments(std::span<const Segment<>> segments, const SnapGrid& grid, Fills fills) {
  FilledRegion region = RegionSweep(segments, grid, fills).run();
  std::vector<std::uint32_t> indices = MonotoneSweep(region).run();
  if (indices.empty()) return {};
  return {.points = std::move(region.points), .indices = std::move(indices)};
}

/// A quarter of the tolerance goes to making quadratics of cubics, and a quarter to flattening
/// them. A crossing then moves the end of a curve by another quarter at most.
inline TracedSegments trace_segments(const PathView& path, double tolerance) {
  TracedSegments traced;
  const auto add_curve = [&](const Quadratic<>& curve) { traced.add(curve, tolerance / 4); };
  const auto add_piece = [&]<class Piece>(const Piece& piece) {
    if constexpr (std::same_as<Piece, Segment<>>) {
      traced.add(piece, TracedSegments::Origin{});
    } else if constexpr (std::same_as<Piece, Quadratic<>>) {
      add_curve(piece);
    } else {
      for_each_quadratic(piece, tolerance / 4, add_curve);
    }
  };
  path.for_each_contour([&](const Contour& contour) { contour.for_each_piece(add_piece, true); });
  return traced;
}

}  // namespace detail

LIMN_API Mesh triangulate(const PathView& path, const TriangulateOptions& options) {
  const double tolerance = detail::checked_tolerance(path, options);
  if (!path.finite || path.points.empty()) return {};
  std::vector<Segment<>> segments;
  path.for_each_contour([&](const Contour& contour) {
    Point start = contour.points.front();
    const auto line_to = [&](const Point& end) {
      detail::require_triangulation_points(segments.size() + 1);
      segments.push_back({std::exchange(start, end), end});
    };
    contour.for_each_piece(
        [&](const auto& piece) { detail::flatten_piece(piece, tolerance, line_to); }, true);
  });
  return detail::fill_segments(segments, detail::SnapGrid(path.control_bounds), {options.rule});
}

LIMN_API CurvedMesh triangulate_curved(const PathView& path, const TriangulateOptions& options) {
  const double tolerance = detail::checked_tolerance(path, options);
  if (!path.finite || path.points.empty()) return {};
  const detail::TracedSegments traced = detail::trace_segments(path, tolerance);
  const detail::SnapGrid grid(traced.bounds);
  const detail::FilledRegion region =
      detail::RegionSweep(traced.segments, grid, {options.rule}).run();

  // The interior goes round each curved triangle: along a convex one's chord, or by way of a
  // concave one's control point.
  std::vector<Segment<>> interior;
  std::vector<CurveVertex> curves;
  for (const auto& [curve, turn] : detail::CurvedBorder(traced, region, grid).run()) {
    if (turn < 0) interior.push_back({curve.p0, curve.p1});
    interior.push_back({turn < 0 ? curve.p1 : curve.p0, curve.p2});
    if (turn == 0) continue;
    const Bulge bulge = turn > 0 ? Bulge::convex : Bulge::concave;
    curves.push_back({curve.p0, {0, 0}, bulge});
    curves.push_back({curve.p1, {0.5F, 0}, bulge});
    curves.push_back({curve.p2, {1, 1}, bulge});
  }
  Mesh mesh = detail::fill_segments(interior, grid, {.clockwise_only = true});
  return {std::move(mesh.points), std::move(mesh.indices), std::move(curves)};
}

}  // namespace limn
