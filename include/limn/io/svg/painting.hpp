/// Fills, strokes and marks a shape.
#pragma once

#include <limn/geometry/measure.hpp>
#include <limn/io/svg/reader.hpp>
#include <limn/io/svg/shapes.hpp>
#include <limn/io/svg/vertices.hpp>

namespace limn::detail::svg {

/// User units for each unit of dash, which `pathLength` can make other than 1.
inline double dash_scale(const Path& path, const Element* shape) {
  const double stated = shape == nullptr ? 0 : parse_number((*shape)["pathLength"_key]).value_or(0);
  return stated > 0 && path.view().finite ? clamp_range(PathMeasure(path).length() / stated) : 1;
}

inline StrokeStyle stroke_style(const Path& path, const Context& context, const Element* shape) {
  const Style& style = context.style;
  StrokeStyle stroke{.width = context.resolve(style.stroke_width, Axis::diagonal),
                     .cap = style.cap,
                     .join = style.join,
                     .miter_limit = style.miter_limit,
                     .screen_width = style.screen_width};
  if (style.dash.text.empty()) return stroke;
  Units units = context.units;
  units.em = style.dash.em;
  const double scale = dash_scale(path, shape);
  const auto resolve = [&](const Length& length) {
    return context.resolve(length, Axis::diagonal) * (length.relative ? 1 : scale);
  };
  for (const Length& length : units.parse_list(style.dash.text))
    stroke.dash.push_back(resolve(length));
  stroke.dash_offset = resolve(style.dash_offset);
  if (std::all_of(stroke.dash.begin(), stroke.dash.end(),
                  [](double length) { return length == 0; }))
    stroke.dash.clear();
  return stroke;
}

[[gnu::noinline]] inline void Reader::draw_shape(const Element& shape, const Context& context) {
  // Path data that is used many times is read once. Other outlines share one path's memory.
  Path path = std::exchange(spare_path_, {});
  const bool kept = referred_ && shape.tag == "path"_key;
  const auto [entry, fresh] = kept ? paths_.try_emplace(&shape) : std::pair(paths_.end(), true);
  Path& outline = kept ? entry->second : path;
  path.clear();
  if (fresh && (!rehearsing_ || kept || context.style.has_markers()))
    trace_shape(outline, shape, context);
  draw_outline(
      outline, context, [&outline] { return outline.bounds(); }, &shape);
  spare_path_ = std::move(path);
}

inline void Reader::measure(const Path& path, const Context& context) {
  const Transform& map = context.transform;
  const bool upright = map.b == 0 && map.c == 0;
  Rect<> box = upright ? path.bounds() : path.transformed(map).bounds();
  if (box.empty()) return;
  if (upright) box = map.bounds(box);
  if (measure_strokes_ && context.style.stroke.paints()) {
    box = box.expanded(context.resolve(context.style.stroke_width, Axis::diagonal) / 2 *
                       map.stretches().x);
  }
  measured_->include(box.min);
  measured_->include(box.max);
}

/// `shape` is null for text.
inline void Reader::draw_outline(const Path& path, const Context& context, const Box& box,
                                 const Element* shape) {
  if (measured_ != nullptr) return measure(path, context);
  const Style& style = context.style;
  if (!style.visible || (path.empty() && !rehearsing_)) return;
  for (const Part part : style.paint_order) {
    if (part == Part::fill) {
      const auto paint = paint_of(style.fill, style.fill_opacity, context, box);
      const bool encloses = shape == nullptr || shape->tag != "line"_key;
      if (paint && encloses)
        canvas_.fill(context.transform, path.view(), *paint, {.rule = style.fill_rule});
    } else if (part == Part::stroke && style.stroke_width.value > 0) {
      const auto paint = paint_of(style.stroke, style.stroke_opacity, context, box);
      // An inherited dash list is copied for each shape.
      if (paint && style.dash.text.size() > 64) charge(style.dash.text.size() * 4);
      if (paint && canvas_.records())
        canvas_.stroke(context.transform, path.view(), *paint, stroke_style(path, context, shape));
    } else if (part == Part::markers && shape != nullptr && style.has_markers()) {
      draw_markers(path, *shape, context);
    }
  }
}

inline void Reader::draw_markers(const Path& path, const Element& shape, const Context& context) {
  // Browsers mark no rectangles, circles or ellipses.
  if (path.empty() || is_one_of(shape.tag, {"rect"_key, "circle"_key, "ellipse"_key})) return;
  CommandEnds commands;
  if (shape.tag == "path"_key) parse_path_data(shape["d"_key], commands);
  const std::vector<Vertex> vertices = vertices_of(path, commands.skipped());
  const auto mark = [&](std::string_view address, Vertex vertex, Vertex::Place place) {
    vertex.place = place;
    draw_marker(address, vertex, context);
  };
  mark(context.style.marker_start, vertices.front(), Vertex::Place::start);
  for (std::size_t i = 1; i + 1 < vertices.size(); ++i)
    mark(context.style.marker_mid, vertices[i], Vertex::Place::middle);
  mark(context.style.marker_end, vertices.back(), Vertex::Place::end);
}

inline double marker_angle(std::string_view orient, const Vertex& vertex) {
  if (orient == "auto") return vertex.angle();
  if (orient != "auto-start-reverse") return parse_angle(orient).value_or(0);
  return vertex.angle() + (vertex.place == Vertex::Place::start ? std::numbers::pi : 0);
}

inline void Reader::draw_marker(std::string_view address, const Vertex& vertex,
                                const Context& context) {
  const Element* found = document_.find(address, "marker"_key);
  if (found == nullptr || is_cycle(*found)) return;
  const Element& marker = *found;
  Context inner = content_context(marker, context);
  inner.owner = &context;
  const Rect<> port{{0, 0},
                    inner.point(marker["markerWidth"_key], marker["markerHeight"_key], {3, 3})};
  if (!inner.enter_viewport(marker, port)) return;
  const auto share = [](std::string_view word) -> std::string_view {
    if (word == "left" || word == "top") return "0";
    return word == "center" ? "50%" : word == "right" || word == "bottom" ? "100%" : word;
  };
  const Point tip =
      inner.transform(inner.point(share(marker["refX"_key]), share(marker["refY"_key])));
  const bool in_widths = marker["markerUnits"_key] != "userSpaceOnUse";
  const Transform place =
      context.transform * Transform::translation(vertex.point) *
      Transform::rotation(marker_angle(trim(marker["orient"_key]), vertex)) *
      Transform::scaling(in_widths ? context.resolve(context.style.stroke_width, Axis::diagonal)
                                   : 1) *
      Transform::translation(-tip);
  inner.transform = place * inner.transform;
  follow(marker, [&] {
    charge(marker.weight);
    const auto body = [&] { draw_with_effects(marker, inner); };
    inner.style.clips_overflow ? canvas_.clipped(place, port, body) : body();
  });
}

}  // namespace limn::detail::svg
