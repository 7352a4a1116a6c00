// A sheet of caps, joins, miter limits, dashes and thin lines.
#include <limn/io/png.hpp>
#include <limn/limn.hpp>
#include <numbers>

namespace {

using limn::Cap;
using limn::Join;
using limn::rgb;

/// A stroke with its centre line on top, and then a step to the right.
void show(limn::Scene& scene, const limn::Path& path, const limn::Color& color,
          const limn::StrokeStyle& style) {
  scene.stroke(path, color, style);
  scene.stroke(path, rgb(0x282c34, 0.7F), {.width = 1});
  scene.translate({190, 0});
}

}  // namespace

int main() {
  limn::Scene scene;
  scene.clear(rgb(0xfaf7f0));

  const limn::Path wave = limn::Path::from_svg("M20 90C40 0 90 130 130 30");
  scene.set_transform(limn::Transform::translation({40, 30}));
  for (const Cap cap : {Cap::butt, Cap::round, Cap::square})
    show(scene, wave, rgb(0x61afef), {.width = 28, .cap = cap});
  const limn::Path peak = limn::Path::from_svg("M20 110L70 25L130 110");
  for (const Join join : {Join::miter, Join::round, Join::bevel})
    show(scene, peak, rgb(0xe06c75), {.width = 28, .join = join});

  const limn::Path ring(limn::Circle<>{{75, 65}, 52});
  const limn::Path card(limn::RoundedRect<>{{{15, 15}, {135, 115}}, 22});
  const limn::Path spikes = limn::Path::from_svg("M10 115L50 45L80 115L110 45L122 115");
  scene.set_transform(limn::Transform::translation({40, 200}));
  show(scene, ring, rgb(0x98c379), {.width = 16, .dash = {19.2, 8.03}});
  show(scene, card, rgb(0x98c379), {.width = 14, .cap = Cap::round, .dash = {0, 20.11}});
  show(scene, wave, rgb(0x98c379), {.width = 12, .cap = Cap::round, .dash = {30, 18, 0, 18}});
  show(scene, spikes, rgb(0xe5c07b), {.width = 14, .miter_limit = 3});
  show(scene, spikes, rgb(0xe5c07b), {.width = 14, .miter_limit = 10});
  // Translucent, and still blended only once where it crosses itself.
  show(scene, limn::Path::from_svg("M10 110C230 -20 -80 -20 140 110"), rgb(0xc678dd, 0.55F),
       {.width = 22, .cap = Cap::round});

  // Each fan has one width, and lays the same ink at every angle.
  double x = 115;
  for (const double width : {0.1, 0.25, 0.5, 1.0, 2.0, 3.0}) {
    scene.set_transform(limn::Transform::translation({x, 455}));
    for (int ray = 0; ray < 40; ++ray) {
      scene.stroke(limn::Segment<>{{22, 0}, {78, 0}}, rgb(0x282c34), {.width = width});
      scene.rotate(std::numbers::pi / 20);
    }
    x += 190;
  }

  limn::Image image(1180, 570);
  limn::render(scene, image);
  limn::write_png("strokes.png", image);
}
