/// The grammars of single properties.
#pragma once

#include <limn/io/svg/css_color.hpp>
#include <limn/io/svg/style.hpp>

namespace limn::detail::svg {

/// The value that goes with a keyword.
template <class T>
std::optional<T> choose(std::string_view text, std::initializer_list<std::pair<Key, T>> choices) {
  const Key key = keyword(text);
  for (const auto& [name, value] : choices) {
    if (name == key) return value;
  }
  return std::nullopt;
}

/// True for one of `yes`, false for one of `no`.
inline std::optional<bool> either(std::string_view text, std::initializer_list<Key> yes,
                                  std::initializer_list<Key> no) {
  const Key key = keyword(text);
  if (is_one_of(key, yes)) return true;
  return is_one_of(key, no) ? std::optional(false) : std::nullopt;
}

inline std::optional<PaintValue> parse_color_paint(std::string_view text) {
  if (const auto color = parse_color(text)) return PaintValue{PaintValue::Kind::color, *color};
  return choose<PaintValue>(text, {{"currentcolor"_key, {PaintValue::Kind::current_color}}});
}

inline std::optional<PaintValue> parse_paint(std::string_view text) {
  if (text.size() == 7 && text[0] == '#') return parse_color_paint(text);  // By far the commonest.
  const auto server = take_url(text);
  // SVG 1.1 lets a colour in some ICC profile follow the sRGB one, and Inkscape writes that.
  if (text.starts_with('#')) text = text.substr(0, text.find(" icc-color("));
  auto value =
      server && text.empty()
          ? PaintValue{}
          : choose<PaintValue>(text, {{"none"_key, {}},
                                      {"context-fill"_key, {PaintValue::Kind::context_fill}},
                                      {"context-stroke"_key, {PaintValue::Kind::context_stroke}}});
  if (!value) value = parse_color_paint(text);
  if (value && server) value->server = *server;
  return value;
}

/// The address in `url()`, which is empty for `none`.
inline std::optional<std::string_view> parse_reference(std::string_view text) {
  if (keyword(text) == "none"_key) return "";
  const auto address = take_url(text);
  return text.empty() ? address : std::nullopt;
}

inline std::optional<FillRule> parse_fill_rule(std::string_view text) {
  return choose<FillRule>(
      text, {{"nonzero"_key, FillRule::non_zero}, {"evenodd"_key, FillRule::even_odd}});
}

inline std::optional<Cap> parse_cap(std::string_view text) {
  return choose<Cap>(
      text, {{"butt"_key, Cap::butt}, {"round"_key, Cap::round}, {"square"_key, Cap::square}});
}

inline std::optional<Join> parse_join(std::string_view text) {
  return choose<Join>(
      text, {{"miter"_key, Join::miter}, {"round"_key, Join::round}, {"bevel"_key, Join::bevel}});
}

inline std::optional<double> parse_miter_limit(std::string_view text) {
  const auto limit = parse_number(text);
  return limit && *limit >= 1 ? limit : std::nullopt;
}

inline std::optional<LengthList> parse_dash(std::string_view text, const Units& units) {
  if (keyword(text) == "none"_key) return LengthList{};
  const std::vector<Length> lengths = units.parse_list(text);
  const auto negative = [](const Length& length) { return length.value < 0; };
  if (lengths.empty() || std::any_of(lengths.begin(), lengths.end(), negative)) return std::nullopt;
  return LengthList{text, units.em};
}

/// The parts that are not named follow in their usual order.
inline std::optional<PaintOrder> parse_paint_order(std::string_view text) {
  PaintOrder order = Inherited{}.paint_order;
  if (keyword(text) == "normal"_key) return order;
  for (auto next = order.begin(); !text.empty(); ++next) {
    const auto part = choose<Part>(
        take_word(text),
        {{"fill"_key, Part::fill}, {"stroke"_key, Part::stroke}, {"markers"_key, Part::markers}});
    const auto found = std::find(next, order.end(), part);
    if (found == order.end()) return std::nullopt;
    std::rotate(next, found, found + 1);
  }
  return order;
}

inline std::optional<Blend> parse_blend(std::string_view text) {
  return choose<Blend>(text, {{"normal"_key, Blend::source_over},
                              {"multiply"_key, Blend::multiply},
                              {"screen"_key, Blend::screen},
                              {"overlay"_key, Blend::overlay},
                              {"darken"_key, Blend::darken},
                              {"lighten"_key, Blend::lighten},
                              {"color-dodge"_key, Blend::color_dodge},
                              {"color-burn"_key, Blend::color_burn},
                              {"hard-light"_key, Blend::hard_light},
                              {"soft-light"_key, Blend::soft_light},
                              {"difference"_key, Blend::difference},
                              {"exclusion"_key, Blend::exclusion},
                              {"hue"_key, Blend::hue},
                              {"saturation"_key, Blend::saturation},
                              {"color"_key, Blend::color},
                              {"luminosity"_key, Blend::luminosity},
                              {"plus-lighter"_key, Blend::plus}});
}

/// `units` are those of the parent.
inline std::optional<double> parse_font_size(std::string_view text, const Units& units) {
  if (const auto size = units.parse_size(text)) return size->of(units.em);
  return choose<double>(text, {{"xx-small"_key, 9},
                               {"x-small"_key, 10},
                               {"small"_key, 13},
                               {"medium"_key, 16},
                               {"large"_key, 18},
                               {"x-large"_key, 24},
                               {"xx-large"_key, 32},
                               {"xxx-large"_key, 48},
                               {"smaller"_key, units.em / 1.2},
                               {"larger"_key, clamp_range(units.em * 1.2)}});
}

inline std::optional<int> parse_font_weight(std::string_view text, int parent) {
  const auto number = parse_number(text);
  if (number && *number >= 1 && *number <= 1000) return static_cast<int>(*number);
  return choose<int>(text, {{"normal"_key, 400},
                            {"bold"_key, 700},
                            {"bolder"_key, parent < 350   ? 400
                                           : parent < 550 ? 700
                                                          : 900},
                            {"lighter"_key, parent < 550   ? 100
                                            : parent < 750 ? 400
                                                           : 700}});
}

inline std::optional<bool> parse_italic(std::string_view text) {
  return either(take_word(text), {"italic"_key, "oblique"_key}, {"normal"_key});
}

/// The shorthand `font`: style and weight in any order, then the size, then the families.
struct FontShorthand {
  bool italic = false;
  int weight = 400;
  double size = 0;
  std::string_view family{};
};

inline std::optional<FontShorthand> parse_font(std::string_view text, const Units& parent_units,
                                               int parent_weight) {
  FontShorthand font;
  while (!text.empty()) {
    const std::string_view word = take_word(text);
    font.italic |= parse_italic(word).value_or(false);
    if (const auto weight = parse_font_weight(word, parent_weight)) {
      if (keyword(word) != "normal"_key) font.weight = *weight;
    } else if (const auto size = parse_font_size(word.substr(0, word.find('/')), parent_units)) {
      font.size = *size;
      font.family = trim(text);
      return font.family.empty() ? std::nullopt : std::optional(font);
    }
  }
  return std::nullopt;
}

inline std::optional<Length> parse_spacing(std::string_view text, const Units& units) {
  return keyword(text) == "normal"_key ? Length{} : units.parse(text);
}

/// Upwards, where a percentage is of the font size. `sub` and `super` go by the parent's.
inline std::optional<Length> parse_baseline_shift(std::string_view text, const Units& units,
                                                  double parent_em) {
  const auto named = choose<Length>(
      text, {{"baseline"_key, {}}, {"sub"_key, {-parent_em / 5}}, {"super"_key, {parent_em / 3}}});
  return named ? named : units.parse(text);
}

}  // namespace limn::detail::svg
