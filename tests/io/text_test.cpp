#include <algorithm>
#include <array>
#include <doctest/doctest.h>
#include <limn/io/svg.hpp>
#include <limn/io/text.hpp>
#include <thread>

using namespace limn;
using doctest::Approx;

namespace {

const Font& sans() {
  static const Font font = load_font(LIMN_FONT_FOLDER "DejaVuSans.ttf");
  return font;
}

/// At this size, lengths are the numbers in the font's tables.
constexpr double em = 2048;
constexpr double advance_of_h = 1540;

std::vector<std::uint32_t> clusters_of(std::string_view text, const TextStyle& style = {}) {
  const TextRun run = sans().shape(text, style);
  std::vector<std::uint32_t> clusters;
  for (const Glyph& glyph : run.glyphs()) clusters.push_back(glyph.cluster);
  return clusters;
}
using Clusters = std::vector<std::uint32_t>;

Svg read_text(const std::string& text) {
  static const Font bold = load_font(LIMN_FONT_FOLDER "DejaVuSans-Bold.ttf");
  return parse_svg("<svg width='9' height='9' font-size='2048'>" + text + "</svg>",
                   {.fonts = {sans(), bold}});
}

/// Where each draw has its first `H`, whose ink starts 201 units in and is 1493 high.
std::vector<Point> origins_of(const Svg& svg) {
  std::vector<Point> origins;
  for (const Draw& draw : svg.scene.draws()) {
    if (draw.kind == DrawKind::fill)
      origins.push_back(draw.path.control_bounds.min - Point{201, -1493});
  }
  return origins;
}
using Points = std::vector<Point>;

}  // namespace

TEST_CASE("a font tells its name and its metrics") {
  const FontInfo& info = sans().info();
  CHECK(info.family == "DejaVu Sans");
  CHECK(info.weight == 400);
  CHECK_FALSE(info.italic);
  CHECK(info.ascent * em == 1901);
  CHECK(info.descent * em == 483);
  CHECK(sans().has(U'\u05d0'));
  CHECK_FALSE(sans().has(U'\u6f22'));
}

TEST_CASE("threads may share a font whose glyphs were not read yet") {
  const Font font = load_font(LIMN_FONT_FOLDER "DejaVuSans.ttf");
  const char* text = "Sphinx of black quartz, judge my vow";
  std::array<Path, 4> paths;
  std::vector<std::thread> threads;
  threads.reserve(paths.size());
  for (Path& path : paths)
    threads.emplace_back([&, out = &path] { *out = font.shape(text).path(); });
  for (std::thread& thread : threads) thread.join();
  const Path alone = sans().shape(text).path();
  for (const Path& path : paths) CHECK(std::ranges::equal(path.view().points, alone.view().points));
}

TEST_CASE("a glyph stands upright on the baseline") {
  const TextRun run = sans().shape("H", {.size = em});
  CHECK(run.advance() == advance_of_h);
  CHECK(run.path({10, 20}).bounds() == Rect<>{{211, 20 - 1493}, {1349, 20}});
}

TEST_CASE("a glyph of many pieces is read whole") {
  // A shade is a grid of squares, each a closed contour.
  const Path shade = sans().shape("\u2592").path();
  int contours = 0;
  shade.view().for_each_contour([&](const Contour& contour) {
    CHECK(contour.closed());
    ++contours;
  });
  CHECK(contours > 20);
}

TEST_CASE("pairs are kerned and ligatures formed, unless turned off") {
  const double apart = sans().shape("A").advance() + sans().shape("V").advance();
  CHECK(sans().shape("AV").advance() < apart - 0.5);
  CHECK(sans().shape("AV", {.features = {"-kern"}}).advance() == Approx(apart));
  CHECK(clusters_of("fit") == Clusters{0, 2});
  CHECK(clusters_of("fit", {.letter_spacing = 1}) == Clusters{0, 1, 2});
  CHECK(sans().shape("HH", {.size = em, .letter_spacing = 5}).advance() == 2 * advance_of_h + 10);
}

TEST_CASE("right-to-left letters run backwards, and numbers and Latin among them forwards") {
  CHECK(clusters_of("\u05d0\u05d1") == Clusters{2, 0});
  CHECK(clusters_of("\u05d0 1.5") == Clusters{3, 4, 5, 2, 0});
  CHECK(clusters_of("a \u05d0\u05d1 b") == Clusters{0, 1, 4, 2, 6, 7});
  CHECK(clusters_of("\u05d0 ab c") == Clusters{3, 4, 5, 6, 2, 0});
  CHECK(clusters_of("ab!", {.direction = Direction::right_to_left}) == Clusters{2, 0, 1});
}

TEST_CASE("Arabic letters take the forms that join") {
  const TextRun word = sans().shape("\u0628\u0628");
  const TextRun forms = sans().shape("\ufe91\ufe90");
  CHECK(word.glyphs()[0].id == forms.glyphs()[0].id);
  CHECK(word.glyphs()[1].id == forms.glyphs()[1].id);
}

