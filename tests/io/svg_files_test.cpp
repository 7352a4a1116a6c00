/// SVG files as people save them, and damaged ones.

#include <doctest/doctest.h>
#include <locale>
#include <support/random.hpp>
#include "svg_pages.hpp"

using namespace limn;
using namespace limn::test::pages;
using doctest::Contains;

TEST_CASE("a file reads the same however it was saved") {
  const std::string clean =
      "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>\n<rect x='1.5' width='2' "
      "height='3'/>\n</svg>";
  std::string utf16 = "\xff\xfe";
  for (const char c : clean) utf16 += std::string{c, '\0'};
  const std::string windows =
      "<svg\r\nwidth='9' height='9'><!-- c --><style><![CDATA[rect{\r\nfill:black}]]></style><path "
      "d='M1.5\r\n0h2v3z'/></svg>";
  const std::string prefixed =
      "<s:svg xmlns:s='http://www.w3.org/2000/svg' xmlns='urn:x' "
      "xmlns:l='http://www.w3.org/1999/xlink'><rect width='1' height='1'/><s:defs><s:rect id='r' "
      "width='2' height='3'/></s:defs><s:use l:href='#r' x='1.5'/></s:svg>";
  const std::string entities =
      "<!DOCTYPE svg [<!-- <!ENTITY w '7'> --><!ENTITY ns \"http://www.w3.org/2000/svg\"><!ENTITY "
      "w '&#50;'><!ENTITY r \"<rect x='1.5' width='&w;' height='3'/>\">]><svg "
      "xmlns='&ns;'>&r;</svg>";
  for (const std::string& variant : {"\xef\xbb\xbf" + clean, utf16, windows, prefixed, entities}) {
    CAPTURE(variant);
    CHECK(boxes_of(parse_svg(variant)) == box(1.5, 0, 3.5, 3));
  }
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale usual = std::locale::global(std::locale(std::locale(), new Comma));
  CHECK(boxes_of(parse_svg(clean)) == box(1.5, 0, 3.5, 3));
  std::locale::global(usual);
}

TEST_CASE("a file that is not SVG is refused with the cause") {
  const std::string broken = "<svg>\r\n<g>\n</svg>";
  std::string utf16 = "\xfe\xff";
  for (const char c : broken) utf16 += std::string{'\0', c};
  CHECK_THROWS_WITH_AS(parse_svg(broken), Contains("line 3"), Error);
  CHECK_THROWS_WITH_AS(parse_svg(utf16), Contains("line 3"), Error);
  CHECK_THROWS_WITH_AS(parse_svg("<svg/>\n<svg/>"), Contains("line 2"), Error);
  CHECK_THROWS_WITH_AS(parse_svg(""), Contains("malformed XML"), Error);
  CHECK_THROWS_WITH_AS(parse_svg("<html/>"), Contains("<html>"), Error);
  CHECK_THROWS_WITH_AS(parse_svg("\x1f\x8b"), Contains("gzip"), Error);
  CHECK_THROWS_WITH_AS(load_svg("no-such.svg"), Contains("No such file"), Error);
}

TEST_CASE("when pugixml runs out of memory, the file is not blamed and nothing is lost") {
  static int allocations_left = 0;
  const auto allocate = pugi::get_memory_allocation_function();
  const auto release = pugi::get_memory_deallocation_function();
  pugi::set_memory_management_functions(
      [](std::size_t size) { return allocations_left-- == 0 ? nullptr : std::malloc(size); },
      release);
  const std::string file = "<!DOCTYPE svg [<!ENTITY d 'M0 0h2v2" + std::string(40000, ' ') +
                           "'><!ENTITY p \"<path d='&d;'/>\">]><svg>&p;<path d='&d;'/></svg>";
  int refusals = 0;
  for (int failing = 0; allocations_left <= 0; ++failing) {
    allocations_left = failing;
    try {
      CHECK(kinds_of(parse_svg(file)) == "ff");
    } catch (const Error& error) {
      CHECK(std::string(error.what()) == "there is not enough memory to read the XML");
      ++refusals;
    }
  }
  pugi::set_memory_management_functions(allocate, release);
  CHECK(refusals > 3);
}

TEST_CASE("reference cycles end") {
  CHECK(kinds_of(read("<g id='g'><use href='#g'/><use id='u' href='#u'/>" + square("") + "</g>")) ==
        "f");
  CHECK(kinds_of(read("<use id='a' href='#b'/><use id='b' href='#a'/>")).empty());
  const std::string loop = square("clip-path='url(#c)' mask='url(#m)' fill='url(#p)'");
  CHECK(read("<clipPath id='c'>" + loop + "</clipPath><mask id='m'>" + loop +
             "</mask><pattern id='p' width='1' height='1'>" + loop + "</pattern>" + loop)
            .scene.depth() == 0);
  CHECK(boxes_of(read("<marker id='k'><path d='M0 0h1' marker-end='url(#k)'/></marker><line "
                      "marker-end='url(#k)'/>"))
            .size() == 1);
  CHECK_THROWS_WITH_AS(parse_svg("<!DOCTYPE s [<!ENTITY a '&a;'>]><svg id='&a;'/>"),
                       Contains("itself"), Error);
}

TEST_CASE("a damaged file is read or refused, and leaves no push open") {
  const std::string whole =
      "<svg viewBox='0 0 9 9'><style>g>.a,#b{stroke:hsl(1,2%,3%);font:1em "
      "a}</style><radialGradient id='g' fx='1'>" +
      std::string(two_stops) +
      "</radialGradient><clipPath id='c'><circle r='4'/></clipPath><marker id='m' "
      "orient='auto'><use href='#b'/></marker><g transform='rotate(3)' clip-path='url(#c)' "
      "filter='blur(1px)'>"
      "<path id='b' class='a' d='M1 1a2 2 0 1 1 3 3zq1 1 2 2' marker-mid='url(#m)' fill='url(#g)' "
      "stroke-dasharray='1 2'/></g></svg>";
  test::Random random(5);
  constexpr std::string_view junk = "0-9e.,%() #{}[]:;\\\"!/*@";
  int read_count = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string text = whole;
    for (int i = 0; i < 2; ++i) {
      text[static_cast<std::size_t>(random.below(static_cast<int>(text.size())))] =
          junk[static_cast<std::size_t>(random.below(junk.size()))];
    }
    try {
      const Page svg = parse_svg(text);
      REQUIRE(svg.scene.depth() == 0);
      ++read_count;
    } catch (const Error& error) {
      REQUIRE(std::string_view(error.what()).size() > 10);
    }
  }
  CHECK(read_count > 200);
}
