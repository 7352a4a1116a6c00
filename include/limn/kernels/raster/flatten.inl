/// Path in, chain of lines out: transforms in double, then flattens many curves at a time in float.

namespace limn::detail::HWY_NAMESPACE {

/// The furthest that a chord may stray from its curve, in pixels. Corners are then moved so that
/// the chords straddle the curve, which leaves two thirds of this at worst and nothing on average.
inline constexpr float flatten_tolerance = 0.08F;

HWY_INLINE I32 load_verbs(const Verb* verbs) {
  constexpr hn::Rebind<std::uint8_t, IntTag> bytes;
  return hn::PromoteTo(di, hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(verbs)));
}

/// Appends the path's own points, mapped to the sheet.
inline void transform_points(const PathView& path, const Transform& map, Chains& out) {
  constexpr hn::CappedTag<double, 8> dd;
  constexpr hn::Rebind<float, decltype(dd)> narrow;
  const std::size_t count = path.points.size();
  const std::size_t first = out.size();
  out.resize(first + count);
  float* out_x = out.x.data() + first;
  float* out_y = out.y.data() + first;
  std::int32_t* marks = out.marks.data() + first;
  static_assert(sizeof(Point) == 2 * sizeof(double));
  const auto* pairs = reinterpret_cast<const double*>(path.points.data());
  const auto a = hn::Set(dd, map.a), b = hn::Set(dd, map.b), c = hn::Set(dd, map.c);
  const auto d = hn::Set(dd, map.d), e = hn::Set(dd, map.e), f = hn::Set(dd, map.f);
  for (std::size_t i = 0; i < count; i += hn::MaxLanes(dd)) {
    auto x = hn::Zero(dd);
    auto y = hn::Zero(dd);
    hn::LoadInterleaved2(dd, pairs + 2 * i, x, y);
    hn::StoreU(hn::DemoteTo(narrow, hn::MulAdd(a, x, hn::MulAdd(c, y, e))), narrow, out_x + i);
    hn::StoreU(hn::DemoteTo(narrow, hn::MulAdd(b, x, hn::MulAdd(d, y, f))), narrow, out_y + i);
  }
  for (std::size_t i = 0; i < count; i += lanes)
    store(load_verbs(path.verbs.data() + i), marks + i);
}

/// One axis of the pieces that end at a vector of points: `end + s (c1 + s (c2 + s c3))`, where s
/// runs from 1 at the piece's start to 0 at its end.
struct Polynomial {
  F32 end, c1, c2, c3;

  static HWY_INLINE Polynomial of(const float* points, FloatMask cubic, FloatMask quad) {
    const F32 end = load(points);
    const F32 first = load(points - 1) - end;
    const F32 second = load(points - 2) - end - first - first;
    const F32 third =
        hn::MulAdd(load(points - 1) - load(points - 2), splat(3.0F), load(points - 3) - end);
    const F32 degree = hn::IfThenElse(cubic, splat(3.0F), splat(2.0F));
    return {end, first * degree,
            hn::IfThenElse(cubic, second * degree, hn::IfThenElseZero(quad, second)),
            hn::IfThenElseZero(cubic, third)};
  }

  /// Half of the second derivative at the piece's start. At its end that is `c2`.
  [[nodiscard]] HWY_INLINE F32 bend_at_start() const { return hn::MulAdd(c3, splat(3.0F), c2); }

  HWY_INLINE void keep(const Sieve& sieve, const std::array<float*, 4>& to, std::size_t at) const {
    sieve.keep(end, to[0] + at);
    sieve.keep(c1, to[1] + at);
    sieve.keep(c2, to[2] + at);
    sieve.keep(c3, to[3] + at);
  }

  /// The point at `s`, less `shift` times half the second derivative.
  static HWY_INLINE F32 at(const Expansion& each, const std::array<float*, 4>& from, F32 s,
                           F32 shift) {
    const F32 c2 = each(from[2]);
    const F32 c3 = each(from[3]);
    const F32 along = hn::MulAdd(hn::MulAdd(c3, s, c2), s, each(from[1])) * s;
    return each(from[0]) + hn::NegMulAdd(hn::MulAdd(c3 * s, splat(3.0F), c2), shift, along);
  }
};

