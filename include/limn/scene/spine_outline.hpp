/// Spine in, outline out: a path whose non-zero fill is a stroke of varying width.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limn/geometry/pen.hpp>
#include <limn/scene/spine.hpp>
#include <numbers>

namespace limn::detail {

/// Follows one edge of each run forwards and the other backwards, so that all winds positively.
class SpineOutliner {
 public:
  /// The pen gives the caps and joins, and the spine the widths.
  SpineOutliner(const Pen& pen, double tolerance, Path& out)
      : pen_(pen), tolerance_(tolerance), out_(out) {}

  void add(std::span<const SpineStep> steps) {
    for_each_spine_run(steps, [this](SpineRun run) {
      add_side(run, false);
      add_side(run, true);
      out_.close();
    });
  }

 private:
  using Link = SpineStep::Link;

  static Point edge(const SpineNode& node) {
    return node.point - perpendicular(node.direction) * node.radius;
  }

  static SpineNode turned(SpineNode node) {
    node.direction = -node.direction;
    return node;
  }

  void add_side(SpineRun run, bool backwards) {
    const std::size_t last = run.size() - 1;
    const auto from = [&](std::size_t i) {
      return backwards ? turned(run[last - i].to) : run[i].from;
    };
    const auto to = [&](std::size_t i) {
      return backwards ? turned(run[last - i].from) : run[i].to;
    };
    const bool closed = run[0].link == Link::closed;
    if (closed || !backwards) out_.move_to(edge(from(0)));
    for (std::size_t i = 0; i <= last; ++i) {
      add_step(from(i), to(i));
      if (i < last) add_turn(to(i), from(i + 1), run[backwards ? last - i : i + 1].link);
    }
    closed ? add_turn(to(last), from(0), Link::corner) : add_cap(to(last));
  }

  /// Where the two normals cross inside the pen, the triangle beyond is swept backwards, and is
  /// added the right way round.
  void add_step(const SpineNode& from, const SpineNode& to) {
    const double sine = cross(to.direction, from.direction);
    const double ahead = glm::dot(to.point - from.point, to.direction);
    if (sine > 0 && ahead < sine * std::min(from.radius, to.radius)) {
      const Point pivot = edge({from.point, from.direction, std::max(ahead, 0.0) / sine});
      out_.line_to(pivot).line_to(edge(to)).line_to(edge(from)).line_to(pivot);
    }
    out_.line_to(edge(to));
  }

  void add_turn(const SpineNode& in, const SpineNode& onward, Link link) {
    if (in.direction == onward.direction && in.radius == onward.radius) return;
    const double cosine = glm::dot(in.direction, onward.direction);
    const double sine = cross(in.direction, onward.direction);
    if (cosine < 0 || std::abs(sine) * in.radius > tolerance_) {
      if (sine < 0) {
        out_.line_to(in.point);
      } else if (link == Link::smooth || pen_.join == Join::round) {
        add_arc(in, std::atan2(std::abs(sine), cosine));
      } else if (has_miter(pen_, cosine)) {
        out_.line_to(edge(in) + in.direction * (in.radius * sine / (1 + cosine)));
      }
    }
    out_.line_to(edge(onward));
  }

  void add_cap(const SpineNode& end) {
    const Point ahead = end.direction * end.radius;
    if (pen_.cap == Cap::round) add_arc(end, std::numbers::pi);
    if (pen_.cap == Cap::square) out_.line_to(edge(end) + ahead).line_to(edge(turned(end)) + ahead);
    out_.line_to(edge(turned(end)));
  }

  void add_arc(const SpineNode& node, double sweep) {
    const double start = std::atan2(-node.direction.x, node.direction.y);
    for_each_arc_cubic(Arc<>{{node.point, Point(node.radius)}, start, sweep},
                       [this](const Cubic<>& piece) { continue_with(out_, piece); });
  }

  Pen pen_;
  double tolerance_;
  Path& out_;
};

}  // namespace limn::detail
