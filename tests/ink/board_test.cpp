#include <cmath>
#include <doctest/doctest.h>
#include <limits>
#include <numbers>
#include <support/pictures.hpp>
#include <support/random.hpp>
#include <support/reference.hpp>
#include <vector>

using namespace limn;
using namespace limn::test;

namespace {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// Of a size that no block or tile divides.
Image noise(int width = 101, int height = 75) {
  Random random(1);
  Image image(width, height);
  for (Pixel& pixel : image.pixels())
    pixel = premultiply(random.color(static_cast<float>(random.between(0, 1.5))));
  return image;
}

void line(InkBoard& board, const Brush& brush, const Point& from, const Point& to, int steps = 1) {
  board.begin_stroke(brush);
  for (int i = 0; i <= steps; ++i) board.add_point(glm::mix(from, to, 1.0 * i / steps));
  board.end_stroke();
}

void begin_any(InkBoard& board, Random& random) {
  const double softness = random.below(2) * random.between(0, 9);
  if (random.below(4) == 0) return board.begin_erase({.radius = 9, .softness = softness});
  board.begin_stroke({.color = random.color(0.7F),
                      .radius = random.between(0, 12),
                      .softness = softness,
                      .highlighter = random.below(3) == 0,
                      .pressure = {random.between(0, 1), random.between(0, 1)},
                      .smooth = random.below(2) == 0});
}

void scribble(InkBoard& board, Random& random) {
  for (int i = 0; i < 5; ++i) board.add_point(random.point(-10, 90), random.between(0, 1));
}

PixelRect changes(const Image& before, const Image& after) {
  PixelRect box;
  for (int y = 0; y < before.height(); ++y) {
    for (int x = 0; x < before.width(); ++x) {
      if (before.pixel(x, y) != after.pixel(x, y)) box = unite(box, {x, y, x + 1, y + 1});
    }
  }
  return box;
}

bool holds(const PixelRect& outer, const PixelRect& inner) { return unite(inner, outer) == outer; }

}  // namespace

TEST_CASE("a crisp stroke covers its true area, and one sample makes a dot") {
  Random random(2);
  for (const Simd simd : simd_levels()) {
    for (int i = 0; i < 12; ++i) {
      const Point from = random.point(-5, 45);
      const Point to = i % 3 == 0 ? from : random.point(-5, 45);
      const double radius = random.between(2, 10);
      InkBoard board(Image(41, 39), {.simd = simd});
      line(board, {.radius = radius}, from, to);
      CHECK(Reference(41, 39)
                .stroke(Path(Segment<>{from, to}), {.width = 2 * radius, .cap = Cap::round})
                .compare(board.image())
                .worst < 12);
    }
  }
}

TEST_CASE("softness means what it does in a scene") {
  for (const double softness : {1.0, 4.0, 11.0}) {
    InkBoard board(Image(80, 60));
    line(board, {.radius = 6, .softness = softness}, {15, 20.3}, {62, 41}, 9);
    const Scene scene = stroked(Segment<>{{15, 20.3}, {62, 41}},
                                {.width = 12, .cap = Cap::round, .softness = softness});
    CHECK(difference(board.image(), draw(scene, 80, 60)) <= 1);
  }
}

TEST_CASE("a straight stroke looks the same however far apart its samples are") {
  Random random(3);
  for (int i = 0; i < 40; ++i) {
    const Brush brush{.color = rgb(0xffffff, 0.5F),
                      .radius = random.between(1, 12),
                      .softness = i % 2 == 0 ? 0 : random.between(0, 8)};
    const Point from = random.point(10, 30);
    const Point to = from + Transform::rotation(random.between(0, 1.6)).vector({64, 0});
    InkBoard dense(noise());
    InkBoard sparse(noise());
    line(dense, brush, from, to, 128);
    line(sparse, brush, from, to, 4);
    CHECK(difference(dense.image(), sparse.image()) <= 1);
  }
}

TEST_CASE("a stroke blends once whatever its pressure, and a new one darkens it") {
  Random random(4);
  InkBoard board(Image(60, 60));
  board.begin_stroke({.color = rgb(0, 0.4F), .radius = 10, .softness = 4});
  for (int i = 0; i < 200; ++i) board.add_point(random.point(20, 40), random.between(0, 1));
  board.end_stroke();
  for (const Pixel& pixel : board.image().pixels()) REQUIRE(pixel.a <= 102);
  CHECK(board.image().pixel(30, 30).a == 102);
  line(board, {.color = rgb(0, 0.4F), .radius = 5}, {30, 30}, {30, 30});
  CHECK(board.image().pixel(30, 30).a == 163);
}

