#include <cmath>
#include <doctest/doctest.h>
#include <limits>
#include <limn/mesh/quadratics.hpp>
#include <limn/mesh/triangulate.hpp>
#include <numbers>
#include <vector>
#include "mesh/coverage.hpp"
#include "support/random.hpp"

namespace limn {
namespace {

using doctest::Approx;
using doctest::Contains;

constexpr std::array rules{FillRule::non_zero, FillRule::even_odd};

double plain_area(const Path& path, const TriangulateOptions& options = {}) {
  return test::area(test::without_curves(triangulate(path, options)));
}

std::size_t count(const CurvedMesh& mesh, Bulge bulge) {
  const auto matches = [bulge](const CurveVertex& vertex) { return vertex.bulge == bulge; };
  return static_cast<std::size_t>(std::count_if(mesh.curves.begin(), mesh.curves.end(), matches)) /
         3;
}

/// The filled area of a path of lines, by slabs between every two heights where something happens.
double slab_area(const PathView& path, FillRule rule) {
  std::vector<Segment<>> lines;
  std::vector<double> heights;
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    if (path.verbs[i] == Verb::move) continue;
    const Segment<> line{path.points[i - 1], path.points[i]};
    heights.push_back(line.a.y);
    for (const auto& [a, b] : lines) {
      const double below = detail::cross(b - a, line.b - line.a);
      if (below == 0) continue;
      const double t = detail::cross(line.a - a, line.b - line.a) / below;
      if (t > 0 && t < 1) heights.push_back(a.y + (b.y - a.y) * t);
    }
    lines.push_back(line);
  }
  std::sort(heights.begin(), heights.end());
  double area = 0;
  for (std::size_t i = 1; i < heights.size(); ++i) {
    const double y = (heights[i - 1] + heights[i]) / 2;
    std::vector<std::pair<double, int>> cuts;
    for (const auto& [a, b] : lines) {
      if ((a.y > y) == (b.y > y)) continue;
      cuts.emplace_back(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), a.y > y ? 1 : -1);
    }
    std::sort(cuts.begin(), cuts.end());
    test::Probe inside;
    for (std::size_t j = 1; j < cuts.size(); ++j) {
      inside.winding += cuts[j - 1].second;
      area +=
          inside.filled(rule) * (cuts[j].first - cuts[j - 1].first) * (heights[i] - heights[i - 1]);
    }
  }
  return area;
}

/// No point is in two triangles, and beyond the tolerance the mesh fills what the path does.
void check_samples(const Path& path, const CurvedMesh& mesh, const TriangulateOptions& options) {
  const Path lines = flatten(path, {.tolerance = options.tolerance / 20});
  const Rect<> box = path.view().control_bounds;
  const std::span<const Point> corners = lines.view().points;
  test::Random random(7);
  int overlaps = 0;
  int wrong = 0;
  for (int i = 0; i < 300; ++i) {
    // Half lie close to the path, where mistakes would be.
    const Point point =
        i % 2 == 0
            ? box.min + box.size() * random.point(0, 1)
            : corners[static_cast<std::size_t>(random.below(static_cast<int>(corners.size())))] +
                  random.point(-4, 4) * options.tolerance;
    const test::Cover cover = test::cover(mesh, point);
    const test::Probe probe = test::probe(lines, point);
    if (cover.triangles > 1) ++overlaps;
    if (probe.distance > 1.05 * options.tolerance && cover.filled != probe.filled(options.rule)) {
      ++wrong;
    }
  }
  CHECK(overlaps == 0);
  CHECK(wrong == 0);
}

void check_both_meshes(const Path& path) {
  for (const FillRule rule : rules) {
    const TriangulateOptions options{.rule = rule};
    check_samples(path, test::without_curves(triangulate(path, options)), options);
    check_samples(path, triangulate_curved(path, options), options);
  }
}

