// The three spacings as wireframes: integer, fractional odd and fractional even from top to bottom,
// with the factor growing from left to right.
#include <array>
#include <cstddef>
#include <limn/io/png.hpp>
#include <limn/limn.hpp>
#include <utility>

namespace {

/// Draws a patch of lines, with its domain mapped onto `corners`.
template <class Patch, class Corners>
void draw_wireframe(limn::Scene& scene, const Patch& patch, const Corners& corners,
                    const limn::Color& color) {
  const auto point = [&](std::size_t i) {
    return limn::interpolate(corners, patch.points[patch.indices[i]]);
  };
  limn::Path wires;
  for (std::size_t i = 0; i < patch.indices.size(); i += 2) {
    wires.move_to(point(i)).line_to(point(i + 1));
  }
  scene.stroke(wires, color, {.width = 1.2, .cap = limn::Cap::round});
  for (const auto& at : patch.points) {
    scene.fill(limn::Circle<>{limn::interpolate(corners, at), 2.2}, limn::rgb(0xf2f4f8));
  }
}

}  // namespace

int main() {
  constexpr std::array rows{std::pair{limn::Spacing::integer, limn::rgb(0x61afef)},
                            std::pair{limn::Spacing::fractional_odd, limn::rgb(0xe5a35b)},
                            std::pair{limn::Spacing::fractional_even, limn::rgb(0x7fcf8f)}};
  constexpr std::array<limn::Point, 3> triangle{{{0, 170}, {196, 170}, {98, 0}}};
  constexpr std::array<limn::Point, 4> square{{{650, 0}, {820, 0}, {650, 170}, {820, 170}}};
  constexpr limn::Output lines = limn::Output::lines;

  limn::Scene scene;
  scene.clear(limn::rgb(0x1e2127));
  double y = 40;
  for (const auto& [spacing, color] : rows) {
    double x = 30;
    for (const double f : {2.5, 4.5, 7.5}) {
      scene.set_transform(limn::Transform::translation({x, y}));
      draw_wireframe(scene, limn::tessellate_triangle({{f, f, f}, f, spacing, lines}), triangle,
                     color);
      draw_wireframe(scene, limn::tessellate_quad({{f, f, f, f}, {f, f}, spacing, lines}), square,
                     color);
      x += 208;
    }
    y += 215;
  }

  limn::Image image(1300, 680);
  limn::render(scene, image);
  limn::write_png("tessellation_spacings.png", image);
}