TEST_CASE("pressure is clamped, and scales the radius or the opacity") {
  const auto dot = [](const PressureResponse& response, const std::vector<double>& pressures) {
    InkBoard board(Image(40, 40));
    board.begin_stroke({.radius = 10, .pressure = response});
    for (const double pressure : pressures) board.add_point({20, 20}, pressure);
    return doctest::Approx(ink(board.image()) / std::numbers::pi).epsilon(0.01);
  };
  CHECK(dot({}, {0.5}) == 25);
  CHECK(dot({}, {0.2, 7, 0.4}) == 100);
  CHECK(dot({}, {-3}) == 0);
  CHECK(dot({.radius = 0, .opacity = 0.5}, {0.5}) == 75);

  InkBoard board(Image(80, 60));
  board.begin_stroke({.radius = 20, .softness = 4});
  board.add_point({15, 30}, 0.25);
  board.add_point({45, 30}, 1);
  const TaperedCapsule<> hull{{15, 30}, {45, 30}, 5, 20};
  for (int x = 0; x < 80; ++x) {
    const double distance = signed_distance(hull, Point(x, 16) + 0.5);
    CHECK(std::abs(board.image().pixel(x, 16).a -
                   255 * coverage(distance, {Ramp::smoothstep, -2.1, 2.1})) < 4);
  }
}

TEST_CASE("a highlighter multiplies, so dark ink stays dark") {
  InkBoard board(Image(40, 40, white));
  line(board, {.color = rgb(0x101010), .radius = 3}, {20, 0}, {20, 40});
  line(board, {.color = rgb(0xffee00), .radius = 8, .highlighter = true}, {0, 20}, {40, 20});
  CHECK(board.image().pixel(5, 20) == Pixel{0xff, 0xee, 0, 255});
  CHECK(board.image().pixel(20, 20) == Pixel{16, 15, 0, 255});
}

TEST_CASE("the eraser restores the background byte for byte, with a soft rim") {
  for (const Simd simd : simd_levels()) {
    InkBoard board(noise(), {.simd = simd});
    line(board, {.color = rgb(0xff8000, 0.8F), .radius = 6, .softness = 4}, {10, 10}, {99, 70});
    board.begin_erase({.radius = 10});
    board.add_point({10, 10});
    board.add_point({99, 70});
    CHECK(board.image() == noise());
  }
  InkBoard board(Image(40, 40));
  line(board, {.radius = 99}, {0, 0}, {0, 0});
  board.begin_erase({.radius = 10, .softness = 8});
  board.add_point({20.5, 20.5});
  CHECK(std::abs(board.image().pixel(30, 20).a - 128) <= 1);
}

TEST_CASE("each sample returns exactly the box of the pixels that it changed") {
  Random random(5);
  for (const Simd simd : simd_levels()) {
    InkBoard board(noise(), {.simd = simd});
    for (int stroke = 0; stroke < 20; ++stroke) {
      begin_any(board, random);
      Point point = random.point(0, 90);
      for (int i = 0; i < 10; ++i) {
        if (random.below(5) > 0) point += random.point(-25, 25);
        const Image before = board.image();
        const PixelRect dirty = board.add_point(point, random.between(0, 1.5));
        CHECK(dirty == changes(before, board.image()));
      }
      board.end_stroke();
    }
  }
}

TEST_CASE("undo, redo, clear and cancel are exact, and say what to redraw") {
  Random random(6);
  InkBoard board(noise());
  std::vector<Image> states{board.image()};
  std::vector<std::size_t> counts{0};
  for (int i = 0; i < 12; ++i) {
    begin_any(board, random);
    scribble(board, random);
    const PixelRect drawn = changes(states.back(), board.image());
    if (i % 4 == 1) {
      CHECK(holds(board.cancel_stroke(), drawn));
      CHECK(board.image() == states.back());
      continue;
    }
    board.end_stroke();
    states.push_back(board.image());
    counts.push_back(counts.back() + 1);
    if (i != 6) continue;
    CHECK(holds(board.clear(), changes(states.back(), noise())));
    states.push_back(noise());
    counts.push_back(0);
  }
  for (std::size_t i = states.size() - 1; i > 0; --i) {
    CHECK(holds(board.undo(), changes(states[i], states[i - 1])));
    CHECK(board.image() == states[i - 1]);
    CHECK(board.strokes().size() == counts[i - 1]);
  }
  CHECK(board.undo().empty());
  for (std::size_t i = 1; i < states.size(); ++i) {
    CHECK(holds(board.redo(), changes(states[i], states[i - 1])));
    CHECK(board.image() == states[i]);
    CHECK(board.strokes().size() == counts[i]);
  }
  board.undo();
  line(board, {}, {5, 5}, {9, 9});
  CHECK(!board.can_redo());
}

TEST_CASE("undo stores only what changed, and forgets the oldest edits at its limit") {
  InkBoard large(Image(2048, 2048));
  line(large, {}, {0, 0}, {2048, 2048});
  CHECK(large.undo_bytes() < 3 * 128 * 1100);

  InkBoard board(Image(200, 16), {.undo_bytes = 4000});
  for (int i = 0; i < 10; ++i) line(board, {}, Point(16 * i + 8, 8), Point(16 * i + 8, 8));
  CHECK(board.undo_bytes() <= 4000);
  while (board.can_undo()) board.undo();
  CHECK(board.strokes().size() == 7);
  CHECK(ink(board.image()) == doctest::Approx(7 * 4 * std::numbers::pi).epsilon(0.04));
}

