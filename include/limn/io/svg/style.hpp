/// The computed values of the properties of one element.
#pragma once

#include <array>
#include <limn/io/svg/coordinates.hpp>
#include <limn/scene/style.hpp>

namespace limn::detail::svg {

/// The value of `fill`, `stroke`, `stop-color` and the like.
struct PaintValue {
  enum class Kind : std::uint8_t { none, color, current_color, context_fill, context_stroke };

  Kind kind = Kind::none;  ///< With a server, this is the fallback.
  Color color{};
  std::string_view server{};  ///< The address of a gradient or a pattern.

  [[nodiscard]] bool paints() const { return kind != Kind::none || !server.empty(); }
};

/// Lengths that are read again where they are used, with the font size of where they were declared.
struct LengthList {
  std::string_view text{};
  double em = 16;
};

enum class Part : std::uint8_t { fill, stroke, markers };
using PaintOrder = std::array<Part, 3>;

/// The properties that a child takes from its parent.
struct Inherited {
  Color color{};
  PaintValue fill{PaintValue::Kind::color};
  PaintValue stroke{};
  float fill_opacity = 1;
  float stroke_opacity = 1;
  FillRule fill_rule = FillRule::non_zero;
  FillRule clip_rule = FillRule::non_zero;
  Cap cap = Cap::butt;
  Join join = Join::miter;
  PaintOrder paint_order{Part::fill, Part::stroke, Part::markers};
  bool visible = true;
  bool pixelated = false;
  bool linear_colors = false;
  bool linear_filters = true;
  Length stroke_width{1};
  double miter_limit = 4;
  LengthList dash{};
  Length dash_offset{};
  std::string_view marker_start{};
  std::string_view marker_mid{};
  std::string_view marker_end{};

  double font_size = 16;
  std::string_view font_family{};
  int font_weight = 400;
  bool italic = false;
  bool keep_spaces = false;
  bool right_to_left = false;
  double text_anchor = 0;  ///< The share of a line that stands before its position.
  Key baseline = "auto"_key;
  Length letter_spacing{};
  Length word_spacing{};

  [[nodiscard]] bool has_markers() const {
    return !marker_start.empty() || !marker_mid.empty() || !marker_end.empty();
  }
};

struct Style : Inherited {
  bool displayed = true;
  bool clips_overflow = true;
  bool isolated = false;
  bool screen_width = false;
  bool transform_own_box = false;
  Blend blend = Blend::source_over;
  Mask mask_type = Mask::luminance;
  float opacity = 1;
  std::string_view transform{};
  std::optional<Origin> origin{};
  std::string_view clip_path{};
  std::string_view mask{};
  std::string_view filter{};
  PaintValue stop_color{PaintValue::Kind::color};
  PaintValue flood_color{PaintValue::Kind::color};
  PaintValue background{};
  float stop_opacity = 1;
  float flood_opacity = 1;
  Length baseline_shift{};

  /// The plain colour of a paint, with its alpha scaled.
  [[nodiscard]] Color color_of(const PaintValue& value, float alpha) const {
    Color result = value.kind == PaintValue::Kind::current_color ? color : value.color;
    result.a *= alpha;
    return result;
  }
};

}  // namespace limn::detail::svg
