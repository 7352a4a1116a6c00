/// Stroke in, figure out: makes the gaps and dashes, and picks the route.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limn/geometry/dash.hpp>
#include <limn/geometry/outline.hpp>
#include <limn/render/prepare/flattener.hpp>
#include <limn/render/prepare/placement.hpp>
#include <numbers>

namespace limn::detail {

/// How far an outline or a dash may stray, in pixels.
inline constexpr double stroke_tolerance = 0.04;

/// The line that a pen follows, in the units of the pen.
struct CenterLine {
  PathView path;
  Mapping mapping;
  Region region;  ///< Where it can ink the picture, in those units.
  float ink = 1;  ///< Below 1 where a faint solid line stands for dashes too fine to see.
  bool dashed = false;
};

/// The sheet's part of the picture, in a line's units.
inline Rect<> shown_part(const CenterLine& line, const Sheet& sheet) {
  return line.mapping.transform.inverse().value_or(Transform{}).bounds(sheet.region.seen);
}

/// The furthest that a pixel of the sheet lies from any point of a line, in the line's units.
inline double furthest_shown(const CenterLine& line, const Sheet& sheet) {
  Rect<> box = shown_part(line, sheet);
  if (!line.path.points.empty()) {
    box.include(line.path.control_bounds.min);
    box.include(line.path.control_bounds.max);
  }
  return glm::length(box.size());
}

class Stroker {
 public:
  /// Returns the share of the paint that the figure should get.
  float stroke(const Placement& placed, Flattener& flattener, Figure& figure) {
    Pen pen = placed.pen();
    if (pen.width == 0) return 0;
    CenterLine line = center_line(placed);
    if (line.mapping.least_stretch <= 0) return 0;
    // A wider pen would take ever more lines, for edges that are all out of sight.
    if (pen.width * line.mapping.most_stretch > sheet_margin)
      pen.width = std::min(pen.width, 1000 * furthest_shown(line, flattener.sheet()));
    if (!placed.details.dash.empty()) dash(placed, flattener.sheet(), line);
    draw(pen, line, flattener, figure);
    return line.ink;
  }

  /// The path without its non-finite pieces, and in pixels if its widths are. It lasts until the
  /// next call, and has no region yet.
  CenterLine center_line(const Placement& placed) {
    CenterLine line{placed.draw.path, placed.mapping, {}};
    if (!line.path.finite) {
      finite_.clear();
      split_at_gaps(line.path, finite_);
      line.path = finite_;
    }
    if (placed.draw.screen_width && line.mapping.transform != Transform{}) {
      mapped_.clear();
      trace(mapped_, line.path, line.mapping.transform);
      line.path = mapped_;
      line.mapping = {};
    }
    return line;
  }

  /// Cuts the line into the draw's dashes, if it has any.
  void dash(const Placement& placed, const Sheet& sheet, CenterLine& line) {
    const std::span<const double> pattern = placed.details.dash;
    const double period = dash_period(pattern);
    const double pixel = 1 / line.mapping.most_stretch;
    const Pen pen = placed.pen();
    if (period == 0 || !is_finite(period)) return;
    if (period < pixel / 4) {
      line.ink = inked_share(pattern, pen);
      return;
    }
    if (!find_region(sheet, pen.reach() + placed.details.softness, line)) return;
    dashes_.clear();
    // The direction of a square cap must survive rounding to float.
    const double shortest =
        pen.cap == Cap::butt ? 0 : std::min(pixel, pen.width) / (pen.cap == Cap::square ? 32 : 128);
    const PenSight sight(shown_part(line, sheet), pen, placed.details.softness, true);
    dasher_.dash(line.path,
                 {pattern, placed.details.dash_offset, stroke_tolerance * pixel, shortest,
                  line.region, sight},
                 dashes_);
    line.path = dashes_;
    line.dashed = true;
  }

 private:
  /// Above this width in pixels, filling an outline is faster than inking every pixel.
  static constexpr double widest_inked = 10;
  /// Where an outline's edges coincide, their coverage is counted twice, and the stroke gains up to
  /// a pixel in width. Only above this width is that under 1%.
  static constexpr double widest_retraced = 128;

  /// The share of a line that dashes and their caps cover.
  static float inked_share(std::span<const double> pattern, const Pen& pen) {
    const double cap =
        pen.cap == Cap::butt ? 0 : pen.width * (pen.cap == Cap::round ? std::numbers::pi / 4 : 1);
    double bare = 0;
    for (std::size_t i = 1; i < 2 * pattern.size(); i += 2)
      bare += std::max(pattern[i % pattern.size()] - cap, 0.0);
    return static_cast<float>(1 -
                              bare / (dash_period(pattern) * (pattern.size() % 2 == 1 ? 1 : 2)));
  }

