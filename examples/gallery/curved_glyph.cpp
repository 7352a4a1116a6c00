// A glyph as a curved mesh. On the left are its triangles: interior in blue, convex in green and
// concave in red. On the right the same mesh is drawn whole.
#include <cstddef>
#include <cstdint>
#include <limn/io/png.hpp>
#include <limn/limn.hpp>

namespace {

constexpr const char* letter =
    "M232 20Q320 20 364 60Q404 98 404 182L404 410Q404 452 412 468Q420 484 440 484Q458 484 480 468"
    "L492 492Q444 546 388 546Q320 546 308 474Q232 548 148 548Q88 548 54 514Q20 480 20 426"
    "Q20 354 86 314Q152 274 304 244L304 176Q304 110 282 84Q260 58 216 58Q172 58 152 78"
    "Q138 92 146 124Q154 160 136 180Q120 198 94 198Q68 198 54 182Q40 166 40 142Q40 88 96 54"
    "Q152 20 232 20Z"
    "M304 284Q204 306 164 336Q124 366 124 414Q124 450 144 470Q164 490 196 490Q248 490 304 436Z";

void draw_triangle(limn::Scene& scene, const limn::Point& a, const limn::Point& b,
                   const limn::Point& c, std::uint32_t color) {
  const limn::Triangle<> triangle{a, b, c};
  scene.fill(triangle, limn::rgb(color, 0.3F));
  scene.stroke(triangle, limn::rgb(color), {.width = 0.9, .join = limn::Join::round});
}

}  // namespace

int main() {
  const limn::CurvedMesh mesh = limn::triangulate_curved(limn::Path::from_svg(letter));

  limn::Scene scene;
  scene.clear(limn::rgb(0x1e2127));
  scene.translate({50, 40});
  scene.scale(1.12);
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t j) { return mesh.points[mesh.indices[i + j]]; };
    draw_triangle(scene, corner(0), corner(1), corner(2), 0x61afef);
  }
  for (std::size_t i = 0; i < mesh.curves.size(); i += 3) {
    const limn::Quadratic<> curve{mesh.curves[i].position, mesh.curves[i + 1].position,
                                  mesh.curves[i + 2].position};
    const bool convex = mesh.curves[i].bulge == limn::Bulge::convex;
    const std::uint32_t color = convex ? 0x7fdf8f : 0xff6b7d;
    draw_triangle(scene, curve.p0, curve.p1, curve.p2, color);
    // The side of the curve that the triangle fills.
    limn::Path kept(curve);
    scene.fill(kept.line_to(convex ? curve.p0 : curve.p1), limn::rgb(color));
  }

  scene.translate({520, 0});
  scene.fill_mesh(mesh, limn::rgb(0xf2f4f8));

  limn::Image image(1260, 720);
  limn::render(scene, image);
  limn::write_png("curved_glyph.png", image);
}
