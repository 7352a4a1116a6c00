/// What gives a stroke its shape.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numbers>

namespace limn {

enum class Cap : std::uint8_t { butt, round, square };
enum class Join : std::uint8_t { miter, round, bevel };

namespace detail {

struct Pen {
  double width = 1;
  Cap cap = Cap::butt;
  Join join = Join::miter;
  double miter_limit = 4;

  /// The furthest that ink lies from the centre line.
  [[nodiscard]] constexpr double reach() const {
    return width / 2 *
           std::max(join == Join::miter ? miter_limit : 1,
                    cap == Cap::square ? std::numbers::sqrt2 : 1);
  }
};

/// Whether a corner with this cosine of its turn comes to a point.
constexpr bool has_miter(const Pen& pen, double cosine) {
  return pen.join == Join::miter && (1 + cosine) * pen.miter_limit * pen.miter_limit >= 2;
}

}  // namespace detail
}  // namespace limn
