/// An upright rectangle, whose coverage is its width in a pixel times its height there.

namespace limn::detail::HWY_NAMESPACE {

/// One axis of a rectangle in a band, in pixels and tiles from the band's corner.
struct RectangleAxis {
  float low, high;
  int origin;
  int first, end;  ///< The tiles that it touches.

  /// `from` and `to` are the pixels that it touches, of which the band has `size` from `corner`.
  static HWY_INLINE RectangleAxis of(float low, float high, int from, int to, int corner,
                                     int size) {
    return {low, high, corner, std::max(from - corner, 0) / tile_side,
            (std::min(to - corner, size) + tile_side - 1) / tile_side};
  }

  [[nodiscard]] HWY_INLINE float edge(int tile) const {
    return static_cast<float>(origin + tile * tile_side);
  }

  /// The tiles that it spans.
  [[nodiscard]] HWY_INLINE int first_whole() const { return first + (low > edge(first) ? 1 : 0); }
  [[nodiscard]] HWY_INLINE int end_whole() const { return end - (high < edge(end) ? 1 : 0); }

  /// `before` holds where pixels start.
  [[nodiscard]] HWY_INLINE F32 overlap(F32 before) const {
    return saturate(splat(high) - before) - saturate(splat(low) - before);
  }
};

/// Calls `on_tile(index, coverage_from)` and `on_span(span)` for what a rectangle covers in a band.
/// There are spans only if they are at least `least_span` tiles long.
template <class OnTile, class OnSpan>
HWY_INLINE void for_each_part(const Rect<float>& rect, const PixelRect& bounds, const Band& band,
                              int least_span, const OnTile& on_tile, const OnSpan& on_span) {
  const int pitch = band.pitch;
  const auto x =
      RectangleAxis::of(rect.min.x, rect.max.x, bounds.x0, bounds.x1, band.left, pitch * tile_side);
  const auto y = RectangleAxis::of(rect.min.y, rect.max.y, bounds.y0, bounds.y1, band.top,
                                   band.rows * tile_side);
  // The heights in the first row of tiles, in those between, and in the last.
  std::array<CoverageTile, 3> heights;
#pragma GCC unroll 2
  for (std::size_t i = 0; i < tile_pixels; i += lanes) {
    store(y.overlap(splat(y.edge(y.first) - 0.5F) + centers_y(i)), heights[0] + i);
    store(splat(1.0F), heights[1] + i);
    store(y.overlap(splat(y.edge(y.end - 1) - 0.5F) + centers_y(i)), heights[2] + i);
  }
  const auto add_block = [&](int left, int right, int top, int bottom) LIMN_INLINE {
    for (int column = left; column < right; ++column) {
      const F32 corner = splat(x.edge(column) - 0.5F);
      const F32 width = x.overlap(corner + centers_x(0));
      for (int row = top; row < bottom; ++row) {
        const CoverageTile& height = heights[row == y.first ? 0 : row + 1 == y.end ? 2 : 1];
        on_tile(static_cast<std::uint32_t>(row * pitch + column), [&](std::size_t i) LIMN_INLINE {
          return (lanes < tile_side ? x.overlap(corner + centers_x(i)) : width) * load(height + i);
        });
      }
    }
  };
  if (x.end - x.first < least_span + 2 || y.end - y.first < 2)
    return add_block(x.first, x.end, y.first, y.end);
  const PixelRect whole{x.first_whole(), y.first_whole(), x.end_whole(), y.end_whole()};
  const std::array<PixelRect, 4> sides{{{x.first, y.first, x.end, whole.y0},
                                        {x.first, whole.y0, whole.x0, whole.y1},
                                        {whole.x1, whole.y0, x.end, whole.y1},
                                        {x.first, whole.y1, x.end, y.end}}};
  for (const PixelRect& side : sides) add_block(side.x0, side.x1, side.y0, side.y1);
  for (int row = whole.y0; row < whole.y1; ++row) {
    on_span(TileSpan{static_cast<std::uint32_t>(row * pitch + whole.x0),
                     static_cast<std::uint32_t>(row * pitch + whole.x1)});
  }
}

/// Appends to `out`. `bounds` are the pixels that the rectangle touches.
inline void cover_rectangle(const Rect<float>& rect, const PixelRect& bounds, const Band& band,
                            Coverage& out) {
  // A span of a tile or two costs more than it saves.
  constexpr int least_span = 3;
  const std::size_t most =
      2 * static_cast<std::size_t>(band.pitch) + std::size_t{least_span + 2} * band_rows;
  std::uint32_t* tiles = out.tiles.room(most);
  CoverageTile* values = out.values.room(most);
  TileSpan* spans = out.spans.room(band_rows);
  for_each_part(
      rect, bounds, band, least_span,
      [&](std::uint32_t tile, const auto& coverage_from) LIMN_INLINE {
#pragma GCC unroll 2
        for (std::size_t i = 0; i < tile_pixels; i += lanes) store(coverage_from(i), *values + i);
        ++values;
        *tiles++ = tile;
      },
      [&](TileSpan span) LIMN_INLINE { *spans++ = span; });
  out.resize(static_cast<std::size_t>(tiles - out.tiles.data()),
             static_cast<std::size_t>(spans - out.spans.data()));
}

/// `cover_rectangle` and `paint_solid` in one pass, since user interfaces are made of little else.
inline void paint_rectangle(const Rect<float>& rect, const PixelRect& bounds, const Band& band,
                            std::uint32_t pixel, float strength, BandPixels target) {
  const SolidPaint paint(pixel, strength, target);
  std::array<TileSpan, band_rows> spans;
  std::size_t count = 0;
  // A translucent span has to look for its mixed tiles, which pays from about half a vector.
  const int least_span = strength >= 1 ? 2 : 2 + int{lanes} / 2;
  for_each_part(
      rect, bounds, band, least_span,
      [&](std::uint32_t tile, const auto& coverage_from)
          LIMN_INLINE { paint.on_tile(tile, coverage_from); },
      [&](TileSpan span) LIMN_INLINE { spans[count++] = span; });
  paint.on_spans({spans.data(), count});
}

}  // namespace limn::detail::HWY_NAMESPACE
