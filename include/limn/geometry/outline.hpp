/// Centre line in, outline out: a path whose non-zero fill is the stroke.
///
/// A contour becomes a list of stations, each a point with a direction. Between two stations the
/// pen sweeps a strip, or turns on the spot. One side of the outline follows the stations forwards
/// and the other backwards, in such a way that every swept area winds positively.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limn/geometry/confine.hpp>
#include <limn/geometry/path.hpp>
#include <limn/geometry/pen.hpp>
#include <limn/geometry/stations.hpp>
#include <optional>
#include <vector>

namespace limn::detail {

/// Outlines strokes, and keeps its memory between them.
class Outliner {
 public:
  /// Appends the outline of a finite path to `out`, right wherever `region` sees the centre line.
  /// Returns whether the line turns straight back or ends where it began, so that edges may
  /// coincide.
  bool outline(const PathView& path, const Pen& pen, double tolerance, const Region& region,
               Path& out) {
    pen_ = pen;
    radius_ = pen.width / 2;
    tolerance_ = tolerance;
    out_ = &out;
    turns_back_ = false;
    if (radius_ > 0)
      path.for_each_contour([&](const Contour& contour) { add_contour(contour, region); });
    return turns_back_;
  }

 private:
  using Link = Stations::Link;
  using Station = Stations::Station;

  /// Edges this close share pixels: it is about half of one, at the tolerances that are drawn with.
  [[nodiscard]] double hairpin() const { return 12 * tolerance_; }

  [[nodiscard]] Point edge(const Station& station) const {
    return station.point - perpendicular(station.direction) * radius_;
  }

  void add_contour(const Contour& contour, const Region& region) {
    std::vector<Station>& stations = stations_.find(contour, radius_, tolerance_, region);
    const bool closed = contour.closed() && !stations.empty();
    if (stations.empty()) {
      if (pen_.cap == Cap::butt || (contour.points.size() == 2 && !contour.closed())) return;
      stations.push_back({contour.points.front(), {1, 0}, Link::join});
    }
    turns_back_ |= !closed && pen_.cap != Cap::butt && stations.size() > 1 &&
                   glm::distance(stations.front().point, stations.back().point) < hairpin();
    ends_ = closed ? std::nullopt
                   : std::optional(Segment<>{stations.front().point, stations.back().point});
    for (const bool backwards : {false, true}) {
      if (backwards) reverse(stations);
      if (closed) {
        add_loop(stations);
        continue;
      }
      if (!backwards) out_->move_to(edge(stations.front()));
      add_side(stations, edge(stations.back()));
      add_cap(stations.back());
    }
    if (!closed) out_->close();
  }

  static void reverse(std::vector<Station>& stations) {
    std::reverse(stations.begin(), stations.end());
    Link link = Link::join;
    for (Station& station : stations) {
      station.direction = -station.direction;
      std::swap(station.link, link);
    }
  }

  /// One side of a closed contour, which starts after the join at its first point.
  void add_loop(const std::vector<Station>& stations) {
    const std::size_t last = stations.size() - 1;
    const std::optional<Point> shortcut = meeting_point(stations, last, 0);
    out_->move_to(shortcut.value_or(edge(stations.front())));
    add_side(stations, shortcut.value_or(edge(stations.back())));
    if (!shortcut) add_turn(stations.back(), stations.front(), Link::join);
    out_->close();
  }

  void add_side(const std::vector<Station>& stations, const Point& end) {
    for (std::size_t i = 1; i < stations.size(); ++i) {
      const Station& next = stations[i];
      if (next.link == Link::join || next.link == Link::cusp) {
        add_turn(stations[i - 1], next, next.link);
        continue;
      }
      if (next.link == Link::curve) add_fold(stations[i - 1], next);
      if (i + 1 == stations.size()) return static_cast<void>(out_->line_to(end));
      const std::optional<Point> shortcut = meeting_point(stations, i, i + 1);
      out_->line_to(shortcut.value_or(edge(next)));
      if (shortcut) ++i;
    }
  }

