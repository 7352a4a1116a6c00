/// Reads the filters that amount to blurs and drop shadows.
///
/// Editors spell a shadow as a chain of primitives, each editor its own. So the chain is run on
/// descriptions in place of pixels: every result is a stack of shifted, blurred and perhaps
/// recoloured copies of the element. A primitive whose result is no such stack is left out.
#pragma once

#include <limn/io/svg/context.hpp>
#include <unordered_map>

namespace limn::detail::svg {

struct Copy {
  enum class Kind : std::uint8_t { graphic, silhouette, flood };

  Kind kind = Kind::graphic;
  Color color{};  ///< Of a silhouette or a flood. Of a graphic, only the alpha counts.
  Sigma sigma{};
  Point offset{0, 0};
  bool hollow = false;  ///< Whether the element's own silhouette is cut out of it.

  [[nodiscard]] bool in_place() const {
    return kind != Kind::flood && color.a == 1 && !blurred() && offset == Point{0, 0} && !hollow;
  }
  [[nodiscard]] bool blurred() const { return sigma.x > 0 || sigma.y > 0; }
};

/// From back to front.
using Stack = std::vector<Copy>;

struct Filter {
  Stack stack{Copy{}};
  std::optional<Rect<>> region{};
  bool blurs_linear_light = false;
};

/// The copy of a stack that has one, if it can still be blurred, shifted and recoloured.
inline std::optional<Copy> lone_copy(const Stack& stack) {
  return stack.size() == 1 && !stack[0].hollow ? std::optional(stack[0]) : std::nullopt;
}

inline std::optional<Stack> over(const Stack& front, Stack back) {
  constexpr std::size_t tallest = 16;  // Design systems stack up to six shadows.
  back.insert(back.end(), front.begin(), front.end());
  return back.size() <= tallest ? std::optional(back) : std::nullopt;
}

/// Blurs add by their variances.
inline std::optional<Stack> blurred(const Stack& input, const Sigma& sigma, const Point& offset) {
  if (input.empty()) return input;
  auto copy = lone_copy(input);
  if (!copy || copy->kind == Copy::Kind::flood) return std::nullopt;
  copy->sigma = {std::hypot(copy->sigma.x, sigma.x), std::hypot(copy->sigma.y, sigma.y)};
  copy->offset += offset;
  return Stack{*copy};
}

inline std::optional<Stack> recolored(const Stack& input, Color color) {
  auto copy = lone_copy(input);
  if (!copy) return std::nullopt;
  if (copy->kind == Copy::Kind::graphic) copy->kind = Copy::Kind::silhouette;
  color.a *= copy->color.a;
  copy->color = color;
  return Stack{*copy};
}

inline std::optional<Stack> shadowed(const Stack& input, const DropShadow& shadow) {
  const auto soft = blurred(input, shadow.sigma, shadow.offset);
  const auto under = soft ? recolored(*soft, shadow.color) : std::nullopt;
  return under ? over(input, *under) : std::nullopt;
}

/// Runs the primitives of one `filter` element.
class FilterChain {
 public:
  /// `unit` is the size of one primitive unit.
  explicit FilterChain(const Point& unit) : unit_(unit) {}

  /// Adds one primitive, or returns false. `style` is its own.
  bool add(const Element& primitive, const Style& style) {
    const auto result = run(primitive, style);
    if (!result) return false;
    filter_.stack = named_[primitive["result"_key]] = *result;
    return true;
  }

  [[nodiscard]] const Filter& filter() const { return filter_; }

 private:
  [[nodiscard]] std::optional<Stack> input(std::string_view name) const {
    if (name == "SourceGraphic") return Stack{Copy{}};
    if (name == "SourceAlpha") return Stack{Copy{Copy::Kind::silhouette}};
    if (is_one_of(key_of(name), {"BackgroundImage"_key, "BackgroundAlpha"_key, "FillPaint"_key,
                                 "StrokePaint"_key}))
      return std::nullopt;
    const auto found = named_.find(name);
    return name.empty() || found == named_.end() ? filter_.stack : found->second;
  }

  std::optional<Stack> run(const Element& primitive, const Style& style) {
    const auto in = input(primitive["in"_key]);
    const auto in2 = input(primitive["in2"_key]);
    if (!in || !in2) return std::nullopt;
    const Color flood = style.color_of(style.flood_color, style.flood_opacity);
    switch (primitive.tag) {
      case "feGaussianBlur"_key:
        filter_.blurs_linear_light |=
            style.linear_filters && lone_copy(*in) && (*in)[0].kind == Copy::Kind::graphic;
        return blurred(*in, sigma(primitive, 0), {0, 0});
      case "feOffset"_key: return blurred(*in, 0, offset(primitive, 0));
      case "feDropShadow"_key:
        return shadowed(*in, {flood, offset(primitive, 2), sigma(primitive, 2)});
      case "feFlood"_key: return flood.a == 0 ? Stack{} : Stack{Copy{Copy::Kind::flood, flood}};
      case "feMerge"_key: return merge(primitive);
      case "feBlend"_key:
        return is_one_of(key_of(primitive["mode"_key]), {""_key, "normal"_key}) || in2->empty()
                   ? over(*in, *in2)
                   : std::nullopt;
      case "feComposite"_key: return composite(key_of(primitive["operator"_key]), *in, *in2);
      case "feColorMatrix"_key: return color_matrix(primitive, *in, style.linear_filters);
      case "feComponentTransfer"_key: return fade(primitive, *in);
      default: return std::nullopt;
    }
  }

