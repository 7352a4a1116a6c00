/// The calls through which the batch forms reach their kernels. They are templates for float and
/// double, so that a program instantiates only the kernels that it calls.
#pragma once

#include <cstddef>
#include <limn/core/simd.hpp>
#include <limn/kernels/batch/shared.hpp>
#include <limn/kernels/distance/shared.hpp>
#include <span>
#include <string>

namespace limn::detail {

template <class T>
void curve_points(Simd simd, const Bernstein<T>& curve, std::span<const T> parameters,
                  Vec2<T>* out);

template <class T>
void sample(Simd simd, const AnyForm<T>& form, const SampleRows<T>& samples, T* out);

inline void require_one_each(std::size_t outputs, std::size_t inputs) {
  if (outputs != inputs) {
    fail("a batch of " + std::to_string(inputs) + " needs as many outputs, but has " +
         std::to_string(outputs));
  }
}

}  // namespace limn::detail

#ifndef LIMN_COMPILE_ONCE
#include <limn/batch/dispatch.hpp>
#endif