  /// Where the edges before and after a join cross, if that one point can stand for the join.
  [[nodiscard]] std::optional<Point> meeting_point(const std::vector<Station>& stations,
                                                   std::size_t before, std::size_t after) const {
    const Station& from = stations[before];
    const Station& to = stations[after];
    const double cosine = glm::dot(from.direction, to.direction);
    if (to.link != Link::join || cosine < -0.999) return std::nullopt;
    const double tilt = cross(from.direction, to.direction) / (1 + cosine);
    const double lean = tilt * radius_;
    bool serves = std::abs(lean) <= tolerance_ / 4 && std::abs(tilt) < 0.5;
    if (tilt > 0) {
      serves |= lean * tilt <= tolerance_ || has_miter(pen_, cosine);
    } else if (from.link == Link::line && stations[after + 1].link == Link::line) {
      // Each line must have room for this at both of its ends.
      serves |= 4 * lean * lean <= std::min(squared_length(from.point - stations[before - 1].point),
                                            squared_length(stations[after + 1].point - to.point));
    }
    return serves ? std::optional(edge(from) + from.direction * lean) : std::nullopt;
  }

  /// Inside a bend tighter than the pen, the edge runs backwards round the point where the two
  /// normals cross. That triangle is added the right way round.
  void add_fold(const Station& from, const Station& to) {
    const Point chord = to.point - from.point;
    const double sine = cross(from.direction, to.direction);
    if (sine >= 0 || glm::dot(edge(to) - edge(from), from.direction + to.direction) >= 0) return;
    const double distance = std::clamp(glm::dot(chord, to.direction) / -sine, 0.0, radius_);
    const Point center = from.point - perpendicular(from.direction) * distance;
    // A hook at the very end of a line has nothing to run back along.
    const bool at_an_end = ends_ && std::min(glm::distance(to.point, ends_->a),
                                             glm::distance(to.point, ends_->b)) < 2 * hairpin();
    turns_back_ |= distance < hairpin() && !at_an_end;
    out_->line_to(center).line_to(edge(to)).line_to(edge(from)).line_to(center);
  }

  void add_turn(const Station& from, const Station& to, Link link) {
    const double cosine = glm::dot(from.direction, to.direction);
    const double sine = cross(from.direction, to.direction);
    turns_back_ |= cosine < -0.999;
    if (sine < 0) {
      out_->line_to(to.point).line_to(edge(to));
      if (link != Link::cusp) return;
      add_arc(to, std::atan2(-sine, cosine));
      out_->line_to(to.point);
    } else if (link == Link::cusp || pen_.join == Join::round) {
      return add_arc(from, std::atan2(std::abs(sine), cosine));
    } else if (has_miter(pen_, cosine)) {
      out_->line_to(edge(from) + from.direction * (radius_ * sine / (1 + cosine)));
    }
    out_->line_to(edge(to));
  }

  /// Clockwise about a station, from its edge.
  void add_arc(const Station& from, double sweep) {
    const Arc<> arc{
        {from.point, Point(radius_)}, std::atan2(-from.direction.x, from.direction.y), sweep};
    for_each_arc_cubic(arc, [this](const Cubic<>& piece) { continue_with(*out_, piece); });
  }

  void add_cap(const Station& end) {
    const Point ahead = end.direction * radius_;
    const Point side = perpendicular(ahead);
    if (pen_.cap == Cap::round) {
      trace_quadrant(*out_, end.point, -side, ahead);
      return trace_quadrant(*out_, end.point, ahead, side);
    }
    if (pen_.cap == Cap::square)
      out_->line_to(end.point - side + ahead).line_to(end.point + side + ahead);
    out_->line_to(end.point + side);
  }

  Stations stations_;
  Pen pen_;
  double radius_ = 0;
  double tolerance_ = 0;
  Path* out_ = nullptr;
  std::optional<Segment<>> ends_;  ///< Of the current contour, if it is open.
  bool turns_back_ = false;
};

}  // namespace limn::detail
