/// Defines the calls of `patch.hpp`. A patch is its rim, an even pattern inside it (rings in a
/// triangle, a grid in a quad), and a border of triangles that joins the two.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limn/mesh/patch.hpp>
#include <limn/mesh/spacing.hpp>
#include <limn/mesh/stitch.hpp>
#include <numeric>
#include <utility>

namespace limn {
namespace detail {

/// Checks the options, and empties the patch if one of its outer factors discards it.
template <class Coordinates, std::size_t Count>
bool discard(Patch<Coordinates>& patch, const std::array<double, Count>& outer, int max_factor) {
  require_max_factor(max_factor);
  if (std::all_of(outer.begin(), outer.end(), is_positive)) return false;
  patch.points.clear();
  patch.indices.clear();
  return true;
}

/// Makes room for a disc of triangles, whose number follows from Euler's formula.
template <class Coordinates>
void resize_disc(Patch<Coordinates>& patch, std::size_t rim, std::size_t inner_points) {
  patch.points.resize(rim + inner_points);
  patch.indices.resize(3 * (rim + 2 * inner_points - 2));
}

template <class Coordinates>
void index_points(Patch<Coordinates>& patch) {
  patch.indices.resize(patch.points.size());
  std::iota(patch.indices.begin(), patch.indices.end(), 0U);
}

/// Turns clockwise triangles into the output that was asked for.
template <class Coordinates>
void convert(Patch<Coordinates>& patch, std::uint32_t rim, Output output) {
  if (output == Output::points) index_points(patch);
  if (output == Output::lines) triangles_to_lines(patch.indices, rim);
  if (output != Output::counter_clockwise) return;
  for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
    std::swap(patch.indices[i + 1], patch.indices[i + 2]);
  }
}

/// Writes the points of one edge, and returns where the next edge starts, on this one's last point.
template <class Coordinates, class Place>
Coordinates* write_edge(Coordinates* out, const Division& edge, Place place) {
  edge.for_each_point([=](std::uint32_t i, double t) { out[i] = place(t); });
  return out + edge.segments();
}

/// The points of a triangle's concentric rings, from the outside in.
///
/// Ring k lies where the perpendiculars through the kth points of the edges meet, at a depth of 2/3
/// of that point's t. Its other points are on the perpendiculars through the points between.
inline void write_ring_points(glm::dvec3* out, const Division& inside) {
  Division::Points t;
  inside.write(t);
  const std::uint32_t count = inside.segments();
  for (std::uint32_t ring = 1; 2 * ring < count; ++ring) {
    const double third = t[ring] * (1.0 / 3);
    const double depth = 2 * third;
    const std::size_t side = count - 2 * ring;
    for (std::size_t i = 0; i < side; ++i) {
      const double rising = t[ring + i] - third;
      const double falling = t[count - ring - i] - third;
      out[i] = {rising, depth, falling};
      out[i + side] = {falling, rising, depth};
      out[i + 2 * side] = {depth, falling, rising};
    }
    out += 3 * side;
  }
  if (count % 2 == 0) *out = glm::dvec3(1.0 / 3);
}

/// The triangles inside the ring that starts at point `start` and has `side` segments to a side.
inline std::uint32_t* write_ring_triangles(std::uint32_t* out, std::uint32_t start,
                                           std::uint32_t side) {
  for (; side >= 2; start += 3 * side, side -= 2) {
    const std::uint32_t next = start + 3 * side;
    for (std::uint32_t i = 0; i < 3; ++i) {
      const IndexRow outer = ring_side(start + i * side, side, start, next);
      const IndexRow inner =
          ring_side(next + i * (side - 2), side - 2, next, next + 3 * (side - 2));
      out = write_triangle(out, outer.first, outer.first + 1, inner.first);
      out = write_strip(out, outer.first + 1, inner.first, inner.segments);
      if (inner.segments > 0) out[-2] = inner.last;
      out = write_triangle(out, outer.first + side - 1, outer.last, inner.last);
    }
  }
  return side == 1 ? write_triangle(out, start, start + 1, start + 2) : out;
}

/// The inner points of a quad, row by row.
inline void write_grid_points(Point* out, const Division& along_u, const Division& along_v) {
  Division::Points u;
  Division::Points v;
  along_u.write(u);
  along_v.write(v);
  for (std::uint32_t row = 1; row < along_v.segments(); ++row) {
    for (std::uint32_t column = 1; column < along_u.segments(); ++column) {
      *out++ = {u[column], v[row]};
    }
  }
}

/// The triangles of a quad whose `rim` points are followed by a grid of `columns` by `rows` points.
inline void write_quad_triangles(std::uint32_t* out, const std::array<Division, 4>& edges,
                                 std::uint32_t rim, std::uint32_t columns, std::uint32_t rows) {
  const std::uint32_t top_right = rim + columns - 1;
  const std::uint32_t bottom_left = rim + (rows - 1) * columns;
  const std::uint32_t bottom_right = bottom_left + columns - 1;
  for (std::uint32_t row = rim; row < bottom_left; row += columns) {
    out = write_strip(out, row, row + columns, columns - 1);
  }
  const std::array<IndexRow, 4> inner{{{rim, columns - 1, top_right, 1},
                                       {top_right, rows - 1, bottom_right, columns},
                                       {bottom_right, columns - 1, bottom_left, 0U - 1},
                                       {bottom_left, rows - 1, rim, 0U - columns}}};
  std::uint32_t first = 0;
  for (std::size_t i = 0; i < 4; first += edges[i++].segments()) {
    out = write_border(out, ring_side(first, edges[i].segments(), 0, rim), inner[i]);
  }
}

}  // namespace detail

