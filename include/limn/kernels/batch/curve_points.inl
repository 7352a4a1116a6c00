/// Points of a Bezier curve for many parameters.

namespace limn::detail::HWY_NAMESPACE::batch {

/// Floats or doubles, as many as a vector holds, up to the side of a field's tile. The distance
/// kernels use it too.
template <class T>
using Tag = hn::CappedTag<T, 16>;

/// Horner's rule in 1 - t, with the powers of t carried along. It is exact at both ends.
template <class T>
void curve_points(const Bernstein<T>& polynomial, std::span<const T> parameters, Vec2<T>* out) {
  static_assert(sizeof(Vec2<T>) == 2 * sizeof(T));
  constexpr Tag<T> tag;
  constexpr std::size_t width = hn::MaxLanes(tag);
  const Bernstein<T> curve = polynomial;  // A copy, which no store to `out` can change.
  T last_parameters[width] = {};
  Vec2<T> last_points[width] = {};
  for (std::size_t i = 0; i < parameters.size(); i += width) {
    const std::size_t count = parameters.size() - i;
    const bool whole = count >= width;
    if (!whole) std::copy_n(&parameters[i], count, last_parameters);
    const auto t = hn::LoadU(tag, whole ? &parameters[i] : last_parameters);
    const auto rest = hn::Set(tag, T{1}) - t;
    auto x = hn::Set(tag, curve.terms[0].x);
    auto y = hn::Set(tag, curve.terms[0].y);
    auto power = t;
    for (std::size_t k = 1; k <= curve.degree; ++k, power = power * t) {
      x = hn::MulAdd(x, rest, hn::Set(tag, curve.terms[k].x) * power);
      y = hn::MulAdd(y, rest, hn::Set(tag, curve.terms[k].y) * power);
    }
    hn::StoreInterleaved2(x, y, tag, reinterpret_cast<T*>(whole ? out + i : last_points));
    if (!whole) std::copy_n(last_points, count, out + i);
  }
}

}  // namespace limn::detail::HWY_NAMESPACE::batch
