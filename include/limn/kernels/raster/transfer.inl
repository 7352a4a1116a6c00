/// Moves pixels between a band's tiles and the rows of the caller's view. This is the only code
/// that knows of strides, byte orders and edges that cut through a tile.

namespace limn::detail::HWY_NAMESPACE {

HWY_INLINE U32 swap_red_and_blue(U32 pixels) {
  const U32 both = pixels & splat(0x00ff00ffU);
  return (pixels ^ both) | hn::ShiftLeft<16>(both) | hn::ShiftRight<16>(both);
}

HWY_INLINE std::uint32_t swap_red_and_blue(std::uint32_t pixel) {
  return (pixel & 0xff00ff00U) | std::rotl(pixel & 0x00ff00ffU, 16);
}

/// One row of neighbouring tiles as a vector, and back.
template <class D>
HWY_INLINE hn::Vec<D> gather_row(D tag, const std::uint32_t* row) {
  if constexpr (hn::MaxLanes(D()) <= tile_side) {
    return hn::LoadU(tag, row);
  } else {
    const hn::Half<D> half;
    return Combine(tag, gather_row(half, row + hn::MaxLanes(half) * tile_side),
                   gather_row(half, row));
  }
}

template <class D>
HWY_INLINE void scatter_row(D tag, hn::Vec<D> pixels, std::uint32_t* row) {
  if constexpr (hn::MaxLanes(D()) <= tile_side) {
    hn::StoreU(pixels, tag, row);
  } else {
    const hn::Half<D> half;
    scatter_row(half, LowerHalf(half, pixels), row);
    scatter_row(half, UpperHalf(half, pixels), row + hn::MaxLanes(half) * tile_side);
  }
}

/// Some rows of a tile, where they lie in the view.
struct TileRows {
  std::size_t tile;
  std::size_t first;  ///< In pixels from the tile's first, as is `end`.
  std::size_t end;
  std::uint8_t* bytes;
  std::ptrdiff_t stride;

  /// Calls `visit(pixel, bytes)` for each row.
  template <class Visit>
  HWY_INLINE void for_each(const Visit& visit) const {
    std::uint8_t* row = bytes;
#pragma GCC unroll 4
    for (std::size_t i = first; i < end; i += tile_side, row += stride) visit(i, row);
  }
};

/// Calls `wide(rows)` for each vector of columns in `area`, and `single` for those left over at its
/// sides. `view` starts at the area's corner.
template <class Wide, class Single>
HWY_INLINE void for_each_columns(const Band& band, const PixelRect& area, const ImageView& view,
                                 const Wide& wide, const Single& single) {
  const auto begin = static_cast<std::size_t>(area.x0 - band.left);
  const auto end = static_cast<std::size_t>(area.x1 - band.left);
  const std::size_t aligned = std::min(end, (begin + tile_side - 1) / tile_side * tile_side);
  const std::ptrdiff_t stride = view.stride();
  for (int y = area.y0; y < area.y1; y = (y | (tile_side - 1)) + 1) {
    const auto tile =
        static_cast<std::size_t>(std::ptrdiff_t{y - band.top} / tile_side * band.pitch);
    const auto first = static_cast<std::size_t>(y % tile_side) * tile_side;
    const auto last = static_cast<std::size_t>(std::min(area.y1 - (y & -tile_side), tile_side));
    std::uint8_t* bytes = view.address(0, y - area.y0);
    const auto at = [&](std::size_t x, std::size_t from, std::size_t rows) LIMN_INLINE {
      return TileRows{tile + x / tile_side, from + x % tile_side, rows * tile_side,
                      bytes + 4 * (x - begin), stride};
    };
    std::size_t x = begin;
    for (; x < aligned; ++x) single(at(x, first, last));
    // Nearly all tiles are whole, and then the loop over their rows unrolls.
    for (; last * tile_side - first == tile_pixels && x + lanes <= end; x += lanes)
      wide(at(x, 0, tile_side));
    for (; x + lanes <= end; x += lanes) wide(at(x, first, last));
    for (; x < end; ++x) single(at(x, first, last));
  }
}

/// Reads into the tiles alone. The caller marks them as mixed.
inline void read_view(const ImageView& view, const PixelRect& area, const Band& band,
                      PixelTile* tiles) {
  const bool swapped = view.format() == Format::bgra8;
  for_each_columns(
      band, area, view,
      [=](const TileRows& rows) LIMN_INLINE {
        rows.for_each([&](std::size_t i, const std::uint8_t* bytes) LIMN_INLINE {
          const U32 pixels = load_bytes(bytes);
          scatter_row(du, swapped ? swap_red_and_blue(pixels) : pixels, tiles[rows.tile] + i);
        });
      },
      [=](const TileRows& rows) LIMN_INLINE {
        rows.for_each([&](std::size_t i, const std::uint8_t* bytes) LIMN_INLINE {
          std::uint32_t& pixel = tiles[rows.tile].values[i];
          std::memcpy(&pixel, bytes, 4);
          if (swapped) pixel = swap_red_and_blue(pixel);
        });
      });
}

inline void write_view(BandPixels from, const Band& band, const PixelRect& area,
                       const ImageView& view) {
  const bool swapped = view.format() == Format::bgra8;
  const auto ordered = [swapped](auto pixels)
                           LIMN_INLINE { return swapped ? swap_red_and_blue(pixels) : pixels; };
  for_each_columns(
      band, area, view,
      [=](const TileRows& rows) LIMN_INLINE {
        const U32 colors = pick(load(from.colors + rows.tile), hn::ShiftRight<2>(lane_numbers()));
        if (hn::AllFalse(du, is_mixed(colors))) {
          const U32 pixels = ordered(colors);
          return rows.for_each([&](std::size_t, std::uint8_t* bytes)
                                   LIMN_INLINE { store_bytes(pixels, bytes); });
        }
        rows.for_each([&](std::size_t i, std::uint8_t* bytes) LIMN_INLINE {
          const U32 pixels = gather_row(du, from.tiles[rows.tile] + i);
          store_bytes(ordered(hn::IfThenElse(is_mixed(colors), pixels, colors)), bytes);
        });
      },
      [=](const TileRows& rows) LIMN_INLINE {
        const std::uint32_t color = from.colors[rows.tile];
        rows.for_each([&](std::size_t i, std::uint8_t* bytes) LIMN_INLINE {
          const std::uint32_t pixel =
              ordered(color == BandPixels::mixed ? from.tiles[rows.tile].values[i] : color);
          std::memcpy(bytes, &pixel, 4);
        });
      });
}

}  // namespace limn::detail::HWY_NAMESPACE
