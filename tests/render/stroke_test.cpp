#include <doctest/doctest.h>
#include <limits>
#include <numbers>
#include "support/pictures.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"

using namespace limn;
using namespace limn::test;

TEST_CASE("a mitered rectangle inks its outer box less its inner one") {
  Random random(31);
  for (int i = 0; i < 60; ++i) {
    const Rect<> box = Rect<>::from_size(random.point(10, 20), random.point(0.2, 30));
    const double width = random.between(0.1, 12);
    const Rect<> outer = box.expanded(width / 2);
    const Rect<> inner = box.expanded(-width / 2);
    Scene scene;
    scene.stroke(box, Color{0, 0, 0}, {.width = width});
    Image image(64, 64);
    render(scene, image);
    const auto area = [](const Rect<>& rect, const Point& pixel) {
      const Point size = glm::min(rect.max, pixel + 1.0) - glm::max(rect.min, pixel);
      return std::max(size.x, 0.0) * std::max(size.y, 0.0);
    };
    double worst = 0;
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) {
        const double right = 255 * (area(outer, {x, y}) - area(inner, {x, y}));
        worst = std::max(worst, std::abs(image.pixel(x, y).a - right));
      }
    }
    CHECK(worst < 1);
  }
}

TEST_CASE("hard inputs lay the area that their geometry has") {
  struct Case {
    std::string name;
    int side;
    StrokeStyle style;  ///< A width of 0 means a fill.
    double area;
    const char* data;
  };
  const std::vector<Case> cases{
      {"flat cubic that doubles back",
       700,
       {1, Cap::round, Join::round},
       51.35,
       "M602.469 286.585C641.975 286.585 562.963 286.585 562.963 286.585"},
      {"exact cusp",
       256,
       {10, Cap::round, Join::round},
       2702.08,
       "M100 100C200 200 200 100 100 200L100 100Z"},
      {"flat cubic with rounding noise",
       256,
       {1, Cap::round, Join::round},
       150.79,
       "M200 100.5C0 100.4999999999999 0 100.5000000000001 200 100.5"},
      {"last handle on the end point",
       256,
       {16, Cap::round, Join::round},
       2949.06,
       "M71 20C19.9140625 181.640625 20 184 20 184"},
      {"quadratic that returns to its start",
       256,
       {10, Cap::butt, Join::miter},
       1039.27,
       "M20 50Q220 50 20 50"},
      {"zero length, round cap", 100, {3, Cap::round, Join::round}, 7.07, "M50 50L50 50Z"},
      {"zero length, square cap", 100, {3, Cap::square, Join::miter}, 9.00, "M50 50L50 50"},
      {"zero length, butt cap", 100, {3, Cap::butt, Join::miter}, 0.00, "M50 50L50 50"},
      {"stroke wider than its shape",
       256,
       {70, Cap::round, Join::round},
       6438.01,
       "M100 100L120 100L120 120Z"},
      {"tiny cubics",
       64,
       {2, Cap::round, Join::round},
       66.63,
       "M7.7 15.7C8.6 14.1 13.6 8.2 13 5.9C12.5 3.7 2.8 2 4.3 2C5.9 2.5 20.4 7.2 22.3 8.8"},
      {"1 by 0 rectangle bevels",
       300,
       {10, Cap::butt, Join::miter},
       10.00,
       "M250 70L251 70L251 70L250 70Z"},
      {"right-angle miter", 128, {10, Cap::butt, Join::miter}, 1600.00, "M20 20L100 20L100 100"},
      {"right-angle bevel", 128, {10, Cap::butt, Join::bevel}, 1587.50, "M20 20L100 20L100 100"},
      {"fast zigzag",
       300,
       {16, Cap::round, Join::round},
       10526.78,
       "M32.2 208.3L194.1 16.2L152.1 176.8L179.5 196.3L170.2 260.6L263.1 139.7"},
      {"line that retraces itself",
       128,
       {3, Cap::round, Join::round},
       307.07,
       "M10 20L110 20L10 20"},
      {"a tenth of a pixel wide", 128, {0.1, Cap::butt, Join::miter}, 10.00, "M10 20.3L70 100.3"},
      {"thin line entering from below",
       512,
       {1, Cap::round, Join::round},
       61.67,
       "M338.80466 545.2891L369.26462 577.8069L488.0846 471.04388"},
      {"rectangle far off screen",
       120,
       {0},
       0.00,
       "M16777216 50L16777316 50L16777316 100L16777216 100Z"},
      {"polygon with far vertices",
       100,
       {0},
       2000.00,
       "M-100 -1.2e8L0 62L100 44L100 50L0 96L-100 -4e7Z"},
      {"dashes on a very long line",
       64,
       {1, Cap::butt, Join::miter, 4, {2, 1}},
       43.00,
       "M0 10.5L99999999 10.5"},
      {"dashes far below a pixel",
       512,
       {5, Cap::square, Join::bevel, 4, {1.19e-7, 1.19e-7}},
       1175.00,
       "M270 230L500 230"},
      {"near-zero dashes keep their caps",
       600,
       {15, Cap::square, Join::miter, 4, {0.01, 20.7}},
       4503.00,
       "M100 100L500 100"},
  };
  for (const Case& c : cases) {
    const Path path = Path::from_svg(c.data);
    const auto check = [&](const Transform& map, Simd simd) {
      const Scene scene = c.style.width == 0 ? filled(path, {}, map) : stroked(path, c.style, map);
      CAPTURE(c.name);
      CHECK(std::abs(ink(draw(scene, c.side, c.side, {.simd = simd})) - c.area) <=
            std::max(0.5, 0.015 * c.area));
    };
    for (const Simd simd : simd_levels()) check({}, simd);
    // A shape that lies wholly on the canvas keeps its area off the grid, and turned.
    const Point center = path.bounds().center();
    if (!Rect<>{{0, 0}, Point(c.side)}.contains(path.bounds())) continue;
    for (const double angle : {0.0, 0.12, 0.8}) {
      check(Transform::translation(Point(c.side / 2.0) + Point{0.5, 0.3}) *
                Transform::rotation(angle) * Transform::translation(-center),
            Simd::best);
    }
  }
}

