/// Coverage in, pixels out, for a plain colour. A tile that is all one colour stays one number.

namespace limn::detail::HWY_NAMESPACE {

HWY_INLINE hn::Mask<WordTag> is_mixed(U32 colors) { return colors == splat(BandPixels::mixed); }

/// Sets a tile's pixels to `change(pixels, i)`.
template <class Change>
HWY_INLINE void change_tile(const BandPixels& target, std::uint32_t index, const Change& change) {
  const U32 color = splat(target.colors[index]);
  target.colors[index] = BandPixels::mixed;
  PixelTile& tile = target.tiles[index];
#pragma GCC unroll 2
  for (std::size_t i = 0; i < tile_pixels; i += lanes)
    store(change(hn::IfThenElse(is_mixed(color), load(tile + i), color), i), tile + i);
}

/// Sets the colours of a span's tiles to `change(colors, tiles, inside)`.
template <class Change>
HWY_INLINE void change_colors(std::uint32_t* colors, TileSpan span, const Change& change) {
  const I32 before = splat_count(span.begin) - splat(1);
  const I32 end = splat_count(span.end);
  // Vectors that start on the same boundaries can be read straight after they are written.
  std::size_t at = span.begin / lanes * lanes;
  I32 tiles = lane_numbers() + splat_count(at);
  do {
    const IntMask inside = hn::And(tiles > before, tiles < end);
    const U32 old = load(colors + at);
    store(hn::IfThenElse(hn::RebindMask(du, inside), change(old, tiles, inside), old), colors + at);
    tiles = tiles + splat_count(lanes);
  } while ((at += lanes) < span.end);
}

inline void set_colors(std::span<const TileSpan> spans, std::uint32_t pixel,
                       std::uint32_t* colors) {
  for (const TileSpan span : spans)
    change_colors(colors, span, [pixel](U32, I32, IntMask) LIMN_INLINE { return splat(pixel); });
}

/// Gives each covered tile its own pixels, for the kernels that know nothing of plain tiles.
inline void spread_colors(const CoverageView& coverage, BandPixels target) {
  for (const std::uint32_t index : coverage.tiles)
    change_tile(target, index, [](U32 pixels, std::size_t) LIMN_INLINE { return pixels; });
  for (const TileSpan span : coverage.spans) {
    change_colors(target.colors, span, [&](U32 colors, I32 tiles, IntMask inside) LIMN_INLINE {
      const Sieve plain(hn::AndNot(hn::RebindMask(di, is_mixed(colors)), inside));
      std::array<std::int32_t, lanes> found{};
      plain.keep(tiles, found.data());
      for (std::size_t n = 0; n < plain.count(); ++n) {
        const U32 color = splat(target.colors[found[n]]);
        for (std::size_t i = 0; i < tile_pixels; i += lanes)
          store(color, target.tiles[found[n]] + i);
      }
      return splat(BandPixels::mixed);
    });
  }
}

HWY_NOINLINE inline void tint_spans(std::span<const TileSpan> spans, std::uint32_t pixel,
                                    float strength, BandPixels target) {
  const U32 color = splat(pixel);
  const I32 weight = to_int(splat(strength * full_weight));
  std::array<std::int32_t, batch_size + lanes> mixed;
  std::size_t count = 0;
  const auto tint_mixed = [&]() LIMN_INLINE {
    for (std::size_t n = 0; n < count; ++n) {
      PixelTile& tile = target.tiles[mixed[n]];
#pragma GCC unroll 2
      for (std::size_t i = 0; i < tile_pixels; i += lanes)
        store(mix_pixels(load(tile + i), color, weight), tile + i);
    }
    count = 0;
  };
  for (const TileSpan span : spans) {
    change_colors(target.colors, span, [&](U32 colors, I32 tiles, IntMask inside) LIMN_INLINE {
      const Sieve sieve(hn::And(hn::RebindMask(di, is_mixed(colors)), inside));
      sieve.keep(tiles, &mixed[count]);
      if ((count += sieve.count()) >= batch_size) tint_mixed();
      return hn::IfThenElse(is_mixed(colors), colors, mix_pixels(colors, color, weight));
    });
  }
  tint_mixed();
}

/// Moves covered pixels towards `pixel` by `strength` times their coverage. With an opaque pixel
/// and the colour's alpha, that is source-over.
class SolidPaint {
 public:
  HWY_INLINE SolidPaint(std::uint32_t pixel, float strength, const BandPixels& target)
      : pixel_(pixel), strength_(strength), target_(target) {}

  template <class CoverageFrom>
  HWY_INLINE void on_tile(std::uint32_t index, const CoverageFrom& coverage_from) const {
    change_tile(target_, index, [&](U32 pixels, std::size_t i) LIMN_INLINE {
      return mix_pixels(pixels, splat(pixel_),
                        to_int(coverage_from(i), splat(strength_ * full_weight)));
    });
  }

  HWY_INLINE void on_spans(std::span<const TileSpan> spans) const {
    if (spans.empty()) return;
    if (strength_ >= 1) return set_colors(spans, pixel_, target_.colors);
    tint_spans(spans, pixel_, strength_, target_);
  }

 private:
  std::uint32_t pixel_;
  float strength_;
  BandPixels target_;
};

inline void paint_solid(const CoverageView& coverage, std::uint32_t pixel, float strength,
                        BandPixels target) {
  const SolidPaint paint(pixel, strength, target);
  const CoverageTile* values = coverage.values;
  for (const std::uint32_t index : coverage.tiles) {
    paint.on_tile(index, [values](std::size_t i) LIMN_INLINE { return load(*values + i); });
    ++values;
  }
  paint.on_spans(coverage.spans);
}

}  // namespace limn::detail::HWY_NAMESPACE
