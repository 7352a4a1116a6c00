// A wire to drag, over a board to draw on. page.js calls the functions at the end of this file,
// with points in CSS pixels, and copies the pixels that changed to a canvas.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limn/limn.hpp>
#include <optional>
#include <utility>

namespace {

using limn::Point;
using limn::rgb;

/// The control points of a cubic curve.
using Handles = std::array<Point, 4>;

constexpr double handle_reach = 24;  // Enough for a finger.
constexpr double wire_margin = 48;  // Its glow and its handles stay this close to the curve's hull.
constexpr std::array<std::uint32_t, 4> wire_colors{0x4fd6e8, 0x7c8cff, 0xe879f9, 0xffb454};

limn::Image dotted_paper(int width, int height, double scale) {
  const Point size = Point(width, height) / scale;
  limn::Scene scene;
  scene.clear(rgb(0x0d1019));
  scene.scale(scale);
  scene.fill(limn::Rect<>{{0, 0}, size},
             limn::RadialGradient{.start = {size / 2.0, 0},
                                  .end = {size / 2.0, glm::length(size) / 2},
                                  .stops = {{0, rgb(0x1f2540)}, {1, rgb(0x0d1019)}}});
  for (int y = 14; y < size.y; y += 28) {
    for (int x = 14; x < size.x; x += 28)
      scene.fill(limn::Circle<>{Point(x, y), 1}, rgb(0xffffff, 0.1F));
  }
  limn::Image image(width, height);
  limn::render(scene, image);
  return image;
}

void draw_wire(limn::Scene& scene, const Handles& handles, std::optional<std::size_t> lit) {
  const auto& [from, first, second, to] = handles;
  // Threads that slacken from the wire to the straight line between its ends.
  for (int i = 1; i < 24; ++i) {
    const double pull = 1 - i / 24.0;
    scene.stroke(limn::Cubic<>{from, glm::mix(from, first, pull), glm::mix(to, second, pull), to},
                 rgb(0x8c9bff, static_cast<float>(0.36 * pull * pull)));
  }
  for (const limn::Segment<>& arm : {limn::Segment<>{from, first}, limn::Segment<>{to, second}})
    scene.stroke(arm, rgb(0xffffff, 0.4F), {.width = 1.5, .cap = limn::Cap::round, .dash = {1, 6}});

  const limn::Cubic<> wire{from, first, second, to};
  limn::StrokeStyle style{.width = 16, .cap = limn::Cap::round, .softness = 56};
  for (const std::uint32_t color : wire_colors) style.colors.push_back(rgb(color));
  scene.stroke(wire, rgb(0xffffff, 0.55F), style);
  style.width = 7;
  style.softness = 0;
  scene.stroke(wire, rgb(0xffffff), style);

  for (std::size_t i = 0; i < handles.size(); ++i) {
    const double radius = i == lit ? 14 : 11;
    scene.fill(
        limn::Circle<>{handles[i], radius}, rgb(0xffffff),
        {.shadow = limn::Shadow{.color = rgb(wire_colors[i], 0.7F), .width = 36, .spread = 3}});
    scene.fill(limn::Circle<>{handles[i], radius - 3.5}, rgb(wire_colors[i]));
  }
}

class Board {
 public:
  /// `scale` is the number of the screen's pixels in a CSS pixel. The wire stretches with the
  /// board, and the ink is drawn afresh where it was.
  void resize(int width, int height, double scale) {
    release();
    limn::InkBoard ink(dotted_paper(width, height, scale));
    for (const limn::InkStroke& stroke : ink_.strokes()) ink.replay(stroke, scale / scale_);
    ink_ = std::move(ink);
    const Point old_size = size();
    frame_.resize(width, height);
    scale_ = scale;
    for (Point& handle : handles_) handle *= size() / old_size;
    dirty_ = whole();
  }

  void set_color(std::uint32_t color) { color_ = color; }

  /// Takes hold of a handle, or else puts the pen down.
  void press(const Point& at, double pressure) {
    release();
    light(handle_at(at));
    if (lit_) {
      grip_ = handles_[*lit_] - at;
    } else {
      ink_.begin_stroke({.color = rgb(color_), .radius = 6 * scale_, .smooth = true});
    }
    move(at, pressure);
  }

  void move(const Point& at, double pressure) {
    if (ink_.is_drawing()) {
      note(ink_.add_point(at * scale_, pressure));
    } else if (grip_ && lit_) {
      note_wire();
      handles_[*lit_] = glm::clamp(at + *grip_, Point(0), size());
      note_wire();
    } else {
      light(handle_at(at));
    }
  }