TEST_CASE("random strokes match the reference with every cap and join at every level") {
  Random random(1);
  for (const double width : {0.3, 1.0, 2.0, 7.0, 14.0, 30.0}) {
    for (int round = 0; round < 9; ++round) {
      const Path path = random.path(-10, 90, 3);
      const StrokeStyle style{width, static_cast<Cap>(round % 3), static_cast<Join>(round / 3)};
      const Reference reference = Reference(83, 77).stroke(path, style);
      for (const Simd simd : simd_levels()) {
        const Image image = draw(stroked(path, style), 83, 77, {.simd = simd});
        CAPTURE(width);
        CAPTURE(round);
        CHECK(reference.compare(image).mean < 7);
        CHECK(reference.count_beyond(image, 48) <= 16);
      }
    }
  }
}

TEST_CASE("a stroke has no seam inside, however short and sharp its lines") {
  Random random(2);
  for (int round = 0; round < 90; ++round) {
    Path path;
    Point at{30, 30};
    for (int i = 0; i < 12; ++i)
      path.line_to(at += random.point(-1, 1) * (round % 2 == 0 ? 2.0 : 9.0));
    const StrokeStyle style{random.between(2, 16), static_cast<Cap>(round % 3),
                            static_cast<Join>(round / 3 % 3)};
    const Reference reference = Reference(61, 61).stroke(path, style);
    const Image image = draw(stroked(path, style), 61, 61);
    int faintest = 255;
    for (int y = 1; y < 60; ++y) {
      for (int x = 1; x < 60; ++x) {
        const bool inside = reference.level(x, y) + reference.level(x - 1, y) +
                                reference.level(x + 1, y) + reference.level(x, y - 1) +
                                reference.level(x, y + 1) ==
                            5 * 255;
        if (inside) faintest = std::min<int>(faintest, image.pixel(x, y).a);
      }
    }
    CAPTURE(round);
    CHECK(faintest >= 245);
  }
}

