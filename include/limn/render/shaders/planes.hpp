/// Rounds the maps of a shader, which are worked out in doubles, to the floats that kernels use.
#pragma once

#include <algorithm>
#include <cmath>
#include <limn/geometry/transform.hpp>
#include <limn/kernels/paint/shader.hpp>

namespace limn::detail {

/// The greatest factor in a shader. Times a sheet's side and squared, it still fits a float.
inline constexpr double greatest_shader_factor = 1e11;

inline float shader_factor(double value) {
  return static_cast<float>(std::clamp(value, -greatest_shader_factor, greatest_shader_factor));
}

/// Makes `from_sheet` the shader's map to (u, v). One that is too steep is scaled down as a whole,
/// which keeps the side of a line that each pixel lies on.
inline void set_coordinates(Shader& shader, const Transform& from_sheet) {
  const auto plane = [](double per_x, double per_y, double at_origin) {
    const double greatest = std::max({std::abs(per_x), std::abs(per_y), std::abs(at_origin)});
    const double scale = greatest > greatest_shader_factor ? greatest_shader_factor / greatest : 1;
    return Plane{static_cast<float>(per_x * scale), static_cast<float>(per_y * scale),
                 static_cast<float>(at_origin * scale)};
  };
  shader.u = plane(from_sheet.a, from_sheet.c, from_sheet.e);
  shader.v = plane(from_sheet.b, from_sheet.d, from_sheet.f);
}

/// Takes whole periods off a coordinate that repeats or reflects after `size`, so that floats keep
/// its fraction however far the sheet is from the paint's origin.
inline double without_periods(double coordinate, double size, Extend extend) {
  if (extend == Extend::pad || std::abs(coordinate) < 2 * size) return coordinate;
  return std::fmod(coordinate, 2 * size);
}

}  // namespace limn::detail
