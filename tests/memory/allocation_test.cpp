/// Replaces the global allocator, so it has a program to itself.

#include <doctest/doctest.h>
#include <functional>
#include <memory>
#include <new>
#include <vector>
#include "support/busy_scene.hpp"
#include "support/counted_memory.hpp"
#include "support/pictures.hpp"

using namespace limn;
using namespace limn::test;

namespace {

/// Whether `call` ran out of memory when only `allowed` allocations succeeded.
bool runs_out(long allowed, const std::function<void()>& call) {
  bool failed = false;
  allocations_until_failure = allowed;
  try {
    call();
  } catch (const std::bad_alloc&) {
    failed = true;
  }
  allocations_until_failure = -1;
  return failed;
}

/// All that a caller can see of a board.
struct BoardState {
  Image image;
  std::vector<std::size_t> sample_counts;
  std::size_t undo_bytes;
  bool is_drawing, can_undo, can_redo;

  explicit BoardState(const InkBoard& board)
      : image(board.image()),
        undo_bytes(board.undo_bytes()),
        is_drawing(board.is_drawing()),
        can_undo(board.can_undo()),
        can_redo(board.can_redo()) {
    for (const InkStroke& stroke : board.strokes()) sample_counts.push_back(stroke.samples.size());
  }

  bool operator==(const BoardState&) const = default;
};

using BoardCall = std::function<void(InkBoard&)>;

std::vector<BoardCall> board_calls(bool smooth) {
  const Brush brush{.color = rgb(0x2060c0, 0.6F), .radius = 5, .smooth = smooth};
  const InkStroke recorded{brush, false, {{{5, 60}}, {{30, 40}}, {{60, 35}}}};
  std::vector<BoardCall> calls;
  for (const double shift : {0.0, 9.0, 18.0}) {
    calls.emplace_back([=](InkBoard& board) { board.begin_stroke(brush); });
    for (const Point& point : {Point{2, 30}, Point{15, 12}, Point{40, 5}, Point{70, 25}})
      calls.emplace_back([=](InkBoard& board) { board.add_point(point + shift); });
    calls.emplace_back(&InkBoard::end_stroke);
  }
  calls.emplace_back(&InkBoard::undo);
  calls.emplace_back([=](InkBoard& board) { board.replay(recorded); });
  calls.emplace_back(&InkBoard::clear);
  calls.insert(calls.end(), 4, &InkBoard::undo);
  calls.insert(calls.end(), 3, &InkBoard::redo);
  return calls;
}

}  // namespace

TEST_CASE("after the first frame, the same scene allocates nothing") {
  const Paint gradient = busy_gradient();
  for (const int threads : {1, 2}) {
    Renderer renderer({.threads = threads});
    Scene scene;
    Image image(900, 900);
    record_busy_scene(scene, 1, 900, gradient);
    renderer.render(scene, image);
    const std::size_t before = bytes_allocated;
    record_busy_scene(scene, 1, 900, gradient);
    renderer.render(scene, image);
    const std::size_t allocated = bytes_allocated - before;
    CHECK(allocated == 0);
  }
}

TEST_CASE("scratch memory does not follow the picture's area") {
  const auto scratch_for = [](int height) {
    Image image(1000, height);
    const Scene scene = stroked(Ellipse<>{{500, height / 2}, {450, height / 2}});
    const std::size_t before = bytes_allocated;
    render(scene, image);
    return bytes_allocated - before;
  };
  CHECK(scratch_for(8000) < 2 * scratch_for(200));
}

TEST_CASE("a scene and a renderer are still usable after any allocation fails") {
  const Paint gradient = busy_gradient();
  Scene whole;
  record_busy_scene(whole, 2, 60, gradient);
  const Image expected = draw(whole, 60, 60);
  bool failed = true;
  for (long allowed = 0; failed; ++allowed) {
    Renderer renderer;
    Scene scene;
    Image image(60, 60);
    const auto frame = [&] {
      record_busy_scene(scene, 2, 60, gradient);
      renderer.render(scene, image);
    };
    allocations_until_failure = allowed;
    try {
      frame();
      failed = false;
    } catch (const std::bad_alloc&) {
      frame();
    }
    allocations_until_failure = -1;
    REQUIRE(image == expected);
  }
}

