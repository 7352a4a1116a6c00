// A lesson on a blackboard, drawn sample by sample with chalk and a duster.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limn/io/png.hpp>
#include <limn/limn.hpp>
#include <numbers>

namespace {

using limn::Point;
using limn::rgb;

limn::Image slate() {
  limn::Scene scene;
  scene.clear(rgb(0x8a5f38));
  scene.fill(limn::RoundedRect<>{{{16, 16}, {1184, 659}}, 6},
             limn::RadialGradient{
                 {{520, 260}, 0}, {{600, 337}, 760}, {{0, rgb(0x30493f)}, {1, rgb(0x1b2b26)}}},
             {.shadow = limn::Shadow{.width = 8, .spread = 2}});
  limn::Image image(1200, 675);
  limn::render(scene, image);
  return image;
}

/// Follows a path as a hand would: sparse samples, a slight tremor, and a light touch at both ends.
/// It then ends the stroke.
void follow(limn::InkBoard& board, const limn::Path& path) {
  const limn::PathMeasure measure(path);
  const int samples = std::max(8, static_cast<int>(measure.length() / 4));
  for (int i = 0; i <= samples; ++i) {
    const double done = measure.length() * i / samples;
    const Point at = measure.at(done).point;
    const double touch = std::min(1.0, 0.5 + std::min(done, measure.length() - done) / 30);
    board.add_point(at + 0.8 * Point{std::sin(at.y / 23), std::sin(at.x / 31)},
                    touch * (0.85 + 0.15 * std::sin(done / 17 + at.x / 50)));
  }
  board.end_stroke();
}

void chalk(limn::InkBoard& board, const limn::Path& path, std::uint32_t color, double radius = 3) {
  board.begin_stroke({.color = rgb(color, 0.92F),
                      .radius = radius,
                      .softness = 2,
                      .pressure = {.radius = 0.8, .opacity = 0.5},
                      .smooth = true});
  follow(board, path);
}

}  // namespace

int main() {
  limn::InkBoard board(slate());
  const auto svg = limn::Path::from_svg;

  // What is left of the last lesson.
  board.begin_stroke({.color = rgb(0xffffff, 0.05F), .radius = 70, .softness = 70});
  follow(board, svg("M160 560C400 380 500 640 760 520S1000 560 1060 500"));

  for (const char* line : {"M60 380H450", "M255 185V575", "M500 380H1140", "M520 185V575",
                           "M1124 369L1141 380L1124 391", "M509 202L520 184L531 202"})
    chalk(board, svg(line), 0xd5ded8, 2);
  chalk(board, limn::Path(limn::Circle<>{{255, 380}, 155}), 0xffffff, 3.5);

  limn::Path wave;
  wave.move_to({520, 380});
  for (int x = 1; x <= 580; ++x)
    wave.line_to({520 + x, 380 - 155 * std::sin(x * std::numbers::pi / 270)});
  chalk(board, wave, 0x8fdcf5, 4.5);

  chalk(board, svg("M255 380L352 259"), 0xffe08a, 4);
  chalk(board, svg("M300 380A45 45 0 0 0 283 345"), 0xffe08a);
  for (const char* height : {"M352 259V380", "M597 259V380"})
    chalk(board, svg(height), 0xff9db0, 4);
  for (int x = 372; x < 580; x += 24)
    chalk(board, limn::Path(limn::Segment<>{Point(x, 259), Point(x + 12, 259)}), 0xd5ded8, 2);

  // y = sin x
  for (const char* letter :
       {"M700 82C696 128 726 130 736 82C732 130 730 168 706 164C690 158 716 136 748 124",
        "M772 94H808", "M771 112H807", "M868 86C840 72 828 96 852 102S866 132 834 120",
        "M892 84Q886 116 894 124", "M894 62L895 64", "M916 82L913 124Q924 78 940 84T947 124",
        "M990 84Q1006 100 1024 124", "M1026 82Q1004 104 986 125"})
    chalk(board, svg(letter), 0xffffff, 4);
  chalk(board, svg("M690 186Q900 160 1130 172"), 0xffe08a);

  // The underline ran too far.
  board.begin_erase({.radius = 55, .softness = 50, .pressure = {.radius = 0}});
  follow(board, svg("M1100 140L1115 190"));
  limn::write_png("blackboard.png", board.image());
}
