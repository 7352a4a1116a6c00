/// The length and the direction of one curve.
#pragma once

#include <limn/geometry/bezier.hpp>

namespace limn::detail {

/// The integral of a curve's speed, by five-point Gauss-Legendre quadrature.
inline double gauss_length(const Cubic<>& curve, double from, double to) {
  const auto speed = [&](double node) {
    return glm::length(curve.derivative((from + to + node * (to - from)) / 2));
  };
  constexpr double inner = 0.5384693101056831;
  constexpr double outer = 0.9061798459386640;
  return (to - from) / 2 *
         (0.5688888888888889 * speed(0) + 0.4786286704993665 * (speed(-inner) + speed(inner)) +
          0.2369268850561891 * (speed(-outer) + speed(outer)));
}

/// A whole curve's length, in a fixed time. It is good to about 1e-4 where the curve has a cusp,
/// and to the last digits where it is gentle.
inline double quick_length(const Cubic<>& curve) {
  constexpr double spans = 16;
  double length = 0;
  for (int i = 0; i < spans; ++i) length += gauss_length(curve, i / spans, (i + 1) / spans);
  return length;
}

inline double quick_length(const Segment<>& line) { return glm::distance(line.a, line.b); }

/// The length of the control polygon, which the curve's own never exceeds.
inline double hull_length(const Cubic<>& curve) {
  return glm::distance(curve.p0, curve.p1) + glm::distance(curve.p1, curve.p2) +
         glm::distance(curve.p2, curve.p3);
}

/// The unit tangent. Where the curve stands still, the way that it leaves, or at its end arrives.
inline Point unit_tangent(const Cubic<>& curve, double t) {
  const Point third = curve.second_derivative(1) - curve.second_derivative(0);
  const Point second = curve.second_derivative(t) * (t < 1 ? 1.0 : -1.0);
  const double noise = 1e-12 * glm::length(curve.control_bounds().size());
  for (const Point& direction : {curve.derivative(t), second, third}) {
    if (glm::length(direction) > noise) return glm::normalize(direction);
  }
  return {1, 0};
}

}  // namespace limn::detail
