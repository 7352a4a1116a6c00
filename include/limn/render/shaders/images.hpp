/// Decides how an image is sampled: from which of its shrunk copies, and under how wide a box.
#pragma once

#include <algorithm>
#include <cmath>
#include <limn/core/limits.hpp>
#include <limn/render/shaders/planes.hpp>
#include <limn/scene/mipmaps.hpp>
#include <optional>

namespace limn::detail {

inline bool is_translation(const Transform& map) {
  // Under a thousandth of a texel across a sheet.
  return std::abs(map.a - 1) + std::abs(map.b) + std::abs(map.c) + std::abs(map.d - 1) < 1e-7;
}

/// The part of an image that one pixel stands for, as a row of equal upright boxes, in texels.
struct Footprint {
  Point box{1, 1};
  int probes = 1;
  Point probe_step{0, 0};
};

/// A round pixel is an ellipse in the image. One box around it serves, unless the ellipse is long
/// and slanted, where that would blur across it; then it is cut along its length.
inline Footprint footprint_of(const Transform& to_image) {
  if (is_translation(to_image)) return {};
  const Point squared{squared_length(Point{to_image.a, to_image.c}),
                      squared_length(Point{to_image.b, to_image.d})};
  const Point box{std::sqrt(squared.x), std::sqrt(squared.y)};
  if (to_image.b == 0 && to_image.c == 0) return {box};
  const Point axes = glm::max(to_image.stretches(), 1.0);
  // Half as much area again is hard to see, and probes multiply the cost.
  if (!(std::max(box.x, 1.0) * std::max(box.y, 1.0) > 1.5 * axes.x * axes.y)) return {box};

  constexpr double most_probes = 8;
  const double probes = std::min(std::ceil(axes.x / axes.y), most_probes);
  const double slant = to_image.a * to_image.b + to_image.c * to_image.d;
  const double angle = std::atan2(2 * slant, squared.x - squared.y) / 2;
  const Point length = axes.x * Point{std::cos(angle), std::sin(angle)};
  const Point rest = glm::max(squared - length * length * (1 - 1 / (probes * probes)), 0.0);
  return {{std::sqrt(rest.x), std::sqrt(rest.y)}, static_cast<int>(probes), length / probes};
}

/// Sets how far an image that is only translated is shifted along one axis.
inline void set_shift(ImageAxis& axis, double shift, Sampling sampling) {
  constexpr double beyond_any_image = 4.0 * limits::picture_side;
  shift = std::clamp(shift, -beyond_any_image, beyond_any_image);
  const double nearest = std::floor(shift + 0.5);
  // A thousandth of a texel changes no byte.
  if (sampling == Sampling::nearest || std::abs(shift - nearest) < 1e-3) shift = nearest;
  axis.shift = static_cast<int>(std::floor(shift));
  axis.fraction = static_cast<float>(shift - axis.shift);
}

inline void set_image(Shader& shader, const Image& image, Sampling sampling, Extend extend,
                      Transform to_image, const Footprint& footprint) {
  const bool shifted = is_translation(to_image);
  shader.set_source(shifted ? ShaderKind::shifted_image : ShaderKind::image, false);
  shader.extend = extend;
  ImageSource& source = shader.image;
  source.pixels = image.pixels().data();
  source.x.size = image.width();
  source.y.size = image.height();
  to_image.e = without_periods(to_image.e, image.width(), extend);
  to_image.f = without_periods(to_image.f, image.height(), extend);
  if (shifted) {
    set_shift(source.x, to_image.e, sampling);
    set_shift(source.y, to_image.f, sampling);
    source.taps = source.x.fraction == 0 && source.y.fraction == 0 ? 1 : 2;
    return;
  }
  set_coordinates(shader, to_image);
  if (sampling == Sampling::nearest) return;
  // A box 1% too narrow is within three levels on the hardest image, and much quicker.
  source.taps = std::max(footprint.box.x, footprint.box.y) > 1.01 || footprint.probes > 1 ? 3 : 2;
  if (source.taps == 2) return;
  source.probes = footprint.probes;
  for (int i = 0; i < 2; ++i) {
    ImageAxis& axis = i == 0 ? source.x : source.y;
    axis.footprint = static_cast<float>(std::clamp(footprint.box[i], 1.0, 2.0));
    axis.probe_step = shader_factor(footprint.probe_step[i]);
  }
}

/// Samples `image` itself, which is sound until it is shrunk to half its size. Under a singular
/// transform the shader is transparent.
inline Shader make_image_shader(const Image& image, Sampling sampling, Extend extend,
                                const Color& tint, const Transform& image_to_sheet) {
  const std::optional<Transform> to_image = image_to_sheet.inverse();
  Shader shader(to_image ? tint : transparent);
  if (to_image) set_image(shader, image, sampling, extend, *to_image, footprint_of(*to_image));
  return shader;
}

/// Halves `size` until a box of `box` texels covers fewer than two of what is left.
inline int level_size(int size, double box) {
  int level = size;
  while (level > 1 && box * level > 1.999 * size) level = (level + 1) / 2;
  return level;
}

/// Each axis is halved on its own, so an image that is squeezed one way stays sharp the other.
inline void set_texture(Shader& shader, const Texture& texture, const Mipmaps& mipmaps,
                        const Transform& to_image) {
  const Image& image = *texture.image;
  const Footprint footprint =
      texture.sampling == Sampling::nearest ? Footprint{} : footprint_of(to_image);
  const int width = level_size(image.width(), footprint.box.x);
  const int height = level_size(image.height(), footprint.box.y);
  if (width == image.width() && height == image.height()) {
    return set_image(shader, image, texture.sampling, texture.extend, to_image, footprint);
  }
  const Point scale = Point{width, height} / Point{image.width(), image.height()};
  set_image(shader, mipmaps.level(image, width, height), texture.sampling, texture.extend,
            Transform::scaling(scale.x, scale.y) * to_image,
            {footprint.box * scale, footprint.probes, footprint.probe_step * scale});
}

}  // namespace limn::detail
