/// Defines `trace_fill`, which finds the parts of a path that bound its fill.
///
/// The path is flattened, `BoundaryFinder` picks the lines that bound the fill, and each run of
/// them is traced back to the stretch of curve that it stands for. So the tolerance matters only
/// to where a part ends, at a crossing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limn/distance/fill_outline.hpp>
#include <limn/geometry/boundary.hpp>
#include <limn/geometry/flatten.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace limn::detail {

class FillTracer {
 public:
  FillOutline run(const PathView& path, FillRule rule, double tolerance) && {
    fill_.rule = rule;
    if (!path.finite || path.points.empty()) return {};
    fill_.margin = rounding_margin(path.control_bounds);
    if (fill_.margin == 0) return {};
    tolerance = std::max(tolerance, fill_.margin);
    BoundaryFinder finder;
    std::vector<Point> corners;
    std::vector<Stretch> lines;
    std::vector<Rect<>> contour_boxes;  // For each piece.
    path.for_each_contour([&](const Contour& contour) {
      const std::size_t first = corners.size();
      for_each_fill_part({contour.points, contour.verbs}, [&](const OutlinePart& piece) {
        flatten(piece, tolerance, corners, lines);
      });
      finder.add_contour(std::span(corners).subspan(first));
      Rect<> box = Rect<>::nothing();
      for (const Point& point : contour.points) box.include(point);
      contour_boxes.resize(fill_.pieces.size(), box.expanded(fill_.margin));
    });
    index_pieces(path.control_bounds, contour_boxes);
    const auto edges = finder.find(rule);
    fill_.crossed = path.curved && finder.edges_met();
    // Far below the tolerance, so that no real gap which flattening kept is taken for a seam.
    const double seam = fill_.crossed ? std::max(tolerance / 256, fill_.margin) : 0;
    for (const Stretch& stretch : trace_back(edges, lines)) keep(stretch, seam);
    return std::move(fill_);
  }

 private:
  /// One of the path's pieces, between two parameters.
  struct Stretch {
    std::size_t piece = 0;
    double from = 0;
    double to = 0;
  };

  [[nodiscard]] Point point_at(std::size_t piece, double t) const {
    const auto& [curve, straight] = fill_.pieces[piece];
    return straight ? lerp(curve.p0, curve.p3, t) : curve.at(t);
  }

  void flatten(const OutlinePart& piece, double tolerance, std::vector<Point>& corners,
               std::vector<Stretch>& lines) {
    const std::size_t steps = piece.straight ? 1 : flattening_steps(piece.curve, tolerance);
    if (corners.size() + steps > limits::fill_lines) {
      fail("at this tolerance, a fill's distance is past the limit of " +
           std::to_string(limits::fill_lines) + " lines");
    }
    fill_.pieces.push_back(piece);
    const auto parameter = [steps](std::size_t i) {
      return static_cast<double>(i) / static_cast<double>(steps);
    };
    for (std::size_t i = 0; i < steps; ++i) {
      lines.push_back({fill_.pieces.size() - 1, parameter(i), parameter(i + 1)});
      corners.push_back(point_at(fill_.pieces.size() - 1, parameter(i)));
    }
  }

  void index_pieces(const Rect<>& bounds, std::span<const Rect<>> contour_boxes) {
    Point travel{0, 0};
    for (const OutlinePart& piece : fill_.pieces) travel += piece.curve.control_bounds().size();
    fill_.rays = {bounds, travel};
    for (std::size_t i = 0; i < fill_.pieces.size(); ++i) {
      fill_.shadows.add(
          fill_.rays.shadow(fill_.pieces[i].curve.control_bounds(), contour_boxes[i]));
    }
    fill_.shadows.build();
  }

  /// Joins boundary edges into stretches, at the corners that flattening made but not at cuts.
  [[nodiscard]] std::vector<Stretch> trace_back(std::span<const BoundaryEdge> edges,
                                                std::span<const Stretch> lines) const {
    std::vector<Stretch> stretches;
    for (const BoundaryEdge& edge : edges) {
      const Stretch& line = lines[edge.source];
      const Point start = point_at(line.piece, line.from);
      const Point along = point_at(line.piece, line.to) - start;
      const auto parameter = [&](const Point& point) {
        if (squared_length(point - start) <= fill_.margin * fill_.margin) return line.from;
        if (squared_length(point - start - along) <= fill_.margin * fill_.margin) return line.to;
        return line.from +
               (line.to - line.from) * glm::dot(point - start, along) / squared_length(along);
      };
      const double a = parameter(edge.a);
      const double b = parameter(edge.b);
      const Stretch next{line.piece, std::min(a, b), std::max(a, b)};
      if (!stretches.empty() && stretches.back().piece == next.piece &&
          stretches.back().to == line.from && next.from == line.from) {
        stretches.back().to = next.to;
      } else {
        stretches.push_back(next);
      }
    }
    return stretches;
  }

  /// A curve that two contours share, but split differently, flattens to two chains with slivers
  /// between them. With `seam` positive, the true curves are asked that far to either side.
  void keep(const Stretch& stretch, double seam) {
    const auto& [piece, from, to] = stretch;
    const OutlinePart part =
        fill_.pieces[piece].straight
            ? outline_part(Segment<>{point_at(piece, from), point_at(piece, to)})
            : OutlinePart{fill_.pieces[piece].curve.part(from, to)};
    constexpr double off_center = 0.381966;  // Shapes often touch at the very middle of a piece.
    const Point tangent = part.curve.derivative(off_center);
    if (seam > 0 && squared_length(tangent) > 0) {
      const Point aside = perpendicular(glm::normalize(tangent)) * seam;
      const Point point = part.curve.at(off_center);
      if (fill_.holds(point + aside) == fill_.holds(point - aside)) return;
    }
    fill_.parts.push_back(part);
  }

  FillOutline fill_;
};

LIMN_API FillOutline trace_fill(const PathView& path, FillRule rule, double tolerance) {
  return FillTracer().run(path, rule, tolerance);
}

}  // namespace limn::detail
