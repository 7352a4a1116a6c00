/// Lines in, winding per pixel out: the first half of a fill.
///
/// Each line is cut at the rows of tiles, and paired with the tiles that it crosses there. A pair
/// adds, to each pixel of its tile, the signed area to the right of the line. The last tile of the
/// row also takes the line's signed height, which is what it adds to every pixel further on. The
/// sums are integers and each term depends on its own line alone, so rows close exactly, and
/// neither the window nor the order of the lines can change a byte.

namespace limn::detail::HWY_NAMESPACE {

/// One pixel, in the units of heights and areas, and one tile as a shift.
inline constexpr std::int32_t winding_unit = 4096;
inline constexpr int tile_height_shift = 14;

/// One lane for each row of a tile, or as many as there are.
using RowsTag = hn::CappedTag<std::int32_t, tile_side>;

HWY_NOINLINE inline void add_areas(FillScratch& scratch, std::size_t count) {
  const auto& rows = scratch.rows;
  const auto& pairs = scratch.pairs;
  Tile<std::int32_t>* areas = scratch.areas.data();
  std::uint8_t* touched = scratch.touched.data();
  const F32 unit = splat(float{winding_unit});
  const F32 half = splat(0.5F);
  for (std::size_t n = 0; n < count; ++n) {
    const auto row = static_cast<std::uint32_t>(pairs.row[n]);
    const auto tile = static_cast<std::uint32_t>(pairs.tile[n]);
    const F32 upper = splat(rows.upper[row]), lower = splat(rows.lower[row]);
    const F32 rate = splat(rows.rate[row]), slope = splat(rows.slope[row]);
    const F32 sign = splat(rows.sign[row]);
    // The line's height at each pixel's left and right side.
    const F32 left = hn::MulAdd(centers_x(0) - half, rate, splat(pairs.height[n]));
#pragma GCC unroll 4
    for (std::size_t i = 0; i < tile_pixels; i += lanes) {
      const F32 enters =
          lanes < tile_side ? hn::MulAdd(centers_x(i) - centers_x(0), rate, left) : left;
      const F32 leaves = enters + rate;
      const F32 top = at_least((centers_y(i) - half) * unit, upper);
      const F32 bottom = at_least(at_most((centers_y(i) + half) * unit, lower), top);
      const F32 from = at_most(at_least(enters, top), bottom);
      const F32 to = at_most(at_least(leaves, top), bottom);
      // What passes left of the pixel counts in full, and what crosses it as a trapezoid.
      const F32 passed = from - hn::IfNegativeThenElse(rate, bottom, top);
      const F32 width = hn::NegMulAdd(from + to, half, leaves) * slope;
      const I32 area = to_int(hn::MulAdd(to - from, width, passed), sign);
      store(wrapping_sum(load(areas[tile] + i), area), areas[tile] + i);
    }
    touched[tile] = 1;
  }
}

HWY_INLINE void add_heights(FillScratch& scratch, std::size_t count) {
  constexpr RowsTag d;
  static constexpr std::array<std::int32_t, tile_side + 1> edges{
      0, winding_unit, 2 * winding_unit, 3 * winding_unit, 4 * winding_unit};
  const auto& rows = scratch.rows;
  RowHeights* heights = scratch.heights.data();
  for (std::size_t n = 0; n < count; ++n) {
    std::int32_t* sums = heights[static_cast<std::uint32_t>(rows.last_tile[n])].data();
    const auto from = hn::Set(d, rows.from[n]), to = hn::Set(d, rows.to[n]);
    for (std::size_t i = 0; i < tile_side; i += hn::MaxLanes(d)) {
      const auto top = hn::LoadU(d, &edges[i]), bottom = hn::LoadU(d, &edges[i + 1]);
      const auto height = clamp(to, top, bottom) - clamp(from, top, bottom);
      hn::StoreU(wrapping_sum(hn::LoadU(d, sums + i), height), d, sums + i);
    }
  }
}

HWY_NOINLINE inline void cut_columns(FillScratch& scratch, std::size_t count) {
  auto& rows = scratch.rows;
  auto& pairs = scratch.pairs;
  std::size_t size = 0;
  expand<sheet_side / tile_side + 2>(
      rows.counts + 0, count, [&](const Expansion& each) LIMN_INLINE {
        const F32 x =
            hn::NegMulAdd(to_float(each.remaining), splat(float{tile_side}), each(rows.last_left));
        store(hn::MulAdd(x - each(rows.x), each(rows.rate), each(rows.y)), pairs.height + size);
        store(each(rows.last_tile) - each.remaining, pairs.tile + size);
        store(each.owner + splat_count(each.first), pairs.row + size);
        size += each.count;
        if (size >= batch_size) add_areas(scratch, std::exchange(size, 0));
      });
  add_heights(scratch, count);
  add_areas(scratch, size);
}

HWY_INLINE F32 column_at(F32 x) { return hn::Floor(x * splat(1.0F / tile_side)); }

HWY_NOINLINE inline void cut_rows(FillScratch& scratch, std::size_t count, const Band& band) {
  auto& lines = scratch.lines;
  auto& rows = scratch.rows;
  const F32 unit = splat(float{winding_unit});
  const F32 side = splat(float{tile_side});
  const F32 band_top = splat(static_cast<float>(band.top));
  std::size_t size = 0;
  expand<band_rows>(lines.counts + 0, count, [&](const Expansion& each) LIMN_INLINE {
    const I32 start = each(lines.from), end = each(lines.to);
    const I32 row = hn::ShiftRight<tile_height_shift>(hn::Min(start, end)) + each.remaining;
    const I32 from = start - hn::ShiftLeft<tile_height_shift>(row);
    const I32 to = end - hn::ShiftLeft<tile_height_shift>(row);
    const F32 x = each(lines.x), slope = each(lines.slope);
    const F32 below = hn::MulAdd(to_float(row), side, band_top) - each(lines.y);
    const F32 at_top = hn::MulAdd(below, slope, x), at_bottom = hn::MulAdd(below + side, slope, x);
    const F32 least = each(lines.first_column), most = each(lines.last_column);
    const F32 first = clamp(column_at(hn::Min(at_top, at_bottom)), least, most);
    const F32 last = clamp(column_at(hn::Max(at_top, at_bottom)), least, most);
    store(from, rows.from + size);
    store(to, rows.to + size);
    store(to_float(hn::Max(hn::Min(from, to), splat(0))), rows.upper + size);
    store(to_float(hn::Max(from, to)), rows.lower + size);
    store(x, rows.x + size);
    store(hn::Neg(below * unit), rows.y + size);
    store(unit / slope, rows.rate + size);
    store(slope * splat(1.0F / winding_unit), rows.slope + size);
    store(hn::CopySignToAbs(splat(1.0F), to_float(to - from) * slope), rows.sign + size);
    store(last * side, rows.last_left + size);
    store(to_int(hn::MulAdd(to_float(row), each(lines.pitch), last + each(lines.origin))),
          rows.last_tile + size);
    store(to_int(last - first) + splat(1), rows.counts + size);
    size += each.count;
    if (size >= batch_size) cut_columns(scratch, std::exchange(size, 0));
  });
  cut_columns(scratch, size);
}

/// Moves a value away from zero, so that it can divide.
HWY_INLINE F32 away_from_zero(F32 value, float least) {
  return hn::CopySignToAbs(hn::Max(hn::Abs(value), splat(least)), value);
}

/// Adds a fill's lines to the `size` that wait to be cut. The first and last column of its block
/// take all that lies beyond them.
HWY_INLINE void add_lines(const FillJob& job, const Band& band, RasterScratch& scratch,
                          std::size_t& size) {
  const float* xs = job.chain.chains->x.data();
  const float* ys = job.chain.chains->y.data();
  const std::int32_t* marks = job.chain.chains->marks.data();
  auto& lines = scratch.fill.lines;
  const auto number = [](int value) LIMN_INLINE { return splat(static_cast<float>(value)); };
  const int column = band.left / tile_side + job.column;
  const F32 origin = number(static_cast<int>(job.first_tile) - job.row * job.columns - column);
  const F32 band_top = number(band.top);
  const F32 top = number(job.row * tile_side), bottom = number((job.row + job.rows) * tile_side);
  const F32 least = number(column), most = number(column + job.columns - 1);
  const auto height = [&](F32 y) LIMN_INLINE {
    return to_int(clamp(y - band_top, top, bottom), splat(float{winding_unit}));
  };
  select_chunks(job.chain, band, scratch.chunks);
  for_each_lines(job.chain, scratch.chunks, [&](std::size_t i, IntMask real) LIMN_INLINE {
    const F32 x0 = load(xs + i - 1), y0 = load(ys + i - 1);
    const F32 x1 = load(xs + i), y1 = load(ys + i);
    const I32 from = height(y0), to = height(y1);
    // A level line adds nothing, but its tiles are not wholly in or out, unless it runs between
    // two.
    const I32 rows =
        hn::ShiftRight<tile_height_shift>(hn::Max(from, to) + splat((1 << tile_height_shift) - 1)) -
        hn::ShiftRight<tile_height_shift>(hn::Min(from, to));
    const Sieve sieve(
        hn::AndNot(load(marks + i) == splat(Verb::move), hn::And(real, rows > splat(0))));
    sieve.keep(rows, lines.counts + size);
    sieve.keep(from, lines.from + size);
    sieve.keep(to, lines.to + size);
    sieve.keep(x0, lines.x + size);
    sieve.keep(y0, lines.y + size);
    sieve.keep(away_from_zero(x1 - x0, 1e-4F) / away_from_zero(y1 - y0, 1e-5F), lines.slope + size);
    sieve.keep(clamp(column_at(hn::Min(x0, x1)), least, most), lines.first_column + size);
    sieve.keep(clamp(column_at(hn::Max(x0, x1)), least, most), lines.last_column + size);
    store(origin, lines.origin + size);
    store(number(job.columns), lines.pitch + size);
    size += sieve.count();
    if (size >= batch_size) cut_rows(scratch.fill, std::exchange(size, 0), band);
  });
}

/// Lists the touched tiles in order, and then `tile_count`, and clears their flags.
HWY_INLINE void list_touched(FillScratch& scratch, std::size_t tile_count) {
  // Few tiles of a large shape are touched, so first come the words of four flags that have any.
  std::uint8_t* flags = scratch.touched.data();
  const std::size_t word_count = (tile_count + 3) / 4;
  std::int32_t* words = scratch.touched_words.reserve(word_count);
  std::size_t found = 0;
  for (std::size_t i = 0; i < word_count; i += lanes) {
    const I32 word = hn::BitCast(di, load_bytes(flags + 4 * i));
    store_bytes(splat(0U), flags + 4 * i);
    const Sieve sieve(word > splat(0));
    // Each word is kept as its place, above its four flags.
    const I32 pairs = word | hn::ShiftRight<7>(word);
    const I32 bits = (pairs | hn::ShiftRight<14>(pairs)) & splat(0xf);
    sieve.keep(hn::ShiftLeft<4>(lane_numbers() + splat_count(i)) | bits, words + found);
    found += sieve.count();
  }
  store(splat(0), words + found);
  std::int32_t* tiles = scratch.touched_tiles.reserve(tile_count);
  std::size_t count = 0;
  for (std::size_t i = 0; i < 4 * found; i += lanes) {
    const I32 word = pick(load(words + i / 4), hn::ShiftRight<2>(lane_numbers()));
    const I32 within = (lane_numbers() + splat_count(i % 4)) & splat(3);
    const Sieve sieve(hn::TestBit(word, splat(1) << within));
    sieve.keep(hn::ShiftLeft<2>(hn::ShiftRight<4>(word)) + within, tiles + count);
    count += sieve.count();
  }
  tiles[count] = static_cast<std::int32_t>(tile_count);
  scratch.swept = 0;
}

/// Sums the windings of some fills, whose contours are closed. Small shapes have few lines each, so
/// they go through the stages together. Each must then be swept, in order.
inline void wind_fills(std::span<const FillJob> jobs, const Band& band, RasterScratch& scratch) {
  const std::size_t tile_count = jobs.back().end_tile();
  scratch.fill.areas.reserve(tile_count);
  scratch.fill.heights.reserve(tile_count);
  scratch.fill.touched.reserve(tile_count);
  std::size_t size = 0;
  for (const FillJob& job : jobs) add_lines(job, band, scratch, size);
  cut_rows(scratch.fill, size, band);
  list_touched(scratch.fill, tile_count);
}

}  // namespace limn::detail::HWY_NAMESPACE
