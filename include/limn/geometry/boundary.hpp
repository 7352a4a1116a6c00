/// The true boundary of a filled region: the parts of its edges with fill on one side only.
///
/// Edges are cut wherever they cross or touch. Along a contour, the winding numbers on its two
/// sides change only at cuts, and at a clean crossing both change by one. So each run between
/// touches needs them measured once, by two probes a hair to either side of it. Coincident edges
/// lie between the probes together, and need no case of their own. As no graph of faces is built,
/// a rounding error cannot spread past its run.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limn/geometry/boundary_cuts.hpp>
#include <limn/geometry/boundary_winding.hpp>
#include <limn/geometry/transform.hpp>
#include <optional>
#include <span>
#include <vector>

namespace limn::detail {

/// Runs clockwise on the screen: the fill lies towards `perpendicular(b - a)`.
struct BoundaryEdge : Segment<> {
  /// The edge that this is part of, by the number of its first point among all points given.
  std::uint32_t source = 0;
};

/// Give it contours, then call `find` once. It keeps its memory through `clear`.
///
/// Gaps and slivers thinner than about 1e-13 of the whole extent count as closed, so clip
/// geometry that is far larger than the part of interest.
class BoundaryFinder {
 public:
  void clear() {
    edges_.clear();
    bounds_ = Rect<>::nothing();
    points_ = 0;
    finite_ = true;
  }

  /// Adds the polygon through `points`. The last may repeat the first.
  void add_contour(std::span<const Point> points) {
    const auto first = static_cast<std::uint32_t>(edges_.size());
    for (std::size_t i = 0; i < points.size(); ++i, ++points_) {
      const Segment<> edge{points[i], points[i + 1 < points.size() ? i + 1 : 0]};
      finite_ = finite_ && is_finite(edge.a);
      bounds_.include(edge.a);
      if (squared_length(edge.b - edge.a) == 0) continue;
      edges_.push_back({edge, points_, static_cast<std::uint32_t>(edges_.size() + 1)});
    }
    if (edges_.size() > first) edges_.back().next = first;
  }

  /// The boundary, in the order of the edges given; valid until the next call. It is empty if any
  /// point is not finite.
  std::span<const BoundaryEdge> find(FillRule rule) {
    boundary_.clear();
    edges_met_ = false;
    if (!finite_ || edges_.empty() || !is_finite(squared_length(bounds_.size()))) return {};
    hair_ = rounding_margin(bounds_);
    rule_ = rule;
    if (take_convex()) return boundary_;
    const std::optional<Transform> turn = turn_upright();
    Point travel{0, 0};
    for (const ContourEdge& edge : edges_) travel += glm::abs(edge.b - edge.a);
    rays_ = {bounds_, travel};
    walk(cutter_.cut(edges_, reach(), rays_));
    if (!turn) return boundary_;
    for (BoundaryEdge& edge : boundary_) edge = {{(*turn)(edge.a), (*turn)(edge.b)}, edge.source};
    return boundary_;
  }

  /// Whether the last `find` saw any edges cross or touch.
  [[nodiscard]] bool edges_met() const { return edges_met_; }

 private:
  /// The part of an edge between two cuts.
  struct Piece : Segment<> {
    std::uint32_t edge = 0;
    int steps = 0;      ///< The sum of the crossings since its run began.
    double length = 0;  ///< Less the blur of its cuts: negative if their order is in doubt.
  };

  /// The winding numbers on the two sides of a piece.
  struct Sides {
    int left = 0;
    int right = 0;
  };

  /// Wider than the probes stand apart, so that an edge which comes between them makes a cut.
  [[nodiscard]] double reach() const { return 3 * hair_; }

  /// One contour that always turns the same way, and goes round once, is its own boundary.
  bool take_convex() {
    if (edges_.back().next != 0) return false;
    Point before = edges_.back().b - edges_.back().a;
    const bool clockwise = cross(before, edges_[0].b - edges_[0].a) > 0;
    const auto descends = [](const Point& v) { return v.y > 0 || (v.y == 0 && v.x > 0); };
    int reversals = 0;
    double area = 0;
    for (const ContourEdge& edge : edges_) {
      const Point along = edge.b - edge.a;
      const double turn = clockwise ? cross(before, along) : cross(along, before);
      if (turn < 0 || (turn == 0 && glm::dot(before, along) < 0)) return false;
      reversals += descends(before) != descends(along) ? 1 : 0;
      area += cross(edge.a - edges_[0].a, along) / 2;
      before = along;
    }
    if (reversals != 2 || std::abs(area) <= reach() * glm::length(bounds_.size())) return false;
    for (const ContourEdge& edge : edges_) emit(edge, edge.source, clockwise);
    return true;
  }