  void release() {
    if (ink_.is_drawing()) ink_.end_stroke();
    grip_.reset();
  }

  /// Calls `undo`, `redo` or `clear`, which a second finger may ask for during a stroke.
  void edit(limn::PixelRect (limn::InkBoard::*call)()) {
    release();
    note((ink_.*call)());
  }

  /// Brings the frame up to date, and returns the part of it that changed.
  limn::PixelRect paint() {
    const limn::PixelRect part = limn::intersect(std::exchange(dirty_, {}), whole());
    if (part.empty()) return {};
    for (int y = part.y0; y < part.y1; ++y) {
      const int start = y * frame_.width() + part.x0;
      std::copy_n(ink_.image().pixels().begin() + start, part.width(),
                  frame_.pixels().begin() + start);
    }
    scene_.reset();
    scene_.scale(scale_);
    draw_wire(scene_, handles_, lit_);
    renderer_.render(scene_, frame_.view().crop(part),
                     limn::Window{part.x0, part.y0, frame_.width(), frame_.height()});
    return part;
  }

  [[nodiscard]] const limn::Image& frame() const { return frame_; }
  [[nodiscard]] const limn::InkBoard& ink() const { return ink_; }
  [[nodiscard]] bool is_on_handle() const { return lit_.has_value(); }

 private:
  [[nodiscard]] limn::PixelRect whole() const { return {0, 0, frame_.width(), frame_.height()}; }
  [[nodiscard]] Point size() const { return Point(frame_.width(), frame_.height()) / scale_; }

  /// The nearest handle within reach.
  [[nodiscard]] std::optional<std::size_t> handle_at(const Point& at) const {
    const auto distance = [&](std::size_t i) { return glm::distance(handles_[i], at); };
    std::size_t nearest = 0;
    for (std::size_t i = 1; i < handles_.size(); ++i) {
      if (distance(i) < distance(nearest)) nearest = i;
    }
    return distance(nearest) < handle_reach ? std::optional(nearest) : std::nullopt;
  }

  void light(std::optional<std::size_t> handle) {
    if (std::exchange(lit_, handle) != handle) note_wire();
  }

  void note(const limn::PixelRect& changed) { dirty_ = limn::unite(dirty_, changed); }

  void note_wire() {
    for (const Point& handle : handles_) {
      const glm::ivec2 low((handle - wire_margin) * scale_);
      const glm::ivec2 high((handle + wire_margin) * scale_);
      note({low.x, low.y, high.x, high.y});
    }
  }

  // The board starts as one pixel, so the handles start as shares of its size.
  limn::Image frame_{1, 1};
  limn::InkBoard ink_{frame_};
  Handles handles_{{{0.15, 0.75}, {0.7, 0.7}, {0.3, 0.3}, {0.85, 0.25}}};
  double scale_ = 1;
  std::uint32_t color_ = 0xffffff;
  std::optional<std::size_t> lit_;  ///< The handle under the pointer.
  std::optional<Point> grip_;       ///< From the pointer to that handle, during a drag.
  limn::PixelRect dirty_;
  limn::Scene scene_;
  limn::Renderer renderer_;
};

Board board;

}  // namespace

// Emscripten exports each `used` function, with an underscore before its name.
extern "C" {

[[gnu::used]] void resize(int width, int height, double scale) {
  board.resize(width, height, scale);
}
[[gnu::used]] void set_color(std::uint32_t color) { board.set_color(color); }
[[gnu::used]] void press(double x, double y, double pressure) { board.press({x, y}, pressure); }
[[gnu::used]] void move(double x, double y, double pressure) { board.move({x, y}, pressure); }
[[gnu::used]] void release() { board.release(); }
[[gnu::used]] void undo() { board.edit(&limn::InkBoard::undo); }
[[gnu::used]] void redo() { board.edit(&limn::InkBoard::redo); }
[[gnu::used]] void clear() { board.edit(&limn::InkBoard::clear); }
[[gnu::used]] bool can_undo() { return board.ink().can_undo(); }
[[gnu::used]] bool can_redo() { return board.ink().can_redo(); }
[[gnu::used]] bool is_on_handle() { return board.is_on_handle(); }

/// The frame is opaque, so its premultiplied pixels are also the straight ones that a canvas wants.
[[gnu::used]] const limn::Pixel* pixels() { return board.frame().pixels().data(); }

[[gnu::used]] const limn::PixelRect* paint() {
  static limn::PixelRect changed;
  changed = board.paint();
  return &changed;
}
}
