/// A picture that takes pointer samples one at a time, and shows each at once.
#pragma once

#include <cstddef>
#include <limn/core/config.hpp>
#include <limn/core/image.hpp>
#include <limn/core/simd.hpp>
#include <limn/ink/brush.hpp>
#include <memory>
#include <span>

namespace limn {

struct InkOptions {
  /// The most that undo and redo may hold. The oldest edits are forgotten to stay within it.
  std::size_t undo_bytes = std::size_t{256} << 20U;
  Simd simd = Simd::best;
};

/// Within one stroke, a pixel takes the greatest coverage that it has seen, and blends once with
/// the picture as it was when the stroke began. Every call that changes pixels returns a rectangle
/// that holds them all.
///
/// A call that throws leaves the board as it was, except that a smooth stroke may show part of the
/// way to a sample for which memory ran out.
class InkBoard {
 public:
  LIMN_API explicit InkBoard(Image background, const InkOptions& options = {});
  LIMN_API InkBoard(InkBoard&& other) noexcept;
  LIMN_API InkBoard& operator=(InkBoard&& other) noexcept;
  LIMN_API ~InkBoard();

  [[nodiscard]] LIMN_API const Image& image() const;
  [[nodiscard]] LIMN_API const Image& background() const;

  /// The finished strokes that the picture shows, oldest first.
  [[nodiscard]] LIMN_API std::span<const InkStroke> strokes() const;

  /// Whether a stroke is in progress.
  [[nodiscard]] LIMN_API bool is_drawing() const;

  LIMN_API void begin_stroke(const Brush& brush = {});
  LIMN_API void begin_erase(const Eraser& eraser = {});

  /// Draws up to a sample. Pressure is clamped to [0, 1]. A NaN lifts the pen until the next good
  /// sample, and so does an infinite point.
  LIMN_API PixelRect add_point(const Point& point, double pressure = 1);

  /// Changes no pixel. A stroke with no samples leaves no trace.
  LIMN_API void end_stroke();

  /// Takes back the stroke in progress.
  LIMN_API PixelRect cancel_stroke();

  /// Draws a whole stroke, with its points, radius and softness multiplied by `scale`.
  LIMN_API PixelRect replay(const InkStroke& stroke, double scale = 1);

  /// Restores the whole background, as one edit that can be undone.
  LIMN_API PixelRect clear();

  [[nodiscard]] LIMN_API bool can_undo() const;
  [[nodiscard]] LIMN_API bool can_redo() const;

  /// What undo and redo hold now.
  [[nodiscard]] LIMN_API std::size_t undo_bytes() const;

  /// With nothing to undo, the rectangle is empty.
  LIMN_API PixelRect undo();
  LIMN_API PixelRect redo();

 private:
  struct State;

  /// Throws if the board was moved from.
  [[nodiscard]] LIMN_API State& state() const;

  std::unique_ptr<State> state_;
};

}  // namespace limn

#ifndef LIMN_COMPILE_ONCE
#include <limn/ink/dispatch.hpp>
#endif