TEST_CASE("alignment puts a point of the line's box at the position") {
  const auto box = [](Align align, Baseline baseline) {
    return sans().shape("H", {em, align, baseline}).box();
  };
  CHECK(box(Align::left, Baseline::alphabetic) == Rect<>{{0, -1901}, {1540, 483}});
  CHECK(box(Align::center, Baseline::middle).center() == Point{0, 0});
  CHECK(box(Align::right, Baseline::bottom).max == Point{0, 0});
  CHECK(box(Align::left, Baseline::top).min == Point{0, 0});
}

TEST_CASE("drawing a run records its path as one fill") {
  const TextRun run = sans().shape("Quick fox, \u00e5", {.size = 32});
  Scene scene;
  run.draw(scene, {3, 40}, rgb(0));
  const Path path = run.path({3, 40});
  REQUIRE(scene.draws().size() == 1);
  const PathView& drawn = scene.draws()[0].path;
  CHECK(std::ranges::equal(drawn.points, path.view().points));
  CHECK(std::ranges::equal(drawn.verbs, path.view().verbs));
  CHECK(drawn.control_bounds == path.view().control_bounds);
}

TEST_CASE("a run outlives its font, and threads share a font") {
  std::optional<TextRun> first;
  std::optional<TextRun> second;
  {
    const Font font = load_font(LIMN_FONT_FOLDER "DejaVuSans.ttf");
    std::thread other([&] { first = font.shape("abcdefgh"); });
    second = font.shape("abcdefgh");
    other.join();
  }
  const Rect<> expected = sans().shape("abcdefgh").path().bounds();
  CHECK((first && first->path().bounds() == expected));
  CHECK((second && second->path().bounds() == expected));
}

TEST_CASE("empty and broken text is shaped, and a bad font or style is refused") {
  CHECK(sans().shape("").advance() == 0);
  CHECK(sans().shape("\xff").glyphs()[0].id == sans().shape("\ufffd").glyphs()[0].id);
  CHECK_THROWS_WITH_AS(load_font("no-such.ttf"), doctest::Contains("No such file"), Error);
  CHECK_THROWS_WITH_AS(decode_font(detail::bytes_of("plain words")),
                       doctest::Contains("not a TrueType"), Error);
  const std::string bytes = detail::read_file(LIMN_FONT_FOLDER "DejaVuSans.ttf");
  CHECK_THROWS_WITH_AS(decode_font(detail::bytes_of(bytes).first(90000)),
                       doctest::Contains("cut short"), Error);
  CHECK_THROWS_WITH_AS(decode_font(detail::bytes_of(bytes), {.index = 1}),
                       doctest::Contains("no face 1"), Error);
  CHECK_THROWS_AS(static_cast<void>(sans().shape("a", {.size = -1})), Error);
  CHECK_THROWS_AS(static_cast<void>(sans().shape("a", {.features = {"=="}})), Error);
}

TEST_CASE("SVG text is placed by its lists, its spans and its anchor") {
  CHECK(origins_of(read_text("<text x='5' y='7'>\n  H<tspan dy='3'>H</tspan> </text>")) ==
        Points{{5, 7}, {1545, 10}});
  CHECK(origins_of(read_text("<text x='1 2 3'>H<tspan x='9'>HH</tspan></text>")) ==
        Points{{1, 0}, {9, 0}, {3, 0}});
  CHECK(origins_of(read_text("<text text-anchor='end'>H<tspan>H</tspan> </text>")) ==
        Points{{-3080, 0}, {-1540, 0}});
  CHECK(origins_of(read_text("<text dominant-baseline='central'>H</text>")) == Points{{0, 709}});
  CHECK(origins_of(read_text("<text><tspan baseline-shift='50%'>H</tspan></text>")) ==
        Points{{0, -1024}});
  CHECK(origins_of(read_text("<text xml:space='preserve'>  H</text>")) == Points{{2 * 651, 0}});
}

TEST_CASE("SVG text in an encoding that is not read is named") {
  for (const std::string text : {"caf\xe9 H", "5 \x80"}) {  // In Windows-1252.
    CHECK(read_text("<text>" + text + "</text>").unsupported ==
          std::vector<std::string>{"text encoding (save the file as UTF-8)"});
  }
  CHECK(read_text("<text>caf\u00e9 5 \u20ac \U0001f600</text>").unsupported.empty());
}

TEST_CASE("SVG text takes the nearest font, and names what it could not follow") {
  const Svg bold = read_text("<text style='font: bold 2048px/2 Nope, \"DejaVu Sans\"'>H</text>");
  CHECK(bold.scene.draws()[1].path.control_bounds.min.x == 188);
  CHECK(bold.unsupported.empty());
  CHECK(
      read_text(
          "<text font-family='Nope' font-style='italic' text-decoration='underline'>\u6f22</text>")
          .unsupported == std::vector<std::string>{"character that no font has", "font Nope",
                                                   "italic font", "text-decoration"});
}
