/// Scales a coverage by the ramp of a caller's distance function.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limn/distance/ramp.hpp>
#include <limn/kernels/tiles.hpp>
#include <limn/scene/draw.hpp>

namespace limn::detail {

struct PlacedField {
  const DistanceField* field = nullptr;
  Transform to_sheet{};
  Transform from_sheet{};
  double least_stretch = 1;

  /// The differences between a tile's own pixels give the edge's normal, and with it the pixels in
  /// a unit of distance under any transform. So the function is called once for each pixel.
  void apply(const Point& corner, CoverageTile& tile) const {
    constexpr std::size_t side = tile_side;
    std::array<double, tile_pixels> distances{};
    for (std::size_t i = 0; i < tile_pixels; ++i)
      distances[i] = field->distance(from_sheet(corner + Point(i % side, i / side) + 0.5));
    const auto slope = [&](std::size_t i, std::size_t place, std::size_t step) {
      const std::size_t before = place == 0 ? 0 : 1;
      const std::size_t after = place + 1 == side ? 0 : 1;
      return (distances[i + after * step] - distances[i - before * step]) /
             static_cast<double>(before + after);
    };
    const RampOptions& ramp = field->ramp;
    const double reach = std::max(std::abs(ramp.inner), std::abs(ramp.outer)) +
                         std::abs(ramp.outer - ramp.inner) / 4;
    for (std::size_t i = 0; i < tile_pixels; ++i) {
      if (std::abs(distances[i]) * least_stretch >
          reach) {  // Clear of the ramp, whatever the normal.
        if ((distances[i] > 0) == (ramp.inner <= ramp.outer)) tile.values[i] = 0;
        continue;
      }
      Point normal{slope(i, i % side, 1), slope(i, i / side, side)};
      if (!is_finite(squared_length(normal)) || squared_length(normal) == 0) normal = {1, 0};
      const Point own{to_sheet.a * normal.x + to_sheet.b * normal.y,
                      to_sheet.c * normal.x + to_sheet.d * normal.y};
      const double pixels = distances[i] * std::sqrt(squared_length(own) / squared_length(normal));
      tile.values[i] *= static_cast<float>(coverage(pixels, ramp, normal));
    }
  }

  /// For a coverage with no spans.
  void apply(const Band& band, Coverage& out) const {
    for (std::size_t n = 0; n < out.tiles.size(); ++n) {
      const int row = static_cast<int>(out.tiles[n]) / band.pitch;
      const int column = static_cast<int>(out.tiles[n]) % band.pitch;
      if (column == 0 || column == band.pitch - 1) continue;
      apply(Point(band.left + column * tile_side, band.top + row * tile_side), out.values[n]);
    }
  }
};

}  // namespace limn::detail
