/// What a spine is made of: straight steps, each with a radius and a colour at both ends.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/vec4.hpp>
#include <limn/geometry/point.hpp>
#include <span>

namespace limn::detail {

struct SpineNode {
  Point point{0, 0};
  Point direction{1, 0};
  double radius = 0;
  glm::vec4 color{1};  ///< Premultiplied.
};

struct SpineStep {
  /// How a step follows the one before. A run of steps starts with `open` or `closed`.
  enum class Link : std::uint8_t { open, closed, corner, smooth };

  SpineNode from;
  SpineNode to;
  double length = 0;  ///< Along the true curve. Only a dot has none.
  Link link = Link::smooth;
  bool seen = true;

  [[nodiscard]] bool starts_run() const { return link <= Link::closed; }

  [[nodiscard]] SpineNode at(double distance) const {
    if (distance <= 0 || distance >= length) return distance <= 0 ? from : to;
    const double t = distance / length;
    const Point direction = glm::mix(from.direction, to.direction, t);
    return {glm::mix(from.point, to.point, t),
            direction == Point{0, 0} ? from.direction : glm::normalize(direction),
            std::lerp(from.radius, to.radius, t),
            glm::mix(from.color, to.color, static_cast<float>(t))};
  }

  [[nodiscard]] SpineStep part(double start, double end) const {
    return {at(start), at(end), end - start, start > 0 ? Link::smooth : link, seen};
  }
};

using SpineRun = std::span<const SpineStep>;

template <class Iterator>
Iterator end_of_run(Iterator first, Iterator last) {
  return std::find_if(first + 1, last, [](const SpineStep& step) { return step.starts_run(); });
}

template <class Visit>
void for_each_spine_run(std::span<const SpineStep> steps, const Visit& visit) {
  for (auto first = steps.begin(); first != steps.end();) {
    const auto end = end_of_run(first, steps.end());
    visit(SpineRun(first, end));
    first = end;
  }
}

}  // namespace limn::detail
