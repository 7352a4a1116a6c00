/// Path in, pieces out: the true boundary of a fill as plain capsules.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limn/geometry/boundary.hpp>
#include <limn/render/prepare/flattener.hpp>
#include <limn/render/soft/pieces.hpp>
#include <vector>

namespace limn::detail {

class SoftFiller {
 public:
  void clear() { boundaries_.clear(); }

  /// Finds the boundary of a finite path, right within `reach` pixels of the picture.
  void find(const PathView& path, const Transform& map, FillRule rule, double reach,
            Flattener& flattener) {
    mapped_.clear();
    lines_.clear();
    const Rect<> box = map.bounds(path.control_bounds);
    const Region& region = flattener.sheet().region;
    if (region.allowed.contains(box)) {
      flattener.flatten(path, map, box, 0, false, lines_);
    } else {
      // `Flattener` would keep a fill right only inside the picture.
      trace(mapped_, path, map);
      confined_.clear();
      confine(mapped_, {region.seen.expanded(std::min(reach, sheet_margin / 2)), region.allowed},
              true, confined_);
      flattener.flatten(confined_, {}, region.allowed, 0, false, lines_);
    }
    finder_.clear();
    points_.clear();
    turns_ = 0;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      points_.emplace_back(lines_.x[i], lines_.y[i]);
      const auto verb = static_cast<Verb>(lines_.marks[i]);
      if (verb == Verb::end || verb == Verb::close) add_contour();
    }
    edges_ = finder_.find(rule);
  }

  /// Makes `figure` the crisp fill of that boundary, in which buried edges leave no seams.
  void fill(const Flattener& flattener, Figure& figure) {
    const std::size_t first = boundaries_.size();
    Rect<> box = Rect<>::nothing();
    const auto add = [&](const Point& point, Verb verb) {
      boundaries_.x.push_back(static_cast<float>(point.x));
      boundaries_.y.push_back(static_cast<float>(point.y));
      boundaries_.marks.push_back(static_cast<std::int32_t>(verb));
      box.include(point);
    };
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      if (i == 0 || edges_[i].a != edges_[i - 1].b) add(edges_[i].a, Verb::move);
      add(edges_[i].b, Verb::line);
    }
    if (edges_.empty() || !flattener.set_bounds(box.expanded(0.01), figure)) return;
    figure.route = Route::fill;
    flattener.finish_chain(boundaries_, first, 0, figure);
  }

  /// Adds the boundary's capsules, and sets the look's thickness and gain.
  void add_pieces(const PenSpace& space, const Sheet& sheet, SoftLook& look, PieceStore& out) {
    points_.clear();  // Now the direction of each edge.
    for (const BoundaryEdge& edge : edges_)
      points_.push_back(glm::normalize(space.from_sheet.vector(edge.b - edge.a)));
    double area = 0;
    double perimeter = 0;
    const std::size_t count = edges_.size();
    for (std::size_t i = 0; i < count; ++i) {
      const BoundaryEdge& edge = edges_[i];
      const auto overrun_at = [&](std::size_t other) {
        const bool meets = edges_[other].a == edge.b || edges_[other].b == edge.a;
        return meets ? overrun(points_[i], points_[other]) : 1;
      };
      const double ahead =
          std::max(overrun_at(i == 0 ? count - 1 : i - 1), overrun_at(i + 1 == count ? 0 : i + 1));
      const double length = glm::dot(space.from_sheet.vector(edge.b - edge.a), points_[i]);
      out.add(space.capsule(space.from_sheet(edge.a), points_[i], length, space.unit,
                            space.unit * ahead),
              sheet);
      area += cross(edge.a, edge.b) / 2;
      perimeter += length;
    }
    area *= std::abs(space.from_sheet.determinant());
    if (count > 0) set_thickness(area / space.unit / space.unit, perimeter / space.unit, look);
  }

 private:
  void add_contour() {
    double area = 0;
    for (std::size_t i = 1; i < points_.size(); ++i) area += cross(points_[i - 1], points_[i]);
    turns_ += area > 0 ? 1 : area < 0 ? -1 : 0;
    finder_.add_contour(points_);
    points_.clear();
  }

  /// The thickness is that of rectangles with the same area and perimeter, one for each turn of
  /// the outline. That is exact for bars, discs and rings.
  void set_thickness(double area, double perimeter, SoftLook& look) const {
    const double turns = std::abs(turns_);
    const double spread = look.radius;
    const double root = std::sqrt(std::max(perimeter * perimeter / 4 - 4 * area * turns, 0.0));
    const double thickness = 2 * area / (perimeter / 2 + root) + 2 * spread;
    const double grown = area + spread * (perimeter + std::numbers::pi * turns * spread);
    const double width = std::max(look.edge.width, look.edge.pixel);
    look.thickness = static_cast<float>(std::min(thickness, 1e6));
    look.gain = static_cast<float>(speck_gain(grown, thickness, turns, width, thickness / width));
  }

  Chains lines_;
  Chains boundaries_;
  Path mapped_;
  Path confined_;
  BoundaryFinder finder_;
  std::vector<Point> points_;
  std::span<const BoundaryEdge> edges_;
  int turns_ = 0;  ///< Contours that run one way, less those that run the other.
};

}  // namespace limn::detail
