/// Keeps far and non-finite geometry from costing time or precision.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limn/geometry/path.hpp>
#include <limn/geometry/pieces.hpp>

namespace limn::detail {

/// Where geometry matters. Whatever touches `seen` is kept exactly, and lies within `allowed`.
struct Region {
  Rect<> seen;
  Rect<> allowed;

  static Region everywhere() {
    const Rect<> all{Rect<>::nothing().max, Rect<>::nothing().min};
    return {all, all};
  }

  /// Allows as much again on each side, and no less than halving can resolve there.
  static Region around(const Rect<>& seen) {
    const Point margin = seen.size() + glm::max(glm::abs(seen.min), glm::abs(seen.max)) * 1e-13;
    return {seen, {seen.min - margin, seen.max + margin}};
  }

  /// Halves a piece until each part is within `allowed` or clear of `seen`, and calls
  /// `visit(part, is_seen)` along it. The work grows with the logarithm of the piece's size.
  template <class Piece, class Visit>
  void split(const Piece& piece, const Visit& visit) const {
    const Rect<> box = as_cubic(piece).control_bounds();
    if (!seen.intersects(box)) return visit(piece, false);
    if (allowed.contains(box)) return visit(piece, true);
    const auto [first, second] = halves(piece);
    split(first, visit);
    split(second, visit);
  }
};

/// Appends a path that is the same over `region.seen`, and lies within `region.allowed`.
///
/// A part that is not seen lies wholly to one side. Its chord, clamped, stays on that side, so no
/// winding number changes.
inline void confine(const PathView& path, const Region& region, bool as_fill, Path& out) {
  const auto clamped = [&region](const Point& point) {
    return glm::clamp(point, region.allowed.min, region.allowed.max);
  };
  path.for_each_contour([&](const Contour& contour) {
    out.move_to(clamped(contour.points.front()));
    const auto add = [&](const auto& part, bool is_seen) {
      if (is_seen) return continue_with(out, part);
      out.line_to(clamped(end_of(part)));
    };
    contour.for_each_piece([&](const auto& piece) { region.split(line_or_cubic(piece), add); },
                           as_fill);
    if (contour.closed()) out.close();
  });
}

/// Appends a path without the pieces that have a NaN or infinite point, each leaving a gap.
inline void split_at_gaps(const PathView& path, Path& out) {
  path.for_each_contour([&](const Contour& contour) {
    const auto finite = [](const Point& point) { return is_finite(point); };
    if (std::all_of(contour.points.begin(), contour.points.end(), finite)) {
      return trace(out, PathView{contour.points, contour.verbs});
    }
    bool open = false;
    contour.for_each_piece([&](const auto& any) {
      const auto piece = line_or_cubic(any);
      const bool drawn = has_finite_points(as_cubic(piece));
      if (drawn && !open) out.move_to(start_of(piece));
      if (drawn) continue_with(out, piece);
      open = drawn;
    });
  });
}

/// Throws if geometry is so large that its squares could overflow.
inline void require_coordinates(const Rect<>& box) {
  // Without its sign, a double sorts as its bits do, with infinity and NaN on top.
  const auto size = [](double value) { return std::bit_cast<std::uint64_t>(value) << 1U; };
  const std::uint64_t most = std::max(std::max(size(box.min.x), size(box.min.y)),
                                      std::max(size(box.max.x), size(box.max.y)));
  if (most <= size(limits::coordinate)) [[likely]]
    return;
  static_assert(limits::coordinate == 1e100);
  fail_plainly("a shape reaches past the limit of 1e100 on coordinates");
}

}  // namespace limn::detail
