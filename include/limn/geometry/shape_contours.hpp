/// Each shape as contours: `trace` draws one into a sink that has `Path`'s drawing calls.
#pragma once

#include <algorithm>
#include <cmath>
#include <limn/geometry/arc.hpp>
#include <limn/geometry/bezier.hpp>
#include <limn/geometry/path_view.hpp>
#include <limn/geometry/shapes.hpp>
#include <limn/geometry/transform.hpp>
#include <numbers>
#include <utility>

namespace limn::detail {

/// The most points that `trace` writes for a shape.
template <class S>
std::size_t most_points(const S& shape) {
  if constexpr (requires { shape.verbs; }) return shape.points.size();
  if constexpr (requires { shape.points; }) return shape.points.size() + 1;
  return 30;  // A rounded rectangle has the most.
}

/// The five points of a rectangle's contour, as `trace` gives them.
inline void write_corners(const Rect<>& box, Point* points) {
  points[0] = points[4] = box.min;
  points[1] = {box.max.x, box.min.y};
  points[2] = box.max;
  points[3] = {box.min.x, box.max.y};
}

/// A quarter of the ellipse `center + from cos(t) + to sin(t)`, from the sink's current point.
/// It is the two pieces that `for_each_arc_cubic` gives, with no trigonometry and exact ends.
template <class Sink>
void trace_quadrant(Sink& sink, const Point& center, const Point& from, const Point& to) {
  constexpr double handle = 0.265216489839544;  // 4/3 tan(45 degrees / 4)
  constexpr double diagonal = std::numbers::sqrt2 / 2;
  const Point middle = center + (from + to) * diagonal;
  const Point tangent = (to - from) * (diagonal * handle);
  sink.cubic_to(center + from + to * handle, middle - tangent, middle);
  sink.cubic_to(middle + tangent, center + to + from * handle, center + to);
}

template <class Sink>
void trace(Sink& sink, const PathView& path, const Transform& map = {}) {
  const auto at = [&](std::size_t i) {
    return map == Transform{} ? path.points[i] : map(path.points[i]);
  };
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    switch (path.verbs[i]) {
      case Verb::move: sink.move_to(at(i)); break;
      case Verb::line: sink.line_to(at(i)); break;
      case Verb::quad: sink.quad_to(at(i - 1), at(i)); break;
      case Verb::cubic: sink.cubic_to(at(i - 2), at(i - 1), at(i)); break;
      case Verb::close: sink.close(); break;
      case Verb::control:
      case Verb::end: break;
    }
  }
}

template <class Sink>
void trace(Sink& sink, const Polyline& line) {
  if (line.points.empty()) return;
  sink.move_to(line.points.front());
  for (const Point& point : line.points.subspan(1)) sink.line_to(point);
}

template <class Sink>
void trace(Sink& sink, const Polygon& polygon) {
  if (polygon.points.empty()) return;
  trace(sink, Polyline{polygon.points});
  sink.close();
}

template <class Sink, class T>
void trace(Sink& sink, const Segment<T>& segment) {
  sink.move_to(Point(segment.a)).line_to(Point(segment.b));
}

template <class Sink, class T>
void trace(Sink& sink, const Quadratic<T>& curve) {
  sink.move_to(Point(curve.p0)).quad_to(Point(curve.p1), Point(curve.p2));
}

template <class Sink, class T>
void trace(Sink& sink, const Cubic<T>& curve) {
  sink.move_to(Point(curve.p0)).cubic_to(Point(curve.p1), Point(curve.p2), Point(curve.p3));
}

template <class Sink, class T>
void trace(Sink& sink, const Triangle<T>& shape) {
  sink.move_to(Point(shape.a)).line_to(Point(shape.b)).line_to(Point(shape.c)).close();
}

template <class Sink, class T>
void trace(Sink& sink, const Rect<T>& rect) {
  const Point min(rect.min);
  const Point max(rect.max);
  sink.move_to(min).line_to({max.x, min.y}).line_to(max).line_to({min.x, max.y}).close();
}

template <class Sink, class T>
void trace(Sink& sink, const RoundedRect<T>& shape) {
  require_non_negative(static_cast<double>(shape.radius), "a corner's radius");
  const Point half = glm::abs(Point(shape.rect.size())) / 2.0;
  const double radius = std::min({static_cast<double>(shape.radius), half.x, half.y});
  if (radius == 0 || !is_finite(half)) return trace(sink, shape.rect);
  const Point min = Point(glm::min(shape.rect.min, shape.rect.max)) + radius;
  const Point max = Point(glm::max(shape.rect.min, shape.rect.max)) - radius;
  Point outward{0, -radius};
  sink.move_to(min + outward);
  for (const Point& center : {Point{max.x, min.y}, max, Point{min.x, max.y}, min}) {
    sink.line_to(center + outward);
    trace_quadrant(sink, center, outward, perpendicular(outward));
    outward = perpendicular(outward);
  }
  sink.close();
}

/// The ellipse with two given half axes.
template <class Sink>
void trace_ellipse(Sink& sink, const Point& center, Point from, Point to) {
  sink.move_to(center + from);
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    trace_quadrant(sink, center, from, to);
    from = std::exchange(to, -from);
  }
  sink.close();
}

template <class Sink, class T>
void trace(Sink& sink, const Ellipse<T>& ellipse) {
  const Point radii(ellipse.radii);
  require_non_negative(radii.x, "an ellipse's radius");
  require_non_negative(radii.y, "an ellipse's radius");
  const Point axis = Transform::rotation(static_cast<double>(ellipse.rotation)).vector({1, 0});
  trace_ellipse(sink, Point(ellipse.center), axis * radii.x, perpendicular(axis) * radii.y);
}

template <class Sink, class T>
void trace(Sink& sink, const Circle<T>& circle) {
  const auto radius = static_cast<double>(circle.radius);
  require_non_negative(radius, "a circle's radius");
  trace_ellipse(sink, Point(circle.center), {radius, 0}, {0, radius});
}

template <class Sink, class T>
void trace(Sink& sink, const Arc<T>& arc) {
  const Ellipse<> ellipse{Point(arc.ellipse.center), Point(arc.ellipse.radii),
                          static_cast<double>(arc.ellipse.rotation)};
  bool started = false;
  for_each_arc_cubic({ellipse, static_cast<double>(arc.start), static_cast<double>(arc.sweep)},
                     [&](const Cubic<>& piece) {
                       if (!std::exchange(started, true)) sink.move_to(piece.p0);
                       sink.cubic_to(piece.p1, piece.p2, piece.p3);
                     });
}

template <class Sink, class T>
void trace(Sink& sink, const Capsule<T>& capsule) {
  const auto radius = static_cast<double>(capsule.radius);
  require_non_negative(radius, "a capsule's radius");
  const Point a(capsule.a);
  const Point b(capsule.b);
  const Point ahead = (a == b ? Point{1, 0} : glm::normalize(b - a)) * radius;
  const Point side = perpendicular(ahead);
  sink.move_to(a - side).line_to(b - side);
  trace_quadrant(sink, b, -side, ahead);
  trace_quadrant(sink, b, ahead, side);
  sink.line_to(a + side);
  trace_quadrant(sink, a, side, -ahead);
  trace_quadrant(sink, a, -ahead, -side);
  sink.close();
}

}  // namespace limn::detail
