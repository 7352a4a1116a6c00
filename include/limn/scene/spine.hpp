/// A stroke's centre line as straight steps, each with a radius and a colour at both ends.
///
/// Curves are flattened, vertex values are interpolated by length, and dashes are cut last, so
/// that they show the widths and colours of the whole line.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <glm/vec4.hpp>
#include <limn/core/color.hpp>
#include <limn/geometry/curve_length.hpp>
#include <limn/geometry/pen_sight.hpp>
#include <limn/geometry/stations.hpp>
#include <limn/scene/spine_dashes.hpp>
#include <limn/scene/spine_step.hpp>
#include <span>
#include <utility>
#include <vector>

namespace limn::detail {

struct SpineOptions {
  Transform to_pen{};  ///< From the path's units to those of all else here.
  double width = 0;    ///< Without `widths`.
  double spread = 0;   ///< Added to each radius.
  std::span<const double> widths{};
  std::span<const Color> colors{};
  std::span<const double> dash{};
  double dash_offset = 0;
  double tolerance = 0;
  double edge_radius = 0;  ///< The tolerance also holds this far to each side.
  Region region = Region::everywhere();
  PenSight sight{};  ///< Narrows the region, if there are dashes.
};

/// Builds spines, and keeps its memory between them.
class Spine {
 public:
  /// The steps last until the next call. A piece with a point that is not finite is a gap.
  std::span<const SpineStep> build(const PathView& path, const SpineOptions& options) {
    options_ = options;
    steps_.clear();
    period_ = dash_period(options.dash);
    vertices_ = count_vertices(path.verbs);
    vertex_ = 0;
    path.for_each_contour([this](const Contour& contour) { add_contour(contour); });
    spread_evenly(options.widths.size(), &Spine::set_radius);
    spread_evenly(options.colors.size(), &Spine::set_color);
    if (is_dashed()) dash();
    return steps_;
  }

 private:
  using Link = SpineStep::Link;

  /// A place between two entries of a list.
  struct Between {
    std::size_t first = 0;
    std::size_t second = 0;
    double share = 0;
  };

  static std::size_t count_vertices(std::span<const Verb> verbs) {
    std::size_t count = 0;
    for (const Verb verb : verbs) count += verb == Verb::move || verb >= Verb::line ? 1 : 0;
    return count;
  }

  [[nodiscard]] bool is_dashed() const { return period_ > 0 && is_finite(period_); }

  void set_radius(SpineNode& node, const Between& at) const {
    const std::span<const double> widths = options_.widths;
    node.radius = std::lerp(widths[at.first], widths[at.second], at.share) / 2 + options_.spread;
  }

  void set_color(SpineNode& node, const Between& at) const {
    const auto entry = [this](std::size_t index) {
      const Color color = checked(options_.colors[index]);
      return glm::vec4(color.r, color.g, color.b, 1) * color.a;
    };
    node.color = glm::mix(entry(at.first), entry(at.second), static_cast<float>(at.share));
  }

  void add_contour(const Contour& contour) {
    const std::size_t first_step = steps_.size();
    const std::size_t first_vertex = vertex_;
    const std::size_t last_vertex = vertex_ + count_vertices(contour.verbs) - 1;
    bool whole = true;
    link_ = Link::open;
    contour.for_each_piece([&](const auto& any) {
      const std::size_t from = steps_.size();
      whole &= add_piece(mapped(line_or_cubic(any)));
      set_vertex_values(from, vertex_, vertex_ < last_vertex ? vertex_ + 1 : first_vertex);
      ++vertex_;
    });
    vertex_ = last_vertex + 1;
    if (!whole) return;
    if (steps_.size() > first_step) {
      if (contour.closed()) steps_[first_step].link = Link::closed;
    } else if (contour.closed() || contour.points.size() > 2) {
      const SpineNode dot{options_.to_pen(contour.points.front())};
      steps_.push_back({dot, dot, 0, Link::open});
      set_vertex_values(first_step, first_vertex, first_vertex);
    }
  }

  [[nodiscard]] Segment<> mapped(const Segment<>& line) const {
    return {options_.to_pen(line.a), options_.to_pen(line.b)};
  }
  [[nodiscard]] Cubic<> mapped(const Cubic<>& curve) const {
    const Transform& map = options_.to_pen;
    return {map(curve.p0), map(curve.p1), map(curve.p2), map(curve.p3)};
  }

