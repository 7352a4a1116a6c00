/// Replaces the global allocator, so it has a program to itself.

#include <doctest/doctest.h>
#include <new>
#include "support/busy_scene.hpp"
#include "support/counted_memory.hpp"
#include "support/pictures.hpp"

using namespace limn;
using namespace limn::test;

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
