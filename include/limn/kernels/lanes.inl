/// Short names for Highway's vectors, and the few operations that every kernel shares.

namespace limn::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// At most 16 lanes, the pixels of one tile.
using FloatTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<FloatTag>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using F32 = hn::Vec<FloatTag>;
using I32 = hn::Vec<IntTag>;
using U32 = hn::Vec<WordTag>;
using FloatMask = hn::Mask<FloatTag>;
using IntMask = hn::Mask<IntTag>;

inline constexpr FloatTag df;
inline constexpr IntTag di;
inline constexpr WordTag du;
inline constexpr std::size_t lanes = hn::MaxLanes(df);

HWY_INLINE F32 splat(float value) { return hn::Set(df, value); }
HWY_INLINE I32 splat(std::int32_t value) { return hn::Set(di, value); }
HWY_INLINE F32 load(const float* from) { return hn::LoadU(df, from); }
HWY_INLINE I32 load(const std::int32_t* from) { return hn::LoadU(di, from); }
HWY_INLINE void store(F32 value, float* to) { hn::StoreU(value, df, to); }
HWY_INLINE void store(I32 value, std::int32_t* to) { hn::StoreU(value, di, to); }

HWY_INLINE F32 to_float(I32 value) { return hn::ConvertTo(df, value); }
HWY_INLINE FloatMask for_floats(IntMask mask) { return hn::RebindMask(df, mask); }
HWY_INLINE IntMask for_ints(FloatMask mask) { return hn::RebindMask(di, mask); }

template <class V>
HWY_INLINE V clamp(V value, V low, V high) {
  return hn::Min(hn::Max(value, low), high);
}

/// The greater and the lesser of two floats, of which `bound` is not negative. They compare the
/// bits, which then sort as the floats do, since integer units are the less busy.
HWY_INLINE F32 at_least(F32 value, F32 bound) {
  return hn::BitCast(df, hn::Max(hn::BitCast(di, value), hn::BitCast(di, bound)));
}
HWY_INLINE F32 at_most(F32 value, F32 bound) {
  return hn::BitCast(df, hn::Min(hn::BitCast(di, value), hn::BitCast(di, bound)));
}

/// Clamps to [0, 1]. A NaN becomes one end or the other.
HWY_INLINE F32 saturate(F32 value) { return at_most(at_least(value, splat(0.0F)), splat(1.0F)); }

HWY_INLINE F32 dot(F32 ax, F32 ay, F32 bx, F32 by) { return hn::MulAdd(ax, bx, ay * by); }

}  // namespace limn::detail::HWY_NAMESPACE