  /// Edges are searched by their boxes, and in slanted hatching each box overlaps most others. Such
  /// edges are turned to run along an axis. Returns the way back.
  std::optional<Transform> turn_upright() {
    Point grain{0, 0};  // At twice the edges' angle, so that opposite directions agree.
    double boxes = 0;
    for (const ContourEdge& edge : edges_) {
      const Point run = edge.b - edge.a;
      grain += Point{run.x * run.x - run.y * run.y, 2 * run.x * run.y};
      boxes += std::abs(run.x * run.y);
    }
    // Below this depth of boxes, the search is not what takes the time.
    if (boxes <= 16 * bounds_.size().x * bounds_.size().y) return std::nullopt;
    const double angle = std::atan2(grain.y, grain.x) / 2;
    const Transform forth = Transform::rotation(-angle);
    const Point center = bounds_.center();
    const auto turned = [&](const Point& point) { return forth.vector(point - center); };
    double turned_boxes = 0;
    for (const ContourEdge& edge : edges_) {
      const Point run = turned(edge.b) - turned(edge.a);
      if (run == Point{0, 0}) return std::nullopt;  // Rounding must leave each edge a length.
      turned_boxes += std::abs(run.x * run.y);
    }
    if (!(turned_boxes < boxes / 4)) return std::nullopt;
    bounds_ = Rect<>::nothing();
    for (ContourEdge& edge : edges_) {
      edge.a = turned(edge.a);
      edge.b = turned(edge.b);
      bounds_.include(edge.a);
    }
    return Transform::translation(center) * Transform::rotation(angle);
  }

  void walk(std::span<const EdgeCut> cuts) {
    run_.clear();
    edges_met_ = !cuts.empty();
    auto cut = cuts.begin();
    int steps = 0;
    for (std::uint32_t i = 0; i < edges_.size(); ++i) {
      EdgeCut last{.point = edges_[i].a};
      const auto reach_to = [&](const EdgeCut& next) {
        if (last.point != next.point) {
          const double length = glm::distance(last.point, next.point) - last.blur - next.blur;
          run_.push_back({{last.point, next.point}, i, steps, length});
        }
        last = next;
      };
      for (; cut != cuts.end() && cut->edge == i; ++cut) {
        reach_to(*cut);
        steps += cut->step;
        if (cut->step == 0) finish_run();
      }
      reach_to({.point = edges_[i].b});
      if (edges_[i].next != i + 1) finish_run();
    }
  }

  /// Probes the run's longest piece, where other edges are least in the way.
  void finish_run() {
    if (run_.empty()) return;
    const Piece& longest =
        *std::max_element(run_.begin(), run_.end(),
                          [](const Piece& a, const Piece& b) { return a.length < b.length; });
    const Sides known = probe(longest);
    for (const Piece& piece : run_) {
      const int steps = piece.steps - longest.steps;
      Sides sides{known.left + steps, known.right + steps};
      if (piece.length <= reach()) {
        if (glm::distance(piece.a, piece.b) <= reach()) continue;
        sides = probe(piece);
      }
      const bool right = is_filled(sides.right, rule_);
      if (right != is_filled(sides.left, rule_)) {
        emit(piece, edges_[piece.edge].source, right);
      }
    }
    run_.clear();
  }

  [[nodiscard]] Sides probe(const Piece& piece) const {
    const ContourEdge& own = edges_[piece.edge];
    const Point aside = perpendicular(glm::normalize(own.b - own.a)) * hair_;
    const Point left = piece.at(0.5) - aside;
    const Point right = piece.at(0.5) + aside;
    const Rect<> between{glm::min(left, right), glm::max(left, right)};
    const auto coincides = [&](std::uint32_t i) {
      return i < piece.edge && edges_[i].box().intersects(between) &&
             straddles(edges_[i], {left, right}) && straddles({left, right}, edges_[i]);
    };
    Sides sides;
    // With the same winding on both sides, the piece is dropped: the earlier edge stands for it.
    if (cutter_.any_edge_in(between, coincides)) return sides;
    cutter_.for_each_winding_edge(between, [&](const ContourEdge& edge) {
      const Segment<> turned{rays_(edge.a), rays_(edge.b)};
      sides.left += winding(turned, rays_(left));
      sides.right += winding(turned, rays_(right));
    });
    return sides;
  }

  /// Whether the ends of `other` lie on both sides of `line`.
  static bool straddles(const Segment<>& line, const Segment<>& other) {
    const Point along = line.b - line.a;
    return (cross(along, other.a - line.a) > 0) != (cross(along, other.b - line.a) > 0);
  }

  void emit(const Segment<>& segment, std::uint32_t source, bool forwards) {
    boundary_.push_back({forwards ? segment : Segment<>{segment.b, segment.a}, source});
  }

  std::vector<ContourEdge> edges_;
  Rect<> bounds_ = Rect<>::nothing();
  std::uint32_t points_ = 0;
  bool finite_ = true;

  FillRule rule_ = FillRule::non_zero;
  double hair_ = 0;  ///< How far a probe stands from its edge.
  WindingRays rays_;
  bool edges_met_ = false;
  EdgeCutter cutter_;
  std::vector<Piece> run_;
  std::vector<BoundaryEdge> boundary_;
};

}  // namespace limn::detail
