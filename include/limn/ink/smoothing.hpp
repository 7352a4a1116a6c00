/// Joins samples by curves as they arrive, with no lag.
///
/// Each curve leaves in the direction that the last one arrived in, and arrives as the circle
/// through the last three samples does. So it ends on its own sample, and is never drawn again.
#pragma once

#include <algorithm>
#include <cmath>
#include <limn/geometry/bezier.hpp>
#include <limn/geometry/transform.hpp>
#include <utility>

namespace limn::detail {

class InkSmoother {
 public:
  /// The curve between the last sample and the next, which lie apart.
  Cubic<> next(const Point& from, const Point& to) {
    const Point chord = to - from;
    const double length = glm::length(chord);
    const double turn = std::atan2(cross(chord_, chord), glm::dot(chord_, chord));
    const double before = glm::length(std::exchange(chord_, chord));
    if (before == 0 || std::abs(turn) > least_corner) {
      tangent_ = chord / length;
      return {from, from + chord / 3.0, to - chord / 3.0, to};
    }
    // A short step before a long one is mostly jitter, and says little about the way ahead.
    const double trust = std::min(2 * before / length, 1.0);
    const Point leaving = tangent_ * (length * trust / 3);
    tangent_ =
        Transform::rotation(turn * trust * length / (before + length)).vector(chord / length);
    return {from, from + leaving, to - tangent_ * (length / 3), to};
  }

 private:
  /// About 66 degrees: six samples still make a circle, and five a pentagon.
  static constexpr double least_corner = 1.15;

  Point chord_{0, 0};
  Point tangent_{0, 0};
};

}  // namespace limn::detail
