/// The structure of a document: groups, viewports, `use` and `switch`, and the size of the whole.
#pragma once

#include <limn/io/svg/reader.hpp>

namespace limn::detail::svg {

inline Context Reader::initial_context() const {
  // The viewport is the size that browsers give to a picture which has none.
  Context context{.units = {.rem = rem_, .omissions = &omissions_}, .viewport = {300, 150}};
  context.style.color = checked(options_.current_color);
  return context;
}

/// The style that an element has where it stands, which is not that of what refers to it.
[[gnu::noinline]] inline const Context& Reader::context_in_place(const Element& element) {
  std::vector<const Element*> unknown;
  for (const Element* at = &element; at != nullptr && !contexts_.contains(at); at = at->parent)
    unknown.push_back(at);
  for (; !unknown.empty(); unknown.pop_back()) {
    const Element& next = *unknown.back();
    const Context outer = next.parent == nullptr ? initial_context() : contexts_[next.parent];
    contexts_[&next] = outer.child(next);
  }
  return contexts_[&element];
}

/// For the content of a clip, a mask, a marker or a paint server, in the user units of `user`.
inline Context Reader::content_context(const Element& element, const Context& user) {
  Context context = context_in_place(element);
  context.viewport = user.viewport;
  return context;
}

/// A side that is missing comes from the `viewBox`, or failing that from the ink.
inline Point Reader::natural_size(const Context& context) {
  const Element& root = document_.root();
  const Length whole{1, true};
  const Length width = context.units.parse_size(root["width"_key]).value_or(whole);
  const Length height = context.units.parse_size(root["height"_key]).value_or(whole);
  if (!width.relative && !height.relative) return {width.value, height.value};
  const auto view_box = parse_view_box(root["viewBox"_key]);
  if (view_box && has_area(*view_box)) {
    const Point box = view_box->size();
    if (!width.relative) return {width.value, width.value * box.y / box.x};
    if (!height.relative) return {height.value * box.x / box.y, height.value};
    return {width.of(box.x), height.of(box.y)};
  }
  Context trial = context;
  if (!width.relative) trial.viewport.x = width.value;
  if (!height.relative) trial.viewport.y = height.value;
  const Point reach = bounds_of(root, trial, true).max;
  transform_boxes_.clear();  // They were measured in the trial viewport.
  return {width.relative && reach.x > 0 ? reach.x : trial.viewport.x,
          height.relative && reach.y > 0 ? reach.y : trial.viewport.y};
}

inline Point Reader::read(Scene* scene) {
  rehearsing_ = scene == nullptr;
  canvas_ = Canvas(scene);
  const auto level = descend(1);
  const Element& root = document_.root();
  Context context = initial_context().child(root);
  context.units.rem = rem_ = context.style.font_size;
  const Point size = natural_size(context);
  const Rect<> page{{0, 0}, size};
  if (!has_area(page) || !is_finite(size)) fail("the picture's width and height must be positive");
  if (!context.style.displayed || !passes_conditions(root)) return size;
  // The root is a CSS box, which turns about its centre.
  if (!context.style.origin) context.style.origin = Origin{{{0.5, true}, {0.5, true}}};
  if (!context.style.transform.empty())
    context.transform = context.transform_in(context.style.transform, page);
  const auto draw_all = [&] {
    const Color background = context.style.color_of(context.style.background, 1);
    if (context.style.background.paints() && background.a > 0) canvas_.fill({}, page, background);
    if (context.enter_viewport(root, page)) draw_with_effects(root, context);
  };
  // Blend modes must not reach what the picture is drawn over.
  canvas_.clipped({}, page,
                  [&] { document_.blends() ? canvas_.layered({}, {}, draw_all) : draw_all(); });
  if (scene != nullptr) scene->set_transform({});
  return size;
}

inline bool Reader::passes_conditions(const Element& element) const {
  const auto speaks = [this](std::string_view tags) {
    const auto primary = [](std::string_view tag) { return keyword(tag.substr(0, tag.find('-'))); };
    while (!tags.empty()) {
      if (primary(take_item(tags, ",")) == primary(options_.language)) return true;
    }
    return false;
  };
  return std::all_of(element.attributes.begin(), element.attributes.end(),
                     [&](const Attribute& attribute) {
                       if (attribute.name == "systemLanguage"_key) return speaks(attribute.value);
                       // This feature is `foreignObject`, and a file that asks for it has a
                       // fallback.
                       if (attribute.name == "requiredFeatures"_key)
                         return !attribute.value.ends_with("#Extensibility");
                       return attribute.name != "requiredExtensions"_key;
                     });
}

inline bool is_graphic(const Element& element) {
  return element.is_shape() || is_one_of(element.tag, {"g"_key, "use"_key, "text"_key, "a"_key,
                                                       "svg"_key, "switch"_key, "image"_key});
}

/// Elements of other viewers that have something to show.
inline bool is_foreign_graphic(const Element& element) {
  return is_one_of(element.tag, {"foreignObject"_key, "flowRoot"_key, "textArea"_key, "video"_key,
                                 "iframe"_key, "canvas"_key});
}

inline void Reader::draw_children(const Element& parent, const Context& context) {
  const Scoped active(states_[parent.index].active, true);
  for (const Element* child = parent.first_child; child != nullptr; child = child->next) {
    draw_element(*child, context);
    const bool candidate =
        parent.tag == "switch"_key && (is_graphic(*child) || is_foreign_graphic(*child));
    if (candidate && passes_conditions(*child)) return;
  }
}

/// Inside a `clipPath`, a shape is its bare outline.
inline void reduce_to_outline(Style& style) {
  style.fill = {PaintValue::Kind::color};
  style.fill_rule = style.clip_rule;
  style.stroke = {};
  style.opacity = style.fill_opacity = 1;
  style.blend = Blend::source_over;
  style.isolated = false;
  style.mask = style.filter = style.marker_start = style.marker_mid = style.marker_end = {};
}

/// A shape that is one draw needs no layer to be translucent.
inline void fold_opacity(Style& style) {
  if ((style.fill.paints() && style.stroke.paints()) || style.has_markers() ||
      !style.filter.empty())
    return;
  style.fill_opacity *= style.opacity;
  style.stroke_opacity *= style.opacity;
  style.opacity = 1;
}

/// Moves `context` into the element's own user units. False if they have no area.
[[gnu::noinline]] inline bool Reader::apply_transform(const Element& element, Context& context) {
  const Style& style = context.style;
  // Measuring a group measures the groups inside it, so doing it afresh would double at each level.
  const auto own_box = [&] {
    if (referred_) return bounds_of(element, context);
    const auto known = transform_boxes_.find(&element);
    if (known != transform_boxes_.end()) return known->second;
    return transform_boxes_[&element] = bounds_of(element, context);
  };
  if (element.tag == "symbol"_key && !style.transform.empty()) {
    omissions_.emplace("transform on symbol");
  } else if (!style.transform.empty()) {
    const Rect<> box = style.transform_own_box ? own_box() : Rect<>{{0, 0}, context.viewport};
    if (!box.empty())
      context.transform = context.transform * context.transform_in(style.transform, box);
  }
  if (element.tag == "use"_key) {
    context.transform = context.transform *
                        Transform::translation(context.point(element["x"_key], element["y"_key]));
  }
  return context.transform.is_finite() && context.transform.determinant() != 0;
}

inline void Reader::draw_element(const Element& element, const Context& outer) {
  if (referred_) charge(element.weight);
  const bool symbol = element.tag == "symbol"_key && outer.instance;
  const bool foreign = is_foreign_graphic(element);
  if (!(is_graphic(element) || symbol || foreign) || !passes_conditions(element)) return;
  if (outer.clipping && !element.is_shape() && !is_one_of(element.tag, {"use"_key, "text"_key}))
    return;
  const auto level = descend(1);
  // `new` builds it in place, where `make_unique` would pass it through the stack.
  const std::unique_ptr<Context> owned(new Context(outer.child(element)));
  Context& context = *owned;
  Style& style = context.style;
  if (!style.displayed && !symbol) return;
  if (foreign) return static_cast<void>(omissions_.emplace(local_name(element.node)));
  if (!apply_transform(element, context)) return;
  if (context.clipping) reduce_to_outline(style);
  if (element.is_shape()) fold_opacity(style);
  draw_with_effects(element, context);
}

inline void Reader::draw_content(const Element& element, const Context& context) {
  if (element.is_shape()) return draw_shape(element, context);
  if (element.parent == nullptr) return draw_children(element, context);
  switch (element.tag) {
    case "use"_key: return draw_use(element, context);
    case "svg"_key:
    case "symbol"_key: return draw_viewport(element, context);
    case "image"_key: return draw_image(element, context);
    case "text"_key: return draw_text(element, context);
    default: return draw_children(element, context);
  }
}

[[gnu::noinline]] inline void Reader::draw_use(const Element& use, const Context& context) {
  const Element* target = document_.find(use.href());
  if (target == nullptr || target == &use || is_cycle(*target)) return;
  Context inner = context;
  inner.owner = &context;
  if (is_one_of(target->tag, {"svg"_key, "symbol"_key})) {
    inner.instance = {context.size(use["width"_key], Axis::x),
                      context.size(use["height"_key], Axis::y)};
  }
  const Scoped active(states_[use.index].active, true);
  follow(*target, [&] { draw_element(*target, inner); });
}

[[gnu::noinline]] inline void Reader::draw_viewport(const Element& element,
                                                    const Context& context) {
  const auto levels = descend(heavy_levels);
  if (element.tag == "symbol"_key && (element.find("refX"_key) || element.find("refY"_key))) {
    omissions_.emplace("refX or refY on symbol");
  }
  const Instance given = context.instance.value_or(Instance{});
  const Point size{given.width.value_or(
                       context.size(element["width"_key], Axis::x).value_or(context.viewport.x)),
                   given.height.value_or(
                       context.size(element["height"_key], Axis::y).value_or(context.viewport.y))};
  const auto port = Rect<>::from_size(context.point(element["x"_key], element["y"_key]), size);
  Context inner = context;
  inner.instance.reset();
  if (!inner.enter_viewport(element, port)) return;
  const auto body = [&] { draw_children(element, inner); };
  context.style.clips_overflow ? canvas_.clipped(context.transform, port, body) : body();
}

/// The box around an element's geometry in its own user units, whatever is painted or clipped.
[[gnu::noinline]] inline Rect<> Reader::bounds_of(const Element& element, const Context& context,
                                                  bool with_strokes) {
  if (rehearsing_) return {{0, 0}, {1, 1}};
  const auto levels = descend(heavy_levels);
  Rect<> box = Rect<>::nothing();
  const Scoped measured(measured_, &box);
  const Scoped strokes(measure_strokes_, with_strokes);
  const Scoped canvas(canvas_, Canvas());
  Context own = context;
  own.transform = {};
  draw_content(element, own);
  return box;
}

}  // namespace limn::detail::svg
