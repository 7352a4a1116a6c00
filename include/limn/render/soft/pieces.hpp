/// Places capsules on a sheet, as the pieces that the soft kernels read.
#pragma once

#include <algorithm>
#include <cmath>
#include <limn/kernels/soft/shared.hpp>
#include <limn/render/figure.hpp>
#include <limn/render/pass.hpp>
#include <numbers>

namespace limn::detail {

/// Below this width in pixels, an edge is drawn at this width and mixed with the crisp one. So the
/// picture tends to the very one that the crisp kernels draw, caps and joins included.
inline constexpr double least_soft_width = 1;

/// The crisp edge's share of that mix. The power makes the worst error least, at under 4 levels.
inline float crisp_share(double width) {
  return width >= least_soft_width ? 0 : static_cast<float>(1 - width * std::sqrt(width));
}

/// What scales the coverage of a small shape so that it keeps its ink.
///
/// A ramp of the distance keeps the ink along straight edges, but adds some round each full turn
/// of the outline. That is made up for fully in a speck, and not at all from `size` 1.
inline double speck_gain(double area, double thickness, double turns, double softness,
                         double size) {
  if (size >= 1 || area <= 0) return 1;
  // A disc gains pi times the second moment of the smoothstep's slope, within its own radius.
  const double rest = std::max(1 - thickness / softness, 0.0) / 2;
  const double moment = softness * softness * (0.05 - std::pow(rest, 4) * (1 - 0.4 * rest));
  return std::lerp(area / (area + std::numbers::pi * turns * moment), 1.0, std::pow(size, 4));
}

/// How far along its own line a piece must be looked at, past an end where the next one turns
/// away, as a share of its reach. Further on, that next one is nearer.
inline double overrun(const Point& direction, const Point& next) {
  return glm::dot(direction, next) > 0 ? std::abs(cross(direction, next)) : 1;
}

/// The space in which a figure's pen is round, and the sheet's view of it.
struct PenSpace {
  Transform to_sheet{};
  Transform from_sheet{};
  double unit = 1;     ///< The length that the kernels call 1. No plain piece reaches further.
  double padding = 0;  ///< How far pieces reach beyond their own radius, in pixels.

  [[nodiscard]] float scaled(double length) const {
    return static_cast<float>(std::clamp(length / unit, -1e12, 1e12));
  }

  /// Measures from `origin` in a direction.
  [[nodiscard]] Gauge gauge(const SoftPiece& piece, const Point& origin,
                            const Point& direction) const {
    const Point per_pixel{from_sheet.a * direction.x + from_sheet.b * direction.y,
                          from_sheet.c * direction.x + from_sheet.d * direction.y};
    return {scaled(per_pixel.x), scaled(per_pixel.y),
            scaled(glm::dot(per_pixel, Point(piece.x, piece.y) - to_sheet(origin)))};
  }

  /// A capsule from `start`, which matters within `reach` of its sides and `ahead` of its ends.
  [[nodiscard]] SoftPiece capsule(const Point& start, const Point& direction, double length,
                                  double reach, double ahead) const {
    const Point along = to_sheet.vector(direction);
    const Point across = to_sheet.vector(perpendicular(direction));
    const Point a = to_sheet(start);
    const Point b = a + along * length;
    const Point margin = glm::min(glm::sqrt(along * along + across * across) * reach,
                                  glm::abs(along) * ahead + glm::abs(across) * reach) +
                         padding;
    const auto confined = [](const Point& point) {
      return glm::vec2(glm::clamp(point, -4 * sheet_margin, 4 * sheet_margin));
    };
    const glm::vec2 anchor = confined(a);
    const glm::vec2 low = confined(glm::min(a, b) - margin);
    const glm::vec2 high = confined(glm::max(a, b) + margin);
    const Point heading = glm::normalize(along);
    const double strip = std::abs(cross(heading, across)) * reach + padding +
                         std::abs(cross(heading, a - Point(anchor)));
    SoftPiece piece{.x = anchor.x,
                    .y = anchor.y,
                    .length = scaled(length),
                    .direction_x = static_cast<float>(heading.x),
                    .direction_y = static_cast<float>(heading.y),
                    .reach = static_cast<float>(std::min(strip, 16 * sheet_margin)),
                    .left = low.x,
                    .top = low.y,
                    .right = high.x,
                    .bottom = high.y};
    piece.along = gauge(piece, start, direction);
    piece.across = gauge(piece, start, perpendicular(direction));
    return piece;
  }
};

/// The pieces of one thread's figures on one sheet.
struct PieceStore {
  Buffer<SoftPiece> pieces;
  Buffer<std::int32_t> bands;
  Rect<> box = Rect<>::nothing();  ///< Around those of the latest figure.

  /// Keeps a piece if it reaches the picture.
  void add(const SoftPiece& piece, const Sheet& sheet) {
    const Rect<> own{{piece.left, piece.top}, {piece.right, piece.bottom}};
    if (!own.intersects(sheet.region.seen)) return;
    if (pieces.size() == limits::soft_pieces) {
      fail("the scene's soft edges are past the limit of " + std::to_string(limits::soft_pieces) +
           " straight pieces");
    }
    pieces.push_back(piece);
    bands.push_back(bands_of(pixels_of(own, {0, 0, sheet_side, sheet_side})));
    box.include(own.min);
    box.include(own.max);
  }
};

}  // namespace limn::detail
