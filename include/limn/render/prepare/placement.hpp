/// Where a draw lands: its transform to pixels, and how far its ink can reach.
#pragma once

#include <algorithm>
#include <limn/geometry/confine.hpp>
#include <limn/scene/scene.hpp>

namespace limn::detail {

/// A transform with its singular values, which cost two square roots and seldom change.
struct Mapping {
  Transform transform{};
  double most_stretch = 1;
  double least_stretch = 1;

  static Mapping of(const Transform& transform) {
    const Point stretches = transform.stretches();
    return {transform, stretches.x, stretches.y};
  }
};

struct Placement {
  const Draw& draw;
  const DrawDetails& details;
  Mapping mapping;  ///< From the shape's units to pixels, a shadow's offset included.

  Placement(const Scene& scene, const Draw& placed, const Mapping& to_pixels)
      : draw(placed), details(scene.details_of(placed)), mapping(to_pixels) {
    if (details.offset == Point{0, 0}) return;
    const Transform offset = Transform::translation(details.offset);
    mapping.transform = draw.screen_width ? offset * mapping.transform : mapping.transform * offset;
  }

  /// Whether it is drawn from distances, and not with a crisp edge of one width and paint.
  [[nodiscard]] bool is_soft() const {
    return details.softness > 0 || !details.widths.empty() || !details.colors.empty() ||
           details.field != nullptr || (details.spread > 0 && draw.kind != DrawKind::stroke);
  }

  /// The stroke's pen at its widest, spread included.
  [[nodiscard]] Pen pen() const {
    Pen result = draw.pen;
    if (!details.widths.empty())
      result.width = *std::max_element(details.widths.begin(), details.widths.end());
    result.width += 2 * details.spread;
    return result;
  }

  /// The furthest that ink lies from the path, in pixels.
  [[nodiscard]] double reach() const {
    const double scale = draw.screen_width ? 1 : mapping.most_stretch;
    // A soft edge is averaged over the pixel, which widens it, and a miter multiplies that.
    const double edge = details.softness > 0 ? details.softness * scale + 2 : 0;
    if (draw.kind != DrawKind::stroke) return edge / 2 + details.spread * scale;
    Pen soft = pen();
    soft.width = soft.width * scale + edge;
    return soft.reach();
  }

  /// Holds all of the ink, in pixels. The path has a finite point.
  [[nodiscard]] Rect<> bounds() const {
    const Rect<> box = mapping.transform.bounds(draw.path.control_bounds).expanded(reach());
    require_coordinates(box);
    return box;
  }

  /// A fill with a NaN or an infinite point draws nothing.
  [[nodiscard]] bool has_geometry() const {
    return !draw.path.control_bounds.empty() && (draw.path.finite || draw.kind == DrawKind::stroke);
  }
};

}  // namespace limn::detail
