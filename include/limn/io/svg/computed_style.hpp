/// From an element's attributes and declarations to its `Style`.
///
/// They are applied from the weakest to the strongest, and a bad value changes nothing. So it falls
/// back to the next weaker one, and in the end to the inherited or the initial value, as CSS says.
#pragma once

#include <limn/io/svg/element.hpp>
#include <limn/io/svg/properties.hpp>

namespace limn::detail::svg {

class StyleBuilder {
 public:
  /// `units` need not have the right `em`.
  StyleBuilder(Style& style, const Style& parent, const Units& units)
      : style_(style), parent_(parent), units_(units) {}

  /// `style` must begin with its inherited part from the parent, and the rest initial.
  void apply(const Element& element) {
    units_.em = parent_.font_size;
    for (const Attribute& attribute : element.attributes) set_font(attribute, false);
    for (const Attribute& declaration : element.declarations) set_font(declaration, true);
    units_.em = style_.font_size;
    for (const Attribute& attribute : element.attributes) set_any(attribute);
    for (const Attribute& declaration : element.declarations) {
      set_any(declaration);
      set_css_only(declaration.name, element);
    }
  }

 private:
  /// Gives a property the value that was parsed, or follows a keyword that all properties have.
  template <class T, class Owner, class Parsed>
  void set(T Owner::*property, const std::optional<Parsed>& parsed) {
    static constexpr Style initial;
    const Key key = value_.size() <= 7 ? keyword(value_) : Key{};
    const bool unset = key == "unset"_key || key == "revert"_key;
    if (key == "inherit"_key || (unset && std::is_same_v<Owner, Inherited>)) {
      style_.*property = parent_.*property;
    } else if (key == "initial"_key || unset) {
      style_.*property = initial.*property;
    } else if (parsed && !value_.empty()) {
      style_.*property = *parsed;
    } else {
      units_.note_functions(value_);
    }
  }

  /// Names a property that is left out, unless its value is one of those that do nothing.
  void omit(std::string_view name, std::initializer_list<Key> harmless) const {
    const Key key = keyword(value_);
    if (is_one_of(key, harmless) ||
        is_one_of(key, {""_key, "inherit"_key, "initial"_key, "unset"_key}))
      return;
    units_.omissions->emplace(name);
  }

  /// The font comes first, because other lengths depend on its size.
  void set_font(const Attribute& attribute, bool css) {
    const std::string_view v = value_ = trim(attribute.value);
    switch (attribute.name) {
      case "font-size"_key: return set(&Style::font_size, parse_font_size(v, units_));
      case "font-family"_key: return set(&Style::font_family, std::optional(v));
      case "font-weight"_key:
        return set(&Style::font_weight, parse_font_weight(v, parent_.font_weight));
      case "font-style"_key: return set(&Style::italic, parse_italic(v));
      default: break;
    }
    if (attribute.name != "font"_key || !css) return;
    const auto font = parse_font(v, units_, parent_.font_weight);
    const auto part = [&font](auto member) {
      return font ? std::optional((*font).*member) : std::nullopt;
    };
    set(&Style::font_size, part(&FontShorthand::size));
    set(&Style::font_family, part(&FontShorthand::family));
    set(&Style::font_weight, part(&FontShorthand::weight));
    set(&Style::italic, part(&FontShorthand::italic));
  }

  void set_any(const Attribute& attribute) {
    value_ = trim(attribute.value);
    set_paint(attribute.name);
    set_placing(attribute.name);
    set_text(attribute.name);
  }

  void set_paint(Key name) {
    const std::string_view v = value_;
    switch (name) {
      case "color"_key:
        return set(&Style::color,
                   keyword(v) == "currentcolor"_key ? parent_.color : parse_color(v));
      case "fill"_key: return set(&Style::fill, parse_paint(v));
      case "fill-opacity"_key: return set(&Style::fill_opacity, parse_fraction(v));
      case "fill-rule"_key: return set(&Style::fill_rule, parse_fill_rule(v));
      case "stroke"_key: return set(&Style::stroke, parse_paint(v));
      case "stroke-opacity"_key: return set(&Style::stroke_opacity, parse_fraction(v));
      case "stroke-width"_key: return set(&Style::stroke_width, units_.parse_size(v));
      case "stroke-linecap"_key: return set(&Style::cap, parse_cap(v));
      case "stroke-linejoin"_key:
        if (is_one_of(keyword(v), {"miter-clip"_key, "arcs"_key}))
          omit("stroke-linejoin: " + std::string(v), {});
        return set(&Style::join, parse_join(v));
      case "stroke-miterlimit"_key: return set(&Style::miter_limit, parse_miter_limit(v));
      case "stroke-dasharray"_key: return set(&Style::dash, parse_dash(v, units_));
      case "stroke-dashoffset"_key: return set(&Style::dash_offset, units_.parse(v));
      case "vector-effect"_key:
        omit("vector-effect", {"none"_key, "non-scaling-stroke"_key});
        return set(&Style::screen_width, either(v, {"non-scaling-stroke"_key}, {"none"_key}));
      case "paint-order"_key: return set(&Style::paint_order, parse_paint_order(v));
      case "marker-start"_key: return set(&Style::marker_start, parse_reference(v));
      case "marker-mid"_key: return set(&Style::marker_mid, parse_reference(v));
      case "marker-end"_key: return set(&Style::marker_end, parse_reference(v));
      case "stop-color"_key: return set(&Style::stop_color, parse_color_paint(v));
      case "stop-opacity"_key: return set(&Style::stop_opacity, parse_fraction(v));
      case "flood-color"_key: return set(&Style::flood_color, parse_color_paint(v));
      case "flood-opacity"_key: return set(&Style::flood_opacity, parse_fraction(v));
      case "color-interpolation"_key: return set(&Style::linear_colors, is_linear());
      case "color-interpolation-filters"_key: return set(&Style::linear_filters, is_linear());
      case "image-rendering"_key:
        return set(&Style::pixelated,
                   either(v, {"pixelated"_key, "crisp-edges"_key, "optimizespeed"_key},
                          {"auto"_key, "smooth"_key, "optimizequality"_key}));
      default: return;
    }
  }

