/// Lengths along a path: how long it is, what lies at a length, and the part between two.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limn/geometry/curve_length.hpp>
#include <limn/geometry/path.hpp>
#include <utility>
#include <vector>

namespace limn {

/// A place on a path.
struct PathPlace {
  Point point{0, 0};
  Point tangent{1, 0};  ///< Of length 1. Along x where the path has no direction.
};

/// A path with its lengths integrated once, so that each question costs a search.
///
/// Lengths run through all contours in turn, and are good to about 1e-9 of a curve's own. The jump
/// between contours has no length, and nor has a piece with a point that is not finite.
class PathMeasure {
 public:
  PathMeasure() = default;
  explicit PathMeasure(const PathView& path) { reset(path); }

  /// Measures another path in the same memory. It keeps no reference to the path.
  void reset(const PathView& path) {
    pieces_.clear();
    spans_.clear();
    path.for_each_contour([&](const Contour& contour) {
      const std::size_t first = pieces_.size();
      bool whole = true;
      bool joined = false;
      contour.for_each_piece([&](const auto& shape) {
        Piece piece = make_piece(shape);
        piece.joined = joined;
        joined = add(piece);
        whole = whole && joined;
      });
      if (whole && contour.closed()) pieces_.back().closes = pieces_.size() - first;
    });
  }

  [[nodiscard]] double length() const { return pieces_.empty() ? 0 : pieces_.back().end; }

  /// The place `distance` along the path, clamped to its ends. At a corner, the later piece's.
  [[nodiscard]] PathPlace at(double distance) const {
    detail::require_finite(distance, "a length along a path");
    if (pieces_.empty()) detail::fail("an empty path has no point at any length");
    distance = std::clamp(distance, 0.0, length());
    const Piece& piece = *first_to_reach(distance, distance < length());
    const double t = parameter(piece, distance);
    return {point_at(piece, t),
            detail::unit_tangent(piece.curve, piece.verb == Verb::line ? 0.5 : t)};
  }

  /// The part between two fractions of the length, clamped to 0 and 1; empty unless `from < to`.
  /// Curves stay curves, and a closed contour that is kept whole stays closed.
  [[nodiscard]] Path trim(double from, double to) const {
    Path result;
    append_trimmed(from, to, result);
    return result;
  }

  /// Adds that same part to `out`, whose memory an animation can keep.
  void append_trimmed(double from, double to, Path& out) const {
    detail::require_finite(from, "the start of a trim");
    detail::require_finite(to, "the end of a trim");
    if (std::max(from, 0.0) >= std::min(to, 1.0)) return;
    const double low = from * length();
    const double high = to * length();
    std::size_t whole = 0;  // Pieces of this contour that were kept uncut.
    bool drawing = false;
    for (const Piece* piece = first_to_reach(low, false);
         piece != pieces_.data() + pieces_.size() && piece->start <= high; ++piece) {
      if (piece->start < piece->end && (piece->end == low || piece->start == high)) continue;
      const double t0 = low <= piece->start ? 0 : parameter(*piece, low);
      const double t1 = high >= piece->end ? 1 : parameter(*piece, high);
      const bool starts = !std::exchange(drawing, true) || !piece->joined;
      whole = (starts ? 0 : whole) + (t0 == 0 && t1 == 1 ? 1 : 0);
      const bool closes = piece->closes != 0 && piece->closes == whole;
      if (starts) out.move_to(point_at(*piece, t0));
      if (closes) {
        out.close();
      } else {
        append(*piece, t0, t1, out);
      }
    }
  }

 private:
  struct Piece {
    Cubic<> curve{};  ///< A quadratic is raised, and a line has its handles at its ends.
    Verb verb = Verb::line;
    Point control{0, 0};     ///< A quadratic's own.
    bool joined = false;     ///< Whether it carries on from the piece before.
    std::size_t closes = 0;  ///< For the last piece of a closed contour, how many that has.
    double start = 0;
    double end = 0;
    std::size_t first_span = 0;
    std::size_t span_count = 0;
  };

  /// A stretch of a curve over which one quadrature is accurate.
  struct Span {
    double from = 0;
    double to = 0;
    double start = 0;  ///< The length from the start of the curve.
    double length = 0;
  };

  static Piece make_piece(const Segment<>& line) { return {{line.a, line.a, line.b, line.b}}; }
  static Piece make_piece(const Quadratic<>& quad) { return {quad.raised(), Verb::quad, quad.p1}; }
  static Piece make_piece(const Cubic<>& cubic) { return {cubic, Verb::cubic}; }

  /// The first piece that ends at or past a length, or with `passes`, past it.
  [[nodiscard]] const Piece* first_to_reach(double distance, bool passes) const {
    return std::partition_point(
        pieces_.data(), pieces_.data() + pieces_.size(),
        [=](const Piece& piece) { return passes ? piece.end <= distance : piece.end < distance; });
  }

