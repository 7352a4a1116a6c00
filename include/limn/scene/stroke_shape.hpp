/// Defines the calls of `stroke_geometry.hpp`: a path is dashed, and then outlined with its pen.
#pragma once

#include <algorithm>
#include <limn/distance/fill_distance.hpp>
#include <limn/geometry/dash.hpp>
#include <limn/geometry/outline.hpp>
#include <limn/scene/spine_outline.hpp>
#include <limn/scene/stroke_geometry.hpp>
#include <limn/scene/validate.hpp>
#include <optional>

namespace limn {
namespace detail {

/// A stroke in the units of its pen: the path's own, or pixels with `screen_width`.
class StrokeShape {
 public:
  StrokeShape(const StrokeStyle& style, const FlattenOptions& options)
      : style_(style),
        pen_{style.widths.empty() ? style.width : std::ranges::max(style.widths), style.cap,
             style.join, style.miter_limit},
        tolerance_(options.local_tolerance()) {
    validate(style);
    if (!style.screen_width) return;
    to_pen_ = options.to_pixels;
    tolerance_ = options.tolerance;
  }

  [[nodiscard]] const Transform& to_pen() const { return to_pen_; }

  /// Right everywhere, or else only at one point.
  [[nodiscard]] Path outline(const PathView& path, const std::optional<Point>& only_at) const {
    Path result;
    if (path.control_bounds.empty()) return result;
    const double reach = pen_.reach() + tolerance_;
    const Rect<> box = to_pen_.bounds(path.control_bounds).expanded(reach);
    require_coordinates(box);
    Region region = Region::everywhere();
    PenSight sight;
    if (only_at) {
      if (!box.contains({*only_at, *only_at})) return result;
      region = Region::around(Rect<>{*only_at, *only_at}.expanded(reach));
      sight = {Rect<>{*only_at, *only_at}.expanded(tolerance_), pen_, 0, style_.widths.empty()};
    }
    style_.widths.empty() ? add_even(path, region, sight, result)
                          : add_varied(path, region, sight, result);
    return result;
  }

 private:
  void add_even(const PathView& path, const Region& region, const PenSight& sight,
                Path& out) const {
    Path line;
    split_at_gaps(path, line);
    if (style_.screen_width) line = line.transformed(to_pen_);
    if (dash_period(style_.dash) > 0) {
      const double shortest = pen_.cap == Cap::butt ? 0 : tolerance_ / 16;
      Path dashes;
      Dasher().dash(line, {style_.dash, style_.dash_offset, tolerance_, shortest, region, sight},
                    dashes);
      line = dashes;
    }
    Outliner().outline(line, pen_, tolerance_, region, out);
  }

  void add_varied(const PathView& path, const Region& region, const PenSight& sight,
                  Path& out) const {
    Spine spine;
    SpineOutliner(pen_, tolerance_, out)
        .add(spine.build(path, {.to_pen = to_pen_,
                                .widths = style_.widths,
                                .dash = style_.dash,
                                .dash_offset = style_.dash_offset,
                                .tolerance = tolerance_,
                                .edge_radius = pen_.width / 2,
                                .region = region,
                                .sight = sight}));
  }

  const StrokeStyle& style_;
  Pen pen_;
  double tolerance_;
  Transform to_pen_{};
};

}  // namespace detail

LIMN_API Path outline(const PathView& path, const StrokeStyle& style,
                      const FlattenOptions& options) {
  const detail::StrokeShape shape(style, options);
  if (!style.screen_width) return shape.outline(path, std::nullopt);
  const std::optional<Transform> back = shape.to_pen().inverse();
  if (!back) detail::fail("to_pixels must be invertible for an outline with screen_width");
  return shape.outline(path, std::nullopt).transformed(*back);
}

LIMN_API bool stroke_contains(const PathView& path, const Point& point, const StrokeStyle& style,
                              const FlattenOptions& options) {
  const detail::StrokeShape shape(style, options);
  const Point place = shape.to_pen()(point);
  return detail::is_finite(place) && contains(shape.outline(path, place), place);
}

}  // namespace limn
