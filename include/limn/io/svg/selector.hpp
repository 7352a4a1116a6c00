/// CSS selectors: types, ids, classes, attributes, a few pseudo-classes and all four combinators.
#pragma once

#include <limn/core/limits.hpp>
#include <limn/io/svg/element.hpp>
#include <limn/io/svg/usage.hpp>

namespace limn::detail::svg {

/// One test of one element.
struct Condition {
  enum class Kind : std::uint8_t { any, tag, attribute, first_child, last_child, root, never };

  Kind kind = Kind::any;
  Key name{};
  char match = 0;  ///< What stands before `=` in an attribute test: `=` for nothing, 0 for no `=`.
  std::string_view value{};
  bool negated = false;
  char combinator = 0;  ///< How this element stands to that of the condition before; 0 if the same.
};

struct Selector {
  std::vector<Condition> conditions{};
  std::uint64_t specificity = 0;
};

inline std::string_view take_identifier(std::string_view& text) {
  const auto belongs = [](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '_' ||
           static_cast<std::uint8_t>(c) > 127;
  };
  const auto size =
      static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), belongs) - text.begin());
  return std::exchange(text, text.substr(size)).substr(0, size);
}

inline std::optional<Condition> parse_attribute_test(std::string_view text) {
  Condition test{.kind = Condition::Kind::attribute, .name = key_of(take_identifier(text))};
  text = trim(text);
  if (text.empty()) return test;
  test.match = text[0];
  if (std::string_view("~|^$*").find(text[0]) != std::string_view::npos) text.remove_prefix(1);
  if (!text.starts_with('=')) return std::nullopt;
  text.remove_prefix(1);
  test.value = unquote(take_word(text));
  return text.empty() ? std::optional(test) : std::nullopt;
}

inline std::optional<Condition> pseudo_class(Key name) {
  using Kind = Condition::Kind;
  if (name == "first-child"_key) return Condition{Kind::first_child};
  if (name == "last-child"_key) return Condition{Kind::last_child};
  if (name == "root"_key) return Condition{Kind::root};
  const bool interactive =
      is_one_of(name, {"hover"_key, "active"_key, "focus"_key, "focus-visible"_key,
                       "focus-within"_key, "visited"_key, "target"_key});
  return interactive ? std::optional(Condition{Kind::never}) : std::nullopt;
}

/// Removes one condition from the front of `text`, and adds its rank to `specificity`.
inline std::optional<Condition> take_condition(std::string_view& text, std::uint64_t& specificity) {
  using Kind = Condition::Kind;
  const std::string_view tag = take_identifier(text);
  if (!tag.empty()) {
    ++specificity;
    return Condition{Kind::tag, key_of(tag)};
  }
  if (text.empty()) return std::nullopt;
  const char sign = std::exchange(text, text.substr(1))[0];
  if (sign == '*') return Condition{};
  specificity += std::uint64_t{1} << (sign == '#' ? 40U : 20U);
  if (sign == '[') return parse_attribute_test(take_item(text, "]"));
  const std::string_view name = take_identifier(text);
  if (name.empty()) return std::nullopt;
  if (sign == '#') return Condition{Kind::attribute, "id"_key, '=', name};
  if (sign == '.') return Condition{Kind::attribute, "class"_key, '~', name};
  return sign == ':' ? pseudo_class(keyword(name)) : std::nullopt;
}

/// Nothing for a selector that is malformed or beyond this reader.
inline std::optional<Selector> parse_selector(std::string_view text) {
  Selector selector;
  while (!text.empty() && selector.conditions.size() < limits::svg_nesting) {
    char combinator = is_space(text[0]) ? ' ' : '\0';
    text = trim(text);
    if (text.starts_with('>') || text.starts_with('+') || text.starts_with('~')) {
      combinator = std::exchange(text, trim(text.substr(1)))[0];
    }
    const bool negated = text.starts_with(":not(");
    if (negated) text.remove_prefix(5);
    auto condition = take_condition(text, selector.specificity);
    if (!condition || (negated && !text.starts_with(')'))) return std::nullopt;
    if (negated) text.remove_prefix(1);
    condition->negated = negated;
    condition->combinator = combinator;
    selector.conditions.push_back(*condition);
  }
  if (!text.empty() || selector.conditions.empty() || selector.conditions[0].combinator != 0)
    return std::nullopt;
  return selector;
}

inline bool value_passes(const Condition& test, std::string_view value) {
  const std::string_view part = test.value;
  switch (test.match) {
    case '=': return value == part;
    case '|': return value == part || (value.starts_with(part) && value[part.size()] == '-');
    case '^': return !part.empty() && value.starts_with(part);
    case '$': return !part.empty() && value.ends_with(part);
    case '*': return !part.empty() && value.find(part) != std::string_view::npos;
    case '~':
      while (!value.empty()) {
        if (take_word(value) == part) return true;
      }
      return false;
    default: return true;
  }
}

/// Matches selectors from right to left, and counts its steps against the limit.
class Matcher {
 public:
  explicit Matcher(Budget& steps) : steps_(steps) {}

  bool matches(std::span<const Condition> conditions, const Element& element) {
    for (;; conditions = conditions.first(conditions.size() - 1)) {
      if (conditions.empty()) return true;
      if (passes(conditions.back(), element) == conditions.back().negated) return false;
      if (conditions.back().combinator != 0) break;
    }
    const char combinator = conditions.back().combinator;
    const auto step =
        combinator == ' ' || combinator == '>' ? &Element::parent : &Element::previous;
    for (const Element* other = element.*step; other != nullptr; other = other->*step) {
      if (matches(conditions.first(conditions.size() - 1), *other)) return true;
      if (combinator == '>' || combinator == '+') break;
    }
    return false;
  }

 private:
  bool passes(const Condition& test, const Element& element) {
    steps_.spend(1);
    switch (test.kind) {
      case Condition::Kind::any: return true;
      case Condition::Kind::tag: return element.tag == test.name;
      case Condition::Kind::first_child: return element.previous == nullptr;
      case Condition::Kind::last_child: return element.next == nullptr;
      case Condition::Kind::root: return element.parent == nullptr;
      case Condition::Kind::never: return false;
      case Condition::Kind::attribute: break;
    }
    const auto value = element.find(test.name);
    steps_.spend((element.attributes.size() + value.value_or("").size()) / 8);
    return value && value_passes(test, *value);
  }

  Budget& steps_;
};

}  // namespace limn::detail::svg
