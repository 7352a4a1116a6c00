/// Lays out and draws the `text` element.
///
/// Characters that share a span, a font and a position are shaped together, as a piece. A chunk is
/// the pieces from one absolute position to the next, and `text-anchor` moves it as a whole.
#pragma once

#include <limn/io/svg/reader.hpp>
#include <limn/io/svg/structure.hpp>
#include <limn/io/svg/text_content.hpp>

namespace limn::detail::svg {

struct TextPiece {
  TextRun run;
  const Span* span;
  Point position;  ///< Of its left end.
  double rotation;
};

/// How far down `dominant-baseline` moves the alphabetic baseline, in ems.
inline double baseline_drop(Key baseline, const FontInfo& font) {
  switch (baseline) {
    case "middle"_key: return font.x_height / 2;
    case "central"_key: return (font.ascent - font.descent) / 2;
    // As browsers do for a font with no table of baselines.
    case "hanging"_key: return font.ascent * 0.8;
    case "mathematical"_key: return font.ascent / 2;
    case "text-top"_key:
    case "before-edge"_key:
    case "text-before-edge"_key: return font.ascent;
    case "ideographic"_key:
    case "text-bottom"_key:
    case "after-edge"_key:
    case "text-after-edge"_key: return -font.descent;
    default: return 0;
  }
}

inline const Font* font_for(const Character& character) {
  const std::vector<const Font*>& fonts = character.span->fonts;
  const auto found = std::find_if(fonts.begin(), fonts.end(),
                                  [&](const Font* font) { return font->has(character.code()); });
  return found == fonts.end() ? fonts.front() : *found;
}

/// How many characters from the front make a piece.
inline std::size_t piece_length(std::span<const Character> characters) {
  const Character& first = characters.front();
  const Font* font = font_for(first);
  const bool parts_words = first.span->context.style.word_spacing.value != 0;
  std::size_t count = 1;
  for (; count < characters.size() && first.rotation.value_or(0) == 0; ++count) {
    const Character& next = characters[count];
    const bool moved = next.x || next.y || next.dx.value_or(0) != 0 || next.dy.value_or(0) != 0 ||
                       next.rotation.value_or(0) != 0;
    if (moved || next.span != first.span || font_for(next) != font ||
        (parts_words && characters[count - 1].bytes == " "))
      break;
  }
  return count;
}

/// Shapes one piece at the pen, and moves the pen past it.
inline TextPiece set_piece(std::span<const Character> characters, bool backwards, Point& pen) {
  const Character& first = characters.front();
  const Style& style = first.span->context.style;
  const Font& font = *font_for(first);
  std::string text;
  for (const Character& character : characters) text += character.bytes;
  TextRun run = font.shape(
      text, {.size = style.font_size,
             .direction = backwards ? Direction::right_to_left : Direction::left_to_right,
             .letter_spacing = style.letter_spacing.of(style.font_size)});
  if (std::any_of(run.glyphs().begin(), run.glyphs().end(),
                  [](const Glyph& glyph) { return glyph.id == 0; })) {
    first.span->context.units.omissions->emplace("character that no font has");
  }
  pen += Point{first.dx.value_or(0), first.dy.value_or(0)};
  const Point position =
      pen + Point{backwards ? -run.advance() : 0,
                  baseline_drop(style.baseline, font.info()) * style.font_size - first.span->rise};
  const double advance =
      run.advance() + (text.ends_with(' ') ? style.word_spacing.of(style.font_size) : 0);
  pen.x += backwards ? -advance : advance;
  return {std::move(run), first.span, position, first.rotation.value_or(0)};
}

inline std::vector<TextPiece> lay_out(std::span<const Character> characters, bool backwards) {
  std::vector<TextPiece> pieces;
  Point pen{0, 0};
  while (!characters.empty()) {
    const Character& first = characters.front();
    pen = {first.x.value_or(pen.x), first.y.value_or(pen.y)};
    const double start = pen.x + first.dx.value_or(0);
    const std::size_t chunk = pieces.size();
    do {
      const std::size_t count = piece_length(characters);
      pieces.push_back(set_piece(characters.first(count), backwards, pen));
      characters = characters.subspan(count);
    } while (!characters.empty() && !characters.front().x && !characters.front().y);
    const double shift = (pen.x - start) * first.span->context.style.text_anchor;
    for (TextPiece& piece : std::span(pieces).subspan(chunk)) piece.position.x -= shift;
  }
  return pieces;
}

[[gnu::noinline]] inline void Reader::draw_text(const Element& text, const Context& context) {
  if (options_.fonts.empty()) {
    const auto has_letters = [](pugi::xml_node node) {
      return is_text(node) && !trim(node.value()).empty();
    };
    if (text.node.find_node(has_letters)) omissions_.emplace("text");
    return;
  }
  const TextContent content(text, context, options_.fonts, usage_, [this](const Element& span) {
    if (referred_) charge(span.weight);
    return passes_conditions(span);
  });
  constexpr std::size_t glyph_bytes = 512;  // Some thirty points.
  if (referred_) charge(content.characters().size() * glyph_bytes);
  if (rehearsing_) return;
  const std::vector<TextPiece> pieces = lay_out(content.characters(), context.style.right_to_left);
  // The bounding box of text is that of its glyphs' cells, not of their ink.
  Rect<> cells = Rect<>::nothing();
  for (const TextPiece& piece : pieces) {
    cells.include(piece.position + piece.run.box().min);
    cells.include(piece.position + piece.run.box().max);
  }
  if (measured_ != nullptr && !pieces.empty()) return measure(Path(cells), context);
  for (const TextPiece& piece : pieces) {
    Context own = piece.span->context;
    if (own.clipping) reduce_to_outline(own.style);
    own.style.fill_rule = FillRule::non_zero;
    Path path = piece.run.path(piece.position);
    if (piece.rotation != 0)
      path = path.transformed(about(piece.position, Transform::rotation(piece.rotation)));
    draw_outline(
        path, own, [&cells] { return cells; }, nullptr);
  }
}

}  // namespace limn::detail::svg
