/// Just past each limit comes an error that names it, under a cap on memory, and at the limit the
/// job is done. The cases that are costly to reach are in `tests/large_limits`.

#include <algorithm>
#include <cmath>
#include <doctest/doctest.h>
#include <memory>
#include <numbers>
#include <string>
#include <vector>
#include "support/limit_checks.hpp"

using namespace limn;
using namespace limn::test;

namespace {

/// Patterns inside one another, around a black square.
Scene nested_patterns(std::size_t count) {
  Scene scene = filled(square(4));
  for (std::size_t i = 0; i < count; ++i) {
    const Paint inner = Pattern{std::make_shared<Scene>(std::move(scene)), square(4)};
    scene = {};
    scene.fill(square(4), inner);
  }
  return scene;
}

/// Adds patches of 64 by 64 vertices.
void add_patches(PatchMesh<char>& mesh, std::size_t count) {
  const QuadFactors factors{
      .edges = {63, 63, 63, 63}, .inside = {63, 63}, .output = Output::points};
  mesh.add(
      std::vector<int>(count), [&](int) { return factors; }, [](int, const auto&) { return 'v'; });
}

}  // namespace

TEST_CASE("picture_side") {
  constexpr int side = limits::picture_side;
  const std::string words = limit_of(side, " pixels a side");
  Image corner(8, 8);
  check_refused(words, [] { static_cast<void>(Image(side + 1, 1)); });
  check_refused(words, [&] { ImageView(corner.pixels().data(), 1, side + 1, 4, Format::rgba8); });
  check_refused(words, [&] { render({}, corner, Window{0, 0, 8, side + 1}); });
  render(filled(Circle<>{Point(side - 4), 3}), corner, Window{side - 8, side - 8, side, side});
  CHECK(ink(corner) == doctest::Approx(9 * std::numbers::pi).epsilon(0.01));
}

TEST_CASE("image_pixels") {
  const std::string words = limit_of(limits::image_pixels, " pixels");
  check_refused(words, [] { static_cast<void>(Image(1 << 15, (1 << 15) + 1)); });
  check_refused(words, [] { Image(1, 1).resize(1 << 15, (1 << 15) + 1); });
  check_refused(
      words, [] { draw(in_layer({.blur = limits::blur_sigma}, square(1e6).expanded(1e6)), 8, 8); });
}

TEST_CASE("coordinate") {
  constexpr double most = limits::coordinate;
  const std::string words = "limit of 1e100";
  const auto wedge = [](double size) {
    return Triangle<>{{-size, -size}, {size, size}, {-size, size}};
  };
  check_refused(words, [&] { draw(filled(wedge(1.01 * most)), 8, 8); });
  check_refused(words, [&] { draw(filled(wedge(most / 2), {}, Transform::scaling(3)), 8, 8); });
  check_refused(words, [] {
    draw(stroked(square(4), {2.1 * most, Cap::round, Join::round}), 8, 8);
  });
  check_refused(words, [&] { static_cast<void>(outline(Path(wedge(1.01 * most)), {})); });
  CHECK(ink(draw(filled(wedge(0.99 * most)), 8, 8)) == doctest::Approx(32).epsilon(0.01));
  CHECK(ink(draw(stroked(Segment<>{{-0.99 * most, 4}, {0.99 * most, 4}}, {.width = 2}), 8, 8)) ==
        16);

  InkBoard board(Image(8, 8));
  board.begin_stroke({.radius = 1});
  check_refused(words, [&] { board.add_point({1.01 * most, 4}); });
  board.add_point({-most, 4});
  board.add_point({most, 4});
  CHECK(ink(board.image()) == doctest::Approx(16).epsilon(0.01));
}

