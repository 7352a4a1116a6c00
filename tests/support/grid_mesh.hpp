/// A mesh for tests and benchmarks.
#pragma once

#include <cstdint>
#include <limn/mesh/mesh.hpp>
#include "support/random.hpp"

namespace limn::test {

/// Fills `box` with two triangles to a cell, and moves the inner corners at random.
inline Mesh jittered_grid(Random& random, const Rect<>& box, std::uint32_t cells) {
  Mesh mesh;
  const std::uint32_t pitch = cells + 1;
  for (std::uint32_t i = 0; i < pitch * pitch; ++i) {
    const glm::uvec2 corner{i % pitch, i / pitch};
    const bool has_cell = corner.x < cells && corner.y < cells;
    const Point jitter = has_cell && corner.x * corner.y > 0 ? random.point(-0.2, 0.2) : Point(0);
    mesh.points.push_back(box.min + (Point(corner) + jitter) * box.size() / Point(cells));
    if (has_cell)
      mesh.indices.insert(mesh.indices.end(),
                          {i, i + 1, i + pitch, i + 1, i + pitch, i + pitch + 1});
  }
  return mesh;
}

}  // namespace limn::test
