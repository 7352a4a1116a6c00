// A gradient mesh: bicubic patches carry both position and colour, and meet without seams.
#include <array>
#include <cmath>
#include <cstdint>
#include <limn/io/png.hpp>
#include <limn/limn.hpp>
#include <vector>

namespace {

struct Vertex {
  limn::Point position;
  limn::Color color;
};

struct Controls {
  std::array<limn::Point, 16> positions;
  std::array<limn::Color, 16> colors;
};

/// The colours at the corners of three by two patches.
constexpr std::array<std::array<std::uint32_t, 4>, 3> palette{
    {{0x3a1c8c, 0xd6338a, 0xff8a4c, 0xffd86b},
     {0x1f6fe0, 0xfdf0e6, 0xf0457a, 0x8a2be2},
     {0x14d6c0, 0x2a8cf0, 0x35209a, 0xff7eb3}}};

/// A patch's part of one waving net of control points. The hull function of the pipeline.
Controls controls_of(const glm::uvec2& patch) {
  Controls controls{};
  for (unsigned i = 0; i < 16; ++i) {
    const glm::uvec2 node = 3U * patch + glm::uvec2(i % 4, i / 4);
    const limn::Point at(node);
    controls.positions[i] = {110 + 108 * at.x + 45 * std::sin(at.y * 0.9 + at.x * 0.5),
                             125 + 78 * at.y + 70 * std::sin(at.x * 0.8 + at.y * 0.35)};
    // Control points take the nearest corner's colour, so the colours level off at each edge.
    controls.colors[i] = limn::rgb(palette[(node.y + 1) / 3][(node.x + 1) / 3]);
  }
  return controls;
}

}  // namespace

int main() {
  const std::vector<glm::uvec2> patches{{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}};
  limn::PatchMesh<Vertex> surface;
  surface.add(
      patches,
      [](const Controls&) {
        return limn::QuadFactors{{40, 40, 40, 40}, {40, 40}};
      },
      [](const Controls& controls, const limn::Point& at) {
        return Vertex{limn::bicubic(controls.positions, at), limn::bicubic(controls.colors, at)};
      },
      controls_of);

  limn::Mesh mesh{.indices = surface.indices};
  for (const Vertex& vertex : surface.vertices) {
    mesh.points.push_back(vertex.position);
    mesh.colors.push_back(vertex.color);
  }

  limn::Scene scene;
  scene.clear(limn::rgb(0x14161c));
  scene.triangles(mesh, limn::rgb(0xffffff));
  for (const glm::uvec2& patch : patches) {
    const std::array<limn::Point, 16> p = controls_of(patch).positions;
    limn::Path border;
    border.move_to(p[0]).cubic_to(p[1], p[2], p[3]).cubic_to(p[7], p[11], p[15]);
    border.cubic_to(p[14], p[13], p[12]).cubic_to(p[8], p[4], p[0]).close();
    scene.stroke(border, limn::rgb(0xffffff, 0.25F));
    for (const limn::Point& corner : {p[0], p[3], p[12], p[15]}) {
      scene.fill(limn::Circle<>{corner, 4.5}, limn::rgb(0xffffff));
    }
  }

  limn::Image image(1200, 720);
  limn::render(scene, image);
  limn::write_png("gradient_mesh.png", image);
}
