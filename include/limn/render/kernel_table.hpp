/// The kernels of one instruction set, chosen once for a renderer.
#pragma once

#include <limn/core/simd.hpp>
#include <limn/kernels/targets.hpp>

namespace limn::detail {

struct Kernels {
  Simd simd = Simd::best;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare.
#define LIMN_KERNEL(name) decltype(&portable_kernels::name) name = LIMN_DISPATCH(simd, name)
  LIMN_KERNEL(flatten_path);
  LIMN_KERNEL(join_lines);
  LIMN_KERNEL(index_chain);
  LIMN_KERNEL(select_in_band);
  LIMN_KERNEL(wind_fills);
  LIMN_KERNEL(sweep_fill);
  LIMN_KERNEL(cover_rectangle);
  LIMN_KERNEL(cover_stroke);
  LIMN_KERNEL(set_colors);
  LIMN_KERNEL(spread_colors);
  LIMN_KERNEL(paint_solid);
  LIMN_KERNEL(paint_rectangle);
  LIMN_KERNEL(paint_shaded);
  LIMN_KERNEL(shade_tiles);
  LIMN_KERNEL(composite_layer);
  LIMN_KERNEL(apply_mask);
  LIMN_KERNEL(add_seamless);
  LIMN_KERNEL(finish_seamless);
  LIMN_KERNEL(read_view);
  LIMN_KERNEL(write_view);
#undef LIMN_KERNEL
};

}  // namespace limn::detail
