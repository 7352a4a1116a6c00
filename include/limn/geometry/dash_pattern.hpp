/// Dash patterns, as SVG defines them: where a length falls in one, and how many dashes it holds.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limn/core/error.hpp>
#include <limn/core/limits.hpp>
#include <span>
#include <string>

namespace limn::detail {

/// The length after which a pattern repeats. An odd one is taken twice, and 0 means no dashes.
inline double dash_period(std::span<const double> pattern) {
  double sum = 0;
  for (const double length : pattern) sum += length;
  return pattern.size() % 2 == 1 ? 2 * sum : sum;
}

/// A place in a dash pattern with a positive period.
class DashCursor {
 public:
  DashCursor() = default;
  DashCursor(std::span<const double> pattern, double offset)
      : pattern_(pattern), period_(dash_period(pattern)), left_(pattern[0]) {
    const double phase = std::fmod(offset, period_);
    skip(phase < 0 ? phase + period_ : phase);
  }

  [[nodiscard]] bool on() const { return on_; }

  /// What is left of the current dash or gap.
  [[nodiscard]] double left() const { return left_; }

  [[nodiscard]] double period() const { return period_; }

  [[nodiscard]] double dashes_per_period() const {
    return static_cast<double>(pattern_.size()) / (pattern_.size() % 2 == 1 ? 1 : 2);
  }

  void next() {
    index_ = index_ + 1 == pattern_.size() ? 0 : index_ + 1;
    on_ = !on_;
    left_ = pattern_[index_];
  }

  /// Moves on by any distance, in the time of one period. Returns how many dashes began.
  double skip(double distance) {
    double rest = std::fmod(distance, period_);
    double begun = std::round((distance - rest) / period_) * dashes_per_period();
    while (rest > 0 && rest >= left_) {
      rest -= left_;
      next();
      if (on_) ++begun;
    }
    left_ -= rest;
    return begun;
  }

  /// Moves on by no more than `left()`.
  void use(double distance) { left_ = std::max(left_ - distance, 0.0); }

 private:
  std::span<const double> pattern_;
  double period_ = 0;
  double left_ = 0;
  std::size_t index_ = 0;
  bool on_ = true;
};

/// Counts the dashes that a stroke shows, so that too many are refused before any is made.
class DashTally {
 public:
  explicit DashTally(const DashCursor& start) : start_(start) {}

  void begin_contour() {
    cursor_ = start_;
    was_seen_ = false;
  }

  void add(double length, bool is_seen) {
    const bool enters = cursor_.on() && !was_seen_;
    const double begun = cursor_.skip(length);
    was_seen_ = is_seen;
    if (is_seen) count_ += begun + (enters ? 1 : 0);
    if (count_ > static_cast<double>(limits::dashes))
      fail("a stroke is past the limit of " + std::to_string(limits::dashes) + " dashes");
  }

 private:
  DashCursor start_;
  DashCursor cursor_;
  double count_ = 0;
  bool was_seen_ = false;
};

}  // namespace limn::detail
