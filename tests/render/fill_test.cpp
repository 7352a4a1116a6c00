#include <doctest/doctest.h>
#include <limits>
#include <numbers>
#include "support/pictures.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"

using namespace limn;
using namespace limn::test;

namespace {

/// The area of a convex polygon inside one pixel, by cutting it with the pixel's four sides.
double area_in_pixel(std::vector<Point> polygon, const Point& corner) {
  for (const int side : {0, 1, 2, 3}) {
    const auto depth = [&](const Point& p) {
      return side < 2 ? (p - corner)[side] : 1 - (p - corner)[side - 2];
    };
    std::vector<Point> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Point a = polygon[i];
      const Point b = polygon[(i + 1) % polygon.size()];
      if (depth(a) >= 0) kept.push_back(a);
      if ((depth(a) >= 0) != (depth(b) >= 0))
        kept.push_back(a + (b - a) * (depth(a) / (depth(a) - depth(b))));
    }
    polygon = kept;
  }
  double twice = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i)
    twice += detail::cross(polygon[i], polygon[(i + 1) % polygon.size()]);
  return std::abs(twice) / 2;
}

}  // namespace

TEST_CASE("a scene of many small fills is the same as each drawn by itself") {
  Random random(41);
  for (const Simd simd : simd_levels()) {
    Renderer renderer({.simd = simd});
    Image together(150, 140);
    Image apart(150, 140);
    Scene all;
    for (int i = 0; i < 300; ++i) {
      Scene one;
      one.translate(random.point(-10, 140));
      one.fill(random.path(0, random.between(2, 60), 5), random.color(i % 3 == 0 ? 0.5F : 1),
               {.rule = i % 2 == 0 ? FillRule::even_odd : FillRule::non_zero});
      renderer.render(one, apart);
      all.draw(one);
    }
    renderer.render(all, together);
    CHECK(together == apart);
  }
}

TEST_CASE("thousands of contours on one another still close each row") {
  Path path;
  for (int i = 0; i < 6000; ++i) path.add(Triangle<>{{5.3, 3.1}, {40.7, 9.9}, {17.2, 30.6}});
  Scene scene;
  scene.fill(path, rgb(0));
  Image image(64, 40);
  render(scene, image);
  CHECK(image.pixel(20, 14).a == 255);
  int stray = 0;
  for (int y = 0; y < 40; ++y) {
    for (const int x : {0, 4, 41, 43, 63}) stray += image.pixel(x, y).a;
  }
  CHECK(stray == 0);
}

TEST_CASE("mixing a colour in rounds to the nearest level, on plain tiles and on mixed ones") {
  for (const Simd simd : simd_levels()) {
    for (const float alpha : {0.003F, 0.3F, 0.71F, 0.997F}) {
      Scene scene;
      // A level to each tile, and then to each pixel.
      for (int level = 0; level < 256; ++level) {
        const Color grey = rgb(0x010101U * static_cast<std::uint32_t>(level));
        scene.fill(Rect<>::from_size({0, 8 * level}, {64, 8}), grey);
        scene.fill(Rect<>::from_size({64, level}, {64, 1}), grey);
      }
      scene.fill(Rect<>{{0, 0}, {128, 2048}}, rgb(0x00ff80, alpha));
      Image image(128, 2048);
      Renderer({.simd = simd}).render(scene, image);
      double worst = 0;
      for (int level = 0; level < 256; ++level) {
        for (const Pixel pixel : {image.pixel(30, 8 * level), image.pixel(100, level)}) {
          worst = std::max({worst, std::abs(pixel.r - std::lerp(level, 0, alpha)),
                            std::abs(pixel.g - std::lerp(level, 255, alpha)),
                            std::abs(pixel.b - std::lerp(level, 128, alpha))});
        }
      }
      CHECK(worst < 0.52);
    }
  }
}

TEST_CASE("a triangle or a rectangle covers each pixel by its exact area") {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    std::vector<Point> p{random.point(-20, 60), random.point(-20, 60), random.point(-20, 60)};
    if (round % 3 == 1) p[1].y = p[0].y;
    if (round % 3 == 2) p = {p[0], {p[1].x, p[0].y}, p[1], {p[0].x, p[1].y}};
    for (const Simd simd : simd_levels()) {
      const Image image = draw(filled(Polygon{p}), 37, 43, {.simd = simd});
      double worst = 0;
      for (int y = 0; y < 43; ++y) {
        for (int x = 0; x < 37; ++x)
          worst =
              std::max(worst, std::abs(image.pixel(x, y).a - 255 * area_in_pixel(p, Point(x, y))));
      }
      CHECK(worst < 0.85);
    }
  }
}

