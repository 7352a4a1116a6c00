/// Both sides of each limit on files. Jobs of a gigabyte are only refused here, not done.

#include <doctest/doctest.h>
#include <fstream>
#include <limn/io/png.hpp>
#include <limn/io/text.hpp>
#include <pthread.h>
#include <support/folder.hpp>
#include <sys/mman.h>
#include "svg_pages.hpp"

using namespace limn;
using namespace limn::test::pages;
using doctest::Contains;

namespace {

/// Zeros that take no memory.
class Zeros {
 public:
  explicit Zeros(std::size_t size)
      : size_(size), start_(mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {}
  Zeros(const Zeros&) = delete;
  Zeros& operator=(const Zeros&) = delete;
  ~Zeros() { munmap(start_, size_); }

  [[nodiscard]] void* data() const { return start_; }
  [[nodiscard]] std::string_view text() const { return {static_cast<char*>(start_), size_}; }

 private:
  std::size_t size_;
  void* start_;
};

/// A PNG that claims a size, and has one pixel.
std::vector<std::uint8_t> png_claiming(std::uint32_t width, std::uint32_t height) {
  std::vector<std::uint8_t> png = encode_png(Image(1, 1));
  for (std::size_t i = 0; i < 4; ++i) {
    png[19 - i] = static_cast<std::uint8_t>(width >> (8 * i));
    png[23 - i] = static_cast<std::uint8_t>(height >> (8 * i));
  }
  return png;
}

std::string embedded(std::string_view type, std::span<const std::uint8_t> bytes) {
  std::string element = "<image href='data:image/" + std::string(type) + ",";
  constexpr std::string_view digits = "0123456789abcdef";
  for (const std::uint8_t byte : bytes) {
    element += byte >= '/' && byte <= 'z' && byte != '<'
                   ? std::string(1, static_cast<char>(byte))
                   : std::string{'%', digits[byte / 16U], digits[byte % 16U]};
  }
  return element + "'/>";
}

std::string embedded_svg(const std::string& file) {
  return embedded("svg+xml", detail::bytes_of(file));
}

const Font& sans() {
  static const Font font = load_font(LIMN_FONT_FOLDER "DejaVuSans.ttf");
  return font;
}

#if !defined(__OPTIMIZE__) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define LIMN_LARGE_FRAMES
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define LIMN_LARGE_FRAMES
#endif
#endif
#ifdef LIMN_LARGE_FRAMES
constexpr std::size_t stack_bytes = 8 << 20;
#else
constexpr std::size_t stack_bytes = 1 << 20;
#endif

/// Reads and draws on a thread with little stack. Gives "drawn", "blank", or the error.
std::string outcome_of(const std::string& body) {
  const auto run = [](void* data) -> void* {
    std::string& text = *static_cast<std::string*>(data);
    try {
      text = picture_of(read(text, {.fonts = {sans()}})) == Image(100, 100) ? "blank" : "drawn";
    } catch (const Error& error) {
      text = error.what();
    }
    return nullptr;
  };
  std::string text = body;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, run, &text) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return text;
}

std::string inside(const std::string& tag, int count, const std::string& content) {
  return repeated("<" + tag + ">", count) + content +
         repeated("</" + tag.substr(0, tag.find(' ')) + ">", count);
}

const char* const too_deep = "elements and references nest past the limit of 1024 levels";

}  // namespace

TEST_CASE("a file past file_bytes is refused unread, on disk or in memory") {
  const test::Folder folder;
  const std::filesystem::path file = folder.path / "large";
  std::ofstream(file) << "<svg/>";
  std::filesystem::resize_file(file, limits::file_bytes + 1);
  const Zeros zeros(limits::file_bytes + 1);
  const Contains cause("past the limit of 1073741824 bytes");
  CHECK_THROWS_WITH_AS(load_svg(file), cause, Error);
  CHECK_THROWS_WITH_AS(load_image(file), cause, Error);
  CHECK_THROWS_WITH_AS(load_font(file), cause, Error);
  CHECK_THROWS_WITH_AS(parse_svg(zeros.text()), cause, Error);
  CHECK_THROWS_WITH_AS(decode_image(detail::bytes_of(zeros.text())), cause, Error);
  CHECK_THROWS_WITH_AS(decode_font(detail::bytes_of(zeros.text())), cause, Error);
}

TEST_CASE("a picture past png_pixels is refused before it is encoded or decoded") {
  constexpr int side = 1 << 14;
  const Contains cause("past the limit of 268435456 pixels");
  const Zeros zeros(std::size_t{side} * (side + 1) * 4);
  CHECK_THROWS_WITH_AS(encode_png(ImageView(zeros.data(), side, side + 1, side * 4, Format::rgba8)),
                       cause, Error);
  CHECK_THROWS_WITH_AS(decode_image(png_claiming(side, side + 1)), cause, Error);
  CHECK_THROWS_WITH_AS(decode_image(png_claiming(~0U, ~0U)), cause, Error);
  CHECK_THROWS_WITH_AS(
      read(embedded("png", png_claiming(1, 1)) + embedded("png", png_claiming(side, side))), cause,
      Error);
}

TEST_CASE("a line of text may have text_bytes, and no more") {
  const std::string line = repeated("\u20aca", limits::text_bytes / 4);
  CHECK(sans().shape(line).glyphs().size() == limits::text_bytes / 2);
  CHECK_THROWS_WITH_AS(static_cast<void>(sans().shape(line + "a")),
                       Contains("past the limit of 1048576 bytes"), Error);
}

