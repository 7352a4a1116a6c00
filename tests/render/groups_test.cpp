#include <doctest/doctest.h>
#include "support/grid_mesh.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"

using namespace limn;
using namespace limn::test;

namespace {

constexpr Rect<> everything{{-1e6, -1e6}, {1e6, 1e6}};
constexpr Color red = rgb(0xff0000);

/// The share of a Gaussian that lies before `x`.
double normal_below(double x, double sigma) { return std::erfc(-x / sigma / std::sqrt(2.0)) / 2; }

}  // namespace

TEST_CASE("nested clips multiply, under any transform") {
  const Transform turn = Transform::translation({80, 5}) * Transform::rotation(0.6);
  const Image first = draw(filled(Rect<>{{0, 0}, {120, 70}}, {}, turn), 171, 133);
  const Image second = draw(filled(Circle<>{{80, 70}, 50}), 171, 133);
  Scene scene;
  scene.set_transform(turn);
  scene.push_clip(Rect<>{{0, 0}, {120, 70}});
  scene.set_transform({});
  scene.push_clip(Circle<>{{80, 70}, 50});
  scene.fill(everything, black);
  scene.pop();
  scene.pop();
  scene.fill(Rect<>{{0, 132}, {1, 133}}, black);
  Image expected(171, 133);
  for (std::size_t i = 0; i < expected.pixels().size(); ++i) {
    expected.pixels()[i].a =
        static_cast<std::uint8_t>((first.pixels()[i].a * second.pixels()[i].a + 127) / 255);
  }
  expected.pixels()[132 * 171].a = 255;
  for (const Simd simd : simd_levels())
    CHECK(difference(draw(scene, 171, 133, {.simd = simd}), expected) <= 1);
}

TEST_CASE("a layer fades as one, and a clip applies to it once") {
  Scene scene;
  scene.push_clip(Rect<>{{0, 0}, {90.5, 99}});
  scene.push_layer({.opacity = 0.5F});
  scene.fill(Rect<>{{0, 0}, {99, 40}}, black);
  scene.fill(Rect<>{{0, 20}, {99, 60}}, red);
  scene.pop();
  scene.pop();
  const Image image = draw(scene, 99, 70);
  CHECK(difference(image.pixel(70, 30), {128, 0, 0, 128}) <= 1);
  CHECK(difference(image.pixel(90, 30), {64, 0, 0, 64}) <= 1);
  CHECK(image.pixel(91, 30) == Pixel{});
}

TEST_CASE("a mask keeps what its alpha or luminance says, and nothing where it is empty") {
  for (const Mask mask : {Mask::alpha, Mask::luminance}) {
    Scene scene;
    scene.clear(white);
    scene.push_layer();
    scene.fill(everything, black);
    scene.push_layer({.mask = mask});
    scene.fill(Rect<>{{0, 0}, {10, 10}}, rgb(0x808080));
    scene.pop();
    scene.pop();
    const Image image = draw(scene, 200, 100);
    CHECK(std::abs(image.pixel(5, 5).g - (mask == Mask::alpha ? 0 : 127)) <= 1);
    CHECK(image.pixel(150, 80).g == 255);
  }
}

TEST_CASE("a blurred backdrop is a Gaussian of what lies under and around the shape") {
  for (const double sigma : {0.4, 3.0, 25.0}) {
    for (const bool cleared : {false, true}) {
      Scene scene;
      if (cleared) scene.clear(white);
      scene.fill(Rect<>{{0, 0}, {60, 50}}, black);
      scene.blur_backdrop(Rect<>{{58, 0}, {140, 30}}, sigma);
      Image image(140, 50, white);
      render(scene, image);
      for (const int x : {58, 59, 60, 63, 80, 139}) {
        CHECK(std::abs(image.pixel(x, 0).g - 255 * normal_below(x + 0.5 - 60, sigma)) <= 3);
        CHECK(image.pixel(x, 0).a == 255);
      }
      CHECK(image.pixel(57, 10).g == 0);
      CHECK(image.pixel(60, 30).g == 255);
    }
  }
}

TEST_CASE("a layer's blur and shadow scale with the transform, and come from beyond the picture") {
  Scene scene;
  scene.scale(2);
  scene.push_layer({.blur = 2});
  scene.fill(Rect<>{{-100, 0}, {0, 20}}, black);
  scene.pop();
  scene.push_layer({.shadow = DropShadow{red, {10, 0}, 1.5}});
  scene.fill(Rect<>{{20, 0}, {35, 20}}, white);
  scene.pop();
  const Image image = draw(scene, 120, 40);
  CHECK(std::abs(image.pixel(2, 20).a - 255 * normal_below(-2.5, 4)) <= 3);
  CHECK(image.pixel(69, 20) == Pixel{255, 255, 255, 255});
  CHECK(std::abs(image.pixel(91, 20).r - 255 * normal_below(-1.5, 3)) <= 3);
  CHECK(image.pixel(91, 20).g == 0);
}

