#include <algorithm>
#include <doctest/doctest.h>
#include <limn/geometry/measure.hpp>
#include <limn/geometry/path.hpp>
#include <numbers>

using namespace limn;

namespace {

bool same(const Path& a, const Path& b) {
  return std::ranges::equal(a.view().verbs, b.view().verbs) &&
         std::ranges::equal(a.view().points, b.view().points);
}

}  // namespace

TEST_CASE("a copy of a path keeps its points when the original changes") {
  Path path(Rect<>{{0, 0}, {2, 3}});
  const Path copy = path;
  path.add(path).line_to({9, 9});
  CHECK(copy.bounds() == Rect<>{{0, 0}, {2, 3}});
  CHECK(path.bounds() == Rect<>{{0, 0}, {9, 9}});
}

TEST_CASE("relative, repeated and smooth commands mean their absolute forms") {
  CHECK(same(Path::from_svg("m1 1 2 0v2h-2zl1-1"), Path::from_svg("M1 1L3 1L3 3L1 3ZM1 1L2 0")));
  CHECK(same(Path::from_svg("M0 0c1 1 2 1 3 0s2-1 3 0"),
             Path::from_svg("M0 0C1 1 2 1 3 0C4 -1 5 -1 6 0")));
  CHECK(same(Path::from_svg("M0,0q1,1 2,0t2,0"), Path::from_svg("M0 0Q1 1 2 0Q3 -1 4 0")));
  CHECK(same(Path::from_svg("M.5.5L+1e1-2E-1"), Path::from_svg("M0.5 0.5L10 -0.2")));
  CHECK(same(Path::from_svg("M0 0a5 5 0 1110 0"), Path::from_svg("M0 0A5 5 0 1 1 10 0")));
}

TEST_CASE("an arc's flags pick its side and its size") {
  const auto lowest = [](const char* data) { return Path::from_svg(data).bounds().max.y; };
  CHECK(lowest("M0 0A5 5 0 0 0 6 0") == doctest::Approx(1).epsilon(1e-4));
  CHECK(lowest("M0 0A5 5 0 1 0 6 0") == doctest::Approx(9).epsilon(1e-4));
  CHECK(lowest("M0 0A5 5 0 1 1 6 0") == doctest::Approx(0));
  CHECK(lowest("M0 0A1 1 0 0 0 6 0") == doctest::Approx(3).epsilon(1e-4));
}

TEST_CASE("malformed path data is refused with its offset") {
  CHECK_THROWS_WITH_AS(Path::from_svg("L1 1"), doctest::Contains("offset 0"), Error);
  CHECK_THROWS_WITH_AS(Path::from_svg("M1 1L2"), doctest::Contains("offset 6"), Error);
  CHECK_THROWS_WITH_AS(Path::from_svg("M1 1X"), doctest::Contains("offset 4"), Error);
  CHECK_THROWS_WITH_AS(Path::from_svg("M1 nan"), doctest::Contains("offset 3"), Error);
  CHECK_THROWS_WITH_AS(Path::from_svg("M0 0A1 1 0 2 0 1 1"), doctest::Contains("offset 11"), Error);
}

TEST_CASE("a path can be added to itself, and so can a view of it") {
  Path path(Triangle<>{{0, 0}, {4, 0}, {0, 3}});
  for (int round = 0; round < 4; ++round) path.add(path).add(path.view());
  CHECK(arc_length(path) == 12 * 256);
}
