/// The fixed tessellation stage of a GPU: factors in, a subdivided triangle, square or set of lines
/// out. It follows the tessellation chapter of the Vulkan specification, with the origin top left.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <limn/core/config.hpp>
#include <limn/geometry/point.hpp>
#include <limn/mesh/spacing.hpp>
#include <vector>

namespace limn {

/// What the indices of a patch describe.
enum class Output : std::uint8_t {
  clockwise,          ///< Triangles, clockwise with u to the right and v down.
  counter_clockwise,  ///< The same triangles, turned over.
  lines,              ///< Two indices for each line: isolines, or each side of the triangles once.
  points,             ///< One index for each point.
};

/// Points of a domain, each once, and the primitives between them. Empty if it was discarded.
template <class Coordinates>
struct Patch {
  std::vector<Coordinates> points{};
  std::vector<std::uint32_t> indices{};
};

using TrianglePatch = Patch<glm::dvec3>;  ///< Barycentric (u, v, w).
using QuadPatch = Patch<Point>;           ///< (u, v) in the unit square; isolines use it too.

/// An edge factor that is zero, negative or NaN discards the patch. All others are clamped.
struct TriangleFactors {
  using Result = TrianglePatch;
  std::array<double, 3> edges{1, 1, 1};  ///< Edge i lies where component i is 0.
  double inside = 1;
  Spacing spacing = Spacing::integer;
  Output output = Output::clockwise;
  int max_factor = 64;
};

struct QuadFactors {
  using Result = QuadPatch;
  std::array<double, 4> edges{1, 1, 1, 1};  ///< Where u = 0, v = 0, u = 1 and v = 1.
  std::array<double, 2> inside{1, 1};       ///< Segments along u, and along v.
  Spacing spacing = Spacing::integer;
  Output output = Output::clockwise;
  int max_factor = 64;
};

/// Either factor discards the patch, as an edge factor does.
struct IsolineFactors {
  using Result = QuadPatch;
  double lines = 1;     ///< Rounded up to n, for lines at v = 0, 1 / n, ..., (n - 1) / n.
  double segments = 1;  ///< Along each line, with the spacing.
  Spacing spacing = Spacing::integer;
  Output output = Output::lines;  ///< Lines or points.
  int max_factor = 64;
};

/// Tessellates into a patch that is used again, which allocates nothing once it is large enough.
LIMN_API void tessellate_into(TrianglePatch& patch, const TriangleFactors& factors);
LIMN_API void tessellate_into(QuadPatch& patch, const QuadFactors& factors);
LIMN_API void tessellate_into(QuadPatch& patch, const IsolineFactors& factors);

namespace detail {

template <class Factors>
typename Factors::Result tessellated(const Factors& factors) {
  typename Factors::Result patch;
  tessellate_into(patch, factors);
  return patch;
}

}  // namespace detail

inline TrianglePatch tessellate_triangle(const TriangleFactors& factors) {
  return detail::tessellated(factors);
}

inline QuadPatch tessellate_quad(const QuadFactors& factors) {
  return detail::tessellated(factors);
}

inline QuadPatch tessellate_isolines(const IsolineFactors& factors) {
  return detail::tessellated(factors);
}

}  // namespace limn

#ifndef LIMN_COMPILE_ONCE
#include <limn/mesh/tessellator.hpp>
#endif