/// Appends a path to `out` as lines. With `true_ends`, each curve gains a very short first and last
/// line, so that caps and joins see its real tangents.
inline void flatten_path(const PathView& path, const Transform& map, bool true_ends,
                         FlattenScratch& scratch, Chains& out) {
  if (!path.curved) return transform_points(path, map, out);
  constexpr std::size_t lead = 16;  // A piece looks up to three points back.
  scratch.points.resize(lead);
  transform_points(path, map, scratch.points);

  const std::size_t size = path.points.size();
  std::array<float*, 4> xs{};
  std::array<float*, 4> ys{};
  for (std::size_t i = 0; i < 4; ++i) {
    xs[i] = scratch.x[i].reserve(size);
    ys[i] = scratch.y[i].reserve(size);
  }
  float* steps = scratch.steps.reserve(size);
  std::int32_t* verbs = scratch.verbs.reserve(size);
  std::int32_t* counts = scratch.counts.reserve(size);
  const float* points_x = scratch.points.x.data() + lead;
  const float* points_y = scratch.points.y.data() + lead;
  const std::int32_t* marks = scratch.points.marks.data() + lead;
  const F32 extra = splat(true_ends ? 2.0F : 0.0F);

  std::size_t pieces = 0;
  for (std::size_t i = 0; i < size; i += lanes) {
    const I32 verb = load(marks + i);
    const FloatMask cubic = for_floats(verb == splat(Verb::cubic));
    const FloatMask quad = for_floats(verb == splat(Verb::quad));
    const Polynomial x = Polynomial::of(points_x + i, cubic, quad);
    const Polynomial y = Polynomial::of(points_y + i, cubic, quad);
    // Wang's bound, as in `flattening_steps`.
    const F32 bend =
        hn::Max(dot(x.c2, y.c2, x.c2, y.c2),
                dot(x.bend_at_start(), y.bend_at_start(), x.bend_at_start(), y.bend_at_start()));
    const F32 needed = hn::Sqrt(hn::Sqrt(bend) * splat(0.25F / flatten_tolerance));
    // One chord has no corner to move, and two have only one, so round up early.
    const F32 count = hn::Floor(needed + splat(1.4F));
    const Sieve sieve(hn::And(first_lanes(size - i), verb > splat(Verb::control)));
    x.keep(sieve, xs, pieces);
    y.keep(sieve, ys, pieces);
    sieve.keep(count, steps + pieces);
    sieve.keep(verb, verbs + pieces);
    sieve.keep(to_int(hn::IfThenElse(count > splat(1.0F), count + extra, count)), counts + pieces);
    pieces += sieve.count();
  }

  const std::size_t total = std::accumulate(counts, counts + pieces, std::size_t{0});
  require_few_points(out.size() + total);
  const std::size_t first = out.size();
  out.resize(first + total);
  float* out_x = out.x.data() + first;
  float* out_y = out.y.data() + first;
  std::int32_t* out_marks = out.marks.data() + first;
  const F32 margin = splat(true_ends ? 0.125F : 0.0F);
  // No curve within the margin needs more steps.
  expand<1024>(counts, pieces, [&](const Expansion& each) LIMN_INLINE {
    const F32 count = each(steps);
    const IntMask last = each.remaining == splat(0);
    const F32 wanted = hn::NegMulAdd(extra, splat(0.5F), to_float(each.remaining));
    const F32 step = clamp(wanted, margin, count - margin);
    const F32 inverse = splat(1.0F) / (count * hn::Max(count - splat(1.0F), splat(1.0F)));
    const F32 s = hn::IfThenZeroElse(for_floats(last), step * inverse * (count - splat(1.0F)));
    // Chords lie inside a curve by a twelfth of its second derivative times the squared step, on
    // average. The corners between the two fixed ends make up for all of that.
    const FloatMask moves = hn::AndNot(for_floats(last), step == wanted);
    const F32 shift = hn::IfThenElseZero(moves, inverse * splat(1.0F / 6));
    store(Polynomial::at(each, xs, s, shift), out_x);
    store(Polynomial::at(each, ys, s, shift), out_y);
    store(hn::IfThenElseZero(last, each(verbs)), out_marks);
    out_x += each.count;
    out_y += each.count;
    out_marks += each.count;
  });
}

}  // namespace limn::detail::HWY_NAMESPACE
