/// The characters of a `text` element, each with its span and the position that it was given.
#pragma once

#include <bit>
#include <deque>
#include <limn/io/svg/context.hpp>
#include <limn/io/svg/font_choice.hpp>
#include <limn/io/svg/usage.hpp>

namespace limn::detail::svg {

/// A `text`, or a `tspan` or an `a` inside one.
struct Span {
  Context context{};
  std::vector<const Font*> fonts{};
  double rise = 0;  ///< Its `baseline-shift`, with those of the spans around it.
};

struct Character {
  std::string_view bytes{};
  const Span* span = nullptr;
  std::optional<double> x{};
  std::optional<double> y{};
  std::optional<double> dx{};
  std::optional<double> dy{};
  std::optional<double> rotation{};

  [[nodiscard]] char32_t code() const {
    auto value = static_cast<char32_t>(static_cast<std::uint8_t>(bytes[0]) &
                                       (bytes.size() == 1 ? 0xffU : 0x7fU >> bytes.size()));
    for (const char c : bytes.substr(1))
      value = value << 6U | (static_cast<std::uint8_t>(c) & 0x3fU);
    return value;
  }
};

/// The bytes of the first character of some UTF-8, or 0 if they are not a character.
inline std::size_t character_size(std::string_view text) {
  const auto ones = [](char c) { return std::countl_one(static_cast<std::uint8_t>(c)); };
  const auto size = static_cast<std::size_t>(ones(text[0]));
  if (size == 0) return 1;
  if (size == 1 || size > std::min<std::size_t>(text.size(), 4)) return 0;
  const std::string_view tail = text.substr(1, size - 1);
  return std::all_of(tail.begin(), tail.end(), [&](char c) { return ones(c) == 1; }) ? size : 0;
}

class TextContent {
 public:
  /// `shown` tells whether a child passes its conditions.
  TextContent(const Element& text, const Context& context, std::span<const Font> fonts,
              Usage& usage, std::function<bool(const Element&)> shown)
      : fonts_(fonts), usage_(usage), shown_(std::move(shown)) {
    add(text, context, 0);
    if (!characters_.empty() && after_space_) characters_.pop_back();
  }

  [[nodiscard]] std::span<const Character> characters() const { return characters_; }

 private:
  void add(const Element& element, const Context& context, double rise) {
    const auto levels = usage_.descend(heavy_levels);
    Omissions& omissions = *context.units.omissions;
    Span& span = spans_.emplace_back(Span{context, {}, rise});
    const std::size_t first = characters_.size();
    note_omissions(element, omissions);
    const Element* child = element.first_child;
    for (const pugi::xml_node node : element.node) {
      if (is_text(node)) add_characters(node.value(), span);
      if (child == nullptr || child->node != node) continue;
      const Element& inner = *std::exchange(child, child->next);
      if (is_one_of(inner.tag, {"textPath"_key, "tref"_key}))
        omissions.emplace(local_name(inner.node));
      if (!is_one_of(inner.tag, {"tspan"_key, "a"_key}) || !shown_(inner)) continue;
      Context nested = span.context.child(inner);
      Style& style = nested.style;
      style.fill_opacity *= style.opacity;
      style.stroke_opacity *= style.opacity;
      if (style.displayed) add(inner, nested, rise + style.baseline_shift.of(style.font_size));
    }
    place(element, context, std::span(characters_).subspan(first));
  }

  /// White space collapses to one space, and to none at the two ends.
  void add_characters(std::string_view text, Span& span) {
    const bool keep = span.context.style.keep_spaces;
    while (!text.empty()) {
      // pugixml takes a file in an encoding that it does not know for UTF-8, unchecked.
      const std::size_t size = character_size(text);
      if (size == 0)
        span.context.units.omissions->emplace("text encoding (save the file as UTF-8)");
      const std::string_view bytes = size == 0 ? "\xef\xbf\xbd" : text.substr(0, size);
      text.remove_prefix(std::max<std::size_t>(size, 1));
      const bool space = is_space(bytes[0]);
      if (space && !keep && (after_space_ || characters_.empty())) continue;
      after_space_ = space && !keep;
      characters_.push_back({space ? " " : bytes, &span});
      if (span.fonts.empty())
        span.fonts = rank_fonts(fonts_, span.context.style, *span.context.units.omissions);
    }
  }

  /// Hands out the lists of positions. What an inner span has given stays.
  static void place(const Element& element, const Context& context,
                    std::span<Character> characters) {
    const auto hand_out = [&](Key name, std::optional<double> Character::*member, Axis axis) {
      const std::vector<Length> list = context.units.parse_list(element[name]);
      for (std::size_t i = 0; i < std::min(list.size(), characters.size()); ++i) {
        if (!(characters[i].*member)) characters[i].*member = context.resolve(list[i], axis);
      }
    };
    hand_out("x"_key, &Character::x, Axis::x);
    hand_out("y"_key, &Character::y, Axis::y);
    hand_out("dx"_key, &Character::dx, Axis::x);
    hand_out("dy"_key, &Character::dy, Axis::y);
    const std::vector<Dimension> angles = parse_dimensions(element["rotate"_key]);
    for (std::size_t i = 0; i < characters.size() && !angles.empty(); ++i) {
      if (!characters[i].rotation)
        characters[i].rotation = angle_of(angles[std::min(i, angles.size() - 1)]);
    }
  }

  static void note_omissions(const Element& element, Omissions& omissions) {
    for (const auto list : {element.attributes, element.declarations}) {
      for (const auto& [name, value] : list) {
        if (is_one_of(keyword(value), {"none"_key, "normal"_key, "auto"_key, "0"_key, "lr"_key,
                                       "lr-tb"_key, "horizontal-tb"_key}))
          continue;
        for (const std::string_view property :
             {"textLength", "text-decoration", "text-decoration-line", "text-transform",
              "text-shadow", "writing-mode", "font-variant", "font-stretch",
              "font-feature-settings"}) {
          if (name == key_of(property)) omissions.emplace(property);
        }
      }
    }
  }

  std::span<const Font> fonts_;
  Usage& usage_;
  std::function<bool(const Element&)> shown_;
  std::deque<Span> spans_;
  std::vector<Character> characters_;
  bool after_space_ = false;
};

}  // namespace limn::detail::svg
