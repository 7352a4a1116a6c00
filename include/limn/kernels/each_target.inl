/// `targets.hpp` reads this once for each instruction set. It and the files below have no include
/// guards for that reason, and each `.inl` file may use those before it.

#include <limn/kernels/highway.inl>

// Marks a lambda that is part of a loop's body. At -O2, GCC would call the larger ones.
#define LIMN_INLINE HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
// clang-format off
#include <limn/kernels/lanes.inl>
#include <limn/kernels/pixels.inl>
#include <limn/kernels/batch/all.inl>
#include <limn/kernels/distance/all.inl>
#include <limn/kernels/raster/all.inl>
#include <limn/kernels/soft/all.inl>
#include <limn/kernels/paint/all.inl>
// clang-format on
HWY_AFTER_NAMESPACE();

#undef LIMN_INLINE