TEST_CASE("random paths match the reference under both rules at every level") {
  Random random(2);
  for (int round = 0; round < 40; ++round) {
    const Path path = random.path(-15, 95, 4);
    const FillRule rule = round % 2 == 0 ? FillRule::non_zero : FillRule::even_odd;
    const Reference reference = Reference(83, 77).fill(path, rule);
    for (const Simd simd : simd_levels()) {
      const Image image = draw(filled(path, {.rule = rule}), 83, 77, {.simd = simd});
      CAPTURE(round);
      CHECK(reference.compare(image).mean < 4);
      // Only the few pixels where the path crosses itself may be far off.
      CHECK(reference.count_beyond(image, 24) <= 24);
    }
  }
}

TEST_CASE("a path of many contours and thousands of lines matches the reference") {
  Random random(3);
  Path path;
  for (int y = 0; y < 150; y += 5) {
    for (int x = 0; x < 150; x += 5)
      path.add(Circle<>{Point(x, y) + random.point(2.2, 2.8), random.between(0.5, 2)});
  }
  const Reference reference = Reference(141, 139).fill(path);
  for (const Simd simd : simd_levels())
    CHECK(reference.compare(draw(filled(path), 141, 139, {.simd = simd})).worst < 16);
}

TEST_CASE("flattening keeps a circle's area at any size") {
  for (const double radius : {0.7, 1.5, 4.0, 30.0, 200.0}) {
    const double area = std::numbers::pi * radius * radius;
    CHECK(std::abs(ink(draw(filled(Circle<>{{205.3, 204.6}, radius}), 410, 410)) - area) <
          0.1 + 0.02 * radius);
  }
}

TEST_CASE("a thousand contours on top of each other leave no hole") {
  Path path;
  for (int i = 0; i < 1024; ++i) path.add(Rect<>{{2, 2}, {12, 12}});
  CHECK(ink(draw(filled(path), 16, 16)) == doctest::Approx(100));
  CHECK(ink(draw(filled(path, {.rule = FillRule::even_odd}), 16, 16)) < 2);
}

TEST_CASE("coordinates up to 1e15 are ordinary") {
  const Triangle<> half{{-1e15, -1e15}, {1e15, 1e15}, {-1e15, 1e15}};
  CHECK(ink(draw(filled(half), 50, 50)) == doctest::Approx(1250).epsilon(0.001));
  const Point stamp{1.7e15, 0};
  const Scene shifted = filled(Triangle<>{stamp, stamp + Point{20, 0}, stamp + Point{0, 20}}, {},
                               Transform::translation(-stamp));
  CHECK(ink(draw(shifted, 50, 50)) == doctest::Approx(200).epsilon(0.001));
  CHECK(ink(draw(filled(Circle<>{{25 - 1e12, 25}, 1e12}), 50, 50)) ==
        doctest::Approx(1250).epsilon(0.001));
  CHECK_THROWS_WITH_AS(draw(filled(Circle<>{{0, 0}, 1e200}), 8, 8), doctest::Contains("limit"),
                       Error);
}

TEST_CASE("a fill with a point that is not finite draws nothing") {
  for (const double bad :
       {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity()}) {
    CHECK(ink(draw(filled(Path(Rect<>{{0, 0}, {9, 9}}).line_to({bad, 3})), 10, 10)) == 0);
  }
}

TEST_CASE("solid colours blend source-over within one level") {
  Random random(4);
  for (int round = 0; round < 50; ++round) {
    const Color under = random.color(static_cast<float>(random.between(0, 1)));
    const Color over = random.color(static_cast<float>(random.between(0, 1)));
    Scene scene;
    scene.clear(under);
    scene.fill(Rect<>{{0, 0}, {9, 9}}, over);
    const Pixel below = premultiply(under);
    for (const Simd simd : simd_levels()) {
      const Pixel result = draw(scene, 9, 9, {.simd = simd}).pixel(round % 9, 3);
      CHECK(std::abs(result.g - (255.0 * over.g * over.a + below.g * (1.0 - over.a))) <= 1);
      CHECK(std::abs(result.a - (255.0 * over.a + below.a * (1.0 - over.a))) <= 1);
    }
  }
}
