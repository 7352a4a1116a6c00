/// Runs the paint kernels on a band of their own, with coverage that a test chooses.
#pragma once

#include <cstring>
#include <limn/kernels/targets.hpp>
#include <limn/render/shaders/shaders.hpp>
#include <vector>
#include "paint/checks.hpp"

namespace limn::test {

using Tiles = std::vector<detail::PixelTile>;

inline std::uint32_t& tiled(Tiles& tiles, int width, int x, int y) {
  return tiles.data()[y / 4 * (width / 4) + x / 4].values.data()[y % 4 * 4 + x % 4];
}

/// An image whose sides are multiples of 4, as tiles.
inline Tiles to_tiles(const Image& image) {
  Tiles tiles(image.pixels().size() / detail::tile_pixels);
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x)
      tiled(tiles, image.width(), x, y) = detail::pack(image.pixel(x, y));
  }
  return tiles;
}

inline Pixel pixel_at(const detail::PixelTile& tile, std::size_t i) {
  return std::bit_cast<Pixel>(tile.values[i]);
}

/// The shader's pixels in `area` of the sheet, whose sides are multiples of 4.
inline Image shaded(const detail::Shader& shader, const PixelRect& area, Simd simd) {
  const detail::Band band{area.x0, area.y0, area.width() / 4, area.height() / 4};
  std::vector<std::uint32_t> order;
  while (order.size() < band.tile_count())
    order.push_back(static_cast<std::uint32_t>(order.size()));
  Tiles tiles(order.size());
  LIMN_DISPATCH(simd, shade_tiles)(shader, order, nullptr, band, tiles.data());
  Image image(area.width(), area.height());
  Pixel* pixel = image.pixels().data();
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x)
      *pixel++ = std::bit_cast<Pixel>(tiled(tiles, image.width(), x, y));
  }
  return image;
}

}  // namespace limn::test
