/// The limits that take gigabytes or many seconds to reach. CTest leaves this program out: run it
/// by hand.

#include <cmath>
#include <doctest/doctest.h>
#include <numbers>
#include <string>
#include <vector>
#include "support/limit_checks.hpp"

using namespace limn;
using namespace limn::test;

namespace {

/// Bars across bars, whose edges cross in 4 places for each pair.
Path lattice(int across, int down) {
  Path path;
  for (int i = 0; i < across; ++i) path.add(Rect<>{{-1, 2 * i}, {2 * down, 2 * i + 1}});
  for (int i = 0; i < down; ++i) path.add(Rect<>{{2 * i, -1}, {2 * i + 1, 2 * across}});
  return path;
}

/// Diamonds inside one another: no edges meet, but the boxes of 8 count^2 pairs of them do.
Path diamonds(int count) {
  Path path;
  for (int i = count; i < 2 * count; ++i)
    path.move_to({2 * i, 0}).line_to({0, i}).line_to({-2 * i, 0}).line_to({0, -i}).close();
  return path;
}

Path regular_polygon(std::size_t corners, double radius) {
  std::vector<Point> points;
  for (std::size_t i = 0; i < corners; ++i) {
    const double angle =
        2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(corners);
    points.push_back(Point{std::cos(angle), std::sin(angle)} * radius);
  }
  return Path(Polygon{points});
}

}  // namespace

TEST_CASE("an image as wide as picture_side") {
  const Image image =
      draw(filled(Rect<>{{0.5, 0}, {limits::picture_side - 0.5, 1}}), limits::picture_side, 1);
  CHECK(std::abs(ink(image) - (limits::picture_side - 1)) < 0.01);
}

TEST_CASE("an image of image_pixels") {
  constexpr int side = 1 << 15;
  static_assert(std::int64_t{side} * side == limits::image_pixels);
  const Image image = draw(filled(Circle<>{Point(side / 2.0), side / 2.0}), side, side);
  CHECK(ink(image) == doctest::Approx(std::numbers::pi / 4 * side * side));
}

TEST_CASE("a path of path_points") {
  const std::string words = limit_of(limits::path_points, " points");
  std::vector<Point> points(limits::path_points, Point{0, 0});
  check_refused(words, [&] { static_cast<void>(Path(Polygon{points})); });
  check_refused(words, [&] { filled(Polygon{points}); });
  Path path(Polyline{std::span(points).subspan(3)});
  points = std::vector<Point>();
  path.line_to({8, 0}).line_to({0, 8});
  CHECK(path.view().points.size() == limits::path_points);
  check_refused(words, [&] { path.line_to({1, 1}); });
  CHECK(ink(draw(filled(path), 8, 8)) == doctest::Approx(32).epsilon(0.01));
}

TEST_CASE("a stroke of as many dashes as the limit") {
  const Path path = shuttle(limits::dashes);
  CHECK(ink(draw(stroked(path, {.width = 2, .join = Join::bevel, .dash = {0.5}}), 32, 8)) > 60);
}

TEST_CASE("a layer whose content has no end, at half of blur_sigma") {
  CHECK(ink(draw(in_layer({.blur = limits::blur_sigma / 2}, square(1e6).expanded(1e6)), 8, 8)) ==
        64);
}

TEST_CASE("a frame on all threads") {
  Scene scene;
  const Path polygon = regular_polygon(8000, 30);
  for (int i = 0; i < limits::threads; ++i) scene.fill(polygon, black);
  CHECK(draw(scene, 64, 64, {.threads = limits::threads}) == draw(scene, 64, 64));
}

TEST_CASE("a fill of fill_lines") {
  Path path = regular_polygon(limits::fill_lines, 1000);
  CHECK(signed_distance(path, {1500, 0}) == doctest::Approx(500));
}

TEST_CASE("a fill past fill_lines") {
  const Path path = regular_polygon(limits::fill_lines + 1, 1000);
  check_refused(
      limit_of(limits::fill_lines, " lines"), [&] { FillDistance{path}; }, 1000);
}

TEST_CASE("a fill of fill_crossings") {
  CHECK(signed_distance(lattice(1024, limits::fill_crossings / 4096), {1.5, 1.5}) == 0.5);
}

TEST_CASE("a fill past fill_crossings") {
  const Path path = lattice(1025, limits::fill_crossings / 4096);
  check_refused(
      limit_of(limits::fill_crossings, " crossings"), [&] { FillDistance{path}; }, 2000);
}

TEST_CASE("a fill of fill_edge_pairs") {
  const int count = static_cast<int>(std::sqrt(limits::fill_edge_pairs / 8.0));
  CHECK(signed_distance(diamonds(count - 1), {0, 2 * count}) == doctest::Approx(3));
}

TEST_CASE("a fill past fill_edge_pairs") {
  const Path path = diamonds(static_cast<int>(std::sqrt(limits::fill_edge_pairs / 8.0)) + 2);
  check_refused(
      limit_of(limits::fill_edge_pairs, " pairs"), [&] { FillDistance{path}; }, 64);
}

TEST_CASE("a path of triangulation_points") {
  const std::size_t corners = limits::triangulation_points;
  CHECK(triangulate(regular_polygon(corners, 1e6)).indices.size() == 3 * (corners - 2));
}

TEST_CASE("a path past triangulation_points") {
  const std::string words = limit_of(limits::triangulation_points, " points and crossings");
  const Path polygon = regular_polygon(limits::triangulation_points + 1, 1e6);
  check_refused(
      words, [&] { triangulate(polygon); }, 256);
  const Path crossed = lattice(1024, limits::triangulation_points / 4096);
  check_refused(
      words, [&] { triangulate(crossed); }, 2000);
}

TEST_CASE("a frame of soft_pieces") {
  Path zigzag;  // Of 1024 lines.
  for (int i = 0; i <= 1024; ++i) zigzag.line_to({4 + i % 2 * 8, 4 + i / 128.0});
  const StrokeStyle style{.width = 4, .cap = Cap::round, .join = Join::round, .softness = 2};
  Scene scene;
  for (std::size_t i = 0; i < limits::soft_pieces / 1024; ++i) scene.stroke(zigzag, rgb(0), style);
  CHECK(draw(scene, 16, 16).pixel(8, 8).a == 255);
  scene.stroke(Segment<>{{2, 2}, {9, 9}}, rgb(0), style);
  check_refused(
      limit_of(limits::soft_pieces), [&] { draw(scene, 16, 16); }, 4096);
}
