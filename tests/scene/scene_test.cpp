/// What a scene promises when it is moved or refuses a call, and what threads may share. The thread
/// sanitizer is the real judge of the latter.

#include <array>
#include <doctest/doctest.h>
#include <limits>
#include <memory>
#include <thread>
#include <utility>
#include <vector>
#include "support/busy_scene.hpp"
#include "support/pictures.hpp"

using namespace limn;
using namespace limn::test;

namespace {

constexpr int thread_count = 4;

/// Calls `work(index)` on several threads at once, and checks that each returns true.
template <class Work>
void check_on_threads(const Work& work) {
  std::array<bool, thread_count> passed{};
  std::vector<std::thread> threads;
  threads.reserve(passed.size());
  for (std::size_t i = 0; i < passed.size(); ++i)
    threads.emplace_back([&, i] { passed[i] = work(static_cast<int>(i)); });
  for (std::thread& thread : threads) thread.join();
  for (const bool each : passed) CHECK(each);
}

Path triangle() { return Path(Triangle<>{{2, 2}, {42, 2}, {2, 32}}); }

}  // namespace

TEST_CASE("a scene that was moved from is as new") {
  const auto open = [] {
    Scene scene = filled(triangle(), {}, Transform::scaling(2));
    scene.push_seamless();
    return scene;
  };
  Scene first = open();
  Scene second = open();
  Scene third = std::move(first);
  third = std::move(second);
  CHECK(third.depth() == 1);
  for (Scene* moved : {&first, &second}) {  // NOLINT(bugprone-use-after-move)
    CHECK_THROWS_AS(moved->pop(), Error);
    moved->fill(triangle(), black);
    CHECK(draw(*moved, 50, 50) == draw(filled(triangle()), 50, 50));
  }
}

TEST_CASE("a call that is refused half way leaves no draw behind") {
  const Color bad{std::numeric_limits<float>::quiet_NaN()};
  Scene scene = filled(triangle());
  CHECK_THROWS_AS(scene.triangles({.points = std::vector<Point>(6, Point{1, 1}),
                                   .colors = {white, white, white, white, white, bad}}),
                  Error);
  CHECK_THROWS_AS(scene.push_clip(Circle<>{{0, 0}, -1}), Error);
  CHECK_THROWS_AS(scene.blur_backdrop(Circle<>{{0, 0}, -1}, 2), Error);
  CHECK_THROWS_AS(scene.fill_distance(
                      Circle<>{{0, 0}, -1}, [](const Point&) { return 0.0; }, black),
                  Error);
  CHECK(scene.draws().size() == 1);
  CHECK(scene.depth() == 0);
  CHECK(scene.is_flat());
}

TEST_CASE("threads may render, copy and draw one scene") {
  Scene scene;
  record_busy_scene(scene, 4, 60, busy_gradient());
  const Image expected = draw(scene, 60, 60);
  check_on_threads([&](int /*index*/) {
    Scene outer;
    outer.draw(scene);
    return draw(scene, 60, 60) == expected && draw(Scene(scene), 60, 60) == expected &&
           draw(outer, 60, 60) == expected;
  });
}

TEST_CASE("threads may draw, measure and copy one path") {
  const Path path = triangle();
  const Image expected = draw(filled(triangle()), 50, 50);
  check_on_threads([&](int /*index*/) {
    return draw(filled(path), 50, 50) == expected && arc_length(path) == 120 &&
           contains(path, {5, 5}) && Path(path).line_to({50, 50}).bounds().max.x == 50;
  });
}

TEST_CASE("each thread may change its own copy of a path, and the last has no need to copy") {
  for (int round = 0; round < 20; ++round) {
    std::vector<Path> copies(thread_count, triangle());
    check_on_threads([&](int index) {
      Path& own = copies[static_cast<std::size_t>(index)];
      const bool was_whole = arc_length(own) == 120;
      if ((round + index) % 2 == 0) own.clear();
      const double kept = own.empty() ? 0 : 120;
      return was_whole && arc_length(own.add(Segment<>{{0, 0}, {index, 0}})) == kept + index;
    });
  }
}

TEST_CASE("threads may share an image, and a paint that shrinks it on first use") {
  auto image = std::make_shared<Image>(64, 64, white);
  render(filled(Circle<>{{32, 32}, 25}), *image);
  const auto shrunk = [](const Paint& paint, int index) {
    Scene scene;
    scene.scale(0.4 / (1 + index % 2 * 2));
    scene.fill(Rect<>{{0, 0}, {64, 64}}, paint);
    return draw(scene, 30, 30);
  };
  const std::array expected{shrunk(Texture{image}, 0), shrunk(Texture{image}, 1)};
  const Paint shared = Texture{image};
  std::vector<Paint> copies(thread_count, shared);
  check_on_threads([&](int index) {
    Paint& own = copies[static_cast<std::size_t>(index)];
    own = own.with_tint(white);
    const Image& right = expected[static_cast<std::size_t>(index % 2)];
    return shrunk(shared, index) == right && shrunk(own, index) == right &&
           shrunk(Texture{image}, index) == right && Image(*image) == *image;
  });
}

TEST_CASE("threads may draw on views of one target that do not overlap") {
  Scene scene;
  record_busy_scene(scene, 5, 52, busy_gradient());
  Image target(52, 52);
  const ImageView whole = target;
  check_on_threads([&](int index) {
    // Strips that end within a tile, side by side in each row.
    render(scene, whole.crop({13 * index, 0, 13 * index + 13, 52}), Window{13 * index, 0, 52, 52});
    return true;
  });
  CHECK(target == draw(scene, 52, 52));
}

TEST_CASE("a renderer and a board may pass from thread to thread") {
  const Scene scene = filled(triangle());
  Renderer renderer;
  Image image(50, 50);
  InkBoard board(Image(50, 50));
  board.begin_stroke({.radius = 3});
  for (const double x : {10.0, 40.0}) {
    std::thread([&] {
      image = Image(50, 50);
      renderer.render(scene, image);
      board.add_point({x, 25});
    }).join();
  }
  CHECK(ink(image) == doctest::Approx(600).epsilon(0.001));
  CHECK(board.image().pixel(25, 25).a == 255);
}

TEST_CASE("hit tests take plain shapes") {
  CHECK(contains(Circle<>{{5, 5}, 3}, {7, 7}));
  CHECK_FALSE(contains(Circle<>{{5, 5}, 3}, {7.2, 7.2}));
  CHECK(stroke_contains(Segment<>{{0, 0}, {9, 0}}, {4, 0.9}, {.width = 2}));
  CHECK_FALSE(stroke_contains(Segment<>{{0, 0}, {9, 0}}, {4, 1.1}, {.width = 2}));
}

TEST_CASE("an error quotes a tiny value as it is") {
  Scene scene;
  CHECK_THROWS_WITH(scene.stroke(Circle<>{}, rgb(0), {.width = -1e-9}),
                    "a stroke's width must be finite and not negative, but is -1e-09");
}
