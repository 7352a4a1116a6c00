#include <cmath>
#include <doctest/doctest.h>
#include <limn/geometry/dash.hpp>
#include <limn/scene/spine.hpp>
#include <vector>
#include "support/pictures.hpp"
#include "support/random.hpp"

using namespace limn;
using namespace limn::detail;
using namespace limn::test;

namespace {

constexpr int side = 24;

Rect<> picture() { return Rect<>{{0, 0}, {side, side}}.expanded(2); }

Path dashes_of(const Path& path, const Pen& pen, const std::vector<double>& pattern, bool sighted) {
  Path dashes;
  Dasher().dash(path,
                {.pattern = pattern,
                 .tolerance = 0.001,
                 .region = Region::around(picture().expanded(pen.reach())),
                 .sight = sighted ? PenSight(picture(), pen, 0, true) : PenSight()},
                dashes);
  return dashes;
}

Image drawn(const Path& dashes, const Pen& pen) {
  return draw(stroked(dashes, {pen.width, pen.cap, pen.join, pen.miter_limit}), side, side);
}

/// How many of a grid of points in the picture lie on one of two strokes only.
int disagreements(const Path& first, const Path& second, const Pen& pen) {
  const StrokeStyle style{pen.width, pen.cap, pen.join, pen.miter_limit};
  const Path one = outline(first, style, {.tolerance = 0.01});
  const Path other = outline(second, style, {.tolerance = 0.01});
  int count = 0;
  for (int i = 0; i < 36; ++i) {
    const Point point = Point(i % 6, i / 6) * 4.7 + 0.13;  // NOLINT(bugprone-integer-division)
    count += contains(one, point) != contains(other, point) ? 1 : 0;
  }
  return count;
}

}  // namespace

TEST_CASE("a giant pen or miter limit makes only the dashes that can show") {
  const Path line(Segment<>{{-1e9, 12}, {1e9, 12}});
  const Path ring(Circle<>{{12, 12 + 1e8}, 1e8});
  const std::vector<double> pattern{2, 2};
  const std::vector<std::pair<Pen, double>> inks{{{.width = 1e8}, side * side / 2.0},
                                                 {{.width = 2, .miter_limit = 1e9}, side},
                                                 {{1e8, Cap::round}, side * side},
                                                 {{1e8, Cap::square}, side * side}};
  for (const auto& [pen, area] : inks) {
    for (const Path& path : {line, ring}) {
      const Path dashes = dashes_of(path, pen, pattern, true);
      REQUIRE(dashes.view().points.size() < 20'000);
      CHECK(ink(drawn(dashes, pen)) == doctest::Approx(area).epsilon(0.01));
    }
  }
}

TEST_CASE("so does a line whose width varies") {
  const std::vector<double> widths{1e8, 2e8};
  const std::vector<double> pattern{2, 2};
  const Pen pen{.width = 2e8};
  Spine spine;
  const auto steps = spine.build(Path(Segment<>{{-1e9, 12}, {1e9, 12}}),
                                 {.widths = widths,
                                  .dash = pattern,
                                  .tolerance = 0.1,
                                  .region = Region::around(picture().expanded(pen.reach())),
                                  .sight = {picture(), pen, 0, false}});
  CHECK(steps.size() < 1000);
  double shown = 0;
  for (const SpineStep& step : steps)
    shown += std::clamp<double>(step.to.point.x, 0, side) -
             std::clamp<double>(step.from.point.x, 0, side);
  CHECK(shown == doctest::Approx(side / 2.0));
}

TEST_CASE("the dashes that a pen cannot show make no difference") {
  Random random(3);
  int wrong = 0;
  std::size_t kept = 0;
  std::size_t all = 0;
  for (int round = 0; round < 90; ++round) {
    Path path(random.cubic(-400, 400));
    path.line_to(random.point(-400, 400)).line_to(random.point(-400, 400));
    if (round % 2 == 0) path.close();
    const Pen pen{random.between(30, 400), static_cast<Cap>(round % 3),
                  static_cast<Join>(round / 3 % 3), 10};
    const std::vector<double> pattern{random.between(1, 4), random.between(1, 4)};
    const Path some = dashes_of(path, pen, pattern, true);
    const Path every = dashes_of(path, pen, pattern, false);
    wrong += disagreements(some, every, pen);
    kept += some.view().points.size();
    all += every.view().points.size();
  }
  CHECK(wrong == 0);
  CHECK(kept < all * 3 / 4);
}
