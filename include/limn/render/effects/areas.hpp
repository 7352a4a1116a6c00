/// Which pixels a layer or a blur needs, found from the draws alone.
#pragma once

#include <cmath>
#include <cstddef>
#include <limn/render/effects/blur.hpp>
#include <limn/render/pass.hpp>
#include <limn/render/prepare/placement.hpp>

namespace limn::detail {

/// Further than any picture and its blurs reach, and safe to add to in `int`.
inline constexpr PixelRect all_pixels{-(1 << 29), -(1 << 29), 1 << 29, 1 << 29};

inline Transform to_picture(const Pass& pass, const Draw& draw) {
  return pass.root * pass.scene->transform_of(draw);
}

/// A blur's spread along the picture's axes.
inline Sigma sigma_in_pixels(const Sigma& sigma, const Transform& map) {
  const Sigma result{glm::length(Point{map.a * sigma.x, map.c * sigma.y}),
                     glm::length(Point{map.b * sigma.x, map.d * sigma.y})};
  if (!is_finite(result.x + result.y) || std::max(result.x, result.y) > limits::blur_sigma) {
    fail("a blur is past the limit of " + std::to_string(static_cast<int>(limits::blur_sigma)) +
         " pixels on sigma");
  }
  return result;
}

/// The pixels that a draw with a shape can change.
inline PixelRect shape_area(const Pass& pass, const Draw& draw) {
  const Placement placed(*pass.scene, draw, Mapping::of(to_picture(pass, draw)));
  return placed.has_geometry() ? pixels_of(placed.bounds().expanded(1), all_pixels) : PixelRect{};
}

/// A layer's blur and shadow, in pixels.
struct LayerFilter {
  Sigma blur;
  bool has_shadow = false;
  Sigma shadow_blur;  ///< From the sharp content, so it includes the layer's own blur.
  Point offset{0, 0};

  LayerFilter(const Pass& pass, const Draw& draw) {
    const LayerStyle& style = pass.scene->layer_of(draw);
    const Transform map = to_picture(pass, draw);
    blur = sigma_in_pixels(style.blur, map);
    if (!style.shadow) return;
    has_shadow = true;
    shadow_blur = sigma_in_pixels({std::hypot(style.blur.x, style.shadow->sigma.x),
                                   std::hypot(style.blur.y, style.shadow->sigma.y)},
                                  map);
    offset = map.vector(style.shadow->offset);
    require_coordinates({offset, offset});
  }

  /// The pixels that an area reads when it is moved `by` a fractional offset.
  static PixelRect moved(const PixelRect& area, const Point& by) {
    return pixels_of({as_rect(area).min + by, as_rect(area).max + by}, all_pixels);
  }

  /// Where content can show once filtered.
  [[nodiscard]] PixelRect output(const PixelRect& content) const {
    if (content.empty()) return {};
    const PixelRect own = Blurrer::source_area(content, blur);
    return intersect(
        has_shadow ? unite(own, moved(Blurrer::source_area(content, shadow_blur), offset)) : own,
        all_pixels);
  }

  /// The content that some output depends on.
  [[nodiscard]] PixelRect input(const PixelRect& output) const {
    const PixelRect own = Blurrer::source_area(output, blur);
    return intersect(
        has_shadow ? unite(own, Blurrer::source_area(moved(output, -offset), shadow_blur)) : own,
        all_pixels);
  }
};

/// The pixels that the draws between a push and its pop can change. Moves `index` to that pop.
inline PixelRect content_area(const Pass& pass, std::size_t& index) {
  PixelRect area;
  for (++index; pass.scene->draws()[index].kind != DrawKind::pop; ++index) {
    const Draw& draw = pass.scene->draws()[index];
    if (!is_push(draw.kind)) {
      area = unite(area, draw.kind == DrawKind::clear ? all_pixels : shape_area(pass, draw));
      continue;
    }
    PixelRect inner = content_area(pass, index);
    if (draw.kind == DrawKind::push_clip) inner = intersect(inner, shape_area(pass, draw));
    area = unite(area,
                 draw.kind == DrawKind::push_layer ? LayerFilter(pass, draw).output(inner) : inner);
  }
  return area;
}

}  // namespace limn::detail