TEST_CASE("a call on a scene that runs out of memory leaves no trace") {
  const Paint gradient = busy_gradient();
  const Path path = Path::from_svg("M5 5 C40 0 40 30 8 28 Z");
  const CurvedMesh curved = triangulate_curved(path);
  const Mesh mesh{.points = {{2, 2}, {30, 4}, {9, 30}, {30, 4}, {9, 30}, {31, 31}},
                  .colors = {white, black, white, black, white, black}};
  const StrokeStyle rich{.dash = {4, 2}, .shadow = Shadow{}, .widths = {2, 5}, .colors = {white}};
  Scene other = stroked(path, rich);
  other.triangles(mesh);
  const std::vector<std::function<void(Scene&)>> calls{
      [&](Scene& scene) { scene.clear(white); },
      [&](Scene& scene) { scene.fill(path, gradient, {.shadow = Shadow{}}); },
      [&](Scene& scene) {
        scene.stroke(Circle<>{{16, 16}, 9}, gradient, rich);
      },
      [&](Scene& scene) {
        scene.fill_distance(
            path, [](const Point& at) { return at.x - 15; }, gradient);
      },
      [&](Scene& scene) { scene.triangles(mesh, gradient); },
      [&](Scene& scene) { scene.fill_mesh(curved, gradient); },
      [&](Scene& scene) { scene.draw(other); },
      [&](Scene& scene) { scene.draw(scene); },
      [&](Scene& scene) { scene = other; },
      [&](Scene& scene) { scene.push_clip(path); },
      [&](Scene& scene) { scene.push_layer({.opacity = 0.5F, .blur = 1}); },
      [&](Scene& scene) { scene.push_seamless(); },
      [&](Scene& scene) { scene.blur_backdrop(path, 2); }};
  const auto finished = [](Scene& scene) {
    scene.fill(Circle<>{{20, 8}, 9}, rgb(0xff0000, 0.5F));
    while (scene.depth() > 0) scene.pop();
    return draw(scene, 32, 32);
  };
  // The list of draws is full at one of these sizes, so that growing it fails too.
  for (const int draws : {0, 1, 2, 3}) {
    const auto start = [draws] {
      Scene scene;
      for (int i = 0; i < draws; ++i) scene.fill(Rect<>{{i, 3}, {20, 20}}, rgb(0x008000, 0.5F));
      scene.rotate(0.1);
      return scene;
    };
    Scene untouched = start();
    const Image without = finished(untouched);
    for (const auto& call : calls) {
      Scene whole = start();
      call(whole);
      const Image with = finished(whole);
      for (long allowed = 0;; ++allowed) {
        Scene scene = start();
        if (!runs_out(allowed, [&] { call(scene); })) break;
        Scene copy = scene;
        REQUIRE(finished(copy) == without);
        call(scene);
        REQUIRE(finished(scene) == with);
      }
    }
  }
}

TEST_CASE("soft draws, patterns and shrunk textures are right after any allocation fails") {
  auto picture = std::make_shared<Image>(32, 32, white);
  render(filled(Circle<>{{16, 16}, 12}), *picture);
  const auto record = [&] {
    Scene scene;
    scene.clear(white);
    scene.fill(Rect<>{{0, 0}, {9, 9}},
               Texture{.image = picture, .transform = Transform::scaling(0.2)});
    scene.fill(Circle<>{{20, 20}, 9},
               Pattern{std::make_shared<Scene>(filled(Circle<>{{2, 2}, 2})), {{0, 0}, {5, 5}}},
               {.softness = 3});
    scene.stroke(Cubic<>{{0, 30}, {9, 0}, {20, 40}, {30, 2}}, white,
                 {.dash = {6, 2}, .shadow = Shadow{}, .widths = {2, 6}, .colors = {black, white}});
    scene.triangles({.points = {{2, 12}, {12, 14}, {4, 22}}}, black);
    return scene;
  };
  const Image expected = draw(record(), 32, 32);
  for (long allowed = 0;; ++allowed) {
    const Scene scene = record();
    Renderer renderer;
    Image image(32, 32);
    if (!runs_out(allowed, [&] { renderer.render(scene, image); })) break;
    renderer.render(scene, image);
    REQUIRE(image == expected);
  }
}

TEST_CASE("a path or an image that cannot grow keeps what it had") {
  const std::vector<Point> many(100, Point{3, 4});
  for (long allowed = 0;; ++allowed) {
    Path path(Segment<>{{1, 2}, {5, 6}});
    if (!runs_out(allowed, [&] { path.add(Polyline{many}); })) break;
    CHECK(path.view().points.size() == 3);
    CHECK(path.line_to({9, 9}).bounds() == Rect<>{{1, 2}, {9, 9}});
  }
  const Image large(9, 9);
  Image image(2, 2, white);
  CHECK(runs_out(0, [&] { image = large; }));
  CHECK(image == Image(2, 2, white));
}

TEST_CASE("a call on a board that runs out of memory changes nothing, and can be made again") {
  for (const bool smooth : {false, true}) {
    const std::vector<BoardCall> calls = board_calls(smooth);
    std::vector<BoardState> states;
    InkBoard whole(Image(80, 70, white));
    states.emplace_back(whole);
    for (const BoardCall& call : calls) {
      call(whole);
      states.emplace_back(whole);
    }
    for (std::size_t failing = 0; failing < calls.size(); ++failing) {
      for (long allowed = 0;; ++allowed) {
        InkBoard board(Image(80, 70, white));
        for (std::size_t i = 0; i < failing; ++i) calls[i](board);
        if (!runs_out(allowed, [&] { calls[failing](board); })) break;
        BoardState after(board);
        if (smooth && board.is_drawing()) after.image = states[failing].image;
        REQUIRE(after == states[failing]);
        for (std::size_t i = failing; i < calls.size(); ++i) {
          calls[i](board);
          REQUIRE(BoardState(board) == states[i + 1]);
        }
      }
    }
  }
}
