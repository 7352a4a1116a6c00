/// Cuts a path into dashes, as SVG defines them. Dashes of curves are curves.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limn/geometry/confine.hpp>
#include <limn/geometry/curve_length.hpp>
#include <limn/geometry/dash_pattern.hpp>
#include <limn/geometry/flatten.hpp>
#include <limn/geometry/path.hpp>
#include <limn/geometry/pen_sight.hpp>
#include <span>
#include <utility>
#include <vector>

namespace limn::detail {

struct DashOptions {
  std::span<const double> pattern{};
  double offset = 0;
  double tolerance = 0;
  /// Shorter dashes grow to this, so that their caps have a direction. With 0, empty ones vanish.
  double shortest = 0;
  Region region = Region::everywhere();  ///< Dashes that it does not see are only counted past.
  PenSight sight{};                      ///< Likewise.
};

/// Dashes paths, and keeps its memory between them.
class Dasher {
 public:
  /// Appends the dashes of a finite path to `out`.
  void dash(const PathView& path, const DashOptions& options, Path& out) {
    options_ = options;
    out_ = &out;
    const DashCursor start(options.pattern, options.offset);
    require_few_dashes(path, start);
    path.for_each_contour([&](const Contour& contour) {
      cursor_ = start;
      add_contour(contour);
    });
  }

 private:
  /// Calls `visit(part, is_seen)` along a contour.
  template <class Visit>
  void for_each_part(const Contour& contour, double period, const Visit& visit) const {
    contour.for_each_piece([&](const auto& piece) {
      options_.region.split(line_or_cubic(piece), [&](const auto& part, bool is_seen) {
        is_seen ? options_.sight.split(part, period, visit) : visit(part, false);
      });
    });
  }

  /// Most paths are too small to need counting: no step between points is longer than their box.
  void require_few_dashes(const PathView& path, const DashCursor& start) const {
    if (path.points.empty()) return;
    const double periods_in_box = glm::length(path.control_bounds.size()) / start.period() + 1;
    if (static_cast<double>(path.points.size()) * periods_in_box * start.dashes_per_period() <=
        static_cast<double>(limits::dashes))
      return;
    DashTally tally(start);
    path.for_each_contour([&](const Contour& contour) {
      tally.begin_contour();
      for_each_part(contour, start.period(), [&](const auto& part, bool is_seen) {
        tally.add(quick_length(part), is_seen);
      });
    });
  }

  /// A closed contour's first dash is held back, since the last one may run on into it.
  void add_contour(const Contour& contour) {
    first_.clear();
    sink_ = contour.closed() && cursor_.on() ? &first_ : out_;
    down_ = false;
    moved_ = false;
    for_each_part(contour, cursor_.period(),
                  [this](const auto& part, bool is_seen) { this->add_piece(part, is_seen); });
    if (sink_ == &first_ || !moved_) {
      if (cursor_.on()) trace(*out_, PathView{contour.points, contour.verbs});
      return;
    }
    first_.view().for_each_contour([this](const Contour& dash) {
      if (!down_) out_->move_to(dash.points.front());
      dash.for_each_piece(
          [this](const auto& piece) { continue_with(*out_, line_or_cubic(piece)); });
    });
  }

  void lift() {
    down_ = false;
    sink_ = out_;
  }

  template <class Piece>
  void add_piece(const Piece& piece, bool is_seen) {
    const double length = is_seen ? measure(piece) : quick_length(piece);
    if (length == 0) return;
    moved_ = true;
    if (!is_seen) {
      cursor_.skip(length);
      return lift();
    }
    for (double done = 0;;) {
      const bool ends = cursor_.left() < length - done;
      const double until = ends ? done + cursor_.left() : length;
      const double least = down_ ? done : std::min(done + options_.shortest, length);
      if (cursor_.on() && std::max(until, least) > done) {
        const Piece part = between(piece, done, std::max(until, least), length);
        if (!std::exchange(down_, true)) sink_->move_to(start_of(part));
        continue_with(*sink_, part);
      }
      if (!ends) return cursor_.use(length - done);
      done = until;
      cursor_.next();
      lift();
    }
  }

  static double measure(const Segment<>& piece) { return quick_length(piece); }

  static Segment<> between(const Segment<>& piece, double from, double to, double length) {
    return {piece.at(from / length), piece.at(to / length)};
  }

  /// Tabulates length against equal steps of t. Chords fall short by the square of their step, so
  /// a pair of them and the one that spans both extrapolate to the arc.
  double measure(const Cubic<>& curve) {
    const std::size_t pairs = flattening_steps(curve, options_.tolerance) + 1;
    const double step = 0.5 / static_cast<double>(pairs);
    lengths_.assign(1, 0);
    Point start = curve.p0;
    for (std::size_t i = 0; i < pairs; ++i) {
      const Point middle = curve.at(static_cast<double>(2 * i + 1) * step);
      const Point end = curve.at(static_cast<double>(2 * i + 2) * step);
      const double first = glm::distance(start, middle);
      const double second = glm::distance(middle, end);
      const double missed = std::max(first + second - glm::distance(start, end), 0.0) / 6;
      lengths_.push_back(lengths_.back() + first + missed);
      lengths_.push_back(lengths_.back() + second + missed);
      start = end;
    }
    return lengths_.back();
  }

  [[nodiscard]] Cubic<> between(const Cubic<>& curve, double from, double to,
                                double /*length*/) const {
    const auto parameter = [this](double length) {
      const auto after = std::upper_bound(lengths_.begin(), lengths_.end(), length);
      if (after == lengths_.end()) return 1.0;
      const double within = (length - after[-1]) / (after[0] - after[-1]);
      return (static_cast<double>(after - lengths_.begin() - 1) + within) /
             static_cast<double>(lengths_.size() - 1);
    };
    return curve.part(parameter(from), parameter(to));
  }

  DashOptions options_;
  DashCursor cursor_;
  std::vector<double> lengths_;
  Path first_;
  Path* out_ = nullptr;
  Path* sink_ = nullptr;
  bool down_ = false;
  bool moved_ = false;
};

}  // namespace limn::detail