TEST_CASE("quadratics stay within the tolerance of their cubic") {
  test::Random random(1);
  for (int i = 0; i < 100; ++i) {
    const Cubic<> cubic = random.cubic(0, 500);
    const double tolerance = std::pow(10, random.between(-4, 1));
    const std::vector<Quadratic<>> chain = to_quadratics(cubic, {.tolerance = tolerance});
    Point end = cubic.p0;
    double error = 0;
    for (std::size_t j = 0; j < chain.size(); ++j) {
      CHECK(chain[j].p0 == std::exchange(end, chain[j].p2));
      for (int step = 0; step < 20; ++step) {
        const double t = (static_cast<double>(j) + step / 20.0) / static_cast<double>(chain.size());
        error = std::max(error, glm::distance(chain[j].at(step / 20.0), cubic.at(t)));
      }
    }
    CHECK(end == cubic.p3);
    CHECK(error <= tolerance);
    if (chain.size() > 1)
      CHECK(error > tolerance / 9);  // One fewer would be at most 8 times worse.
  }
  CHECK(to_quadratics(Quadratic<float>{{0, 0}, {3, 9}, {6, 0}}.raised()).size() == 1);
}

TEST_CASE("holes and crossings follow the fill rule") {
  const Path nested = Path::from_svg("M0 0h10v10H0z M2 2h6v6H2z");
  CHECK(plain_area(nested) == 100);
  CHECK(triangulate(nested).indices.size() == 2 * 3);  // The buried square leaves no trace.
  CHECK(plain_area(nested, {.rule = FillRule::even_odd}) == 64);
  CHECK(plain_area(Path::from_svg("M0 0h10v10H0z M2 2v6h6V2z")) == 64);
  CHECK(plain_area(Path::from_svg("M0 0L10 10V0L0 10z")) == 50);
}

TEST_CASE("input points come out as they went in") {
  const std::vector<Point> corners{{0.1, 0.2}, {1e3 / 3, 7.7}, {std::numbers::pi, 1e3 / 7}};
  const Mesh mesh = triangulate(Path().move_to(corners[0]).line_to(corners[1]).line_to(corners[2]));
  CHECK(mesh.points == corners);
}

TEST_CASE("random polygons have the right area, also where lines meet and lie on each other") {
  test::Random random(2);
  for (int i = 0; i < 900; ++i) {
    // Anywhere; on a small lattice; and on one that is turned, so that they almost meet.
    const Transform turn = Transform::rotation(i % 3 == 2 ? random.between(0, 7) : 0);
    Path path;
    for (int j = 3 + random.below(25); j > 0; --j) {
      const Point point = i % 3 == 0 ? random.point(0, 5) : turn(glm::floor(random.point(0, 5)));
      random.below(8) == 0 ? path.move_to(point) : path.line_to(point);
    }
    for (const FillRule rule : rules) {
      const double expected = slab_area(path, rule);
      CHECK(std::abs(plain_area(path, {.rule = rule}) - expected) < 1e-6);
      CHECK(std::abs(test::area(triangulate_curved(path, {.rule = rule})) - expected) < 1e-6);
    }
  }
}

TEST_CASE("a circle's triangles are within the tolerance as it will be drawn") {
  const Path circle(Circle<>{{0, 0}, 1});
  const TriangulateOptions options{.tolerance = 0.5, .to_pixels = Transform::scaling(100)};
  const double lost = std::numbers::pi - plain_area(circle, options);
  CHECK(lost > 0);
  CHECK(lost < 2 * std::numbers::pi * 0.005);
}

TEST_CASE("each quadratic becomes one triangle, convex or concave, whichever way it runs") {
  for (const char* text :
       {"M0 0Q50 -30 100 0V100Q50 70 0 100z", "M0 100Q50 70 100 100V0Q50 -30 0 0z"}) {
    const CurvedMesh mesh = triangulate_curved(Path::from_svg(text));
    CHECK(count(mesh, Bulge::convex) == 1);
    CHECK(count(mesh, Bulge::concave) == 1);
    CHECK(mesh.indices.size() == 3 * 3);
    CHECK(test::area(mesh) == Approx(100 * 100).epsilon(1e-12));
    for (std::size_t i = 0; i < mesh.curves.size(); i += 3) {
      const CurveVertex* v = &mesh.curves[i];
      CHECK(test::triangle_area(v[0].position, v[1].position, v[2].position) ==
            1500 * static_cast<int>(v->bulge));
    }
  }
  const CurvedMesh lens = triangulate_curved(Path::from_svg("M0 0Q50 -30 100 0Q50 30 0 0"));
  CHECK(count(lens, Bulge::convex) == 2);
  CHECK(lens.indices.empty());
}

