/// Winding per pixel in, coverage out: the second half of a fill.
///
/// Only the tiles that lines touched are visited. Those between them are wholly in or out, and at
/// the end of a row the winding is back to zero, so one flat loop serves all the rows of a band.

namespace limn::detail::HWY_NAMESPACE {

/// Folds a winding into coverage, from 0 to `winding_unit`. `period` masks it for the even-odd
/// rule.
HWY_INLINE I32 fold_winding(I32 winding, I32 period) {
  const I32 unit = splat(winding_unit);
  const U32 size =
      hn::BitCast(du, hn::Abs(wrapping_sum(wrapping_sum(winding, unit) & period, hn::Neg(unit))));
  return hn::BitCast(di, hn::Min(size, hn::BitCast(du, unit)));
}

/// The height of each pixel's row, from pixel `i` of a tile.
HWY_INLINE I32 height_of_rows(const RowHeights& heights, std::size_t i) {
#if HWY_MAX_BYTES <= 16
  return splat(heights[i / tile_side]);
#else
  return pick(hn::LoadDup128(di, heights.data()),
              hn::ShiftRight<2>(lane_numbers() + splat_count(i)));
#endif
}

/// Appends the exact-area coverage of the next fill that was wound.
inline void sweep_fill(const FillJob& job, const Band& band, FillScratch& scratch, Coverage& out) {
  const std::uint32_t first = job.first_tile;
  const std::uint32_t end = job.end_tile();
  std::uint32_t* tiles = out.tiles.room(end - first);
  CoverageTile* values = out.values.room(end - first);
  TileSpan* spans = out.spans.room(end - first);
  Tile<std::int32_t>* areas = scratch.areas.data();
  RowHeights* heights = scratch.heights.data();

  const auto columns = static_cast<std::uint32_t>(job.columns);
  const std::uint64_t per_column = (1U << 30U) / columns + 1;  // Divides by multiplying.
  const auto row_gap = static_cast<std::uint32_t>(band.pitch) - columns;
  const auto corner = static_cast<std::uint32_t>(job.row * band.pitch + job.column);
  const std::int32_t period = job.rule == FillRule::even_odd ? 2 * winding_unit - 1 : -1;
  const auto turns = static_cast<std::uint32_t>(period & -winding_unit);

  constexpr std::size_t part = std::max<std::size_t>(lanes, tile_side);
  I32 carried[tile_pixels / part];  // NOLINT(modernize-avoid-c-arrays): no vectors in templates.
  for (I32& winding : carried) winding = splat(0);
  std::uint32_t second_row = winding_unit / 2;  // Its winding, to be rounded to whole turns.
  const std::int32_t* touched = scratch.touched_tiles.data() + scratch.swept;
  auto next = static_cast<std::uint32_t>(*touched);
  while (next < end) {
    const std::uint32_t at = std::exchange(next, static_cast<std::uint32_t>(*++touched));
#pragma GCC unroll 4
    for (std::size_t i = 0; i < tile_pixels; i += lanes) {
      I32& winding = carried[i / part];
      const I32 covered = fold_winding(wrapping_sum(winding, load(areas[at] + i)), splat(period));
      store(to_float(covered) * splat(1.0F / winding_unit), *values + i);
      store(splat(0), areas[at] + i);
      if ((i + lanes) % part == 0) winding = wrapping_sum(winding, height_of_rows(heights[at], i));
    }
    second_row += static_cast<std::uint32_t>(heights[at][1]);
    heights[at] = {};
    const std::uint32_t local = at - first;
    const std::uint32_t tile =
        corner + local + static_cast<std::uint32_t>(local * per_column >> 30U) * row_gap;
    *tiles++ = tile;
    ++values;
    *spans = {tile + 1, tile + std::min(next, end) - at};
    spans += static_cast<unsigned>(spans->end > spans->begin) &
             static_cast<unsigned>((second_row & turns) != 0);
  }
  scratch.swept = static_cast<std::size_t>(touched - scratch.touched_tiles.data());
  out.resize(static_cast<std::size_t>(tiles - out.tiles.data()),
             static_cast<std::size_t>(spans - out.spans.data()));
}

}  // namespace limn::detail::HWY_NAMESPACE
