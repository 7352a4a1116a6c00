/// What is done to an element as a whole. From the inside out: filter, mask, clip, opacity and
/// blend.
#pragma once

#include <limn/io/svg/filters.hpp>
#include <limn/io/svg/reader.hpp>

namespace limn::detail::svg {

inline void Reader::draw_with_effects(const Element& element, const Context& context) {
  const Style& style = context.style;
  const bool refers = !style.clip_path.empty() || !style.mask.empty() || !style.filter.empty();
  const bool isolated = document_.blends() && (style.isolated || refers);
  const bool layer = style.opacity < 1 || style.blend != Blend::source_over || isolated;
  if (measured_ != nullptr || !(refers || layer)) return draw_content(element, context);
  if (style.opacity != 0) draw_layered(element, context, layer);
}

/// `layer` is whether the effects go into a layer of their own.
[[gnu::noinline]] inline void Reader::draw_layered(const Element& element, const Context& context,
                                                   bool layer) {
  const auto levels = descend(heavy_levels);
  const Style& style = context.style;
  std::optional<Rect<>> known;
  const Box box = [&] { return known ? *known : known.emplace(bounds_of(element, context)); };
  const Body content = [&] { draw_content(element, context); };
  const Body filtered = [&] { draw_filtered(element, style.filter, context, box, content); };
  const auto clipped = [&] {
    draw_clipped(context, box, [&] { draw_masked(context, box, filtered); });
  };
  layer ? canvas_.layered(context.transform, {.opacity = style.opacity, .blend = style.blend},
                          clipped)
        : clipped();
}

/// The union of a clip's shapes as one path, if they are plain fills that cannot cancel each other.
inline std::optional<Path> joined_outline(const Scene& cover) {
  constexpr std::size_t most = 64;  // Each is tested against all the others.
  if (cover.draws().size() > most) return std::nullopt;
  Path joined;
  std::vector<Rect<>> boxes;
  for (const Draw& draw : cover.draws()) {
    if (draw.kind != DrawKind::fill || draw.rule != cover.draws()[0].rule || !draw.path.finite)
      return std::nullopt;
    const Rect<> box = cover.transform_of(draw).bounds(draw.path.control_bounds);
    if (std::any_of(boxes.begin(), boxes.end(),
                    [&](const Rect<>& other) { return other.intersects(box); }))
      return std::nullopt;
    boxes.push_back(box);
    trace(joined, draw.path, cover.transform_of(draw));
  }
  return joined;
}

inline void Reader::draw_clipped(const Context& context, const Box& box, const Body& body) {
  const Element* clip = document_.find(context.style.clip_path, "clipPath"_key);
  if (clip == nullptr || is_cycle(*clip)) return body();
  const auto kept = clips_.find(clip);
  if (kept != clips_.end() && kept->second.viewport == context.viewport) {
    return canvas_.clipped_by_kept(context.transform, kept->second.outline, kept->second.rule,
                                   body);
  }
  const Context own = content_context(*clip, context);
  Context inner = own;
  inner.clipping = true;
  if (!own.style.transform.empty()) inner.transform = own.transform_of(own.style.transform);
  const bool in_box = (*clip)["clipPathUnits"_key] == "objectBoundingBox";
  if (in_box && !has_area(box())) return;
  if (in_box) inner.transform = inner.transform * unit_square_to(box());
  const Scene cover =
      record(*clip, [&] { draw_clipped(own, box, [&] { draw_children(*clip, inner); }); });
  if (rehearsing_) return body();
  if (cover.draws().empty()) return;
  const auto outline = joined_outline(cover);
  if (!outline) return canvas_.masked(context.transform, cover, Mask::alpha, body);
  const FillRule rule = cover.draws()[0].rule;
  if (in_box || clips_.contains(clip))
    return canvas_.clipped(context.transform, *outline, rule, body);
  clips_[clip] = {*outline, rule, context.viewport};
  canvas_.clipped_by_kept(context.transform, clips_[clip].outline, rule, body);
}

/// The region of a mask or a filter, which by default has a margin of a tenth around the box.
inline Rect<> region_of(const Element& element, Key units, const Context& context,
                        const std::function<Rect<>()>& box) {
  const Rect<> usual{{-0.1, -0.1}, {1.1, 1.1}};
  if (element[units] == "userSpaceOnUse") return context.rect(element, usual);
  const Rect<> share = context.in_unit_square().rect(element, usual);
  return has_area(share) && has_area(box()) ? unit_square_to(box()).bounds(share) : Rect<>{};
}

inline void Reader::draw_masked(const Context& context, const Box& box, const Body& body) {
  const Element* mask = document_.find(context.style.mask, "mask"_key);
  if (mask == nullptr || is_cycle(*mask)) return body();
  const Context own = content_context(*mask, context);
  const Rect<> region = region_of(*mask, "maskUnits"_key, own, box);
  if (!has_area(region)) return;
  Context inner = own;
  if ((*mask)["maskContentUnits"_key] == "objectBoundingBox") {
    if (!has_area(box())) return;
    inner.transform = unit_square_to(box());
  }
  if (own.style.linear_colors && own.style.mask_type == Mask::luminance)
    omissions_.emplace("color-interpolation: linearRGB");
  const Scene cover =
      record(*mask, [&] { draw_masked(own, box, [&] { draw_children(*mask, inner); }); });
  canvas_.clipped(context.transform, region,
                  [&] { canvas_.masked(context.transform, cover, own.style.mask_type, body); });
}

inline std::optional<Filter> Reader::filter_of(const Element& filter, const Context& context,
                                               const Box& box) {
  const Context own = content_context(filter, context);
  const Rect<> region = region_of(filter, "filterUnits"_key, own, box);
  const bool in_box = filter["primitiveUnits"_key] == "objectBoundingBox";
  if (!filter.href().empty()) omissions_.emplace("href on filter");
  if (!filter.href().empty() && filter.first_child == nullptr) return std::nullopt;
  if (!has_area(region) || filter.first_child == nullptr || (in_box && !has_area(box())))
    return Filter{{}};
  FilterChain chain(in_box ? box().size() : Point{1, 1});
  for (const Element* primitive = filter.first_child; primitive != nullptr;
       primitive = primitive->next) {
    charge(primitive->weight);
    if (!local_name(primitive->node).starts_with("fe")) continue;
    if (primitive->find("width"_key) || primitive->find("height"_key))
      omissions_.emplace("filter primitive subregion");
    if (chain.add(*primitive, own.child(*primitive).style)) continue;
    omissions_.emplace(local_name(primitive->node));
    return std::nullopt;
  }
  Filter result = chain.filter();
  result.region = region;
  return result;
}

/// `list` is what is left of the `filter` property. A filter that is left out leaves its input as
/// it is.
inline void Reader::draw_filtered(const Element& element, std::string_view list,
                                  const Context& context, const Box& box, const Body& body) {
  const auto address = take_url(list);
  const auto call = address ? std::nullopt : take_call(list);
  if (!address && !call) return body();
  std::optional<Filter> filter;
  if (call) {
    filter = css_filter(*call, context);
    if (!filter) omissions_.insert("filter " + std::string(call->name) + "()");
  } else if (const Element* found = document_.find(*address, "filter"_key)) {
    filter = filter_of(*found, context, box);
  }
  // One colour blurs the same in linear light as in sRGB.
  const Style& style = context.style;
  const bool one_color = element.is_shape() && style.fill.paints() != style.stroke.paints() &&
                         style.fill.server.empty() && style.stroke.server.empty();
  const auto is_soft_graphic = [](const Copy& copy) {
    return copy.kind == Copy::Kind::graphic && copy.blurred();
  };
  if (filter && filter->blurs_linear_light && !one_color &&
      std::any_of(filter->stack.begin(), filter->stack.end(), is_soft_graphic)) {
    omissions_.emplace("color-interpolation-filters: linearRGB");
  }
  const auto levels = descend(heavy_levels);
  draw_filtered(element, list, context, box, [&] {
    if (!filter) return body();
    const auto stack = [&] { draw_stack(*filter, context.transform, body); };
    filter->region ? canvas_.clipped(context.transform, *filter->region, stack) : stack();
  });
}

/// `source` is already under `transform`, and the copy's lengths are not.
inline void draw_copy(Canvas& canvas, const Copy& copy, const Scene& source, const Rect<>& region,
                      const Transform& transform) {
  const auto draw_whole = [&] {
    canvas.layered(transform, {.opacity = copy.color.a, .blur = copy.sigma}, [&] {
      if (copy.kind != Copy::Kind::flood)
        canvas.draw(Transform::translation(transform.vector(copy.offset)), source);
      if (copy.kind == Copy::Kind::graphic) return;
      const Blend blend = copy.kind == Copy::Kind::flood ? Blend::source_over : Blend::source_in;
      // How far the blur reaches into the region.
      const double reach = 4 * std::max(copy.sigma.x, copy.sigma.y);
      canvas.fill(transform, region.expanded(reach),
                  Color{copy.color.r, copy.color.g, copy.color.b}, {.blend = blend});
    });
  };
  if (!copy.hollow) return draw_whole();
  canvas.layered(transform, {}, [&] {
    draw_whole();
    canvas.layered(transform, {.blend = Blend::destination_out}, [&] { canvas.draw({}, source); });
  });
}

inline void Reader::draw_stack(const Filter& filter, const Transform& transform, const Body& body) {
  const Stack& stack = filter.stack;
  const bool ends_plain =
      !stack.empty() && stack.back().kind == Copy::Kind::graphic && stack.back().in_place();
  if (ends_plain && stack.size() == 2 && stack[0].kind == Copy::Kind::silhouette &&
      !stack[0].hollow) {
    return canvas_.layered(
        transform, {.shadow = DropShadow{stack[0].color, stack[0].offset, stack[0].sigma}}, body);
  }
  if (stack.size() == 1 && stack[0].kind == Copy::Kind::graphic && stack[0].offset == Point{0, 0} &&
      !stack[0].hollow) {
    return canvas_.layered(transform, {.opacity = stack[0].color.a, .blur = stack[0].sigma}, body);
  }
  if (stack.empty()) return;
  const std::uint64_t bytes = usage_.references.spent;
  const Scene source = record(body);
  charge((usage_.references.spent - bytes) * stack.size() * 2);
  // Only a filter element comes this far, and it has a region.
  for (const Copy& copy : stack)
    draw_copy(canvas_, copy, source, filter.region.value_or(Rect<>{}), transform);
}

}  // namespace limn::detail::svg