LIMN_API void tessellate_into(TrianglePatch& patch, const TriangleFactors& factors) {
  if (detail::discard(patch, factors.edges, factors.max_factor)) return;
  const auto divide = [&](double factor) {
    return detail::Division(factor, factors.spacing, factors.max_factor);
  };
  // Clockwise from the corner where w = 1.
  const std::array edges{divide(factors.edges[1]), divide(factors.edges[2]),
                         divide(factors.edges[0])};
  const std::uint32_t rim = edges[0].segments() + edges[1].segments() + edges[2].segments();
  const detail::Division asked = divide(factors.inside);
  if (rim == 3 && asked.segments() == 1) {
    patch.points = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    patch.indices = {0, 1, 2};
    return detail::convert(patch, rim, factors.output);
  }

  const detail::Division inside = detail::inner_division(asked, factors.spacing);
  const std::uint32_t side = inside.segments() - 2;  // Of the first ring.
  detail::resize_disc(patch, rim, (3 * side * (side + 2) + 4) / 4);
  glm::dvec3* point = patch.points.data();
  point = write_edge(point, edges[0], [](double t) { return glm::dvec3(t, 0, 1 - t); });
  point = write_edge(point, edges[1], [](double t) { return glm::dvec3(1 - t, t, 0); });
  point = write_edge(point, edges[2], [](double t) { return glm::dvec3(0, 1 - t, t); });
  write_ring_points(point, inside);

  std::uint32_t* out = detail::write_ring_triangles(patch.indices.data(), rim, side);
  for (std::uint32_t i = 0, first = 0; i < 3; first += edges[i++].segments()) {
    out = write_border(out, detail::ring_side(first, edges[i].segments(), 0, rim),
                       detail::ring_side(rim + i * side, side, rim, rim + 3 * side));
  }
  detail::convert(patch, rim, factors.output);
}

LIMN_API void tessellate_into(QuadPatch& patch, const QuadFactors& factors) {
  if (detail::discard(patch, factors.edges, factors.max_factor)) return;
  const auto divide = [&](double factor) {
    return detail::Division(factor, factors.spacing, factors.max_factor);
  };
  // Clockwise from the origin.
  const std::array edges{divide(factors.edges[1]), divide(factors.edges[2]),
                         divide(factors.edges[3]), divide(factors.edges[0])};
  std::uint32_t rim = 0;
  for (const detail::Division& edge : edges) rim += edge.segments();
  const std::array asked{divide(factors.inside[0]), divide(factors.inside[1])};
  if (rim == 4 && asked[0].segments() == 1 && asked[1].segments() == 1) {
    patch.points = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    patch.indices = {0, 1, 3, 1, 2, 3};
    return detail::convert(patch, rim, factors.output);
  }

  const detail::Division along_u = detail::inner_division(asked[0], factors.spacing);
  const detail::Division along_v = detail::inner_division(asked[1], factors.spacing);
  const std::uint32_t columns = along_u.segments() - 1;
  const std::uint32_t rows = along_v.segments() - 1;
  detail::resize_disc(patch, rim, columns * rows);
  Point* point = patch.points.data();
  point = write_edge(point, edges[0], [](double t) { return Point(t, 0); });
  point = write_edge(point, edges[1], [](double t) { return Point(1, t); });
  point = write_edge(point, edges[2], [](double t) { return Point(1 - t, 1); });
  point = write_edge(point, edges[3], [](double t) { return Point(0, 1 - t); });
  write_grid_points(point, along_u, along_v);
  write_quad_triangles(patch.indices.data(), edges, rim, columns, rows);
  detail::convert(patch, rim, factors.output);
}

LIMN_API void tessellate_into(QuadPatch& patch, const IsolineFactors& factors) {
  if (factors.output != Output::lines && factors.output != Output::points) {
    detail::fail("the output of isolines must be lines or points, not triangles");
  }
  const std::array outer{factors.lines, factors.segments};
  if (detail::discard(patch, outer, factors.max_factor)) return;
  const detail::Division across(factors.lines, Spacing::integer, factors.max_factor);
  const detail::Division along(factors.segments, factors.spacing, factors.max_factor);
  detail::Division::Points u;
  detail::Division::Points v;
  along.write(u);
  across.write(v);
  const std::uint32_t segments = along.segments();
  patch.points.resize(across.segments() * (segments + 1));
  patch.indices.resize(across.segments() * segments * 2);
  Point* point = patch.points.data();
  std::uint32_t* out = patch.indices.data();
  for (std::uint32_t line = 0, index = 0; line < across.segments(); ++line, ++index) {
    for (std::uint32_t i = 0; i < segments; ++i) {
      *point++ = {u[i], v[line]};
      *out++ = index;
      *out++ = ++index;
    }
    *point++ = {1, v[line]};
  }
  if (factors.output == Output::points) detail::index_points(patch);
}

}  // namespace limn