TEST_CASE("curves with cusps, loops and repeated points match the reference") {
  for (const char* data :
       {"M20 70C80 10 20 10 80 70", "M20 50C90 20 10 20 80 50", "M20 50C20 50 80 50 40 50",
        "M20 20C80 80 20 20 80 80", "M30 50C90 50.01 10 49.99 70 50", "M50 50C51 50 51 51 50 51",
        "M20 60C20 60 70 20 70 20", "M50 50C90 30 90 70 50 50"}) {
    for (const double width : {5.0, 30.0}) {
      const StrokeStyle style{.width = width, .cap = Cap::round};
      const Reference::Difference off =
          Reference(101, 99)
              .stroke(Path::from_svg(data), style)
              .compare(draw(stroked(Path::from_svg(data), style), 101, 99));
      CAPTURE(std::string(data));
      CAPTURE(width);
      CHECK(off.mean < 8);
      CHECK(off.worst < 100);
    }
  }
}

TEST_CASE("a wide butt cap follows a hook at the very end of a curve") {
  const Path path = Path::from_svg("M25 40C25 39.6 130 60 50 80");
  const StrokeStyle style{.width = 30};
  CHECK(Reference(110, 105)
            .stroke(path, style)
            .count_beyond(draw(stroked(path, style), 110, 105), 64) <= 16);
}

TEST_CASE("strokes transform exactly under non-uniform scale and skew") {
  Random random(3);
  for (int round = 0; round < 12; ++round) {
    const Transform map{random.between(1, 3),
                        random.between(-0.3, 0.3),
                        random.between(-0.6, 0.6),
                        random.between(0.4, 1),
                        9,
                        9};
    const Path path = random.path(0, 40, 2);
    const StrokeStyle style{random.between(0.5, 6), static_cast<Cap>(round % 3), Join::round};
    CHECK(Reference(101, 55, map)
              .stroke(path, style)
              .compare(draw(stroked(path, style, map), 101, 55))
              .mean < 7);
  }
}

TEST_CASE("a thin line lays the same ink at every angle and position") {
  Random random(4);
  constexpr double length = 60;
  for (const double width : {0.05, 0.25, 0.6, 1.0, 1.3, 3.0}) {
    for (int step = 0; step < 48; ++step) {
      const Point half = Transform::rotation(step * std::numbers::pi / 48).vector({length / 2, 0});
      const Point center = random.point(35, 36);
      const double laid =
          ink(draw(stroked(Segment<>{center - half, center + half}, {.width = width}), 71, 71));
      CHECK(std::abs(laid / length - width) <= std::max(0.01 * width, 1.0 / 255));
    }
  }
}

TEST_CASE("ink does not jump where a zoom changes the route") {
  const Path path = Path::from_svg("M1 1L6 1.5L3 4C1 6 4 8 7 6");
  for (const int kind : {0, 1, 2}) {
    const StrokeStyle style{1, static_cast<Cap>(kind), static_cast<Join>(kind)};
    double before = 0;
    for (int step = 0; step < 420; ++step) {
      const double zoom = 0.7 * std::pow(1.01, step);
      const int side = static_cast<int>(zoom * 10) + 4;
      const double area =
          ink(draw(stroked(path, style, Transform::scaling(zoom)), side, side)) / (zoom * zoom);
      CAPTURE(zoom);
      if (step > 0) CHECK(area == doctest::Approx(before).epsilon(zoom < 3 ? 0.02 : 0.004));
      before = area;
    }
  }
}

TEST_CASE("a loop smaller than a thin pen is a dot of the right area") {
  Random random(6);
  for (const double width : {0.6, 1.0, 1.19}) {
    for (const double radius : {0.01, 0.1, 0.25}) {
      const Circle<> loop{random.point(4, 5), radius};
      const double area = std::numbers::pi * std::pow(radius + width / 2, 2);
      CHECK(std::abs(ink(draw(stroked(loop, {.width = width, .join = Join::round}), 9, 9)) - area) <
            std::max(0.1, 0.15 * area));
    }
  }
}

TEST_CASE("a translucent stroke blends once where it crosses itself") {
  for (const double width : {3.0, 14.0}) {
    Scene scene;
    scene.stroke(Path::from_svg("M10 10L70 70L70 10L10 70M5 40H75"), rgb(0, 0.5F),
                 {.width = width});
    const Image image = draw(scene, 80, 80);
    CHECK(std::ranges::max(image.pixels(), {}, &Pixel::a).a == image.pixel(20, 20).a);
    CHECK(image.pixel(40, 40) == image.pixel(20, 20));
  }
}