  /// Empties the line and returns false if its transform cannot be inverted.
  static bool find_region(const Sheet& sheet, double reach, CenterLine& line) {
    const std::optional<Transform> inverse = line.mapping.transform.inverse();
    if (!inverse || line.path.points.empty()) {
      line.path = {};
      return false;
    }
    require_coordinates(line.path.control_bounds.expanded(reach));
    line.region = Region::around(inverse->bounds(sheet.region.seen).expanded(reach));
    return true;
  }

  void draw(const Pen& pen, CenterLine& line, Flattener& flattener, Figure& figure) {
    const Transform& map = line.mapping.transform;
    const double most = line.mapping.most_stretch;
    const double least = line.mapping.least_stretch;
    const double width = pen.width * (most + least) / 2;
    if (const auto box = as_rectangle(line.path, map, pen))
      return flattener.rectangle(*box, figure);
    if (is_mitered_frame(line.path, map, pen))
      return fill_frame(line.path.control_bounds, pen.width / 2, map, flattener, figure);

    const bool can_ink = (most - least) * std::max(pen.width, 10 / most) < 0.05 &&
                         width <= widest_retraced && pen.reach() * most < sheet_margin / 2;
    const bool caps_overlap = line.dashed && pen.cap != Cap::butt;
    if (!can_ink || (width > widest_inked && !caps_overlap)) {
      if (!find_region(flattener.sheet(), pen.reach(), line)) return;
      outline_.clear();
      const bool turns_back =
          outliner_.outline(line.path, pen, stroke_tolerance / most, line.region, outline_);
      if (!turns_back || !can_ink) return flattener.fill(outline_, map, figure);
    }
    flattener.stroke(
        line.path, map,
        {static_cast<float>(width / 2), static_cast<float>(std::min(pen.miter_limit, 1e6)), pen.cap,
         pen.join, static_cast<float>(map.a / most), static_cast<float>(map.b / most)},
        figure);
  }

  /// The stroke's box in pixels, if it is one upright line with flat caps.
  static std::optional<Rect<>> as_rectangle(const PathView& path, const Transform& map,
                                            const Pen& pen) {
    if (path.points.size() != 3 || path.verbs[2] != Verb::end || pen.cap == Cap::round)
      return std::nullopt;
    const Point size = path.control_bounds.size();
    if (map.b != 0 || map.c != 0 || (size.x == 0) == (size.y == 0)) return std::nullopt;
    const double ahead = pen.cap == Cap::square ? pen.width / 2 : 0;
    const Point margin = size.y == 0 ? Point{ahead, pen.width / 2} : Point{pen.width / 2, ahead};
    return map.bounds({path.control_bounds.min - margin, path.control_bounds.max + margin});
  }

  /// Whether the stroke is an upright rectangle with square corners.
  static bool is_mitered_frame(const PathView& path, const Transform& map, const Pen& pen) {
    return pen.join == Join::miter && pen.miter_limit >= std::numbers::sqrt2 &&
           is_upright_rectangle(path, map) && path.verbs.back() == Verb::close &&
           path.control_bounds.size().x > 0 && path.control_bounds.size().y > 0;
  }

  /// Such a stroke is one rectangle less another, which is exact and costs half as much as slabs.
  static void fill_frame(const Rect<>& box, double radius, const Transform& map,
                         Flattener& flattener, Figure& figure) {
    const Rect<> outer = box.expanded(radius);
    const Rect<> inner = box.expanded(-radius);
    if (inner.empty()) return flattener.rectangle(map.bounds(outer), figure);
    using enum Verb;
    // Both have room for a vector to be read past the last point.
    static constexpr std::array<Verb, 32> verbs{move, line, line, line, close,
                                                move, line, line, line, close};
    std::array<Point, 16> points{};
    write_corners(outer, points.data());
    write_corners({{inner.max.x, inner.min.y}, {inner.min.x, inner.max.y}}, &points[5]);
    flattener.fill({{points.data(), 10}, {verbs.data(), 10}, outer}, map, figure);
  }

  Path finite_;
  Path mapped_;
  Path dashes_;
  Path outline_;
  Dasher dasher_;
  Outliner outliner_;
};

}  // namespace limn::detail