  /// Returns false for a gap.
  bool add(Piece piece) {
    const double hull = detail::hull_length(piece.curve);
    if (!detail::is_finite(hull)) return false;
    piece.start = length();
    piece.first_span = spans_.size();
    const double own =
        piece.verb == Verb::line ? hull : integrate(from_origin(piece.curve), 1e-10 * hull);
    piece.span_count = spans_.size() - piece.first_span;
    piece.end = piece.start + own;
    pieces_.push_back(piece);
    return true;
  }

  static Cubic<> from_origin(const Cubic<>& c) {
    return {{0, 0}, c.p1 - c.p0, c.p2 - c.p0, c.p3 - c.p0};
  }

  /// Speed has a kink at a cusp, which quadrature can step over unawares. Both coordinates turn
  /// there, so the curve is first split wherever one does.
  double integrate(const Cubic<>& curve, double tolerance) {
    std::array<double, 5> turns{1, 1, 1, 1, 1};
    const auto insert_in_order = [&turns](double t) {
      for (double& turn : turns) {
        if (t < turn) std::swap(t, turn);
      }
    };
    const Point c = curve.derivative(0);
    const Point b = curve.second_derivative(0);
    const Point a = (curve.second_derivative(1) - b) / 2.0;
    for (const int axis : {0, 1}) {
      detail::for_each_unit_root(a[axis], b[axis], c[axis], insert_in_order);
    }
    double total = 0;
    double from = 0;
    for (const double to : turns) {
      if (from < to)
        total = refine(curve, {from, to, total, detail::gauss_length(curve, from, to)}, tolerance);
      from = to;
    }
    return total;
  }

  /// Halves a span until its halves agree with it. Returns the length up to its end.
  double refine(const Cubic<>& curve, const Span& span, double tolerance) {
    const double middle = (span.from + span.to) / 2;
    const Span first{span.from, middle, span.start, detail::gauss_length(curve, span.from, middle)};
    Span second{middle, span.to, first.start + first.length,
                detail::gauss_length(curve, middle, span.to)};
    if (std::abs(first.length + second.length - span.length) > tolerance) {
      second.start = refine(curve, first, tolerance);
      return refine(curve, second, tolerance);
    }
    spans_.push_back(first);
    spans_.push_back(second);
    return second.start + second.length;
  }

  /// Inverts the length within its span, by Newton's iteration inside a shrinking bracket.
  [[nodiscard]] double parameter(const Piece& piece, double distance) const {
    if (distance <= piece.start) return 0;
    if (distance >= piece.end) return 1;
    distance -= piece.start;
    if (piece.verb == Verb::line) return distance / (piece.end - piece.start);
    const Span* first = &spans_[piece.first_span];
    const Span& span = std::partition_point(first, first + piece.span_count, [=](const Span& each) {
      return each.start <= distance;
    })[-1];
    double low = span.from;
    double high = span.to;
    double t = (low + high) / 2;
    for (int step = 0; step < 52; ++step) {  // Halving alone is then down to the last bit.
      const double excess = span.start + detail::gauss_length(piece.curve, span.from, t) - distance;
      if (std::abs(excess) <= 1e-12 * span.length) break;
      (excess < 0 ? low : high) = t;
      const double speed = glm::length(piece.curve.derivative(t));
      t = std::abs(excess) < speed * (high - low) ? t - excess / speed : (low + high) / 2;
    }
    return t;
  }

  static Point point_at(const Piece& piece, double t) {
    return piece.verb == Verb::line ? detail::lerp(piece.curve.p0, piece.curve.p3, t)
                                    : piece.curve.at(t);
  }

  static void append(const Piece& piece, double from, double to, Path& out) {
    const Cubic<>& curve = piece.curve;
    if (piece.verb == Verb::line) {
      out.line_to(point_at(piece, to));
    } else if (piece.verb == Verb::quad) {
      const Point control = detail::lerp(detail::lerp(curve.p0, piece.control, from),
                                         detail::lerp(piece.control, curve.p3, from), to);
      out.quad_to(control, curve.at(to));
    } else {
      const Cubic<> part = from == 0 && to == 1 ? curve : curve.part(from, to);
      out.cubic_to(part.p1, part.p2, part.p3);
    }
  }

  std::vector<Piece> pieces_;
  std::vector<Span> spans_;
};

/// The length of a path, a curve or a shape's outline.
template <Shape S>
double arc_length(const S& shape) {
  return PathMeasure(Path(shape)).length();
}

/// The part of a shape's outline between two fractions of its length: a one-off `PathMeasure`.
template <Shape S>
Path trim(const S& shape, double from, double to) {
  return PathMeasure(Path(shape)).trim(from, to);
}

}  // namespace limn
