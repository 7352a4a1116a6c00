/// The instruction sets that kernels are compiled for, and which of them this machine has.
#pragma once

#include <algorithm>
#include <cstdint>

namespace limn {

/// A ceiling on vector instructions. `portable` is what the compiler's own flags allow: NEON on
/// Arm, SIMD128 on WebAssembly, and on x86-64 plain C++ or SSE2.
enum class Simd : std::uint8_t { portable, sse4, avx2, avx512, best };

/// The widest level up to `ceiling` that this machine runs.
inline Simd supported_simd(Simd ceiling = Simd::best) {
  static const Simd widest = [] {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_cpu_init();
#define LIMN_CPU_HAS(feature) static_cast<bool>(__builtin_cpu_supports(feature))
    // Each level is the set of features that Highway compiles it with, but for F16C: not every
    // compiler can ask for that, and no kernel has half floats.
    const bool sse4 = LIMN_CPU_HAS("ssse3") && LIMN_CPU_HAS("sse4.1") && LIMN_CPU_HAS("sse4.2") &&
                      LIMN_CPU_HAS("popcnt") && LIMN_CPU_HAS("pclmul") && LIMN_CPU_HAS("aes");
    const bool avx2 = LIMN_CPU_HAS("avx") && LIMN_CPU_HAS("avx2") && LIMN_CPU_HAS("fma") &&
                      LIMN_CPU_HAS("bmi") && LIMN_CPU_HAS("bmi2");
    const bool avx512 = LIMN_CPU_HAS("avx512f") && LIMN_CPU_HAS("avx512vl") &&
                        LIMN_CPU_HAS("avx512dq") && LIMN_CPU_HAS("avx512bw") &&
                        LIMN_CPU_HAS("avx512cd");
#undef LIMN_CPU_HAS
    if (!sse4) return Simd::portable;
    if (!avx2) return Simd::sse4;
    return avx512 ? Simd::avx512 : Simd::avx2;
#else
    return Simd::portable;
#endif
  }();
  return std::min(ceiling, widest);
}

}  // namespace limn
