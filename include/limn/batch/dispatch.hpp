/// Defines the calls of `calls.hpp`: each picks its kernel's instruction set.
#pragma once

#include <limn/batch/calls.hpp>
#include <limn/kernels/targets.hpp>

namespace limn::detail {

template <class T>
void curve_points(Simd simd, const Bernstein<T>& curve, std::span<const T> parameters,
                  Vec2<T>* out) {
  LIMN_DISPATCH(simd, batch::curve_points<T>)(curve, parameters, out);
}

template <class T>
void sample(Simd simd, const AnyForm<T>& form, const SampleRows<T>& samples, T* out) {
  LIMN_DISPATCH(simd, batch::sample_any<T>)(form, samples, out);
}

#ifdef LIMN_COMPILE_ONCE
template void curve_points(Simd, const Bernstein<float>&, std::span<const float>, Vec2<float>*);
template void curve_points(Simd, const Bernstein<double>&, std::span<const double>, Point*);
template void sample(Simd, const AnyForm<float>&, const SampleRows<float>&, float*);
template void sample(Simd, const AnyForm<double>&, const SampleRows<double>&, double*);
#endif

}  // namespace limn::detail
