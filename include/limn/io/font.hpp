/// Fonts and shaped text. This header needs no HarfBuzz: `io/text.hpp`, which loads fonts, does.
#pragma once

#include <cstdint>
#include <limn/scene/scene.hpp>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace limn {

/// Which point of a line of text is at its position.
enum class Align : std::uint8_t { left, center, right };

/// Which height of a line of text is at its position. `middle` is half way from `top` to `bottom`.
enum class Baseline : std::uint8_t { alphabetic, top, middle, bottom };

/// The direction of a line as a whole. `automatic` takes that of its first letter.
enum class Direction : std::uint8_t { automatic, left_to_right, right_to_left };

struct TextStyle {
  double size = 16;  ///< The em, in the units of the scene.
  Align align = Align::left;
  Baseline baseline = Baseline::alphabetic;
  Direction direction = Direction::automatic;
  double letter_spacing = 0;  ///< Added after each letter. Other than 0, it parts ligatures.
  std::string language{};     ///< A BCP 47 tag, for letter forms that differ by language.
  std::vector<std::string> features{};  ///< OpenType features, such as "tnum" or "-liga".
};

/// What a font says of itself. Lengths are in ems.
struct FontInfo {
  std::string family{};
  int weight = 400;
  bool italic = false;
  double ascent = 0;   ///< Up from the baseline to the top of a line.
  double descent = 0;  ///< Down from the baseline to the bottom of a line.
  double line_gap = 0;
  double x_height = 0;
};

struct Glyph {
  std::uint32_t id = 0;       ///< In the font, where 0 stands for a character that it lacks.
  std::uint32_t cluster = 0;  ///< The offset in the text of the first byte that it shows.
  Point position{0, 0};       ///< From the position of the run.
  double advance = 0;
  PathView outline{};  ///< In ems. It lasts as long as the font.
};

namespace detail {

/// The part of a font that needs a font library.
class Typeface {
 public:
  virtual ~Typeface() = default;
  [[nodiscard]] virtual const FontInfo& info() const = 0;
  [[nodiscard]] virtual bool has(char32_t character) const = 0;
  /// The glyphs from left to right, on a baseline that starts at the origin.
  [[nodiscard]] virtual std::vector<Glyph> shape(std::string_view text,
                                                 const TextStyle& style) const = 0;
};

}  // namespace detail

/// One line of shaped text. Keep it to draw the same text again without shaping.
class TextRun {
 public:
  TextRun(std::shared_ptr<const detail::Typeface> face, std::string_view text,
          const TextStyle& style)
      : face_(std::move(face)), size_(style.size) {
    detail::require_non_negative(style.size, "a font size");
    detail::require_finite(style.letter_spacing, "letter spacing");
    glyphs_ = face_->shape(text, style);
    double advance = 0;
    for (const Glyph& glyph : glyphs_) advance += glyph.advance;
    const Rect<> line{{0, -face_->info().ascent * size_}, {advance, face_->info().descent * size_}};
    Point anchor{style.align == Align::left    ? 0
                 : style.align == Align::right ? advance
                                               : advance / 2,
                 0};
    if (style.baseline == Baseline::top) anchor.y = line.min.y;
    if (style.baseline == Baseline::middle) anchor.y = line.center().y;
    if (style.baseline == Baseline::bottom) anchor.y = line.max.y;
    for (Glyph& glyph : glyphs_) glyph.position -= anchor;
    box_ = {line.min - anchor, line.max - anchor};
  }

  /// From left to right.
  [[nodiscard]] std::span<const Glyph> glyphs() const { return glyphs_; }

  /// How far the run moves the pen.
  [[nodiscard]] double advance() const { return box_.size().x; }

  /// The advance by the height of a line, from the run's position. `path().bounds()` holds the ink.
  [[nodiscard]] const Rect<>& box() const { return box_; }

  /// The outlines, for the non-zero rule.
  [[nodiscard]] Path path(const Point& position = {0, 0}) const {
    Path result;
    for (const Glyph& glyph : glyphs_) {
      detail::trace(result, glyph.outline,
                    Transform::translation(position + glyph.position) * Transform::scaling(size_));
    }
    return result;
  }

  /// Fills the run as one shape, so that letters which overlap blend once.
  void draw(Scene& scene, const Point& position, const Paint& paint,
            const FillStyle& style = {}) const {
    // Outlines are whole contours already: they are mapped in bulk, where `path` takes each piece.
    thread_local detail::Buffer<Point> points;
    thread_local detail::Buffer<Verb> verbs;
    points.clear();
    verbs.clear();
    PathView all;
    for (const Glyph& glyph : glyphs_) {
      if (glyph.outline.points.empty()) continue;
      const Point origin = position + glyph.position;
      Point* out = points.room(glyph.outline.points.size());
      for (const Point& point : glyph.outline.points) *out++ = origin + point * size_;
      verbs.append(glyph.outline.verbs);
      points.resize(verbs.size());
      all.control_bounds.include(origin + glyph.outline.control_bounds.min * size_);
      all.control_bounds.include(origin + glyph.outline.control_bounds.max * size_);
      all.curved |= glyph.outline.curved;
    }
    all.points = points;
    all.verbs = verbs;
    all.finite = detail::is_finite(position) && detail::is_finite(all.control_bounds.min) &&
                 detail::is_finite(all.control_bounds.max);
    scene.fill(all, paint, style);
  }

 private:
  std::shared_ptr<const detail::Typeface> face_;
  double size_;
  std::vector<Glyph> glyphs_;
  Rect<> box_;
};

/// One face of a TrueType or OpenType font, from `load_font`. Copies share it, and any number of
/// threads may use it at once.
class Font {
 public:
  explicit Font(std::shared_ptr<const detail::Typeface> face) : face_(std::move(face)) {}

  [[nodiscard]] const FontInfo& info() const { return face_->info(); }
  [[nodiscard]] bool has(char32_t character) const { return face_->has(character); }

  /// Shapes one line of UTF-8 text.
  [[nodiscard]] TextRun shape(std::string_view text, const TextStyle& style = {}) const {
    return {face_, text, style};
  }

 private:
  std::shared_ptr<const detail::Typeface> face_;
};

}  // namespace limn
