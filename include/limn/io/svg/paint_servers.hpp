/// From `fill` and `stroke` to a `Paint`: colours, gradients and patterns.
#pragma once

#include <limn/io/svg/reader.hpp>

namespace limn::detail::svg {

inline bool is_gradient(const Element& element) {
  return is_one_of(element.tag, {"linearGradient"_key, "radialGradient"_key});
}

/// Whether an attribute is one that `href` passes on, with a good value.
inline bool is_passed_on(const Attribute& attribute, bool same_kind) {
  const auto [name, value] = attribute;
  if (is_one_of(name, {"gradientUnits"_key, "patternUnits"_key, "patternContentUnits"_key})) {
    return value == "userSpaceOnUse" || value == "objectBoundingBox";
  }
  if (name == "spreadMethod"_key) return value == "pad" || value == "reflect" || value == "repeat";
  if (name == "gradientTransform"_key) return true;
  return same_kind &&
         is_one_of(name, {"x1"_key, "y1"_key, "x2"_key, "y2"_key, "cx"_key, "cy"_key, "r"_key,
                          "fx"_key, "fy"_key, "fr"_key, "x"_key, "y"_key, "width"_key, "height"_key,
                          "viewBox"_key, "preserveAspectRatio"_key, "patternTransform"_key});
}

inline const Template& Reader::template_of(const Element& server) {
  const auto [entry, fresh] = templates_.try_emplace(&server);
  Template& merged = entry->second;
  if (!fresh) return merged;
  // Attributes are found by their first mention, so a cycle adds nothing on its second round.
  std::vector<const Element*> chain;
  for (const Element* link = &server; link != nullptr; link = document_.find(link->href())) {
    const bool related = is_gradient(server) ? is_gradient(*link) : link->tag == server.tag;
    if (!related || std::find(chain.begin(), chain.end(), link) != chain.end()) break;
    chain.push_back(link);
    usage_.levels.require_room(chain.size());
    charge(link->weight);
    for (const Attribute& attribute : link->attributes) {
      if (is_passed_on(attribute, link->tag == server.tag) && merged[attribute.name].empty())
        merged.attributes.push_back(attribute);
    }
    if (is_gradient(server) && merged.stops.empty()) merged.stops = stops_of(*link);
    if (merged.parent_of_content == nullptr && link->first_child != nullptr)
      merged.parent_of_content = link;
  }
  return merged;
}

inline std::vector<Stop> Reader::stops_of(const Element& gradient) {
  std::vector<Stop> stops;
  double offset = 0;
  for (const Element* stop = gradient.first_child; stop != nullptr; stop = stop->next) {
    charge(stop->weight);
    if (stop->tag != "stop"_key) continue;
    const Style style = context_in_place(gradient).child(*stop).style;
    offset = std::max(offset, double{parse_fraction((*stop)["offset"_key]).value_or(0)});
    stops.push_back({offset, style.color_of(style.stop_color, style.stop_opacity)});
  }
  return stops;
}

inline Paint with_opacity(const Paint& paint, float opacity) {
  if (opacity == 1) return paint;
  Color tint = paint.tint();
  tint.a *= opacity;
  return paint.with_tint(tint);
}

/// A transform that cannot be undone gives a paint no meaning, and counts as a bad value.
inline Transform own_transform(const Context& context, std::string_view list) {
  const Transform transform = context.transform_of(list);
  return transform.inverse() ? transform : Transform{};
}

/// `context` is that of the gradient, and `box` is used if its units ask for one.
inline Paint gradient_paint(const Template& from, bool radial, Context context, const Rect<>& box) {
  Transform transform = own_transform(context, from["gradientTransform"_key]);
  if (from["gradientUnits"_key] != "userSpaceOnUse") {
    transform = unit_square_to(box) * transform;
    context.viewport = {1, 1};
  }
  const std::string_view spread = from["spreadMethod"_key];
  const Extend extend = spread == "repeat"    ? Extend::repeat
                        : spread == "reflect" ? Extend::reflect
                                              : Extend::pad;
  const Color& last = from.stops.back().color;
  if (from.stops.size() == 1 || !transform.inverse()) return last;
  if (!radial) {
    const Point start = context.point(from["x1"_key], from["y1"_key]);
    const Point end = context.point(from["x2"_key], from["y2"_key], {context.viewport.x, 0});
    return start == end ? Paint(last) : LinearGradient{start, end, from.stops, extend, transform};
  }
  const Circle<> outer{context.point(from["cx"_key], from["cy"_key], context.viewport / 2.0),
                       context.length(from["r"_key], Axis::diagonal)
                           .value_or(context.resolve({0.5, true}, Axis::diagonal))};
  const Circle<> focus{context.point(from["fx"_key], from["fy"_key], outer.center),
                       context.size(from["fr"_key], Axis::diagonal).value_or(0)};
  return outer.radius <= 0 ? Paint(last)
                           : RadialGradient{focus, outer, from.stops, extend, transform};
}

inline std::optional<Paint> Reader::pattern_paint(const Element& pattern, const Context& context,
                                                  const Rect<>& box) {
  const Template& from = template_of(pattern);
  Rect<> tile = context.rect(from);
  if (from["patternUnits"_key] != "userSpaceOnUse") {
    tile = context.in_unit_square().rect(from);
    if (has_area(tile)) tile = unit_square_to(box).bounds(tile);
  }
  if (from.parent_of_content == nullptr) return std::nullopt;
  Context inner = content_context(*from.parent_of_content, context);
  if (!inner.enter_viewport(from, tile)) return std::nullopt;
  if (!parse_view_box(from["viewBox"_key])) {
    inner.viewport = context.viewport;
    if (from["patternContentUnits"_key] == "objectBoundingBox") {
      inner.transform = inner.transform * Transform::scaling(box.size().x, box.size().y);
    }
  }
  auto scene = std::make_shared<const Scene>(
      record(pattern, [&] { draw_children(*from.parent_of_content, inner); }));
  return Pattern{std::move(scene), tile, own_transform(context, from["patternTransform"_key])};
}

/// Nothing if the server cannot paint this shape, which calls for the fallback.
inline std::optional<Paint> Reader::serve(const Element& server, const Context& context,
                                          const Box& box, float opacity) {
  const Template& from = template_of(server);
  const bool gradient = is_gradient(server);
  if (gradient ? from.stops.empty() : is_cycle(server)) return std::nullopt;
  const bool needs_box =
      from[gradient ? "gradientUnits"_key : "patternUnits"_key] != "userSpaceOnUse" ||
      from["patternContentUnits"_key] == "objectBoundingBox";
  const Rect<> bounds = needs_box && !rehearsing_ ? box() : Rect<>{{0, 0}, {1, 1}};
  if (!has_area(bounds))
    return from.stops.size() == 1 ? std::optional(with_opacity(from.stops[0].color, opacity))
                                  : std::nullopt;
  ServedPaint& served = paints_[&server];
  if (served.box != bounds || served.viewport != context.viewport || (rehearsing_ && needs_box)) {
    const Context own = content_context(server, context);
    if (gradient && own.style.linear_colors) omissions_.emplace("color-interpolation: linearRGB");
    charge(from.stops.size() * sizeof(Stop));
    served = {bounds, context.viewport,
              gradient ? gradient_paint(from, server.tag == "radialGradient"_key, own, bounds)
                       : pattern_paint(server, own, bounds)};
  }
  if (opacity != 1) charge(from.stops.size() * sizeof(Stop));
  return served.paint ? std::optional(with_opacity(*served.paint, opacity)) : std::nullopt;
}

inline std::optional<Paint> Reader::paint_of(const PaintValue& value, float opacity,
                                             const Context& context, const Box& box) {
  if (opacity == 0) return std::nullopt;
  if (value.kind == PaintValue::Kind::context_fill ||
      value.kind == PaintValue::Kind::context_stroke) {
    if (context.owner == nullptr) return std::nullopt;
    const Context& owner = *context.owner;
    const PaintValue& borrowed =
        value.kind == PaintValue::Kind::context_fill ? owner.style.fill : owner.style.stroke;
    if (!borrowed.server.empty()) omissions_.emplace("context paint from a gradient or a pattern");
    return paint_of(borrowed, opacity, owner, box);
  }
  const Element* server = document_.find(value.server);
  if (server != nullptr && (is_gradient(*server) || server->tag == "pattern"_key)) {
    if (auto paint = serve(*server, context, box, opacity)) return paint;
  } else if (server != nullptr &&
             is_one_of(server->tag, {"meshgradient"_key, "meshGradient"_key, "hatch"_key,
                                     "solidColor"_key, "solidcolor"_key})) {
    omissions_.emplace(local_name(server->node));
  }
  if (value.kind == PaintValue::Kind::none) return std::nullopt;
  return context.style.color_of(value, opacity);
}

}  // namespace limn::detail::svg
