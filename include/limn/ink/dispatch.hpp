/// What is behind an `InkBoard`: checks each call, and hands it to the pen or to the history.
///
/// A call first does all that can fail, and only then changes the board.
#pragma once

#include <algorithm>
#include <limits>
#include <limn/core/rollback.hpp>
#include <limn/distance/ramp.hpp>
#include <limn/ink/board.hpp>
#include <limn/ink/history.hpp>
#include <limn/ink/pen.hpp>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace limn {

struct InkBoard::State {
  Image background;
  Image image;
  detail::InkPen pen;
  detail::InkHistory history;
  std::vector<InkStroke> strokes;
  std::optional<InkStroke> stroke;

  State(Image blank, const InkOptions& options)
      : background(std::move(blank)),
        image(background),
        pen(image, background, options.simd),
        history(options.undo_bytes) {}

  InkStroke& current(const char* call) {
    if (!stroke) detail::fail(std::string(call) + " needs a stroke, but none has begun");
    return *stroke;
  }

  void require_idle(const char* call) const {
    if (stroke) detail::fail(std::string(call) + " cannot be used while a stroke is in progress");
  }

  void begin(const Brush& brush, bool erases) {
    require_idle("beginning a stroke");
    if (erases && brush.highlighter) detail::fail("a stroke cannot both erase and highlight");
    stroke = {detail::checked(brush), erases};
  }
};

// NOLINTBEGIN(misc-definitions-in-headers): inline unless they are compiled once.
LIMN_API InkBoard::InkBoard(Image background, const InkOptions& options)
    : state_(std::make_unique<State>(std::move(background), options)) {}
LIMN_API InkBoard::InkBoard(InkBoard&& other) noexcept = default;
LIMN_API InkBoard& InkBoard::operator=(InkBoard&& other) noexcept = default;
LIMN_API InkBoard::~InkBoard() = default;

LIMN_API InkBoard::State& InkBoard::state() const {
  if (!state_) detail::fail_plainly("this board was moved from");
  return *state_;
}

LIMN_API const Image& InkBoard::image() const { return state().image; }
LIMN_API const Image& InkBoard::background() const { return state().background; }
LIMN_API std::span<const InkStroke> InkBoard::strokes() const { return state().strokes; }
LIMN_API bool InkBoard::is_drawing() const { return state().stroke.has_value(); }
LIMN_API bool InkBoard::can_undo() const { return !is_drawing() && state().history.can_undo(); }
LIMN_API bool InkBoard::can_redo() const { return !is_drawing() && state().history.can_redo(); }
LIMN_API std::size_t InkBoard::undo_bytes() const { return state().history.bytes(); }

LIMN_API void InkBoard::begin_stroke(const Brush& brush) { state().begin(brush, false); }

LIMN_API void InkBoard::begin_erase(const Eraser& eraser) {
  state().begin({.radius = eraser.radius,
                 .softness = eraser.softness,
                 .pressure = eraser.pressure,
                 .smooth = eraser.smooth},
                true);
}

LIMN_API PixelRect InkBoard::add_point(const Point& point, double pressure) {
  State& board = state();
  InkStroke& stroke = board.current("add_point");
  if (!detail::is_finite(point) || detail::is_nan(pressure)) {
    if (board.pen.is_down())
      stroke.samples.push_back({Point(std::numeric_limits<double>::quiet_NaN()), 0});
    board.pen.lift();
    return {};
  }
  detail::require_coordinates({point, point});
  stroke.samples.push_back({point, std::clamp(pressure, 0.0, 1.0)});
  detail::Rollback rollback([&stroke] { stroke.samples.pop_back(); });
  const PixelRect changed = board.pen.draw_to(stroke.samples.back(), stroke);
  rollback.dismiss();
  return changed;
}

LIMN_API void InkBoard::end_stroke() {
  State& board = state();
  InkStroke& stroke = board.current("end_stroke");
  if (stroke.samples.empty()) return static_cast<void>(cancel_stroke());
  board.history.reserve();
  board.strokes.push_back(std::move(stroke));
  board.history.add(board.pen.finish());
  board.stroke.reset();
}

LIMN_API PixelRect InkBoard::cancel_stroke() {
  State& board = state();
  board.current("cancel_stroke");
  board.stroke.reset();
  detail::InkEdit edit = board.pen.finish();
  edit.swap_pixels(board.image);
  return edit.area;
}

LIMN_API PixelRect InkBoard::replay(const InkStroke& stroke, double scale) {
  detail::require_positive(scale, "a replay's scale");
  Brush brush = stroke.brush;
  brush.radius *= scale;
  brush.softness *= scale;
  state().begin(brush, stroke.erases);
  detail::Rollback rollback([this] { cancel_stroke(); });
  PixelRect changed;
  for (const InkSample& sample : stroke.samples) {
    const Point point = sample.point * scale;
    // A point that overflows is past the limit, and is no lift of the pen.
    if (detail::is_finite(sample.point)) detail::require_coordinates({point, point});
    changed = unite(changed, add_point(point, sample.pressure));
  }
  end_stroke();
  rollback.dismiss();
  return changed;
}

LIMN_API PixelRect InkBoard::clear() {
  State& board = state();
  board.require_idle("clear");
  if (board.strokes.empty()) return {};
  detail::InkEdit edit = detail::InkEdit::clearing(board.image, board.background);
  board.history.reserve();
  const PixelRect changed = edit.toggle(board.image, board.strokes);
  board.history.add(std::move(edit));
  return changed;
}

LIMN_API PixelRect InkBoard::undo() {
  State& board = state();
  board.require_idle("undo");
  return board.history.undo(board.image, board.strokes);
}

LIMN_API PixelRect InkBoard::redo() {
  State& board = state();
  board.require_idle("redo");
  return board.history.redo(board.image, board.strokes);
}
// NOLINTEND(misc-definitions-in-headers)

}  // namespace limn
