// A textured mesh and a colour-graded one. The second is translucent, and still shows no seams.
#include <cmath>
#include <cstdint>
#include <limn/io/png.hpp>
#include <limn/limn.hpp>
#include <memory>
#include <numbers>

namespace {

using limn::Point;
using limn::rgb;

/// A grid over the unit square, with `add_vertex(mesh, uv)` to place and colour each corner.
template <class AddVertex>
limn::Mesh grid(std::uint32_t cells, AddVertex add_vertex) {
  limn::Mesh mesh;
  for (std::uint32_t y = 0; y <= cells; ++y) {
    for (std::uint32_t x = 0; x <= cells; ++x) {
      add_vertex(mesh, Point(x, y) / Point(cells));
      const std::uint32_t i = y * (cells + 1) + x;
      if (x < cells && y < cells)
        mesh.indices.insert(mesh.indices.end(),
                            {i, i + 1, i + cells + 1, i + 1, i + cells + 2, i + cells + 1});
    }
  }
  return mesh;
}

std::shared_ptr<limn::Image> cloth() {
  limn::Scene scene;
  scene.clear(rgb(0xf6efe0));
  for (int y = 0; y < 8; ++y) {
    for (int x = y % 2; x < 12; x += 2)
      scene.fill(limn::Rect<>::from_size(Point(x, y) * 40.0, {40, 40}), rgb(0x1f6f8b));
  }
  scene.fill(limn::Circle<>{{240, 160}, 90}, rgb(0xe4572e));
  scene.stroke(limn::Circle<>{{240, 160}, 90}, rgb(0xf6efe0), {.width = 14});
  auto image = std::make_shared<limn::Image>(480, 320);
  limn::render(scene, *image);
  return image;
}

}  // namespace

int main() {
  limn::Scene scene;
  scene.clear(rgb(0x1e2127));
  for (int x = 640; x < 1160; x += 24)
    scene.stroke(limn::Segment<>{{x, 30}, {x, 470}}, rgb(0xffffff, 0.25F), {.width = 2});

  const limn::Mesh flag = grid(48, [](limn::Mesh& mesh, const Point& uv) {
    const double phase = 9 * uv.x + 2.5 * uv.y;
    const auto light = static_cast<float>(0.78 + 0.22 * std::cos(phase));
    mesh.points.push_back(Point{60, 85} + uv * Point{500, 320} +
                          Point{10 * std::cos(phase), 34 * std::sin(phase)} * uv.x);
    mesh.uvs.push_back(uv);
    mesh.colors.push_back({light, light, light, 1});
  });
  scene.triangles(flag, limn::Texture{cloth()});

  const limn::Mesh wheel = grid(96, [](limn::Mesh& mesh, const Point& uv) {
    const double angle = 2 * std::numbers::pi * uv.x;
    const auto channel = [&](double shift) {
      return static_cast<float>(0.6 + 0.4 * std::cos(angle + shift + 2 * uv.y));
    };
    mesh.points.push_back(Point{892, 250} + Point{std::cos(angle), std::sin(angle)} *
                                                (60 + uv.y * (125 + 22 * std::cos(7 * angle))));
    mesh.colors.push_back({channel(0), channel(2.1), channel(4.2), 0.85F});
  });
  scene.triangles(wheel);

  limn::Image image(1200, 500);
  limn::render(scene, image);
  limn::write_png("meshes.png", image);
}
