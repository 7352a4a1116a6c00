/// Moves each kind of gradient into the frame where its offset is simplest to find.
#pragma once

#include <algorithm>
#include <cmath>
#include <limn/render/shaders/planes.hpp>
#include <numbers>
#include <span>

namespace limn::detail {

/// The map that takes `origin` to (0, 0), and `origin + run` to (1, 0).
inline Transform frame_along(const Point& origin, const Point& run) {
  const Point x = run / squared_length(run);
  return {x.x, -x.y, x.y, x.x, -glm::dot(x, origin), -cross(x, origin)};
}

/// A gradient with no extent shows its last stop, as in SVG.
[[gnu::cold]] inline void show_last_stop(Shader& shader, std::span<const Stop> stops) {
  const Color last = checked(stops.back().color);
  const Color& tint = shader.tint;
  shader = Shader({last.r * tint.r, last.g * tint.g, last.b * tint.b, last.a * tint.a});
}

/// `to_frame` maps the sheet to the coordinates that `kind` works in.
template <class Gradient>
void place_gradient(Shader& shader, const Gradient& gradient, ShaderKind kind, Transform to_frame) {
  if (!to_frame.is_finite()) return show_last_stop(shader, gradient.stops);
  if (kind == ShaderKind::linear) to_frame.e = without_periods(to_frame.e, 1, gradient.extend);
  shader.set_source(kind, shader.gradient.ramp->opaque() && kind != ShaderKind::cone);
  shader.extend = gradient.extend;
  set_coordinates(shader, to_frame);
}

/// Each of these takes a shader that has its tint and its ramp. `from_sheet` maps the sheet to the
/// gradient's own coordinates.
inline void set_gradient(Shader& shader, const LinearGradient& gradient,
                         const Transform& from_sheet) {
  const Point run = gradient.end - gradient.start;
  if (squared_length(run) == 0 || gradient.stops.size() == 1)
    return show_last_stop(shader, gradient.stops);
  place_gradient(shader, gradient, ShaderKind::linear,
                 frame_along(gradient.start, run) * from_sheet);
}

inline void set_gradient(Shader& shader, const ConicGradient& gradient,
                         const Transform& from_sheet) {
  if (gradient.sweep == 0 || gradient.stops.size() == 1)
    return show_last_stop(shader, gradient.stops);
  const Transform frame =
      Transform::scaling(1, gradient.sweep > 0 ? 1 : -1) *
      frame_along(gradient.center, {std::cos(gradient.start), std::sin(gradient.start)});
  shader.gradient.scale = shader_factor(2 * std::numbers::pi / std::abs(gradient.sweep));
  place_gradient(shader, gradient, ShaderKind::conic, frame * from_sheet);
}

/// In a frame where the centre moves along x, with a = travel^2 - growth^2, a pixel's offsets are
/// (travel x + radius growth +- sqrt((growth x + radius travel)^2 - a y^2)) / a. Where one circle
/// holds the other, `a` is negative, and the root is a distance in a stretched frame.
inline void set_gradient(Shader& shader, const RadialGradient& gradient,
                         const Transform& from_sheet) {
  const Point run = gradient.end.center - gradient.start.center;
  const double distance = glm::length(run);
  const double unit = std::max(distance, std::abs(gradient.end.radius - gradient.start.radius));
  if (gradient.start.radius == 0 && unit == 0) return show_last_stop(shader, gradient.stops);
  if (unit == 0 || !is_finite(unit)) {
    shader = Shader(transparent);
    return;
  }

  const Transform to_frame =
      frame_along(gradient.start.center, distance > 0 ? run * (unit / distance) : Point{unit, 0}) *
      from_sheet;
  const double travel = distance / unit;
  const double radius = gradient.start.radius / unit;
  const double growth = (gradient.end.radius - gradient.start.radius) / unit;
  const double a = travel * travel - growth * growth;
  GradientShape& shape = shader.gradient;
  // The short form divides its rounding errors by `a`, so circles that nearly touch go without it.
  if (a < -0.01) {
    // Here the growth is 1 or -1.
    shape.lean = shader_factor(-travel * growth);
    shape.offset = shader_factor(-radius * growth);
    shape.scale = shader_factor(growth);
    const Transform stretch{growth / -a, 0, 0, 1 / std::sqrt(-a), radius * travel / -a, 0};
    return place_gradient(shader, gradient, ShaderKind::nested_circles, stretch * to_frame);
  }
  shape.travel = shader_factor(travel);
  shape.radius = shader_factor(radius);
  shape.growth = shader_factor(growth);
  // Circles that touch but for rounding do touch: the two sides of that case look nothing alike.
  shape.opening = std::abs(a) < 1e-9 ? 0 : shader_factor(a);
  place_gradient(shader, gradient, ShaderKind::cone, to_frame);
}

}  // namespace limn::detail
