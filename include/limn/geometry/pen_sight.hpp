/// Which parts of a dashed line can show, when its pen reaches further than the picture is wide.
///
/// A `Region` sees all that lies within the pen's reach, which may then be millions of dashes. But
/// only a join reaches so far in any direction. Elsewhere a dash inks the strip across it, and its
/// caps. So a piece is halved, and a part is dropped if its strip misses the picture. Where every
/// cap covers the whole picture, a few dashes stand for all.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limn/geometry/curve_length.hpp>
#include <limn/geometry/pen.hpp>
#include <limn/geometry/pieces.hpp>
#include <limn/geometry/transform.hpp>

namespace limn::detail {

class PenSight {
 public:
  /// Sees everything.
  PenSight() = default;

  /// `picture` is in the units of the pen, which is at its widest. Unless the stroke `is_even` in
  /// width and colour, no dash stands for another.
  PenSight(const Rect<>& picture, const Pen& pen, double softness, bool is_even)
      : picture_(picture),
        cap_(pen.cap),
        outer_(pen.width / 2 + softness),
        inner_(is_even ? pen.width / 2 - softness : 0),
        ahead_(pen.cap == Cap::butt ? softness : outer_),
        is_giant_(pen.reach() > std::max(picture.size().x, picture.size().y)) {}

  /// Calls `visit(part, is_seen)` along a piece whose dashes repeat after `period`.
  template <class Piece, class Visit>
  void split(const Piece& piece, double period, const Visit& visit) const {
    is_giant_ ? halve(piece, periods_in_part * period, true, true, visit) : visit(piece, true);
  }

 private:
  enum class Ink : std::uint8_t { none, some, all };

  /// A part this short costs less to dash than to halve, and its longer half holds a whole dash.
  static constexpr double periods_in_part = 16;

  /// A part that `starts` or `ends` the piece is kept, for the join there.
  template <class Piece, class Visit>
  void halve(const Piece& part, double shortest, bool starts, bool ends, const Visit& visit) const {
    const Cubic<> curve = as_cubic(part);
    const double length = hull_length(curve);
    if (length <= shortest) return visit(part, starts || ends || ink_of(curve) != Ink::none);
    const Ink ink = ink_of(curve);
    const bool is_atomic = length <= 1e-13 * glm::length(curve.p0);  // Doubles resolve no more.
    if (ink == Ink::none && (is_atomic || (!starts && !ends))) return visit(part, false);
    if (is_atomic) return visit(part, true);
    const auto [first, second] = halves(part);
    const bool first_is_longer = hull_length(as_cubic(first)) >= hull_length(as_cubic(second));
    const bool skips_first = ink == Ink::all && !first_is_longer;
    const bool skips_second = ink == Ink::all && first_is_longer;
    skips_first ? visit(first, false) : halve(first, shortest, starts, false, visit);
    skips_second ? visit(second, false) : halve(second, shortest, false, ends, visit);
  }

  /// How much of the picture a dash inks, wherever on the curve it lies.
  [[nodiscard]] Ink ink_of(const Cubic<>& curve) const {
    const Rect<> box = curve.control_bounds();
    const Rect<> offsets{picture_.min - box.max, picture_.max - box.min};
    const double nearest = glm::length(glm::clamp(Point{0, 0}, offsets.min, offsets.max));
    const double furthest = glm::length(glm::max(-offsets.min, offsets.max));
    if (cap_ != Cap::square && nearest > outer_ + (cap_ == Cap::butt ? ahead_ : 0))
      return Ink::none;
    if (cap_ != Cap::butt && furthest < inner_) return Ink::all;
    const Rect<> from_pen = in_pen_frame(curve, offsets, furthest);
    if (!from_pen.intersects({{-ahead_, -outer_}, {ahead_, outer_}})) return Ink::none;
    const bool covers =
        cap_ == Cap::square && Rect<>{Point(-inner_), Point(inner_)}.contains(from_pen);
    return covers ? Ink::all : Ink::some;
  }

  /// Bounds offsets along and across each of a curve's tangents, which lie between the sides of its
  /// control polygon. Turning a unit tangent by some distance moves an offset in proportion.
  static Rect<> in_pen_frame(const Cubic<>& curve, const Rect<>& offsets, double furthest) {
    const Point chord = curve.p3 - curve.p0;
    if (squared_length(chord) == 0) return Rect<>{}.expanded(furthest);
    const Point along = glm::normalize(chord);
    double turn = 0;
    for (const Point& side : {curve.p1 - curve.p0, curve.p2 - curve.p1, curve.p3 - curve.p2}) {
      if (squared_length(side) > 0)
        turn = std::max(turn, glm::distance(glm::normalize(side), along));
    }
    // Sides that fan out so widely rule out no direction.
    if (turn > 1) return Rect<>{}.expanded(furthest);
    return Transform{along.x, -along.y, along.y, along.x}.bounds(offsets).expanded(turn * furthest);
  }

  Rect<> picture_{};
  Cap cap_ = Cap::butt;
  double outer_ = 0;  ///< No ink lies further across the line,
  double inner_ = 0;  ///< and up to here it is full.
  double ahead_ = 0;  ///< No ink lies further along it.
  bool is_giant_ = false;
};

}  // namespace limn::detail
