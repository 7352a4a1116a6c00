/// Finds what reaches a band. A sheet has at most 64 bands, so scanning packed ranges with vectors
/// is cheaper than sorting things into lists.

namespace limn::detail::HWY_NAMESPACE {

/// The indices of the `band_range`s that hold `band`, in order.
inline void select_in_band(std::span<const std::int32_t> ranges, int band,
                           Buffer<std::int32_t>& out) {
  std::int32_t* indices = out.reserve(ranges.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < ranges.size(); i += lanes) {
    const I32 range = load(ranges.data() + i);
    const IntMask inside =
        hn::And((range & splat(0xffff)) < splat(band + 1), range > splat(band * 0x10000 - 1));
    const Sieve sieve(hn::And(inside, first_lanes(ranges.size() - i)));
    sieve.keep(lane_numbers() + splat_count(i), indices + count);
    count += sieve.count();
  }
  out.resize(count);
}

/// Notes the bands within `margin` of each chunk of a chain.
inline void index_chain(Chains& chains, Chain& chain, float margin) {
  chain.first_chunk = static_cast<std::uint32_t>(chains.chunk_bands.size());
  chains.chunk_bands.resize(chain.first_chunk + chain.chunk_count());
  std::int32_t* ranges = chains.chunk_bands.data() + chain.first_chunk;
  const float* y = chains.y.data() + chain.first;
  const std::size_t lines = chain.count - 1;
  const auto band_of = [](float row) {
    constexpr float highest = float{sheet_side} / band_height;
    return static_cast<int>(std::clamp(row / band_height, 0.0F, highest));
  };
  for (std::size_t start = 0; start < lines; start += chunk_lines) {
    F32 top = splat(y[start]);
    F32 bottom = top;
    for (std::size_t i = start; i < start + chunk_lines; i += lanes) {
      const FloatMask real = for_floats(lane_numbers() + splat_count(i) < splat_count(lines));
      top = hn::IfThenElse(real, hn::Min(top, load(y + i + 1)), top);
      bottom = hn::IfThenElse(real, hn::Max(bottom, load(y + i + 1)), bottom);
    }
    const float lowest = hn::GetLane(hn::MaxOfLanes(df, bottom)) + margin;
    const float highest = hn::GetLane(hn::MinOfLanes(df, top)) - margin;
    *ranges++ = lowest < 0 ? no_bands : band_range(band_of(highest), band_of(lowest));
  }
}

/// The chunks of a chain that may reach a band.
inline void select_chunks(const Chain& chain, const Band& band, Buffer<std::int32_t>& chunks) {
  if (chain.first_chunk == Chain::unindexed) return;
  select_in_band({chain.chains->chunk_bands.data() + chain.first_chunk, chain.chunk_count()},
                 band.top / band_height, chunks);
}

/// Calls `visit(index, real)` for vectors of lines in the selected chunks. Lane `i` is the line
/// that ends at point `index + i` of the `Chains`, if it is `real`.
template <class Visit>
HWY_INLINE void for_each_lines(const Chain& chain, const Buffer<std::int32_t>& chunks,
                               const Visit& visit) {
  const bool indexed = chain.first_chunk != Chain::unindexed;
  const std::size_t end = indexed ? chunks.size() * chunk_lines : chain.count - 1;
  for (std::size_t i = 0; i < end; i += lanes) {
    const std::size_t line =
        indexed ? static_cast<std::size_t>(chunks[i / chunk_lines]) * chunk_lines + i % chunk_lines
                : i;
    visit(chain.first + line + 1,
          lane_numbers() + splat_count(line + 1) < splat_count(chain.count));
  }
}

}  // namespace limn::detail::HWY_NAMESPACE
