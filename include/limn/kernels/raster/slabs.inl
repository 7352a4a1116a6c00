/// The straight pieces of a stroke: lines in, ink per pixel out. `stroke.inl` has the method.

namespace limn::detail::HWY_NAMESPACE {

/// One stroke in one band, while its pieces are added.
struct StrokeJob {
  RasterScratch& scratch;
  const Band& band;
  float radius;
  Slots slots;
};

/// Sorts edges by their normal, so that parallel ones compare alike whichever way they run. The
/// dividing directions are some that drawings have no liking for.
struct Facing {
  FloatMask steep;
  F32 sign;  ///< Negative where the normal must be turned round.

  static HWY_INLINE Facing of(F32 normal_x, F32 normal_y) {
    const F32 across = hn::MulAdd(normal_y, splat(0.12F), normal_x);
    const F32 down = hn::MulAdd(normal_x, splat(-0.12F), normal_y);
    const FloatMask steep = hn::Abs(across) > hn::Abs(down);
    return {steep, hn::IfThenElse(steep, across, down)};
  }
};

/// A pixel's area, in the levels of an `InkTile`'s hulls.
inline constexpr float hull_unit = 16384;

/// The ink below level `upper` and above minus `lower`, where each runs from -1/2 to 1/2 in area.
HWY_INLINE U32 pack_levels(F32 upper, F32 lower) {
  // Past 2^23, a float's lowest bits count in ones.
  const auto level = [](F32 area) LIMN_INLINE {
    return hn::BitCast(du, hn::MulAdd(area, splat(hull_unit), splat(8388608.0F + hull_unit / 2)));
  };
  return hn::OrAnd(hn::ShiftLeft<16>(level(upper)), level(lower), splat(0xffffU));
}

HWY_INLINE void widen_hull(std::uint32_t* hull, FloatMask inked, U32 levels) {
  const U32 added = hn::IfThenElseZero(hn::RebindMask(du, inked), levels);
#if HWY_TARGET == HWY_SCALAR
  *hull = std::max(*hull & 0xffff0000U, hn::GetLane(added) & 0xffff0000U) |
          std::max(*hull & 0xffffU, hn::GetLane(added) & 0xffffU);
#else
  constexpr hn::Repartition<std::int16_t, WordTag> halves;
  store(hn::BitCast(du, hn::Max(hn::BitCast(halves, load(hull)), hn::BitCast(halves, added))),
        hull);
#endif
}

template <bool thin>
void ink_slabs(void* context, std::size_t count) {
  StrokeJob& job = *static_cast<StrokeJob*>(context);
  const auto& pairs = job.scratch.footprints.pairs;
  const auto& slabs = job.scratch.stroke.slabs;
  Slots slots = job.slots;
  InkTile* inks = job.scratch.stroke.ink.reserve(slots.count + count);
  for (std::size_t n = 0; n < count; ++n) {
    const auto piece = static_cast<std::size_t>(pairs.piece[n]);
    const auto field = [piece](const Floats& column) LIMN_INLINE { return splat(column[piece]); };
    InkTile& ink = inks[slots.find(pairs.tile[n])];
    Tile<std::uint32_t>& hull = ink.hulls[static_cast<std::size_t>(slabs.steep[piece])];
    const EdgeFilter filter{field(slabs.linear), field(slabs.whole), field(slabs.bend)};
#pragma GCC unroll 2
    for (std::size_t i = 0; i < tile_pixels; i += lanes) {
      const F32 x = centers_x(i % tile_side) + splat(pairs.offset_x[n]);
      const F32 y = centers_y(i) + splat(pairs.offset_y[n]);
      const F32 across = hn::MulAdd(y, field(slabs.normal_y), x * field(slabs.normal_x));
      const F32 upper = filter.within(field(slabs.radius) - across);
      const F32 lower = filter.within(field(slabs.radius) + across);
      const F32 along = hn::MulAdd(y, field(slabs.start_y),
                                   hn::MulAdd(x, field(slabs.start_x), field(slabs.start)));
      F32 share = along;
      if constexpr (thin) {
        // The ink follows a chord of the pixel, which is off centre, and short near a corner. (A
        // line's width blurs the chord's ends, so it counts as 0.7 times as much shorter.)
        const F32 offset = upper - lower;
        const F32 cut = filter.beyond(offset * splat(0.5F)) * field(slabs.cut);
        const F32 middle = hn::MulAdd(offset, field(slabs.shear), along) - cut;
        const F32 per_chord = splat(1.0F) / hn::NegMulAdd(hn::Abs(cut), splat(1.4F), splat(1.0F));
        // Leaning ends are taken where the ink lies, not at the pixel's centre.
        const F32 aside = hn::MulAdd(offset, splat(0.5F), across);
        const F32 past_start = hn::MulAdd(aside, field(slabs.lean_start), middle);
        const F32 past_end = hn::MulAdd(aside, field(slabs.lean_end), middle - field(slabs.end));
        share = saturate(hn::MulAdd(past_start, per_chord, splat(0.5F))) -
                saturate(hn::MulAdd(past_end, per_chord, splat(0.5F)));
      } else {
        // Where the two ends cross, inside a tight turn, the pen sweeps backwards.
        share = hn::Abs(saturate(along) -
                        saturate(hn::MulAdd(y, field(slabs.end_y),
                                            hn::MulAdd(x, field(slabs.end_x), field(slabs.end)))));
      }
      const F32 upper_area = filter.area_within(upper);
      const F32 lower_area = filter.area_within(lower);
      const F32 amount = (upper_area + lower_area) * share;
      store(load(ink.sum + i) + amount, ink.sum + i);
      widen_hull(hull + i, amount > splat(0.0F), pack_levels(upper_area, lower_area));
    }
  }
  job.slots = slots;
}

/// A vector of found lines, and what both kinds of stroke need to know of them.
struct Slab {
  Direction along;
  F32 tilt0, tilt1, overhang0, overhang1;
  F32 normal_x, normal_y;  ///< Facing the shared way, with 1 as the longer component.
  F32 reach;               ///< From the centre line to the last pixel centre that is inked.
};

/// Sets the lines where slabs end, which lean by their tilt. Returns how far they reach along.
HWY_INLINE F32 set_thick_ends(const Slab& slab, StrokeScratch& scratch, std::size_t i) {
  auto& slabs = scratch.slabs;
  const Direction& along = slab.along;
  const F32 half = splat(0.5F);
  // Any scale near 1 / sqrt(1 + tilt^2) will do, as long as both neighbours take the same.
  const F32 unit0 = hn::NegMulAdd(slab.tilt0 * slab.tilt0, splat(0.29F), splat(1.0F));
  const F32 unit1 = hn::NegMulAdd(slab.tilt1 * slab.tilt1, splat(0.29F), splat(1.0F));
  store(hn::MulAdd(slab.tilt0, along.y, along.x) * unit0, slabs.start_x + i);
  store(hn::NegMulAdd(slab.tilt0, along.x, along.y) * unit0, slabs.start_y + i);
  store(half + slab.overhang0, slabs.start + i);
  store(hn::NegMulAdd(slab.tilt1, along.y, along.x) * unit1, slabs.end_x + i);
  store(hn::MulAdd(slab.tilt1, along.x, along.y) * unit1, slabs.end_y + i);
  store(hn::NegMulAdd(along.length, unit1, half - slab.overhang1), slabs.end + i);
  return hn::MulAdd(hn::Max(hn::Abs(slab.tilt0), hn::Abs(slab.tilt1)), slab.reach + splat(0.22F),
                    hn::Max(slab.overhang0, slab.overhang1) + half);
}

/// Sets where slabs end, in units of a pixel's whole chord. Returns how far they run past their
/// points.
HWY_INLINE F32 set_thin_ends(const Slab& slab, F32 radius, F32 bend, StrokeScratch& scratch,
                             std::size_t i) {
  auto& slabs = scratch.slabs;
  const Direction& along = slab.along;
  const F32 longer = hn::Max(hn::Abs(along.x), hn::Abs(along.y));
  const F32 before = slab.overhang0;
  const F32 after = slab.overhang1;
  // How far a chord's middle moves along the line as the chord moves off the pixel's centre.
  const F32 shear =
      hn::IfThenElse(hn::Abs(along.x) == longer, along.y * slab.normal_y, along.x * slab.normal_x) *
      longer;
  store(along.x * longer, slabs.start_x + i);
  store(along.y * longer, slabs.start_y + i);
  store(before * longer, slabs.start + i);
  store((along.length + before + after) * longer, slabs.end + i);
  store(shear * splat(0.5F), slabs.shear + i);
  store(hn::CopySignToAbs(bend, shear), slabs.cut + i);
  // The normal may have been turned round, and is longer than 1.
  const F32 lean =
      hn::MulSub(along.x, slab.normal_y, along.y * slab.normal_x) * longer * longer * longer;
  store(hn::Neg(slab.tilt0 * lean), slabs.lean_start + i);
  store(slab.tilt1 * lean, slabs.lean_end + i);
  return hn::MulAdd(hn::Max(hn::Abs(slab.tilt0), hn::Abs(slab.tilt1)), radius,
                    hn::Max(before, after));
}

/// Works out the constants of the lines that were found, and inks them.
HWY_NOINLINE inline void add_found_slabs(StrokeJob& job, std::size_t count) {
  const auto& found = job.scratch.stroke.found;
  auto& slabs = job.scratch.stroke.slabs;
  const bool thin = job.radius < least_thick_radius;
  const F32 radius = splat(job.radius);
  for (std::size_t i = 0; i < count; i += lanes) {
    const F32 x0 = load(found.x0 + i), y0 = load(found.y0 + i);
    const F32 x1 = load(found.x1 + i), y1 = load(found.y1 + i);
    const Direction along = Direction::of(x1 - x0, y1 - y0);
    const F32 size_x = hn::Abs(along.x), size_y = hn::Abs(along.y);
    const F32 scale = splat(1.0F) / hn::Max(hn::Max(size_x, size_y), splat(0.5F));
    const Facing facing = Facing::of(hn::Neg(along.y), along.x);
    const F32 signed_scale = hn::CopySignToAbs(scale, facing.sign);
    const EdgeFilter filter = EdgeFilter::of(hn::Min(size_x, size_y) * scale);
    const Slab slab{along,
                    load(found.rest[0] + i),
                    load(found.rest[1] + i),
                    load(found.rest[2] + i),
                    load(found.rest[3] + i),
                    hn::Neg(along.y) * signed_scale,
                    along.x * signed_scale,
                    hn::MulAdd(size_x + size_y, splat(0.5F), radius)};
    store(slab.normal_x, slabs.normal_x + i);
    store(slab.normal_y, slabs.normal_y + i);
    store(radius * scale, slabs.radius + i);
    store(filter.linear, slabs.linear + i);
    store(filter.whole, slabs.whole + i);
    store(filter.bend, slabs.bend + i);
    store(hn::IfThenElseZero(for_ints(facing.steep), splat(1)), slabs.steep + i);

    const F32 beyond = thin ? set_thin_ends(slab, radius, filter.bend, job.scratch.stroke, i)
                            : set_thick_ends(slab, job.scratch.stroke, i);
    const F32 aside = thin ? radius : slab.reach;
    const F32 fringe = splat(thin ? 0.5F : 0.0F);
    const F32 margin_x = dot(size_x, size_y, beyond, aside) + fringe;
    const F32 margin_y = dot(size_y, size_x, beyond, aside) + fringe;
    set_footprints(
        {x0, y0, along.x, along.y, slab.reach, hn::Min(x0, x1) - margin_x,
         hn::Min(y0, y1) - margin_y, hn::Max(x0, x1) + margin_x, hn::Max(y0, y1) + margin_y},
        job.band, job.scratch.footprints, i);
  }
  pair_with_tiles(job.scratch.footprints, count, job.band,
                  {thin ? ink_slabs<true> : ink_slabs<false>, &job});
}

/// Whether the boxes between two vectors of points come within `margin` of a band's shown pixels.
HWY_INLINE IntMask nears_band(F32 x0, F32 y0, F32 x1, F32 y1, float margin, const Band& band) {
  const auto overlaps = [margin](F32 a, F32 b, int low, int high) LIMN_INLINE {
    return hn::And(hn::Max(a, b) > splat(static_cast<float>(low) + 0.5F - margin),
                   hn::Min(a, b) < splat(static_cast<float>(high) - 0.5F + margin));
  };
  return for_ints(hn::And(overlaps(x0, x1, band.left + tile_side, band.right() - tile_side),
                          overlaps(y0, y1, band.top, band.bottom())));
}

inline void add_slabs(const Chain& chain, float margin, StrokeJob& job) {
  const Chains& from = *chain.chains;
  auto& found = job.scratch.stroke.found;
  std::size_t size = 0;
  for_each_lines(chain, job.scratch.chunks, [&](std::size_t i, IntMask real) LIMN_INLINE {
    const F32 x0 = load(&from.x[i - 1]), y0 = load(&from.y[i - 1]);
    const F32 x1 = load(&from.x[i]), y1 = load(&from.y[i]);
    const IntMask drawn = hn::And(real, hn::TestBit(load(&from.marks[i]), splat(joint::line)));
    const Sieve sieve(hn::And(drawn, nears_band(x0, y0, x1, y1, margin, job.band)));
    sieve.keep(x0, found.x0 + size);
    sieve.keep(y0, found.y0 + size);
    sieve.keep(x1, found.x1 + size);
    sieve.keep(y1, found.y1 + size);
    sieve.keep(load(&from.tilt[i - 1]), found.rest[0] + size);
    sieve.keep(load(&from.tilt[i]), found.rest[1] + size);
    sieve.keep(load(&from.overhang[i - 1]), found.rest[2] + size);
    sieve.keep(load(&from.overhang[i]), found.rest[3] + size);
    size += sieve.count();
    if (size >= batch_size) add_found_slabs(job, std::exchange(size, 0));
  });
  if (size > 0) add_found_slabs(job, size);
}

}  // namespace limn::detail::HWY_NAMESPACE