TEST_CASE("curves whose triangles overlap are split, and keep their area") {
  // A crescent, and a bulge with a hole wholly inside its triangle.
  for (const auto& [text, area] : {std::pair{"M0 0Q50 90 100 0Q50 60 0 0", 1000.0},
                                   std::pair{"M0 0Q50 90 100 0z M45 10h10v10H45z", 2900.0}}) {
    const Path path = Path::from_svg(text);
    const CurvedMesh mesh = triangulate_curved(path, {.tolerance = 0.001});
    CHECK(test::area(mesh) == Approx(area).epsilon(1e-5));
    CHECK(mesh.curves.size() / 3 >
          static_cast<std::size_t>(
              std::count(path.view().verbs.begin(), path.view().verbs.end(), Verb::quad)));
    check_both_meshes(path);
  }
}

TEST_CASE("meshes of random curves fill what the path does, without overlap") {
  test::Random random(3);
  for (int i = 0; i < 60; ++i) {
    Path path = random.path(0, 100, 1 + random.below(7));
    if (i % 2 == 0) path.add(random.path(0, 100, 3));
    if (i % 5 == 0) path.add(path.transformed(Transform::translation({i % 10 * 0.01, 0})));
    INFO("path ", i);
    check_both_meshes(path);
  }
}

TEST_CASE("degenerate paths give an empty or a valid mesh") {
  for (const char* text :
       {"", "M1 1", "M1 1z", "M0 0L9 9", "M0 0L3 3L9 9z", "M0 0Q20 0 5 0", "M1 1C1 1 1 1 1 1",
        "M0 0h5v5z M0 0l5 5V0z", "M0 0Q9 9 0 0", "M0 0h1e-320v1e-320z", "M0 0Q5 9 10 0Q5 9 0 0"}) {
    INFO(text);
    CHECK(triangulate(Path::from_svg(text)).indices.empty());
    CHECK(test::area(triangulate_curved(Path::from_svg(text))) == 0);
  }
  for (const char* text : {"M0 0C90 90 0 90 90 0", "M0 0C90 60 -90 60 0 0", "M0 0H50Q0 0 0 50z",
                           "M0 0Q50 0 50 50Q40 0 0 0"}) {
    check_both_meshes(Path::from_svg(text));
  }
  const Path broken =
      Path::from_svg("M0 0h9v9").line_to({std::numeric_limits<double>::quiet_NaN(), 0});
  CHECK(triangulate(broken).points.empty());
  CHECK(triangulate_curved(broken).points.empty());
}

TEST_CASE("a bad tolerance, or a path past a limit, is refused with the cause") {
  const Path circle(Circle<>{{0, 0}, 100});
  for (const double bad : {0.0, -1.0, std::numeric_limits<double>::quiet_NaN()}) {
    CHECK_THROWS_WITH_AS(triangulate(circle, {.tolerance = bad}), Contains("tolerance"), Error);
    CHECK_THROWS_WITH_AS(triangulate_curved({}, {.tolerance = bad}), Contains("tolerance"), Error);
    CHECK_THROWS_WITH_AS(to_quadratics(Cubic<>{}, {.tolerance = bad}), Contains("tolerance"),
                         Error);
  }
  CHECK_THROWS_WITH_AS(triangulate(circle, {.tolerance = 1e-9}), Contains("times the tolerance"),
                       Error);
  CHECK_THROWS_WITH_AS(triangulate_curved(Path::from_svg("M-1e308 0L1e308 0V1z")),
                       Contains("times the tolerance"), Error);
  test::Random random(4);
  CHECK_THROWS_WITH_AS(to_quadratics(random.cubic(0, 9), {.tolerance = 1e-40}),
                       Contains("quadratics"), Error);
  CHECK_THROWS_WITH_AS(triangulate(random.path(0, 100, 2000), {.tolerance = 1e-6}),
                       Contains("points and crossings"), Error);
}

}  // namespace
}  // namespace limn
