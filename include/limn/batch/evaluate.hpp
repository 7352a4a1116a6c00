/// Points and derivatives of a curve at many parameters, in SIMD.
#pragma once

#include <cstddef>
#include <limn/batch/calls.hpp>
#include <limn/geometry/bezier.hpp>
#include <span>
#include <type_traits>

namespace limn {

struct EvaluateOptions {
  int derivative = 0;  ///< 0 for points, 1 for first derivatives, 2 for second, and so on.
  Simd simd = Simd::best;
};

namespace detail {

template <class T>
Bernstein<T> control_points(const Quadratic<T>& curve) {
  return {{curve.p0, curve.p1, curve.p2, Vec2<T>(0)}, 2};
}

template <class T>
Bernstein<T> control_points(const Cubic<T>& curve) {
  return {{curve.p0, curve.p1, curve.p2, curve.p3}, 3};
}

}  // namespace detail

/// Writes the point of a `Quadratic` or `Cubic`, or a derivative, for each of `parameters`.
template <template <class> class Curve, class T>
void evaluate(const Curve<T>& curve, std::span<const std::type_identity_t<T>> parameters,
              std::span<Vec2<std::type_identity_t<T>>> out, const EvaluateOptions& options = {}) {
  detail::require_one_each(out.size(), parameters.size());
  detail::require_non_negative(options.derivative, "the order of a derivative");
  auto [terms, degree] = detail::control_points(curve);
  // A derivative is a curve too: its control points are the differences, times the degree.
  int order = options.derivative;
  for (; order > 0 && degree > 0; --order, --degree) {
    for (std::size_t i = 0; i < degree; ++i)
      terms[i] = (terms[i + 1] - terms[i]) * static_cast<T>(degree);
  }
  if (order > 0) terms[0] = {0, 0};
  // Up to degree 3, every inner binomial is the degree itself.
  for (std::size_t i = 1; i < degree; ++i) terms[i] *= static_cast<T>(degree);
  detail::curve_points(options.simd, detail::Bernstein<T>{terms, degree}, parameters, out.data());
}

}  // namespace limn
