#include <doctest/doctest.h>
#include <limn/geometry/boundary.hpp>
#include <numbers>
#include <support/random.hpp>

using namespace limn;
using doctest::Approx;

namespace {

using Contours = std::vector<std::vector<Point>>;

struct Extent {
  double area = 0;
  double perimeter = 0;
};

Extent measure(const Contours& contours, FillRule rule = FillRule::non_zero) {
  static detail::BoundaryFinder finder;  // Shared, so that every test also proves `clear`.
  finder.clear();
  for (const auto& contour : contours) finder.add_contour(contour);
  Extent extent;
  for (const auto& edge : finder.find(rule)) {
    extent.area += detail::cross(edge.a - contours[0][0], edge.b - edge.a) / 2;
    extent.perimeter += glm::distance(edge.a, edge.b);
  }
  return extent;
}

void expect(const Contours& contours, FillRule rule, double area, double perimeter) {
  const Extent extent = measure(contours, rule);
  CHECK(extent.area == Approx(area).epsilon(1e-9));
  CHECK(extent.perimeter == Approx(perimeter).epsilon(1e-9));
}

std::vector<Point> box(double x, double y, double width, double height) {
  return {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
}

/// The filled length of the level line at `y`.
double filled_width(const std::vector<Segment<>>& edges, double y, FillRule rule) {
  std::vector<std::pair<double, int>> crossings;
  for (const auto& [a, b] : edges) {
    if ((a.y < y) == (b.y < y)) continue;
    crossings.emplace_back(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), a.y < y ? 1 : -1);
  }
  std::ranges::sort(crossings);
  double width = 0;
  int turns = 0;
  for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
    turns += crossings[i].second;
    if (rule == FillRule::non_zero ? turns != 0 : turns % 2 != 0) {
      width += crossings[i + 1].first - crossings[i].first;
    }
  }
  return width;
}

/// Exact: between the heights of corners and crossings, the filled width is linear.
double area_by_slabs(const Contours& contours, FillRule rule) {
  std::vector<Segment<>> edges;
  std::vector<double> heights;
  for (const auto& contour : contours) {
    for (std::size_t i = 0; i < contour.size(); ++i) {
      const Segment<> edge{contour[i], contour[(i + 1) % contour.size()]};
      heights.push_back(edge.a.y);
      for (const auto& [a, b] : edges) {
        const double slant = detail::cross(edge.b - edge.a, b - a);
        if (slant != 0)
          heights.push_back(
              edge.at(std::clamp(detail::cross(a - edge.a, b - a) / slant, 0.0, 1.0)).y);
      }
      edges.push_back(edge);
    }
  }
  std::ranges::sort(heights);
  double area = 0;
  for (std::size_t i = 1; i < heights.size(); ++i) {
    area += (heights[i] - heights[i - 1]) *
            filled_width(edges, (heights[i] + heights[i - 1]) / 2, rule);
  }
  return area;
}

}  // namespace

TEST_CASE("a boundary runs clockwise, whichever way its contour does") {
  expect({box(0, 0, 4, 3)}, FillRule::non_zero, 12, 14);
  expect({box(4, 0, -4, 3)}, FillRule::non_zero, 12, 14);
  expect({{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}, FillRule::non_zero, 2, 4 + 4 * std::numbers::sqrt2);
}

TEST_CASE("a boundary leaves out buried, shared and doubled edges") {
  expect({box(0, 0, 2, 2), box(1, 1, 2, 2)}, FillRule::non_zero, 7, 12);
  expect({box(0, 0, 2, 2), box(1, 1, 2, 2)}, FillRule::even_odd, 6, 16);
  expect({box(0, 0, 4, 4), box(1, 1, 2, 2)}, FillRule::non_zero, 16, 16);
  expect({box(0, 0, 2, 4), box(2, 1, 2, 2)}, FillRule::even_odd, 12, 16);
  expect({box(0, 0, 2, 2), box(4, 0, -2, 2)}, FillRule::non_zero, 8, 12);
  expect({box(0, 0, 2, 2), box(0, 0, 2, 2)}, FillRule::non_zero, 4, 8);
  expect({box(0, 0, 2, 2), box(0, 0, 2, 2)}, FillRule::even_odd, 0, 0);
  expect({box(1e12, 1e12, 2, 2), box(1e12 + 1, 1e12, 2, 2)}, FillRule::non_zero, 6, 10);
}

TEST_CASE("what has no area has no boundary") {
  expect({{{0, 0}, {2, 0}, {5, 0}, {2, 0}, {2, 2}, {1, 1}, {2, 2}, {0, 2}}}, FillRule::non_zero, 4,
         8);
  expect({{{0, 0}, {0.1, 0.3}, {0.3, 0.9}}, {{5, 5}}, {{1, 2}, {3, 4}}}, FillRule::non_zero, 0, 0);
  expect({{{0, 0}, {0.1, 0.3}, {0.3, 0.9}}}, FillRule::non_zero, 0, 0);
  expect({box(0, 0, 2, 2), box(0, 0, std::nan(""), 2)}, FillRule::non_zero, 0, 0);
}

TEST_CASE("a boundary encloses the filled area, and turning the contours changes nothing") {
  test::Random random(1);
  for (int round = 0; round < 1500; ++round) {
    // On a small lattice most edges overlap, or meet several others at one point.
    const int lattice = round % 3 == 0 ? 1 << 20 : 3 + random.below(5);
    Contours contours(static_cast<std::size_t>(1 + random.below(3)));
    for (auto& contour : contours) {
      for (int i = 3 + random.below(8); i > 0; --i)
        contour.push_back(glm::floor(random.point(0, lattice)));
    }
    const Transform turn =
        Transform::translation(random.point(-9, 9)) * Transform::rotation(random.between(0, 7));
    Contours turned = contours;
    for (auto& contour : turned) std::ranges::transform(contour, contour.begin(), turn);
    for (const FillRule rule : {FillRule::non_zero, FillRule::even_odd}) {
      CAPTURE(round);
      const double area = area_by_slabs(contours, rule);
      CHECK(measure(contours, rule).area == Approx(area).epsilon(1e-9));
      expect(turned, rule, area, measure(contours, rule).perimeter);
    }
  }
}

TEST_CASE("100,000 edges of abutting bars have one outline") {
  Contours bars;
  for (int i = 0; i < 25'000; ++i) bars.push_back(box(i * 7919 % 25'000, 0, 1, 3));
  expect(bars, FillRule::non_zero, 75'000, 50'006);
}

TEST_CASE("slanted hatching keeps its area, where stripes touch and where they overlap") {
  test::Random random(8);
  for (int round = 0; round < 20; ++round) {
    const Point run{random.between(300, 900), 1000};
    Contours stripes;
    for (int i = 0; i < 120; ++i) {
      // Of each three, the second shares an edge with the first, and the third lies half on it.
      const int group = i / 3;
      const Point corner{5 * group + (i % 3 == 2 ? 1.5 : i % 3), 0};
      const Point across{1, 0};
      stripes.push_back({corner, corner + across, corner + across + run, corner + run});
    }
    expect(stripes, FillRule::non_zero, 40 * 2.5 * run.y, 40 * (5 + 2 * glm::length(run)));
  }
}