TEST_CASE("path_points") {
  const std::string words = limit_of(limits::path_points, " points");
  const Cubic<> curve{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  check_refused(words, [&] { static_cast<void>(flatten(curve, {.tolerance = 1e-17})); });
  check_refused(words, [&] { static_cast<void>(flatten(Path(curve), {.tolerance = 1e-17})); });
}

TEST_CASE("dashes") {
  const std::string words = limit_of(limits::dashes, " dashes");
  const Path past = shuttle(limits::dashes).line_to({0.75, 4});
  for (const StrokeStyle& style : {StrokeStyle{.dash = {0.5, 0.5}}, StrokeStyle{.dash = {0.5}},
                                   StrokeStyle{.dash = {0.5}, .softness = 3}}) {
    check_refused(words, [&] { draw(stroked(past, style), 32, 8); });
    check_refused(
        words, [&] { static_cast<void>(outline(past, style)); }, 16);
  }
  check_refused(
      words,
      [&] {
        static_cast<void>(outline(past, {.dash = {0.5}, .widths = {1, 2}}));
      },
      96);

  // Each contour shows the whole of a long pattern's dense start.
  StrokeStyle dense{.dash = std::vector<double>(1 << 12, 0.001)};
  dense.dash.back() = 1e9;
  Path lines;
  for (std::size_t i = 0; i <= limits::dashes >> 11U; ++i) lines.add(Segment<>{{0, 4}, {8, 4}});
  check_refused(words, [&] { draw(stroked(lines, dense), 8, 8); });

  // Dashes far from the picture do not count.
  CHECK(ink(draw(stroked(Segment<>{{-1e9, 4}, {1e9, 4}}, {.width = 2, .dash = {1}}), 8, 8)) == 8);
}

TEST_CASE("dashes that a giant pen or miter limit cannot show do not count") {
  const Segment<> line{{-1e9, 4}, {1e9, 4}};
  const auto ink_of = [&](const StrokeStyle& style) {
    return ink(draw(stroked(line, style), 8, 8));
  };
  CHECK(ink_of({.width = 2, .miter_limit = 1e9, .dash = {2}}) == 8);
  CHECK(ink_of({.width = 1e8, .dash = {2}}) == 32);
  CHECK(ink_of({.width = 1e8, .cap = Cap::round, .dash = {2}}) == 64);
  CHECK(ink_of({.dash = {2}, .widths = {1e8, 2e8}}) == doctest::Approx(32).epsilon(0.01));
  CHECK(ink_of({.width = 2, .miter_limit = 1e9, .dash = {2}, .softness = 1}) ==
        doctest::Approx(8).epsilon(0.1));
  CHECK(stroke_contains(Path(line), {1, 50}, {.width = 1e8, .dash = {2}}));
  CHECK_FALSE(stroke_contains(Path(line), {3, 50}, {.width = 1e8, .dash = {2}}));
}

TEST_CASE("the widest pens take no more memory than the picture can show") {
  const Cubic<> curve{{5, 20}, {60, 0}, {0, 60}, {50, 50}};
  for (const std::vector<double>& widths : {std::vector<double>{}, {1e82, 5e81}}) {
    Scene scene;
    scene.stroke(curve, rgb(0), {.width = 1e82, .cap = Cap::round, .widths = widths});
    Image image(64, 64);
    const std::size_t before = bytes_allocated;
    render(scene, image);
    CHECK(bytes_allocated - before < 20'000'000);
    CHECK(std::ranges::all_of(image.pixels(), [](Pixel pixel) { return pixel.a > 250; }));
  }
}

TEST_CASE("nesting") {
  const std::string words = limit_of(limits::nesting);
  Scene scene;
  for (std::size_t i = 1; i < limits::nesting; ++i)
    i % 2 == 0 ? scene.push_clip(Circle<>{{2, 2}, 9}) : scene.push_layer();
  scene.push_seamless();
  scene.triangles({.points = {{-9, -9}, {30, -9}, {-9, 30}}}, black);
  scene.pop();
  scene.push_layer();
  check_refused(words, [&] { scene.push_clip(square(4)); });
  check_refused(words, [&] { scene.triangles({}); });
  while (scene.depth() > 0) scene.pop();

  Scene outer;
  outer.draw(scene);
  CHECK(ink(draw(outer, 4, 4)) == 16);
  outer.push_layer();
  check_refused(words, [&] { outer.draw(scene); });

  CHECK(ink(draw(nested_patterns(limits::nesting), 4, 4)) == 16);
  check_refused(words, [] { draw(nested_patterns(limits::nesting + 1), 4, 4); });
}

TEST_CASE("blur_sigma") {
  constexpr double most = limits::blur_sigma;
  const auto backdrop = [](double sigma) {
    Scene scene = filled(square(8));
    scene.scale(2);
    scene.blur_backdrop(square(4), sigma / 2);
    return draw(scene, 8, 8);
  };
  check_refused(limit_of(most), [&] { backdrop(most + 1); });
  check_refused(limit_of(most), [] { draw(in_layer({.blur = {0, most + 1}}, square(8)), 8, 8); });
  CHECK(ink(backdrop(most)) == 64);
  // A band one sigma wide holds 34.1% of a Gaussian that is centred on its edge.
  const Image band = draw(in_layer({.blur = {most, 0}}, {{0, 0}, {most, 8}}), 8, 8);
  CHECK(std::abs(band.pixel(0, 4).a - 0.3413 * 255) < 2);
}

TEST_CASE("pattern_side") {
  // A tile that would be a million pixels wide is drawn smaller, and scaled up.
  Scene scene;
  scene.fill(square(8), Pattern{std::make_shared<Scene>(filled(Rect<>{{0, 0}, {1e6, 1}})),
                                {{0, 0}, {1e6, 2}}});
  const std::size_t before = bytes_allocated;
  CHECK(ink(draw(scene, 8, 8)) == doctest::Approx(32).epsilon(0.01));
  CHECK(bytes_allocated - before < 2'000'000);
}

TEST_CASE("threads") {
  check_refused(std::to_string(limits::threads),
                [] { Renderer({.threads = limits::threads + 1}); });
  CHECK(ink(draw(filled(square(4)), 8, 8, {.threads = limits::threads})) == 16);
}

TEST_CASE("fill_lines") {
  const Path arch(Cubic<>{{0, 0}, {1, 0}, {1, 1}, {0, 1}});
  check_refused(limit_of(limits::fill_lines, " lines"),
                [&] { FillDistance(arch, {.relative_tolerance = 2e-15}); });
}

TEST_CASE("newton_iterations") {
  constexpr int most = limits::newton_iterations;
  const auto distance = [](int seeds, int steps) {
    return signed_distance(NewtonCubic<>{{{0, 0}, {1, 0}, {2, 0}, {3, 0}}, seeds, steps}, {1, 2});
  };
  check_refused(std::to_string(most), [&] { distance(most + 1, 1); });
  check_refused(std::to_string(most), [&] { distance(1, most + 1); });
  CHECK(std::abs(distance(most, most)) == doctest::Approx(2));
}

TEST_CASE("brush_size") {
  constexpr double most = limits::brush_size;
  InkBoard board(Image(16, 16));
  check_refused(limit_of(most), [&] { board.begin_stroke({.radius = most + 1}); });
  check_refused(limit_of(most), [&] { board.begin_erase({.softness = most + 1}); });
  check_refused(limit_of(most), [&] { board.replay({{.radius = most / 2}}, 2.1); });
  board.replay({{.radius = most}, false, {{{8 - most, 8}}}});
  CHECK(ink(board.image()) == doctest::Approx(128).epsilon(0.01));
  board.clear();
  board.replay({{.radius = most, .softness = most}, false, {{{8 - most, 8}}}});
  CHECK(ink(board.image()) == doctest::Approx(128).epsilon(0.01));
}

TEST_CASE("tessellation_factor") {
  constexpr int most = limits::tessellation_factor;
  const auto line = [](int factor) {
    return tessellate_isolines(IsolineFactors{.segments = 1e9, .max_factor = factor});
  };
  check_refused(limit_of(most), [&] { line(most + 1); });
  CHECK(line(most).points.size() == most + 1);
}

TEST_CASE("mesh_vertices") {
  PatchMesh<char> mesh;
  mesh.vertices.reserve(limits::mesh_vertices);
  mesh.vertices.resize(limits::mesh_vertices - std::size_t{64} * 64);
  add_patches(mesh, 1);
  CHECK(mesh.vertices.size() == limits::mesh_vertices);
  check_refused(limit_of(limits::mesh_vertices, " vertices"), [&] { add_patches(mesh, 1); });
}

TEST_CASE("triangulation_span") {
  constexpr double most = limits::triangulation_span;
  check_refused(limit_of(most), [] { triangulate(Path(square(most + 1)), {.tolerance = 1}); });
  check_refused(limit_of(most),
                [] { triangulate_curved(Path(square(most + 1)), {.tolerance = 1}); });
  CHECK(triangulate(Path(square(most)), {.tolerance = 1}).indices.size() == 6);
}

TEST_CASE("triangulation_points") {
  check_refused(limit_of(limits::triangulation_points, " quadratics"), [] {
    static_cast<void>(to_quadratics(Cubic<>{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, {.tolerance = 1e-22}));
  });
}
