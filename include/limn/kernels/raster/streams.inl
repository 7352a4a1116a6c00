/// Loops of uneven length without branches.
///
/// A curve has some number of lines, a line some number of rows, a row some number of pixels. As
/// nested loops, the mispredicted exits would cost more than the arithmetic. Here each level is one
/// flat stream instead: `Sieve` drops items from a stream, and `expand` turns each into several.

namespace limn::detail::HWY_NAMESPACE {

HWY_INLINE I32 lane_numbers() { return hn::Iota(di, 0); }
HWY_INLINE I32 splat_count(std::size_t count) { return splat(static_cast<std::int32_t>(count)); }
HWY_INLINE I32 splat(Verb verb) { return splat(static_cast<std::int32_t>(verb)); }

/// Rounds `value * scale`, which is below 2^22 in size. Past 2^23 a float's lowest bits count in
/// ones, so this takes two operations where a conversion that guards against overflow takes six.
HWY_INLINE I32 to_int(F32 value, F32 scale) {
  const F32 shift = splat(12582912.0F);
  return hn::BitCast(di, hn::BitCast(du, hn::MulAdd(value, scale, shift)) - hn::BitCast(du, shift));
}
HWY_INLINE I32 to_int(F32 value) { return to_int(value, splat(1.0F)); }

/// For sums that may overflow on the way and still end right.
template <class V>
HWY_INLINE V wrapping_sum(V a, V b) {
  const hn::RebindToUnsigned<hn::DFromV<V>> words;
  return hn::BitCast(hn::DFromV<V>(), hn::BitCast(words, a) + hn::BitCast(words, b));
}

/// The lanes below `count`, which may be more than there are.
HWY_INLINE IntMask first_lanes(std::size_t count) { return lane_numbers() < splat_count(count); }

template <class V>
HWY_INLINE V pick(V values, I32 from) {
  return hn::TableLookupLanes(values, hn::IndicesFromVec(hn::DFromV<V>(), from));
}

/// The numbers of the chosen lanes, and then of any lanes. Where there is no instruction for it,
/// Highway 1.0's `Compress` copies a table to the stack on each call, so this has its own.
HWY_INLINE I32 chosen_lanes(IntMask chosen) {
  if constexpr (lanes > 8) {
    return hn::Compress(lane_numbers(), chosen) & splat_count(lanes - 1);
  } else {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(di, chosen, bits.data());
    const std::uint8_t* places = places_of_bits[bits[0] % (1U << lanes)].data();
    return hn::PromoteTo(di, hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), places));
  }
}

/// Packs the chosen lanes of any number of vectors to the front.
class Sieve {
 public:
  explicit HWY_INLINE Sieve(IntMask chosen)
      : from_(chosen_lanes(chosen)), count_(hn::CountTrue(di, chosen)) {}

  [[nodiscard]] HWY_INLINE std::size_t count() const { return count_; }

  /// Writes a whole vector, of which `count()` lanes mean something.
  template <class V, class T>
  HWY_INLINE void keep(V values, T* to) const {
    store(pick(values, from_), to);
  }

 private:
  I32 from_;
  std::size_t count_;
};

/// A vector of outputs of `expand`, and the items that they come from.
struct Expansion {
  std::size_t first;  ///< Lane `i` comes from item `first + owner[i]`.
  I32 owner;
  I32 remaining;      ///< How many more outputs that item has after this one.
  std::size_t count;  ///< The lanes in use: all of them, except at the end.

  /// A field of each lane's item.
  template <class T>
  HWY_INLINE auto operator()(const T* field) const {
    return pick(load(field + first), owner);
  }
  template <class T>
  HWY_INLINE auto operator()(const Column<T>& field) const {
    return (*this)(field + 0);
  }
};

/// Calls `body(expansion)` for the outputs of some items, each of which has from 1 to `most`.
///
/// Each item stores a whole vector that names it and counts down, and the next item overwrites what
/// was too much. No item is empty, so a vector of outputs comes from one vector of items.
template <std::size_t most, class Body>
HWY_INLINE void expand(const std::int32_t* counts, std::size_t items, const Body& body) {
  alignas(64) std::array<std::int32_t, batch_size + most + 2 * lanes> outputs;
  for (std::size_t item = 0; item < items;) {
    const std::size_t first = item;
    std::size_t size = 0;
    I32 entry = splat(-1) - lane_numbers();
    do {
      const auto count = static_cast<std::size_t>(counts[item]);
      const I32 own = entry + splat(counts[item]);
      store(own, &outputs[size]);
      for (std::size_t i = lanes; HWY_UNLIKELY(i < count); i += lanes)
        store(own - splat_count(i), &outputs[size + i]);
      size += count;
      entry = entry + splat(0x10000);
    } while (++item < items && size < batch_size);
    for (std::size_t done = 0; done < size; done += lanes) {
      const I32 entries = load(&outputs[done]);
      const std::int32_t lowest = outputs[done] >> 16;
      const I32 owner = hn::ShiftRight<16>(entries) - hn::ShiftRight<16>(splat(outputs[done]));
      body(Expansion{first + static_cast<std::size_t>(lowest), owner & splat_count(lanes - 1),
                     entries & splat(0xffff), std::min(lanes, size - done)});
    }
  }
}

}  // namespace limn::detail::HWY_NAMESPACE
