/// Sequences of scene calls with any doubles. A window must match the whole picture.

#include <algorithm>
#include <cstdlib>
#include "input.hpp"

namespace {

using namespace limn;

Paint paint(fuzz::Input& in) {
  static const auto image = std::make_shared<const Image>(5, 3, rgb(0x336699));
  switch (in.pick(8)) {
    case 4:
      return LinearGradient{
          in.point(), in.point(), {{0, in.color()}, {1, in.color()}}, in.pick<Extend>(3)};
    case 5:
      return RadialGradient{
          {in.point(), in.number()}, {in.point(), in.number()}, {{0, in.color()}, {1, in.color()}}};
    case 6:
      return ConicGradient{
          in.point(), in.number(), in.number(), {{0, in.color()}, {1, in.color()}}};
    case 7:
      return Texture{image, in.pick<Sampling>(2), in.pick<Extend>(3),
                     Transform::scaling(in.number(), in.number())};
    default: return in.color();
  }
}

StrokeStyle stroke_style(fuzz::Input& in) {
  StrokeStyle style{in.number(), in.pick<Cap>(3), in.pick<Join>(3), 1 + in.number()};
  if (in.pick(3) == 2) style.dash = in.numbers();
  if (in.pick(3) == 2) style.dash_offset = in.number();
  if (in.pick(3) == 2) style.softness = in.number();
  if (in.pick(4) == 3) style.widths = in.numbers();
  if (in.pick(4) == 3) style.colors = {in.color(), in.color()};
  if (in.pick(4) == 3) style.shadow = Shadow{in.color(), in.point(), in.number(), in.number()};
  style.screen_width = in.ConsumeBool();
  return style;
}

void call(fuzz::Input& in, Scene& scene) {
  switch (in.pick(12)) {
    case 0: return scene.fill(in.path(), paint(in), {in.pick<FillRule>(2), 0, in.pick<Blend>(28)});
    case 1: return scene.fill(in.path(), paint(in), {in.pick<FillRule>(2), in.number()});
    case 2: return scene.push_clip(in.path());
    case 3:
      return scene.push_layer({0.5F, in.pick<Blend>(28), in.pick<Mask>(3), in.pick(16) / 4.0});
    case 4: return scene.push_seamless();
    case 5: return scene.pop();
    case 6:
      return scene.apply(
          {in.number(), in.number(), in.number(), in.number(), in.number(), in.number()});
    case 7: return scene.blur_backdrop(in.path(), in.number());
    case 8:
      return scene.triangles({{in.point(), in.point(), in.point()},
                              {},
                              {in.color(), in.color(), in.color()},
                              {in.point(), in.point(), in.point()}},
                             paint(in));
    default: return scene.stroke(in.path(), paint(in), stroke_style(in));
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::Input in(data, size);
  Renderer renderer({.simd = in.pick<Simd>(4)});
  Scene scene;
  const bool cleared = in.ConsumeBool();
  if (cleared) scene.clear(in.color());
  scene.translate({0, 30});  // So that shapes reach over two bands.
  for (int calls = 0; calls < 8 && in.remaining_bytes() > 0; ++calls)
    fuzz::attempt([&] { call(in, scene); });
  while (scene.depth() > 0) scene.pop();
  fuzz::attempt([&] {
    Image whole(61, 87);
    renderer.render(scene, whole);
    Image window(17, 19);
    renderer.render(scene, window, Window{13, 51, 61, 87});
    Image part(17, 19);
    copy_pixels(whole.view().crop({13, 51, 30, 70}), part);
    // Over the target's own pixels, a backdrop blur knows only those in the window.
    const auto blurs = [](const Draw& draw) { return draw.kind == DrawKind::blur_backdrop; };
    if (part != window && (cleared || std::ranges::none_of(scene.draws(), blurs))) std::abort();
  });
  return 0;
}