TEST_CASE("smoothing rounds a sparse circle, keeps a corner, and ends on the last sample") {
  InkBoard board(Image(120, 120));
  const auto around = [](double turns) {
    return Point{60, 60} + Transform::rotation(turns * 2 * std::numbers::pi).vector({50, 0});
  };
  board.begin_stroke({.radius = 1.5, .smooth = true});
  for (int i = 0; i <= 9; ++i) board.add_point(around(i / 10.0));
  board.end_stroke();
  // The chords pass 2.4 pixels inside. The first has nothing before it to bend by.
  for (int i = 20; i <= 90; ++i) {
    const Point at = around(i / 100.0);
    CHECK(board.image().pixel(static_cast<int>(at.x), static_cast<int>(at.y)).a > 220);
  }

  const auto corner = [](bool smooth) {
    InkBoard own(Image(60, 60));
    own.begin_stroke({.smooth = smooth});
    for (const Point& point : {Point{10, 10}, {30, 10}, {50, 10}, {50, 30}, {50, 50}})
      own.add_point(point);
    return own.image();
  };
  CHECK(difference(corner(true), corner(false)) <= 1);
}

TEST_CASE("strokes replay to the same bytes, and sharp at another scale") {
  Random random(7);
  InkBoard board(noise());
  for (int i = 0; i < 10; ++i) {
    begin_any(board, random);
    scribble(board, random);
    board.add_point({no_number, 0});
    scribble(board, random);
    board.end_stroke();
  }
  InkBoard again(noise());
  for (const InkStroke& stroke : board.strokes()) again.replay(stroke);
  CHECK(again.image() == board.image());

  InkBoard scaled(Image(90, 90));
  scaled.replay({.brush = {.radius = 2, .softness = 1}, .samples = {{{5, 5}}, {{25, 20}}}}, 3);
  InkBoard direct(Image(90, 90));
  line(direct, {.radius = 6, .softness = 3}, {15, 15}, {75, 60});
  CHECK(scaled.image() == direct.image());
}

TEST_CASE("a NaN lifts the pen, and samples may lie far off the board") {
  for (const bool smooth : {false, true}) {
    InkBoard board(Image(60, 20));
    board.begin_stroke({.radius = 4, .smooth = smooth});
    board.add_point({10, 10});
    CHECK(board.add_point({30, no_number}).empty());
    board.add_point({30, 10});
    CHECK(board.add_point({40, 10}, no_number).empty());
    board.add_point({50, 10});
    CHECK(ink(board.image()) == doctest::Approx(3 * 16 * std::numbers::pi).epsilon(0.01));
    board.add_point({-1e15, 10});
    board.add_point({1e15, 10});
    CHECK(board.add_point({1e15, 1e15}).empty());
    CHECK(ink(board.image()) == doctest::Approx(60 * 8).epsilon(0.001));
  }
}

TEST_CASE("misuse throws with its cause, and the board stays as it was") {
  InkBoard board(noise());
  CHECK_THROWS_WITH_AS(board.add_point({5, 5}), "add_point needs a stroke, but none has begun",
                       Error);
  CHECK_THROWS_AS(board.end_stroke(), Error);
  CHECK_THROWS_AS(board.begin_stroke({.radius = -1}), Error);
  CHECK_THROWS_AS(board.begin_stroke({.radius = 1e9}), Error);
  CHECK_THROWS_AS(board.begin_erase({.softness = no_number}), Error);
  CHECK_THROWS_AS(board.begin_stroke({.pressure = {.opacity = 2}}), Error);
  CHECK(!board.is_drawing());
  board.begin_stroke();
  CHECK_THROWS_AS(board.begin_stroke(), Error);
  CHECK_THROWS_AS(board.undo(), Error);
  CHECK_THROWS_AS(board.add_point({1e200, 0}), Error);
  board.end_stroke();
  CHECK(!board.can_undo());
  CHECK(board.image() == noise());
}

TEST_CASE("a replay that is refused half way leaves no ink, and a moved board goes on") {
  const Image blank(40, 40, rgb(0xffffff));
  InkBoard board(blank);
  const InkStroke far_out{.samples = {{{0.1, 0.1}}, {{0.3, 0.3}}, {{1e99, 0}}}};
  CHECK_THROWS_WITH_AS(board.replay(far_out, 100), doctest::Contains("limit"), Error);
  CHECK(board.image() == blank);
  CHECK_FALSE(board.is_drawing());

  board.begin_stroke();
  board.add_point({5, 20});
  InkBoard moved = std::move(board);
  moved.add_point({35, 20});
  CHECK(moved.image().pixel(20, 20) == Pixel{0, 0, 0, 255});
  // NOLINTNEXTLINE(bugprone-use-after-move)
  CHECK_THROWS_WITH_AS(board.undo(), doctest::Contains("moved"), Error);
}