TEST_CASE("groups may nest to svg_nesting, and no deeper, on a small stack") {
  // The root and the square take a level each.
  CHECK(outcome_of(inside("g", 1022, square(""))) == "drawn");
  CHECK(outcome_of(inside("g", 1023, square(""))) == too_deep);
  CHECK(outcome_of(inside("g", 50000, "")) == too_deep);
  const std::string mask = "<mask id='m'>" + square("fill='white'") + "</mask>";
  CHECK(outcome_of(inside("g", 1020, mask) + inside("g", 1000, square("mask='url(#m)'"))) ==
        "drawn");
}

TEST_CASE("anything else nests as deep as its levels allow, on a small stack") {
  const std::string clip = "<clipPath id='c'>" + square("") + "</clipPath>";
  for (const char* tag : {"g clip-path='url(#c)'", "svg", "g opacity='0.999'",
                          "g style='transform-box:fill-box' transform='scale(1)'"}) {
    CAPTURE(tag);
    CHECK(outcome_of(clip + inside(tag, 110, square(""))) == "drawn");
    CHECK(outcome_of(clip + inside(tag, 114, square(""))) == too_deep);
  }
  CHECK(outcome_of("<text y='9'>" + inside("tspan", 126, "a") + "</text>") == "drawn");
  CHECK(outcome_of("<text y='9'>" + inside("tspan", 127, "a") + "</text>") == too_deep);

  const std::string start =
      "<path d='M0 0h9v9' fill='url(#a0) red' mask='url(#a0)' "
      "clip-path='url(#a0)' marker-start='url(#a0)'/>";
  for (const std::string& link :
       {std::string("<use id='a@' href='#a^'/>"),
        "<mask id='a@'>" + square("fill='white' mask='url(#a^)'") + "</mask>",
        "<clipPath id='a@' clip-path='url(#a^)'>" + square("") + "</clipPath>",
        "<pattern id='a@' width='1' height='1'>" + square("fill='url(#a^) red'") + "</pattern>",
        std::string("<marker id='a@'><path d='M0 0h1' marker-end='url(#a^)'/></marker>")}) {
    CAPTURE(link);
    CHECK(outcome_of(levels(link, 55) + start) == "drawn");
    CHECK(outcome_of(levels(link, 130) + start) == too_deep);
  }

  std::string files = square("");
  for (int count = 1; count <= 110; ++count) {
    files = embedded_svg(inside("svg width='9' height='9'", 1, files));
    if (count == 100) CHECK(outcome_of(files) == "drawn");
  }
  CHECK(outcome_of(files) == too_deep);
}

TEST_CASE("references may draw svg_reference_bytes, and no more") {
  const std::string megabyte =
      "<defs><path id='p' d='M0 0h1v1' class='" + std::string(1 << 20, 'a') + "'/></defs>";
  CHECK(boxes_of(read(megabyte + repeated("<use href='#p'/>", 1023))).size() == 1023);
  const Contains cause("expand past the limit of 1073741824 bytes");
  CHECK_THROWS_WITH_AS(read(megabyte + repeated("<use href='#p'/>", 1024)), cause, Error);
  for (const std::string& link :
       {"<g id='a@'>" + repeated("<use href='#a^'/>", 2) + "</g>",
        "<mask id='a@'>" + repeated(square("mask='url(#a^)'"), 2) + "</mask>",
        std::string("<marker id='a@' overflow='visible'><path d='M0 0h1h1h1' "
                    "marker-mid='url(#a^)'/></marker>")}) {
    CHECK_THROWS_WITH_AS(
        read(levels(link, 40) + "<path d='M0 0h1v1' mask='url(#a0)' marker-mid='url(#a0)'/>"),
        cause, Error);
  }
}

TEST_CASE("entities may expand to svg_entity_bytes, with those of embedded files") {
  const auto file = [](int count, const std::string& more) {
    return "<!DOCTYPE svg [<!ENTITY e '" + std::string(1 << 15, 'a') +
           "'>]><svg width='10' height='10'><desc>" + repeated("&e;", count) + "</desc>" + more +
           "</svg>";
  };
  const Contains cause("entities expand past the limit of 33554432 bytes");
  CHECK(kinds_of(parse_svg(file(1024, square("")))) == "f");
  CHECK_THROWS_WITH_AS(parse_svg(file(1025, "")), cause, Error);
  CHECK_THROWS_WITH_AS(parse_svg(file(1024, embedded_svg(file(1, "")))), cause, Error);
  CHECK_THROWS_WITH_AS(
      parse_svg("<!DOCTYPE s [" + levels("<!ENTITY e@ '&e^;&e^;'>", 60) + "]><svg>&e0;</svg>"),
      cause, Error);
}

TEST_CASE("style sheets may take svg_css_steps, and no more") {
  // Each of these tests of a long attribute takes 2^16 steps and one more.
  const auto page = [](int rules) {
    return "<style>" + repeated("rect[a^=b]{fill:red}", rules) + "</style>" +
           square("a='b" + std::string((1 << 19) - 4, 'a') + "'");
  };
  const Contains cause("style sheets goes past the limit of 67108864 steps");
  CHECK(last_color(page(1023)) == red);
  CHECK_THROWS_WITH_AS(read(page(1024)), cause, Error);
  CHECK_THROWS_WITH_AS(
      read("<style>g{" + repeated("a:b;", 4096) + "}</style>" + repeated("<g/>", 4096)), cause,
      Error);
}
