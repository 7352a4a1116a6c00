/// Filled paths as triangles that do not overlap: plain ones, or with the curves kept as curves.
///
/// Paths may have holes, cross themselves and lie on themselves. The work grows as
/// (n + crossings) log n, where n counts the points of the flattened path.
#pragma once

#include <limn/core/config.hpp>
#include <limn/geometry/path_view.hpp>
#include <limn/geometry/transform.hpp>
#include <limn/mesh/mesh.hpp>

namespace limn {

struct TriangulateOptions {
  FillRule rule = FillRule::non_zero;
  double tolerance = 0.1;  ///< The furthest that the mesh's border may stray, in pixels.
  Transform to_pixels{};   ///< How the result will be drawn. The result itself is not transformed.
};

/// The fill of a path as clockwise triangles. A path with a NaN or infinite point fills nothing.
LIMN_API Mesh triangulate(const PathView& path, const TriangulateOptions& options = {});

/// The fill of a path as interior triangles, and one curved triangle for each quadratic.
///
/// Cubics become quadratics first. A quadratic is cut where the border crosses it, and halved while
/// its triangle overlaps another part of the border.
LIMN_API CurvedMesh triangulate_curved(const PathView& path,
                                       const TriangulateOptions& options = {});

}  // namespace limn

#ifndef LIMN_COMPILE_ONCE
#include <limn/mesh/triangulator.hpp>
#endif
