/// Defines `bake_field`. The sizes of the distances come from the lines of the fill's boundary,
/// tile by tile, and their signs from the winding numbers of the path itself.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limn/batch/bake.hpp>
#include <limn/batch/field_signs.hpp>
#include <limn/batch/field_tiles.hpp>
#include <limn/distance/fill_outline.hpp>
#include <limn/geometry/confine.hpp>
#include <limn/geometry/flatten.hpp>
#include <string>
#include <utility>
#include <vector>

namespace limn {
namespace detail {

template <class T>
std::size_t checked_stride(const FieldView<T>& field) {
  require_picture_size(field.width, field.height);
  const auto width = static_cast<std::size_t>(field.width);
  const auto gaps = static_cast<std::size_t>(field.height - 1);
  const std::size_t stride = field.stride == 0 ? width : field.stride;
  if (stride < width) fail("a field's stride is shorter than its width");
  if (field.values.size() < width || (field.values.size() - width) / stride < gaps) {
    fail(std::to_string(field.values.size()) + " values are too few for a field of " +
         size_text(field.width, field.height));
  }
  return stride;
}

/// The fill in the field's pixels; empty if it is not finite there. Curves that stay out of `area`
/// become chords, so a deep zoom costs no more than what shows.
inline Path path_within(const PathView& path, const Transform& map, const Rect<>& area) {
  Path result;
  if (!path.finite || path.points.empty()) return result;
  if (!is_finite(squared_length(map.bounds(path.control_bounds).size()))) return result;
  const Region region = Region::around(area);
  const auto add = [&](const Cubic<>& curve, bool is_seen) {
    if (is_seen) return continue_with(result, curve);
    result.line_to(curve.p3);
  };
  path.for_each_contour([&](const Contour& contour) {
    result.move_to(map(contour.points.front()));
    for_each_fill_part({contour.points, contour.verbs}, [&](const OutlinePart& part) {
      const Cubic<>& c = part.curve;
      if (part.straight) {
        result.line_to(map(c.p3));
      } else {
        region.split(Cubic<>{map(c.p0), map(c.p1), map(c.p2), map(c.p3)}, add);
      }
    });
  });
  return result;
}

inline std::vector<FieldTiles::Line> boundary_lines(const PathView& path,
                                                    const BakeOptions& options) {
  FillOutline outline = trace_fill(path, options.rule, options.tolerance);
  // A crossing moves by the tolerance over the sine of its angle: this allows for 4 degrees.
  if (outline.crossed) outline = trace_fill(path, options.rule, options.tolerance / 16);
  std::vector<FieldTiles::Line> lines;
  for (const auto& [curve, straight] : outline.parts) {
    Point last = curve.p0;
    const auto line_to = [&](const Point& point) {
      lines.push_back(form_of<double>(Segment<>{std::exchange(last, point), point}));
    };
    if (straight) {
      line_to(curve.p3);
    } else {
      flatten_piece(curve, options.tolerance, line_to);
    }
  }
  return lines;
}

}  // namespace detail

template <detail::FieldValue T>
void bake_field(const PathView& path, const FieldView<T>& field, const BakeOptions& options) {
  const std::size_t stride = detail::checked_stride(field);
  detail::require_positive(options.range, "a field's range");
  detail::require_positive(static_cast<float>(options.range), "a field's range, as a float,");
  detail::require_positive(options.tolerance, "a tolerance");
  if (!options.to_pixels.is_finite()) detail::fail("a field's transform must be finite");

  const Rect<> area = Rect<>{{0, 0}, {field.width, field.height}}.expanded(options.range);
  const Path placed = detail::path_within(path, options.to_pixels, area);
  const auto lines = detail::boundary_lines(placed, options);
  const detail::FieldWindings windings(placed, static_cast<std::size_t>(field.width),
                                       static_cast<std::size_t>(field.height));
  const auto range = static_cast<float>(options.range);
  const auto write = [&](const PixelRect& pixels, const detail::FieldTile& tile) {
    const float* distances = tile.data();
    for (int y = pixels.y0; y < pixels.y1; ++y, distances += detail::field_tile_side) {
      const int* turns = windings.row(static_cast<std::size_t>(y)) + pixels.x0;
      T* out = field.values.data() + static_cast<std::size_t>(y) * stride + pixels.x0;
      for (int x = 0; x < pixels.width(); ++x) {
        const float distance =
            detail::is_filled(turns[x], options.rule) ? -distances[x] : distances[x];
        out[x] =
            static_cast<T>(std::same_as<T, float> ? distance : 128 - distance / range * 127.5F);
      }
    }
  };
  detail::FieldTiles(lines, options.range, options.simd)
      .for_each_tile({0, 0, field.width, field.height}, write);
}

#ifdef LIMN_COMPILE_ONCE
template void bake_field(const PathView&, const FieldView<float>&, const BakeOptions&);
template void bake_field(const PathView&, const FieldView<std::uint8_t>&, const BakeOptions&);
#endif

}  // namespace limn
