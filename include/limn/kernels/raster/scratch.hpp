/// The working memory of the raster kernels, one for each thread.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limn/core/buffer.hpp>
#include <limn/kernels/raster/chains.hpp>
#include <limn/kernels/tiles.hpp>

namespace limn::detail {

/// Stages hand their work on in batches that fit the first-level cache together.
inline constexpr std::size_t batch_size = 256;

/// For each byte, the places of the bits that are set, in order.
inline constexpr auto places_of_bits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (unsigned rest = byte, count = 0; rest != 0; rest &= rest - 1)
      table[byte][count++] = static_cast<std::uint8_t>(std::countr_zero(rest));
  }
  return table;
}();

/// One field of a batch. A batch may run a vector over, and a vector may be read past its end.
template <class T>
struct alignas(64) Column {
  std::array<T, batch_size + 48> values;

  T* operator+(std::size_t offset) { return values.data() + offset; }
  const T* operator+(std::size_t offset) const { return values.data() + offset; }
  T operator[](std::size_t index) const { return values[index]; }
};

using Floats = Column<float>;
using Ints = Column<std::int32_t>;

/// Curves on their way to lines, as polynomials that run backwards from each one's end.
struct FlattenScratch {
  Chains points;
  std::array<Buffer<float>, 4> x;
  std::array<Buffer<float>, 4> y;
  Buffer<float> steps;
  Buffer<std::int32_t> verbs;
  Buffer<std::int32_t> counts;
};

/// A fill, and the block of a band's tiles that it lies in. Blocks lie row after row and one after
/// another with no gaps, so small shapes all reuse the same few cache lines.
struct FillJob {
  Chain chain;
  FillRule rule;
  int column, row, columns, rows;
  std::uint32_t first_tile;  ///< Its place in the `FillScratch`.

  [[nodiscard]] constexpr std::uint32_t end_tile() const {
    return first_tile + static_cast<std::uint32_t>(columns * rows);
  }
};

struct alignas(16) RowHeights : std::array<std::int32_t, tile_side> {};

/// Heights and areas are in 4096ths of a pixel.
struct FillScratch {
  struct {
    Floats x, y, slope, first_column, last_column;
    Floats origin, pitch;  ///< Of the block.
    Ints from, to, counts;
  } lines;
  /// A line in one row of tiles, with heights from that row's top.
  struct {
    Floats x, y, rate, slope, sign, upper, lower, last_left;
    Ints from, to, last_tile, counts;
  } rows;
  struct {
    Floats height;  ///< Of the line at the tile's left side.
    Ints row, tile;
  } pairs;
  // One of each for a tile of the blocks, and zero between shapes.
  Buffer<Tile<std::int32_t>> areas;
  Buffer<RowHeights> heights;
  Buffer<std::uint8_t> touched;

  Buffer<std::int32_t> touched_words;
  Buffer<std::int32_t> touched_tiles;
  std::size_t swept = 0;  ///< How many of those are done with.
};

/// Finds the tiles under a batch of convex pieces, each a slanted strip cut by an upright box.
struct FootprintScratch {
  struct {
    Floats x, y, slope, half_width, left, right;
    Ints last_row, counts;
  } pieces;
  struct {
    Floats x, offset_y;
    Ints piece, first_tile, last_column, counts;
  } rows;
  /// A piece over a tile, with the tile's corner as seen from the piece's own point.
  struct {
    Floats offset_x, offset_y;
    Ints piece, tile;
  } pairs;
  /// For each tile of the band, its place in the shape's coverage from 1. Zero between shapes.
  Buffer<std::uint16_t> slots;
};

/// What the pieces of a stroke leave in a tile; see `stroke.inl`. Zero between shapes.
struct InkTile {
  CoverageTile sum;
  /// For flat and for steep pieces, the highest and lowest level of ink, in 16 bits each.
  std::array<Tile<std::uint32_t>, 2> hulls;
};

struct StrokeScratch {
  /// A line with its two ends' tilt and overhang, or a corner with the points around it.
  struct {
    Floats x0, y0, x1, y1;
    std::array<Floats, 4> rest;
    Ints marks;
  } found;
  struct {
    Floats normal_x, normal_y, radius, linear, whole, bend;
    Floats start_x, start_y, start, end;
    Floats end_x, end_y;                      ///< Thick strokes only.
    Floats shear, cut, lean_start, lean_end;  ///< Thin strokes only.
    Ints steep;
  } slabs;
  struct {
    Floats in_x, in_y, out_x, out_y, out_bias, side, cosine, cut_x, cut_y, cut;
  } corners;
  Buffer<InkTile> ink;
};

/// What shapes that share edges leave in a tile; see `seamless.inl`. Zero between groups.
struct SeamlessTile {
  PixelTile red_blue;  ///< Two channels of 16 bits: colour times area, in 256ths.
  PixelTile green_alpha;
  CoverageTile area;
  PixelTile below;
  CoverageTile below_area;
};

struct SeamlessGroup {
  Buffer<SeamlessTile> sums;
  Buffer<std::uint16_t> slots;
  std::uint32_t count = 0;
  bool overwrite = false;  ///< Whether a shape replaces those that it overlaps.
  Coverage coverage;
};

struct RasterScratch {
  FlattenScratch flatten;
  FillScratch fill;
  FootprintScratch footprints;
  StrokeScratch stroke;
  Buffer<std::int32_t> chunks;
};

}  // namespace limn::detail
