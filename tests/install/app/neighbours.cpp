/// A program's own stb implementation and Highway code, in one source file with limn.
///
/// limn's headers come last, unless `LIMN_FIRST` puts them before all others, or `LIMN_AMID` among
/// those that Highway reads again for each target. `ONE_TARGET` leaves out Highway's dispatch.

#ifdef LIMN_FIRST
#include <limn/io/image.hpp>
#include <limn/io/png.hpp>
#include <limn/limn.hpp>
#endif

#ifndef ONE_TARGET
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neighbours.cpp"
#include <hwy/foreach_target.h>
#endif

#include <hwy/highway.h>

#ifdef LIMN_AMID
#include <limn/limn.hpp>
#endif

// It is skipped, or read twice, if limn has upset Highway's guards.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace app::HWY_NAMESPACE {
/// The target that this was compiled for, if it can compute.
std::int64_t working_target() {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::ScalableTag<float> tag;
  return hn::GetLane(hn::Exp(tag, hn::Zero(tag))) == 1 ? HWY_TARGET : 0;
}
}  // namespace app::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
//
#include <limn/io/image.hpp>
#include <limn/io/png.hpp>
#include <limn/limn.hpp>
#include "draw.hpp"

namespace app {

#ifdef ONE_TARGET
bool highway_works() { return HWY_NAMESPACE::working_target() == HWY_STATIC_TARGET; }
#else
HWY_EXPORT(working_target);
bool highway_works() {
  const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
  return HWY_DYNAMIC_DISPATCH(working_target)() == (usable & -usable) &&
         HWY_NAMESPACE::working_target() == HWY_STATIC_TARGET;
}
#endif

bool limn_works(limn::Simd simd) {
  limn::Scene scene;
  scene.fill(limn::Path::from_svg("M0 0h8v4H0z"), limn::rgb(0xff0000));
  limn::Image image(8, 8);
  limn::Renderer({.simd = simd}).render(scene, image);
  return image.pixel(3, 1).r == 255 && image.pixel(3, 6).a == 0 &&
         limn::decode_image(limn::encode_png(image)) == image;
}

}  // namespace app

int main() {
  stbi_flip_vertically_on_write(1);  // Must not reach limn's copy.
  limn::Image image(64, 64);
  draw(image);  // In a file that has no Highway of its own.
  bool right = app::highway_works() && image.pixel(30, 40) == limn::Pixel{0, 0, 255, 255};
  using enum limn::Simd;
  for (const limn::Simd simd : {portable, sse4, avx2, avx512}) right &= app::limn_works(simd);
  return right ? 0 : 1;
}
#endif
