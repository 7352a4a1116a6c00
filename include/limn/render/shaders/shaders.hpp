/// Places a paint on a sheet, as the `Shader` that the paint kernels run.
#pragma once

#include <array>
#include <limn/kernels/tiles.hpp>
#include <limn/render/shaders/gradients.hpp>
#include <limn/render/shaders/images.hpp>
#include <limn/scene/paint.hpp>
#include <optional>
#include <type_traits>
#include <variant>

namespace limn::detail {

/// The shader of `paint` under `tint`, or of the plain colour `tint` if `paint` is null. `to_sheet`
/// maps the shape's units to the sheet. It is empty under a singular transform, and for a
/// `Pattern`, which the renderer first draws into an image.
///
/// Any thread may call this. It allocates only when a texture is first shrunk to a new level.
inline std::optional<Shader> make_shader(const Paint* paint, const Color& tint,
                                         const Transform& to_sheet) {
  // It is filled in where it is returned: copies would cost as much as painting a small shape.
  std::optional<Shader> shader(std::in_place, tint);
  if (paint == nullptr || paint->source() == nullptr) return shader;
  const auto set_source = [&]<class S>(const S& source) {
    const std::optional<Transform> from_sheet = (to_sheet * source.transform).inverse();
    if (!from_sheet || std::is_same_v<S, Pattern>) return shader.reset();
    if constexpr (std::is_same_v<S, Texture>) {
      set_texture(*shader, source, paint->cache().mipmaps, *from_sheet);
    } else if constexpr (std::is_same_v<S, Material>) {
      shader->set_source(ShaderKind::material, false);
      shader->material = &source;
      set_coordinates(*shader, *from_sheet);
    } else if constexpr (requires { source.stops; }) {
      shader->gradient.ramp = &paint->cache().ramp;
      set_gradient(*shader, source, *from_sheet);
    }
  };
  std::visit(set_source, *paint->source());
  return shader;
}

/// Multiplies a shader by the straight colour that runs linearly through `colors` at `points`, in
/// place of any earlier such tint. A triangle with no area gets their mean.
inline void set_vertex_tints(Shader& shader, const std::array<Point, 3>& points,
                             const std::array<Color, 3>& colors) {
  const Point along = points[1] - points[0];
  const Point across = points[2] - points[0];
  const double area = cross(along, across);
  const double per_area = area != 0 && is_finite(area) && is_finite(1 / area) ? 1 / area : 0;
  const Point middle = points[0] + (along + across) / 3.0;
  const Point origin =
      per_area == 0 ? Point{0, 0} : glm::floor(glm::clamp(middle, 0.0, double{sheet_side}));

  shader.graded = true;
  shader.opaque =
      shader.opaque_ungraded && colors[0].a >= 1 && colors[1].a >= 1 && colors[2].a >= 1;
  shader.vertex_tints.origin_x = static_cast<float>(origin.x);
  shader.vertex_tints.origin_y = static_cast<float>(origin.y);
  Plane* plane = shader.vertex_tints.channels.data();
  for (const float Color::*channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
    const double first = saturate(colors[0].*channel);
    const double to_second = saturate(colors[1].*channel) - first;
    const double to_third = saturate(colors[2].*channel) - first;
    const double mean = first + (to_second + to_third) / 3;
    if (per_area == 0) {
      *plane++ = {0, 0, static_cast<float>(mean)};
      continue;
    }
    const Point slope = perpendicular(along * to_third - across * to_second) * per_area;
    *plane++ = {shader_factor(slope.x), shader_factor(slope.y),
                shader_factor(mean + glm::dot(slope, origin - middle))};
  }
}

}  // namespace limn::detail
