/// Takes packed pixels apart into 16-bit or float channels, and puts them together again.

namespace limn::detail::HWY_NAMESPACE {

// A vector holds two channels of each pixel; plain C++ takes one at a time.
#if HWY_TARGET == HWY_SCALAR
using ChannelTag = hn::Rebind<std::uint16_t, WordTag>;
#else
using ChannelTag = hn::Repartition<std::uint16_t, WordTag>;
#endif
using U16 = hn::Vec<ChannelTag>;
inline constexpr ChannelTag dc;

HWY_INLINE U16 splat16(std::uint16_t value) { return hn::Set(dc, value); }

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE U16 for_channels(U32 value) {
  return splat16(static_cast<std::uint16_t>(hn::GetLane(value)));
}
HWY_INLINE U16 part_of(U32 pixels, int part) {
  return for_channels(splat(hn::GetLane(pixels) >> (8 * part) & 0xffU));
}
template <class Bytes>
HWY_INLINE U32 join_parts(const Bytes& bytes_of) {
  std::uint32_t pixel = 0;
  for (int part = 0; part < 4; ++part)
    pixel |= std::uint32_t{hn::GetLane(bytes_of(part))} << (8 * part);
  return splat(pixel);
}
#else
/// A pixel's 16-bit value, in the place of each of its channels.
HWY_INLINE U16 for_channels(U32 value) { return hn::BitCast(dc, value | hn::ShiftLeft<16>(value)); }
HWY_INLINE U16 part_of(U32 pixels, int part) {
  const U16 pairs = hn::BitCast(dc, pixels);
  return part == 0 ? pairs & splat16(0xff) : hn::ShiftRight<8>(pairs);
}

/// The pixels whose channels are `bytes_of(part)`, for the parts that `part_of` cuts them into.
template <class Bytes>
HWY_INLINE U32 join_parts(const Bytes& bytes_of) {
  return hn::BitCast(du, bytes_of(0) | hn::ShiftLeft<8>(bytes_of(1)));
}
#endif

HWY_INLINE U16 alpha_of(U32 pixels) { return for_channels(hn::ShiftRight<24>(pixels)); }
HWY_INLINE U16 complement(U16 bytes) { return bytes ^ splat16(0xff); }

/// A product of two bytes over 255, exactly rounded.
HWY_INLINE U16 over_255(U16 product) { return hn::MulHigh(product + splat16(128), splat16(257)); }

/// A signed `value` times `weight / 32768`, rounded.
HWY_INLINE U16 weigh(U16 value, U16 weight) {
  constexpr hn::RebindToSigned<ChannelTag> ds;
  return hn::BitCast(dc, hn::MulFixedPoint15(hn::BitCast(ds, value), hn::BitCast(ds, weight)));
}

/// A share from 0 to 1 as a weight for `weigh` and `mix_pixels`. Adding 2^23 leaves the nearest
/// integer in a float's low bits, which is quicker than a conversion that guards against overflow.
HWY_INLINE I32 share_to_weight(F32 share) {
  return hn::BitCast(di, hn::MulAdd(share, splat(full_weight), splat(0x1p23F))) & splat(0xffff);
}

HWY_INLINE U16 channel_weight(F32 share) {
  return for_channels(hn::BitCast(du, share_to_weight(share)));
}

HWY_INLINE U32 weigh_pixels(U32 pixels, U16 weight) {
  return join_parts([&](int part) LIMN_INLINE { return weigh(part_of(pixels, part), weight); });
}

HWY_INLINE U32 multiply_pixels(U32 a, U32 b) {
  return join_parts([&](int part)
                        LIMN_INLINE { return over_255(part_of(a, part) * part_of(b, part)); });
}

/// Adds each channel, stopping at 255.
HWY_INLINE U32 add_pixels(U32 a, U32 b) {
#if HWY_TARGET == HWY_SCALAR
  return join_parts(
      [&](int part) { return hn::Min(part_of(a, part) + part_of(b, part), splat16(0xff)); });
#else
  return hn::BitCast(du, hn::SaturatedAdd(hn::BitCast(db, a), hn::BitCast(db, b)));
#endif
}

/// Four channels in floats.
struct Rgba {
  F32 r;
  F32 g;
  F32 b;
  F32 a;
};

/// The channels of pixels, from 0 to 255.
HWY_INLINE Rgba levels_of(U32 pixels) {
  const auto level = [](U32 bits)
                         LIMN_INLINE { return to_float(hn::BitCast(di, bits & splat(0xffU))); };
  return {level(pixels), level(hn::ShiftRight<8>(pixels)), level(hn::ShiftRight<16>(pixels)),
          level(hn::ShiftRight<24>(pixels))};
}

/// `floor(value * scale + threshold)`, which must be a byte, in each lane's second byte. That is
/// where adding 2^15 puts a float's whole part; the other bytes are left over.
HWY_INLINE U32 in_second_byte(F32 value, F32 scale, F32 threshold) {
  return hn::BitCast(du, hn::MulAdd(value, scale, threshold + splat(0x1p15F)));
}

/// The second bytes of `low` and `high`, as the lower half of each lane.
HWY_INLINE U32 pair_bytes(U32 low, U32 high) {
  return (hn::ShiftRight<8>(low) & splat(0xffU)) | (high & splat(0xff00U));
}

/// Pixels from channels between 0 and 1. A threshold of 1/2 rounds to the nearest; others dither.
HWY_INLINE U32 quantize(F32 r, F32 g, F32 b, F32 scale, U32 alpha, F32 threshold) {
  return pair_bytes(in_second_byte(r, scale, threshold), in_second_byte(g, scale, threshold)) |
         hn::ShiftLeft<16>(pair_bytes(in_second_byte(b, scale, threshold), alpha));
}

HWY_INLINE U32 quantize_opaque(F32 r, F32 g, F32 b, F32 threshold) {
  return quantize(r, g, b, splat(255.0F), splat(0xff00U), threshold);
}

/// A straight colour, tinted, as premultiplied pixels.
HWY_INLINE U32 to_pixels(const Rgba& color, const Color& tint, F32 threshold) {
  const F32 scale = color.a * splat(tint.a * 255);
  return quantize(color.r * splat(tint.r), color.g * splat(tint.g), color.b * splat(tint.b), scale,
                  in_second_byte(splat(1.0F), scale, threshold), threshold);
}

/// Calls `step(k, i)` for each vector of `count` tiles: that of tile `k`, from its pixel `i`.
template <class Step>
HWY_INLINE void for_each_vector(std::size_t count, const Step& step) {
  for (std::size_t k = 0; k < count; ++k) {
    for (std::size_t i = 0; i < tile_pixels; i += lanes) step(k, i);
  }
}

/// Sets the vectors of `count` tiles to `pixels_at(k, i)`.
template <class Pixels>
HWY_INLINE void fill_tiles(TilesOut out, std::size_t count, const Pixels& pixels_at) {
  for (std::size_t k = 0; k < count; ++k) {
    PixelTile& tile = out[k];
    for (std::size_t i = 0; i < tile_pixels; i += lanes) store(pixels_at(k, i), tile + i);
  }
}

}  // namespace limn::detail::HWY_NAMESPACE
