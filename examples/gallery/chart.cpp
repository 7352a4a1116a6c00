// A heat map with no seams between its cells, and a plot in its own units. Takes a font file as an
// option.
#include <cmath>
#include <limn/io/png.hpp>
#include <limn/io/text.hpp>
#include <limn/limn.hpp>
#include <string>

namespace {

using limn::Point;
using limn::Rect;
using limn::rgb;

constexpr limn::Color ink = rgb(0x30343c);
constexpr Rect<> domain{{-3, -2}, {3, 2}};

/// Two ripples that interfere, from -2 to 2.
double waves(const Point& p) {
  const auto ripple = [](double distance) { return std::cos(6 * distance) / (1 + distance / 4); };
  return ripple(glm::distance(p, {-1, 0.4})) + ripple(glm::distance(p, {1.2, -0.3}));
}

limn::Color heat(double value) {
  const glm::vec3 end = value < 0 ? glm::vec3{0.1F, 0.3F, 0.65F} : glm::vec3{0.8F, 0.15F, 0.15F};
  const glm::vec3 mixed =
      glm::mix(glm::vec3{0.98F, 0.96F, 0.93F}, end, static_cast<float>(std::abs(value) / 1.6));
  return {mixed.x, mixed.y, mixed.z, 1};
}

/// Draws the axes of a box in pixels, and leaves the scene in the data's units, with y up.
void draw_axes(limn::Scene& scene, const limn::Font& font, const Rect<>& box, const char* title) {
  const Point scale = box.size() / domain.size();
  const limn::Transform to_pixels =
      limn::Transform::translation(box.center()) * limn::Transform::scaling(scale.x, -scale.y);
  scene.set_transform({});
  font.shape(title, {.size = 17}).draw(scene, box.min - Point{0, 14}, ink);
  scene.stroke(box.expanded(0.5), ink);
  for (int x = -3; x <= 3; ++x) {
    const Point at = to_pixels({x, domain.min.y});
    scene.stroke(limn::Segment<>{at, at + Point{0, 6}}, ink);
    font.shape(std::to_string(x), {.size = 13, .align = limn::Align::center})
        .draw(scene, at + Point{0, 22}, ink);
  }
  for (int y = -2; y <= 2; ++y) {
    const Point at = to_pixels({domain.min.x, y});
    scene.stroke(limn::Segment<>{at, at - Point{6, 0}}, ink);
    font.shape(std::to_string(y), {.size = 13, .align = limn::Align::right})
        .draw(scene, at + Point{-11, 5}, ink);
  }
  scene.set_transform(to_pixels);
}

}  // namespace

int main(int count, char** arguments) {
  const limn::Font font =
      limn::load_font(count > 1 ? arguments[1] : "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
  limn::Scene scene;
  scene.clear(rgb(0xffffff));

  draw_axes(scene, font, {{55, 55}, {615, 429}}, "Two sources");
  const Point cell = domain.size() / Point{90, 60};
  scene.push_seamless();
  for (int row = 0; row < 60; ++row) {
    for (int column = 0; column < 90; ++column) {
      const Rect<> box = Rect<>::from_size(domain.min + Point(column, row) * cell, cell);
      scene.fill(box, heat(waves(box.center())));
    }
  }
  scene.pop();
  scene.stroke(limn::Segment<>{{-3, 0}, {3, 0}}, ink,
               {.width = 1.5, .dash = {7, 5}, .screen_width = true});

  draw_axes(scene, font, {{690, 55}, {1170, 429}}, "Along the dashed line");
  limn::Path curve;
  for (int i = 0; i <= 600; ++i) curve.line_to({i / 100.0 - 3, waves({i / 100.0 - 3, 0})});
  scene.fill(
      limn::Path(curve).line_to({3, 0}).line_to({-3, 0}),
      limn::LinearGradient{{0, -1.6}, {0, 1.6}, {{0, heat(-1.6)}, {0.5, heat(0)}, {1, heat(1.6)}}});
  scene.stroke(curve, ink, {.width = 1.75, .join = limn::Join::round, .screen_width = true});

  limn::Image image(1200, 480);
  limn::render(scene, image);
  limn::write_png("chart.png", image);
}