  /// Returns false for a gap.
  template <class Piece>
  bool add_piece(const Piece& piece) {
    if (!has_finite_points(as_cubic(piece))) {
      link_ = Link::open;
      return false;
    }
    const auto add = [this](const Piece& part, bool seen) { add_part(part, seen); };
    options_.region.split(piece, [&](const Piece& part, bool seen) {
      seen&& is_dashed() ? options_.sight.split(part, period_, add) : add(part, seen);
    });
    if (link_ == Link::smooth) link_ = Link::corner;
    return true;
  }

  void add_step(const SpineNode& from, const SpineNode& to, double length, bool seen) {
    if (length > options_.tolerance * 1e-6)
      steps_.push_back({from, to, length, std::exchange(link_, Link::smooth), seen});
  }

  void add_part(const Segment<>& line, bool seen) {
    const double length = glm::distance(line.a, line.b);
    if (length == 0) return;
    const Point direction = (line.b - line.a) / length;
    add_step({line.a, direction}, {line.b, direction}, length, seen);
  }

  void add_part(const Cubic<>& curve, bool seen) {
    if (!seen) {
      return add_step({curve.p0, unit_tangent(curve, 0)}, {curve.p3, unit_tangent(curve, 1)},
                      quick_length(curve), false);
    }
    const std::array points{curve.p0, curve.p1, curve.p2, curve.p3, curve.p0};
    constexpr std::array verbs{Verb::move, Verb::control, Verb::control, Verb::cubic, Verb::end};
    const auto& stations =
        stations_.find({points, verbs}, std::max(options_.edge_radius, options_.tolerance),
                       options_.tolerance, Region::everywhere());
    for (std::size_t i = 1; i < stations.size(); ++i) {
      const auto& from = stations[i - 1];
      const auto& to = stations[i];
      // An arc is longer than its chord by a 24th of the squared turn.
      const double stretch = 1 + (1 - glm::dot(from.direction, to.direction)) / 12;
      add_step({from.point, from.direction}, {to.point, to.direction},
               glm::distance(from.point, to.point) * stretch, true);
    }
  }

  [[nodiscard]] double length_from(std::size_t first) const {
    double length = 0;
    for (const SpineStep& step : std::span(steps_).subspan(first)) length += step.length;
    return length;
  }

  /// Gives the steps from `first` on, which lead from one vertex to another, their values.
  void set_vertex_values(std::size_t first, std::size_t from, std::size_t to) {
    const double length = length_from(first);
    double done = 0;
    const auto set = [&](SpineNode& node) {
      const Between place{from, to, length > 0 ? done / length : 0};
      node.radius = options_.width / 2 + options_.spread;
      if (options_.widths.size() == vertices_) set_radius(node, place);
      if (options_.colors.size() == vertices_) set_color(node, place);
    };
    for (SpineStep& step : std::span(steps_).subspan(first)) {
      set(step.from);
      done += step.length;
      set(step.to);
    }
  }

  /// Sets values from a list that has not one for each vertex, and splits steps at its entries.
  void spread_evenly(std::size_t count, void (Spine::*set)(SpineNode&, const Between&) const) {
    if (count == 0 || count == vertices_) return;
    const double spacing =
        length_from(0) / static_cast<double>(std::max<std::size_t>(count - 1, 1));
    std::size_t entry = 0;
    double past = 0;  // From that entry to the start of the step.
    const auto add = [&](const SpineStep& step, double start, double end) {
      if (end <= start && step.length > 0) return;
      SpineStep& part = next_.emplace_back(step.part(start, end));
      const std::size_t second = std::min(entry + 1, count - 1);
      const auto share = [&](double at) { return spacing > 0 ? std::min(at / spacing, 1.0) : 0; };
      (this->*set)(part.from, {entry, second, share(past + start)});
      (this->*set)(part.to, {entry, second, share(past + end)});
    };
    next_.clear();
    for (const SpineStep& step : steps_) {
      double start = 0;
      for (; entry + 2 < count && spacing - past < step.length; ++entry, past -= spacing) {
        add(step, start, spacing - past);
        start = std::max(start, spacing - past);
      }
      add(step, start, step.length);
      past += step.length;
    }
    steps_.assign(next_.begin(), next_.end());
  }

  void dash() {
    next_.clear();
    dash_spine(steps_, DashCursor(options_.dash, options_.dash_offset), next_);
    steps_.assign(next_.begin(), next_.end());
  }

  SpineOptions options_;
  Stations stations_;
  std::vector<SpineStep> steps_;
  std::vector<SpineStep> next_;
  double period_ = 0;
  std::size_t vertices_ = 0;
  std::size_t vertex_ = 0;
  Link link_ = Link::open;
};

}  // namespace limn::detail
