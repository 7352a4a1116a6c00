/// Samples in, ink out: joins each to the last by a line or a curve, and draws its capsules.
#pragma once

#include <algorithm>
#include <cmath>
#include <limn/core/buffer.hpp>
#include <limn/core/simd.hpp>
#include <limn/geometry/confine.hpp>
#include <limn/geometry/flatten.hpp>
#include <limn/ink/capsules.hpp>
#include <limn/ink/smoothing.hpp>
#include <limn/ink/wet_ink.hpp>
#include <limn/kernels/targets.hpp>
#include <optional>
#include <utility>

namespace limn::detail {

class InkPen {
 public:
  InkPen(Image& image, const Image& background, Simd simd)
      : image_(image), background_(background), simd_(simd), wet_(image) {}

  [[nodiscard]] bool is_down() const { return last_.has_value(); }
  void lift() { last_.reset(); }

  /// If it throws, the pen has not moved. Ink that it left is part of what a second try draws.
  PixelRect draw_to(const InkSample& sample, const InkStroke& stroke) {
    InkSmoother smoother = last_ ? smoother_ : InkSmoother{};
    const InkSample from = last_.value_or(sample);
    const bool moves = squared_length(sample.point - from.point) > 0;
    if (last_ && !moves && from.pressure == sample.pressure) return {};
    const PixelRect changed =
        moves && stroke.brush.smooth
            ? sweep_curve(stroke, smoother.next(from.point, sample.point), from, sample)
            : sweep(stroke, from, sample);
    smoother_ = smoother;
    last_ = sample;
    return changed;
  }

  /// Ends the stroke, and returns what would undo it. It never throws.
  InkEdit finish() {
    lift();
    return wet_.dry(image_);
  }

 private:
  /// How far a smoothed stroke may stray from its curve, in pixels.
  static constexpr double tolerance = 0.05;

  /// Where a brush's centre can ink the board.
  [[nodiscard]] Rect<> range_of(const Brush& brush) const {
    return Rect<>{{0, 0}, Point(image_.width(), image_.height())}.expanded(brush.radius +
                                                                           InkSweep::fringe(brush));
  }

  PixelRect sweep(const InkStroke& stroke, InkSample from, InkSample to) {
    if (!cut_to(range_of(stroke.brush), from, to)) return {};
    const InkSweep hull(stroke.brush, from, to);
    places_.clear();
    hull.for_each_row(image_.width(), image_.height(), [&](int x, int last, int y) {
      wet_.find_row(x, last, y, {image_, background_, stroke, hull.capsule()}, places_);
    });
    const PixelRect changed = LIMN_DISPATCH(simd_, soft::draw_ink)(hull.capsule(), places_, image_);
    wet_.note(changed);
    return changed;
  }

  PixelRect sweep_curve(const InkStroke& stroke, const Cubic<>& curve, const InkSample& from,
                        const InkSample& to) {
    const Point chord = to.point - from.point;
    PixelRect changed;
    InkSample reached = from;
    const auto advance = [&](const Point& point) {
      const double share = glm::dot(point - from.point, chord) / squared_length(chord);
      const InkSample next{point,
                           std::lerp(from.pressure, to.pressure, std::clamp(share, 0.0, 1.0))};
      changed = unite(changed, sweep(stroke, std::exchange(reached, next), next));
    };
    const auto add = [&](const Cubic<>& part, bool is_seen) {
      is_seen ? flatten_piece(part, tolerance, advance) : advance(part.p3);
    };
    Region::around(range_of(stroke.brush)).split(curve, add);
    return changed;
  }

  Image& image_;
  const Image& background_;
  Simd simd_;
  WetInk wet_;
  std::optional<InkSample> last_;
  InkSmoother smoother_;
  Buffer<InkPlace> places_;
};

}  // namespace limn::detail