  [[nodiscard]] Point offset(const Element& primitive, double fallback) const {
    return unit_ * Point{parse_number(primitive["dx"_key]).value_or(fallback),
                         parse_number(primitive["dy"_key]).value_or(fallback)};
  }

  [[nodiscard]] Sigma sigma(const Element& primitive, double fallback) const {
    const std::vector<Dimension> list = parse_dimensions(primitive["stdDeviation"_key]);
    const Point size = list.empty() || list.size() > 2
                           ? Point(fallback)
                           : Point{list.front().value, list.back().value};
    return size.x < 0 || size.y < 0 ? Sigma{} : Sigma{size.x * unit_.x, size.y * unit_.y};
  }

  [[nodiscard]] std::optional<Stack> merge(const Element& primitive) const {
    std::optional<Stack> stack = Stack{};
    for (const Element* node = primitive.first_child; node != nullptr && stack; node = node->next) {
      if (node->tag != "feMergeNode"_key) continue;
      const auto front = input((*node)["in"_key]);
      stack = front ? over(*front, *stack) : std::nullopt;
    }
    return stack;
  }

  static std::optional<Stack> composite(Key operation, const Stack& front, const Stack& back) {
    if (operation == ""_key || operation == "over"_key) return over(front, back);
    auto first = lone_copy(front);
    const auto second = lone_copy(back);
    if (!first || !second) return std::nullopt;
    if (operation == "in"_key && first->kind == Copy::Kind::flood)
      return recolored(back, first->color);
    if (operation != "out"_key || !second->in_place()) return std::nullopt;
    first->hollow = true;
    return Stack{*first};
  }

  /// Only a matrix that sets one colour and scales the alpha.
  static std::optional<Stack> color_matrix(const Element& primitive, Stack in, bool linear) {
    const std::vector<Dimension> m = parse_dimensions(primitive["values"_key]);
    if (m.size() != 20 || !is_one_of(key_of(primitive["type"_key]), {""_key, "matrix"_key}) ||
        in.size() != 1)
      return std::nullopt;
    for (std::size_t i = 0; i < m.size(); ++i) {
      if (m[i].value != 0 && i != 4 && i != 9 && i != 14 && i != 18) return std::nullopt;
    }
    // Before any blur, a gain hardens the edges of an opaque shape and does no more.
    if (m[18].value > 1 && !in[0].in_place()) return std::nullopt;
    const auto channel = [&](std::size_t i, bool encode) {
      const double v = std::clamp(m[i].value, 0.0, 1.0);
      return static_cast<float>(!encode          ? v
                                : v <= 0.0031308 ? v * 12.92
                                                 : 1.055 * std::pow(v, 1 / 2.4) - 0.055);
    };
    const bool hollow = std::exchange(in[0].hollow, false);
    auto result = recolored(
        in, {channel(4, linear), channel(9, linear), channel(14, linear), channel(18, false)});
    if (result) (*result)[0].hollow = hollow;
    return result;
  }

  /// Only a transfer that scales the alpha down.
  static std::optional<Stack> fade(const Element& primitive, Stack in) {
    for (const Element* node = primitive.first_child; node != nullptr; node = node->next) {
      const Element& function = *node;
      if (function["type"_key] == "identity") continue;
      const double slope = parse_number(function["slope"_key]).value_or(1);
      const bool scales = function["type"_key] == "linear" &&
                          parse_number(function["intercept"_key]).value_or(0) == 0;
      if (function.tag != "feFuncA"_key || !scales || slope < 0 || slope > 1 || in.size() != 1)
        return std::nullopt;
      in[0].color.a *= static_cast<float>(slope);
    }
    return in;
  }

  Point unit_;
  Filter filter_;
  std::unordered_map<std::string_view, Stack> named_;
};

/// The CSS functions `blur()` and `drop-shadow()`.
inline std::optional<Filter> css_filter(const Call& call, const Context& context) {
  std::vector<double> lengths;
  Color color = context.style.color;
  for (std::string_view words = call.arguments; !words.empty();) {
    const std::string_view word = take_word(words);
    if (const auto value = parse_color_paint(word)) {
      color = context.style.color_of(*value, 1);
    } else if (const auto length = context.units.parse(word); length && !length->relative) {
      lengths.push_back(length->value);
    } else {
      return std::nullopt;
    }
  }
  const bool blur = keyword(call.name) == "blur"_key && lengths.size() <= 1;
  const bool shadow =
      keyword(call.name) == "drop-shadow"_key && (lengths.size() == 2 || lengths.size() == 3);
  lengths.resize(3);
  const double sigma = lengths[blur ? 0 : 2];
  if (!(blur || shadow) || sigma < 0) return std::nullopt;
  const auto stack = blur ? blurred({Copy{}}, sigma, {0, 0})
                          : shadowed({Copy{}}, {color, {lengths[0], lengths[1]}, sigma});
  return Filter{stack.value_or(Stack{})};
}

}  // namespace limn::detail::svg