TEST_CASE("a point that is not finite is a gap in a stroke") {
  const double gap = std::numeric_limits<double>::quiet_NaN();
  const std::vector<Point> points{{2, 5}, {12, 5}, {gap, 5}, {20, 5}, {30, 5}, {31, gap}, {35, 5}};
  CHECK(ink(draw(stroked(Polyline{points}, {.width = 2}), 40, 10)) == doctest::Approx(40));
}

TEST_CASE("a width in screen pixels, and a fixed draw, ignore the transform") {
  const Transform zoom = Transform::scaling(10, 3);
  CHECK(ink(draw(stroked(Segment<>{{1, 2}, {4, 2}}, {.width = 2, .screen_width = true}, zoom), 50,
                 20)) == doctest::Approx(60));
  CHECK(ink(draw(stroked(Segment<>{{1, 2}, {4, 2}}, {.width = 2, .fixed = true}, zoom), 50, 20)) ==
        doctest::Approx(6));
}

TEST_CASE("dashes follow SVG") {
  const auto pattern_of = [](const StrokeStyle& style) {
    const Image image = draw(stroked(Segment<>{{0, 0.5}, {12, 0.5}}, style), 12, 1);
    std::string text;
    for (const Pixel& pixel : image.pixels()) text += pixel.a > 250 ? '#' : pixel.a < 5 ? '.' : '?';
    return text;
  };
  CHECK(pattern_of({.dash = {3, 1}}) == "###.###.###.");
  CHECK(pattern_of({.dash = {3, 1}, .dash_offset = 2}) == "#.###.###.##");
  CHECK(pattern_of({.dash = {3, 1}, .dash_offset = -1}) == ".###.###.###");
  CHECK(pattern_of({.dash = {1, 2, 3}}) == "#..###.##...");
  CHECK(pattern_of({.dash = {0, 0}}) == "############");
  CHECK(pattern_of({.dash = {0, 2}}) == "............");
}

TEST_CASE("a closed contour's last dash joins its first") {
  const Image image =
      draw(stroked(Rect<>{{10, 10}, {30, 30}}, {.width = 4, .dash = {10, 10}, .dash_offset = 5}),
           40, 40);
  CHECK(image.pixel(8, 8).a == 255);
  CHECK(ink(image) == doctest::Approx(160));
}

TEST_CASE("dashes on a curve keep their length, seen or not") {
  const double radius = 1e5;
  const StrokeStyle style{.width = 2, .dash = {std::numbers::pi * radius / 2 + 10, 1e9}};
  // The dash runs a quarter of the way round, and then 10 pixels past the middle of the picture.
  CHECK(ink(draw(stroked(Circle<>{{20, 20 - radius}, radius}, style), 40, 40)) ==
        doctest::Approx(60).epsilon(0.02));
  CHECK(ink(draw(stroked(Circle<>{{50, 50}, 40}, {.width = 2, .dash = {std::numbers::pi}}), 100,
                 100)) == doctest::Approx(80 * std::numbers::pi).epsilon(0.005));
}

TEST_CASE("a stroke's outline fills as the stroke draws") {
  Random random(5);
  for (int round = 0; round < 9; ++round) {
    const Path path = Path()
                          .move_to({10, 10})
                          .line_to({70, random.between(5, 20)})
                          .quad_to(random.point(30, 70), {10, 70});
    const StrokeStyle style{6, static_cast<Cap>(round % 3), static_cast<Join>(round / 3)};
    CHECK(Reference(80, 80)
              .stroke(path, style)
              .compare(draw(filled(outline(path, style, {.tolerance = 0.02})), 80, 80))
              .mean < 5);
  }
}

TEST_CASE("a bad width, softness or dash is refused by name") {
  const Segment<> line{{0, 0}, {5, 5}};
  for (const double bad :
       {-1.0, std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity()}) {
    CHECK_THROWS_WITH_AS(stroked(line, {.width = bad}), doctest::Contains("width"), Error);
    CHECK_THROWS_WITH_AS(stroked(line, {.softness = bad}), doctest::Contains("softness"), Error);
    CHECK_THROWS_WITH_AS(stroked(line, {.dash = {1, bad}}), doctest::Contains("dash"), Error);
  }
}
