/// The formats in which all kernels meet.
///
/// A picture is drawn one band of rows at a time, in a buffer of 4 x 4 pixel tiles. A tile is one
/// cache line and one AVX-512 vector, so no kernel ever has a partial vector, and a thin line
/// wastes few lanes whichever way it runs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limn/core/buffer.hpp>
#include <limn/core/color.hpp>
#include <limn/core/image.hpp>
#include <span>

namespace limn::detail {

inline constexpr int tile_side = 4;
inline constexpr std::size_t tile_pixels = 16;

/// Tall enough that most glyphs and icons lie in one or two bands, and short enough that a band
/// stays in the second-level cache.
inline constexpr int band_height = 64;
inline constexpr int band_rows = band_height / tile_side;

/// A picture is cut into square sheets, and kernels work in floats from a sheet's corner, which
/// keeps them within a thousandth of a pixel however large the picture is.
inline constexpr int sheet_side = 4096;

/// Sixteen values, row by row.
template <class T>
struct alignas(64) Tile {
  std::array<T, tile_pixels> values;

  T* operator+(std::size_t offset) { return values.data() + offset; }
  const T* operator+(std::size_t offset) const { return values.data() + offset; }
};

/// Premultiplied pixels: red in the lowest byte, alpha in the highest.
using PixelTile = Tile<std::uint32_t>;

/// The share of each pixel that a shape covers, from 0 to 1.
using CoverageTile = Tile<float>;

constexpr std::uint32_t pack(const Pixel& pixel) {
  return std::uint32_t{pixel.r} | std::uint32_t{pixel.g} << 8U | std::uint32_t{pixel.b} << 16U |
         std::uint32_t{pixel.a} << 24U;
}

/// Where a band's tiles lie. Tile `row * pitch + column` has its corner at
/// (left + 4 column, top + 4 row) on the sheet.
///
/// The first and last column of each row are guards outside the view. Geometry beyond the view
/// collapses onto them, and they are never shown.
struct Band {
  int left = 0;
  int top = 0;
  int pitch = 0;
  int rows = 0;
  int sheet_x = 0;  ///< The sheet's corner in the picture.
  int sheet_y = 0;

  [[nodiscard]] constexpr int right() const { return left + pitch * tile_side; }
  [[nodiscard]] constexpr int bottom() const { return top + rows * tile_side; }
  [[nodiscard]] constexpr PixelRect pixels() const { return {left, top, right(), bottom()}; }
  [[nodiscard]] constexpr std::size_t tile_count() const {
    return static_cast<std::size_t>(rows) * static_cast<std::size_t>(pitch);
  }
};

/// The pixels of a band. Most tiles of most pictures are plain: all of one colour, which is painted
/// a vector of tiles at a time, and whose place in `tiles` means nothing.
struct BandPixels {
  /// The colour of a tile that is not plain. No premultiplied pixel has more red than alpha.
  static constexpr std::uint32_t mixed = 0xff;

  PixelTile* tiles;
  std::uint32_t* colors;
};

/// Tiles from `begin` up to `end`, in one row of a band.
struct TileSpan {
  std::uint32_t begin;
  std::uint32_t end;
};

/// What one shape covers in one band. No tile appears twice; the order is free.
struct CoverageView {
  std::span<const std::uint32_t> tiles{};  ///< The tiles that may be partly covered,
  const CoverageTile* values = nullptr;    ///< the coverage of each,
  const PixelTile* tints = nullptr;        ///< and null, or colours that multiply the paint there.
  std::span<const TileSpan> spans{};       ///< The tiles that are wholly covered.
};

/// The memory behind a `CoverageView`. `values`, and `tints` unless empty, are as long as `tiles`.
struct Coverage {
  Buffer<std::uint32_t> tiles;
  Buffer<CoverageTile> values;
  Buffer<PixelTile> tints;
  Buffer<TileSpan> spans;

  [[nodiscard]] CoverageView view() const {
    return {tiles, values.data(), tints.empty() ? nullptr : tints.data(), spans};
  }

  /// Sets how many tiles and spans there are, with no tints.
  void resize(std::size_t tile_count, std::size_t span_count) {
    tiles.resize(tile_count);
    values.resize(tile_count);
    tints.clear();
    spans.resize(span_count);
  }
};

}  // namespace limn::detail
