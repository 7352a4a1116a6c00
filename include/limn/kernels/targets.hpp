/// Compiles every kernel once for each instruction set, and picks among them at run time.
///
/// Highway's own dispatch needs its library, so `LIMN_DISPATCH` stands in for it. Its
/// `foreach_target.h` works once in a source file, and that once is left to the program: limn reads
/// Highway's operations itself, into a namespace of its own, and leaves the macros as it found
/// them.
#pragma once

// Whatever kernels use must be included here, before any target's pragmas apply.
#include <limn/kernels/batch/shared.hpp>
#include <limn/kernels/distance/shared.hpp>
#include <limn/kernels/paint/shared.hpp>
#include <limn/kernels/raster/shared.hpp>
#include <limn/kernels/soft/shared.hpp>

// Highway's assertions, which it turns on at -O0 and under sanitizers, call into its library.
#ifndef HWY_IS_DEBUG_BUILD
#define HWY_IS_DEBUG_BUILD 0
#endif

// Highway 1.0 refuses to compile for a baseline with these instructions unless it is asked to.
#if defined(__AVXVNNI__) && defined(__AVX512VBMI2__) && !defined(HWY_WANT_AVX3_DL)
#define HWY_WANT_AVX3_DL
#endif
#include <hwy/base.h>
#include <hwy/targets.h>
#include <limn/core/simd.hpp>

// The best target that the compiler's own flags allow; Highway's better ones have the lower bits.
// Kernels keep vectors in arrays and structs, and count lanes at compile time, which the sizeless
// vectors of SVE and RVV do not allow.
#define LIMN_BASELINE_TARGETS                                        \
  ((HWY_ENABLED_BASELINE | HWY_STATIC_TARGET) & -HWY_STATIC_TARGET & \
   ~(HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV))
#define LIMN_PORTABLE_TARGET (LIMN_BASELINE_TARGETS & -LIMN_BASELINE_TARGETS)

// The levels of `Simd` above it.
#define LIMN_WIDER_TARGETS \
  (HWY_ATTAINABLE_TARGETS & (HWY_AVX3 | HWY_AVX2 | HWY_SSE4) & (LIMN_PORTABLE_TARGET - 1))

#pragma push_macro("HWY_TARGET")
#pragma push_macro("HWY_TARGET_TOGGLE")
#pragma push_macro("HWY_SET_MACROS_PER_TARGET")
#pragma push_macro("HWY_HIGHWAY_INCLUDED")

// Skips the part of `highway.h` that is read only once, which is all about its dispatch.
#define HWY_HIGHWAY_INCLUDED

// Moves the operations out of the way of the program's own copy.
namespace hwy::for_limn {
using namespace ::hwy;
}  // namespace hwy::for_limn
#define hwy hwy::for_limn

// Each reading flips all of Highway's guards, so it takes an even number to restore them. The
// spare one is of a target that is quick to read.
#if !(LIMN_WIDER_TARGETS & HWY_SSE4) ^ !(LIMN_WIDER_TARGETS & HWY_AVX2) ^ \
    !(LIMN_WIDER_TARGETS & HWY_AVX3)
#undef HWY_TARGET
#define HWY_TARGET (LIMN_PORTABLE_TARGET == HWY_SCALAR ? HWY_EMU128 : HWY_SCALAR)
#include <limn/kernels/highway.inl>
#endif

#if LIMN_WIDER_TARGETS & HWY_SSE4
#undef HWY_TARGET
#define HWY_TARGET HWY_SSE4
#include <limn/kernels/each_target.inl>
#endif

#if LIMN_WIDER_TARGETS & HWY_AVX2
#undef HWY_TARGET
#define HWY_TARGET HWY_AVX2
#include <limn/kernels/each_target.inl>
#endif

#if LIMN_WIDER_TARGETS & HWY_AVX3
#undef HWY_TARGET
#define HWY_TARGET HWY_AVX3
#include <limn/kernels/each_target.inl>
#endif

#undef HWY_TARGET
#define HWY_TARGET LIMN_PORTABLE_TARGET
#include <limn/kernels/each_target.inl>

#undef hwy

namespace limn::detail {

namespace portable_kernels = HWY_NAMESPACE;
#if LIMN_WIDER_TARGETS & HWY_SSE4
namespace sse4_kernels = N_SSE4;
#else
namespace sse4_kernels = portable_kernels;
#endif
#if LIMN_WIDER_TARGETS & HWY_AVX2
namespace avx2_kernels = N_AVX2;
#else
namespace avx2_kernels = sse4_kernels;
#endif
#if LIMN_WIDER_TARGETS & HWY_AVX3
namespace avx512_kernels = N_AVX3;
#else
namespace avx512_kernels = avx2_kernels;
#endif

template <class Function>
Function* choose_kernel(Simd ceiling, Function* portable, Function* sse4, Function* avx2,
                        Function* avx512) {
  switch (supported_simd(ceiling)) {
    case Simd::portable: return portable;
    case Simd::sse4: return sse4;
    case Simd::avx2: return avx2;
    default: return avx512;
  }
}

}  // namespace limn::detail

#pragma pop_macro("HWY_HIGHWAY_INCLUDED")
#pragma pop_macro("HWY_TARGET_TOGGLE")
#pragma pop_macro("HWY_TARGET")
// Gives `HWY_NAMESPACE` and its like the values of the program's own target again.
#include <hwy/ops/set_macros-inl.h>
#pragma pop_macro("HWY_SET_MACROS_PER_TARGET")

#undef LIMN_WIDER_TARGETS
#undef LIMN_PORTABLE_TARGET
#undef LIMN_BASELINE_TARGETS

/// The kernel `name` for the widest instructions up to `ceiling`, as a function pointer.
#define LIMN_DISPATCH(ceiling, name)                                                         \
  ::limn::detail::choose_kernel(                                                             \
      ceiling, &::limn::detail::portable_kernels::name, &::limn::detail::sse4_kernels::name, \
      &::limn::detail::avx2_kernels::name, &::limn::detail::avx512_kernels::name)
