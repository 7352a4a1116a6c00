// Draws busy scenes and prints one pixel to a line, for `run` to compare between platforms. Text
// passes unchanged through every emulator.
#include "support/pictures.hpp"
#include <cstdio>
#include <limn/limn.hpp>
#include <string>
#include "support/busy_scene.hpp"

namespace {

using limn::rgb;

constexpr int side = 256;

/// What a busy scene lacks: soft edges, shadows, and widths and colours along a stroke.
void add_soft_draws(limn::Scene& scene) {
  limn::test::Random random(3);
  for (int i = 0; i < 4; ++i) {
    // Chosen first, as compilers evaluate arguments in different orders.
    const limn::Cubic<> curve = random.cubic(0, side);
    const limn::Color color = random.color();
    scene.fill(limn::Circle<>{curve.p1, 20}, color, {.softness = 4.0 * i});
    scene.stroke(curve, rgb(0xffffff),
                 {.shadow = limn::Shadow{.offset = {2, 4}},
                  .widths = {1, 9},
                  .colors = {color, rgb(0xffffff, 0.5F)}});
  }
}

void print(const limn::Scene& scene) {
  const limn::Image image = limn::test::draw(scene, side, side);
  std::string text;
  for (const limn::Pixel& pixel : image.pixels()) {
    for (const int channel : {pixel.r, pixel.g, pixel.b, pixel.a})
      text += std::to_string(channel) + ' ';
    text += '\n';
  }
  static_cast<void>(std::fputs(text.c_str(), stdout));
}

}  // namespace

int main() {
  limn::Scene scene;
  limn::test::record_busy_scene(scene, 1, side, limn::test::busy_gradient());
  print(scene);
  limn::test::record_busy_scene(scene, 2, side, rgb(0x40c080, 0.8F));
  add_soft_draws(scene);
  print(scene);
}
