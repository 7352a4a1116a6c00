/// Arithmetic on tiles and packed pixels. A kernel walks a tile with
/// `for (std::size_t i = 0; i < tile_pixels; i += lanes)`.

namespace limn::detail::HWY_NAMESPACE {

HWY_INLINE U32 splat(std::uint32_t value) { return hn::Set(du, value); }
HWY_INLINE U32 load(const std::uint32_t* from) { return hn::LoadU(du, from); }
HWY_INLINE void store(U32 value, std::uint32_t* to) { hn::StoreU(value, du, to); }

/// Words in memory of any type and alignment. (GCC would split a `memcpy` of a whole vector.)
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE U32 load_bytes(const std::uint8_t* from) {
  std::uint32_t word = 0;
  std::memcpy(&word, from, sizeof word);
  return splat(word);
}
HWY_INLINE void store_bytes(U32 words, std::uint8_t* to) {
  const std::uint32_t word = hn::GetLane(words);
  std::memcpy(to, &word, sizeof word);
}
#else
inline constexpr hn::Repartition<std::uint8_t, WordTag> db;
HWY_INLINE U32 load_bytes(const std::uint8_t* from) { return hn::BitCast(du, hn::LoadU(db, from)); }
HWY_INLINE void store_bytes(U32 words, std::uint8_t* to) {
  hn::StoreU(hn::BitCast(db, words), db, to);
}
#endif

/// The centres of a tile's pixels from its corner, starting at pixel `i`.
HWY_INLINE F32 centers_x(std::size_t i) {
  static constexpr CoverageTile x{{0.5F, 1.5F, 2.5F, 3.5F, 0.5F, 1.5F, 2.5F, 3.5F,  //
                                   0.5F, 1.5F, 2.5F, 3.5F, 0.5F, 1.5F, 2.5F, 3.5F}};
  return load(x + i);
}

HWY_INLINE F32 centers_y(std::size_t i) {
  static constexpr CoverageTile y{{0.5F, 0.5F, 0.5F, 0.5F, 1.5F, 1.5F, 1.5F, 1.5F,  //
                                   2.5F, 2.5F, 2.5F, 2.5F, 3.5F, 3.5F, 3.5F, 3.5F}};
  return load(y + i);
}

/// A weight of 1, in the 15 bits that `mix_pixels` takes.
inline constexpr float full_weight = 32767;

/// Moves each channel from `from` towards `to` by `weight / 32768`, rounded to the nearest.
///
/// Red and blue, then green and alpha, are spread into 16-bit lanes, where one instruction
/// multiplies and rounds. Highway does not promise that rounding, so the tests check it.
HWY_INLINE U32 mix_pixels(U32 from, U32 to, I32 weight) {
#if HWY_TARGET == HWY_SCALAR
  std::uint32_t result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const auto start = static_cast<std::int32_t>(hn::GetLane(from) >> shift & 0xffU);
    const auto end = static_cast<std::int32_t>(hn::GetLane(to) >> shift & 0xffU);
    result |=
        static_cast<std::uint32_t>(start + (((end - start) * hn::GetLane(weight) + 0x4000) >> 15))
        << shift;
  }
  return splat(result);
#else
  constexpr hn::Repartition<std::int16_t, WordTag> d16;
  constexpr hn::Repartition<std::uint16_t, WordTag> du16;
  const auto low = [d16](U32 pixels)
                       LIMN_INLINE { return hn::BitCast(d16, pixels & splat(0x00ff00ffU)); };
  const auto high = [d16, du16](U32 pixels) LIMN_INLINE {
    return hn::BitCast(d16, hn::ShiftRight<8>(hn::BitCast(du16, pixels)));
  };
  const auto both = hn::BitCast(d16, weight | hn::ShiftLeft<16>(weight));
  const auto low_step = hn::MulFixedPoint15(low(to) - low(from), both);
  const auto high_step = hn::MulFixedPoint15(high(to) - high(from), both);
  return hn::BitCast(du, hn::BitCast(d16, from) + low_step + hn::ShiftLeft<8>(high_step));
#endif
}

/// A straight edge as a pixel sees it.
///
/// A square's shadow on the edge's normal is a trapezoid, so the area on one side of the edge is
/// linear in the distance near the centre and quadratic towards two corners.
struct EdgeFilter {
  F32 linear;  ///< How far the linear part reaches, in units of the normal's longer component.
  F32 whole;   ///< How far the pixel reaches.
  F32 bend;    ///< The factor of the quadratic part.

  /// `slant` is the normal's shorter component over its longer one.
  static HWY_INLINE EdgeFilter of(F32 slant) {
    const F32 half = splat(0.5F);
    return {hn::NegMulAdd(slant, half, half), hn::MulAdd(slant, half, half),
            half / hn::Max(slant, splat(1e-4F))};
  }

  /// Cuts a depth, in those units, to what a pixel can tell apart.
  [[nodiscard]] HWY_INLINE F32 within(F32 depth) const {
    return clamp(depth, hn::Neg(whole), whole);
  }

  /// How far a depth goes past the linear part, with its sign.
  [[nodiscard]] HWY_INLINE F32 beyond(F32 depth) const {
    return depth - clamp(depth, hn::Neg(linear), linear);
  }

  /// `area` for a depth that is already `within`.
  [[nodiscard]] HWY_INLINE F32 area_within(F32 depth) const {
    const F32 past = beyond(depth);
    return hn::NegMulAdd(past * bend, hn::Abs(past), depth);
  }

  /// The covered area less one half, for a pixel centre `depth` inside the edge.
  [[nodiscard]] HWY_INLINE F32 area(F32 depth) const { return area_within(within(depth)); }
};

}  // namespace limn::detail::HWY_NAMESPACE