  [[nodiscard]] std::optional<bool> is_linear() const {
    return either(value_, {"linearrgb"_key}, {"srgb"_key, "auto"_key});
  }

  void set_placing(Key name) {
    const std::string_view v = value_;
    switch (name) {
      case "display"_key: return set(&Style::displayed, std::optional(keyword(v) != "none"_key));
      case "visibility"_key:
        return set(&Style::visible, either(v, {"visible"_key}, {"hidden"_key, "collapse"_key}));
      case "overflow"_key:
        return set(&Style::clips_overflow, either(v, {"hidden"_key, "scroll"_key, "clip"_key},
                                                  {"visible"_key, "auto"_key}));
      case "opacity"_key: return set(&Style::opacity, parse_fraction(v));
      case "transform"_key: {
        // It is parsed where it is used, and here only if a bad one would hide a good one.
        const bool good = style_.transform.empty() || parse_transform(v, units_, {0, 0});
        return set(&Style::transform, good ? std::optional(v) : std::nullopt);
      }
      case "transform-origin"_key: return set(&Style::origin, parse_origin(v, units_));
      case "clip-rule"_key: return set(&Style::clip_rule, parse_fill_rule(v));
      case "clip-path"_key: return set_reference(&Style::clip_path, "clip-path with a CSS shape");
      case "mask"_key: return set_reference(&Style::mask, "mask with a CSS image");
      case "mask-type"_key:
        return set(&Style::mask_type, choose<Mask>(v, {{"alpha"_key, Mask::alpha},
                                                       {"luminance"_key, Mask::luminance}}));
      case "filter"_key:
        return set(&Style::filter, std::optional(keyword(v) == "none"_key ? "" : v));
      case "clip"_key: return omit("clip", {"auto"_key});
      default: return;
    }
  }

  void set_reference(std::string_view Style::*property, std::string_view other_form) {
    const auto address = parse_reference(value_);
    if (!address && value_.find('(') != std::string_view::npos) omit(other_form, {});
    set(property, address);
  }

  void set_text(Key name) {
    const std::string_view v = value_;
    switch (name) {
      case "text-anchor"_key:
        return set(&Style::text_anchor,
                   choose<double>(v, {{"start"_key, 0}, {"middle"_key, 0.5}, {"end"_key, 1}}));
      case "direction"_key: return set(&Style::right_to_left, either(v, {"rtl"_key}, {"ltr"_key}));
      case "letter-spacing"_key: return set(&Style::letter_spacing, parse_spacing(v, units_));
      case "word-spacing"_key: return set(&Style::word_spacing, parse_spacing(v, units_));
      case "alignment-baseline"_key:
      case "dominant-baseline"_key: return set(&Style::baseline, std::optional(keyword(v)));
      case "baseline-shift"_key:
        return set(&Style::baseline_shift, parse_baseline_shift(v, units_, parent_.font_size));
      case "xml:space"_key:
        return set(&Style::keep_spaces, either(v, {"preserve"_key}, {"default"_key}));
      case "white-space"_key:
        return set(&Style::keep_spaces, either(v, {"pre"_key, "pre-wrap"_key, "break-spaces"_key},
                                               {"normal"_key, "nowrap"_key}));
      default: return;
    }
  }

  /// The properties that have no presentation attribute.
  void set_css_only(Key name, const Element& element) {
    const std::string_view v = value_;
    switch (name) {
      case "mix-blend-mode"_key: return set(&Style::blend, parse_blend(v));
      case "isolation"_key: return set(&Style::isolated, either(v, {"isolate"_key}, {"auto"_key}));
      case "background"_key:
      case "background-color"_key: return set(&Style::background, parse_color_paint(v));
      case "transform-box"_key:
        return set(
            &Style::transform_own_box,
            either(v, {"fill-box"_key, "content-box"_key, "stroke-box"_key, "border-box"_key},
                   {"view-box"_key}));
      case "marker"_key:
        for (const auto place : {&Style::marker_start, &Style::marker_mid, &Style::marker_end})
          set(place, parse_reference(v));
        return;
      case "mask-image"_key: return set_reference(&Style::mask, "mask with a CSS image");
      case "backdrop-filter"_key: return omit("backdrop-filter", {"none"_key});
      case "rotate"_key:
      case "scale"_key:
      case "translate"_key: return omit("rotate, scale or translate as a property", {"none"_key});
      default: break;
    }
    const bool geometry = is_one_of(name, {"x"_key, "y"_key, "width"_key, "height"_key, "cx"_key,
                                           "cy"_key, "r"_key, "rx"_key, "ry"_key, "d"_key});
    if (geometry && (element.is_shape() || element.tag == "image"_key))
      omit("geometry set by CSS", {"auto"_key});
  }

  Style& style_;
  const Style& parent_;
  Units units_;
  std::string_view value_;
};

}  // namespace limn::detail::svg