TEST_CASE("a pattern repeats its tile, sharp at the size that it is drawn") {
  auto tile = std::make_shared<Scene>();
  tile->fill(Rect<>{{0, 0}, {1, 2}}, red);
  Scene scene;
  scene.scale(10);
  scene.fill(everything, Pattern{tile, {{0, 0}, {2, 2}}});
  const Image image = draw(scene, 100, 30);
  CHECK(image.pixel(49, 25) == Pixel{255, 0, 0, 255});
  CHECK(image.pixel(50, 25) == Pixel{});
}

TEST_CASE("a mesh has no seams, and the silhouette of its outline") {
  Random random(1);
  for (const float alpha : {1.0F, 0.4F}) {
    for (const std::uint32_t cells : {3U, 40U}) {
      Mesh mesh = jittered_grid(random, Rect<>::from_size(Point(3.25), Point(60)), cells);
      Scene plain;
      plain.fill(Rect<>{Point(3.25), Point(63.25)}, rgb(0x3080f0, alpha));
      Scene painted;
      painted.triangles(mesh, rgb(0x3080f0, alpha));
      mesh.colors.assign(mesh.points.size(), rgb(0x3080f0, alpha));
      Scene colored;
      colored.triangles(mesh);
      for (const Simd simd : simd_levels()) {
        CHECK(difference(draw(painted, 67, 67, {.simd = simd}), draw(plain, 67, 67)) <= 2);
        CHECK(difference(draw(colored, 67, 67, {.simd = simd}), draw(plain, 67, 67)) <= 2);
      }
    }
  }
}

TEST_CASE("triangles that overlap blend in order, or overwrite") {
  const Mesh mesh{
      .points = {{0, 0}, {40, 0}, {0, 40}, {0, 0}, {20, 0}, {0, 20}},
      .colors = {red, red, red, rgb(0x0000ff, 0.5F), rgb(0x0000ff, 0.5F), rgb(0x0000ff, 0.5F)}};
  Scene blended;
  blended.triangles(mesh);
  CHECK(difference(draw(blended, 40, 40).pixel(4, 4), {127, 0, 128, 255}) <= 1);
  Scene overwritten;
  overwritten.clear(white);
  overwritten.triangles(mesh, white, {.blend = Blend::copy});
  CHECK(difference(draw(overwritten, 40, 40).pixel(4, 4), {0, 0, 128, 128}) <= 1);
  CHECK(draw(overwritten, 40, 40).pixel(39, 39) == Pixel{255, 255, 255, 255});
}

TEST_CASE("vertex colours and uvs are interpolated") {
  auto texture = std::make_shared<Image>(2, 1, red);
  texture->pixels()[1] = {0, 0, 255, 255};
  Mesh mesh{.points = {{0, 0}, {100, 0}, {0, 100}},
            .colors = {white, black, white},
            .uvs = {{1, 0}, {0, 0}, {1, 1}}};
  Scene scene;
  scene.triangles(mesh, Texture{texture, Sampling::nearest});
  CHECK(difference(draw(scene, 100, 100).pixel(19, 5), {0, 0, 205, 255}) <= 1);
  CHECK(difference(draw(scene, 100, 100).pixel(79, 5), {52, 0, 0, 255}) <= 1);
  // All three corners at one texel, as immediate-mode UIs draw their plain shapes.
  mesh.uvs.assign(3, {0.75, 0.5});
  scene.triangles(mesh, Texture{texture});
  CHECK(difference(draw(scene, 100, 100).pixel(79, 5), {0, 0, 52, 255}) <= 1);
}

TEST_CASE("cells that share a fractional edge mix by area and hide what is behind") {
  Scene scene;
  scene.clear(rgb(0x00ff00));
  scene.push_seamless();
  scene.fill(Rect<>{{0, 0}, {10.25, 9}}, red);
  scene.fill(Rect<>{{10.25, 0}, {20, 9}}, rgb(0x0000ff));
  scene.pop();
  CHECK(difference(draw(scene, 20, 9).pixel(10, 4), {64, 0, 191, 255}) <= 1);
}

TEST_CASE("misuse of groups and meshes is refused before any pixel changes") {
  Scene scene;
  CHECK_THROWS_WITH_AS(scene.pop(), doctest::Contains("pop"), Error);
  CHECK_THROWS_WITH_AS(scene.blur_backdrop(everything, -1), doctest::Contains("sigma"), Error);
  CHECK_THROWS_WITH_AS(scene.triangles({{{0, 0}}, {0, 0, 1}}), doctest::Contains("out of range"),
                       Error);
  CHECK_THROWS_WITH_AS(scene.triangles({{{0, 0}}, {0, 0, 0}, {red, red}}),
                       doctest::Contains("colours"), Error);
  CHECK(scene.draws().empty());
  scene.clear(red);
  for (std::size_t i = 0; i < limits::nesting; ++i)
    i % 2 == 0 ? scene.push_layer() : scene.push_clip(everything);
  CHECK_THROWS_WITH_AS(scene.push_layer(), doctest::Contains("limit"), Error);
  scene.fill(everything, white);
  Image image(4, 4);
  CHECK_THROWS_WITH_AS(render(scene, image), doctest::Contains("pop"), Error);
  CHECK(ink(image) == 0);
  while (scene.depth() > 0) scene.pop();
  CHECK(draw(scene, 4, 4) == Image(4, 4, white));
}
