/// The distances from all pixel centres of a field to the nearest of many lines.
///
/// The field is halved again and again, down to tiles, and each part keeps only those of its
/// parent's lines that may be the nearest to some pixel in it. A tile is left with a handful.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limn/kernels/distance/shared.hpp>
#include <limn/kernels/targets.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace limn::detail {

class FieldTiles {
 public:
  using Line = CapsuleForm<double>;

  FieldTiles(std::span<const Line> lines, double range, Simd simd)
      : lines_(lines), range_(range), simd_(simd), kept_(lines.size()) {
    std::iota(kept_.begin(), kept_.end(), 0U);
  }

  /// Calls `visit(pixels, distances)` for each tile of `area`. `pixels` is cut short at its edges.
  template <class Visit>
  void for_each_tile(const PixelRect& area, const Visit& visit, std::size_t first = 0) {
    constexpr int side = field_tile_side;
    const std::size_t own = kept_.size();
    cull(area, first);
    if (area.width() <= side && area.height() <= side) {
      visit(area, measure(area, own));
    } else {
      const auto middle = [](int low, int high) {
        return std::min(high, low + (high - low + 2 * side - 1) / (2 * side) * side);
      };
      const int x = middle(area.x0, area.x1);
      const int y = middle(area.y0, area.y1);
      for (const PixelRect& part :
           {PixelRect{area.x0, area.y0, x, y}, PixelRect{x, area.y0, area.x1, y},
            PixelRect{area.x0, y, x, area.y1}, PixelRect{x, y, area.x1, area.y1}}) {
        if (!part.empty()) for_each_tile(part, visit, own);
      }
    }
    kept_.resize(own);
  }

 private:
  /// How far along a line its nearest point to `point` is.
  static double foot(const Line& line, const Point& point) {
    return std::min(std::max(glm::dot(point - line.origin, line.axis), 0.0), line.length);
  }

  /// From that nearest point to `point`.
  static Point offset(const Line& line, const Point& point) {
    return point - line.origin - line.axis * foot(line, point);
  }

  /// Appends to `kept_` those of its lines from `first` on that matter within `area`.
  ///
  /// The distance to a line is convex, so it lies above its tangent plane at the area's centre.
  /// Where that plane is above the distance to the centre's own nearest line at all four corners,
  /// it is so in between, and the line is nowhere the nearest.
  void cull(const PixelRect& area, std::size_t first) {
    const std::size_t count = kept_.size() - first;
    if (count == 0) return;
    const Point center = Point(area.x0 + area.x1, area.y0 + area.y1) / 2.0;
    const Point half = Point(area.width() - 1, area.height() - 1) / 2.0;
    offsets_.resize(count);
    std::size_t nearest = 0;
    for (std::size_t i = 0; i < count; ++i) {
      offsets_[i] = offset(lines_[kept_[first + i]], center);
      if (squared_length(offsets_[i]) < squared_length(offsets_[nearest])) nearest = i;
    }
    const Line& rival = lines_[kept_[first + nearest]];
    const Point other{half.x, -half.y};
    const auto bound = [&](const Point& corner) {
      return glm::length(offset(rival, center + corner));
    };
    const std::array bounds{bound(half), bound(-half), bound(other), bound(-other)};
    for (std::size_t i = 0; i < count; ++i) {
      // The plane's heights are all times `distance`, which saves a division.
      const double squared = squared_length(offsets_[i]);
      const double distance = std::sqrt(squared);
      const double rise = glm::dot(offsets_[i], half);
      const double other_rise = glm::dot(offsets_[i], other);
      const double lead =
          std::min({rise - bounds[0] * distance, -rise - bounds[1] * distance,
                    other_rise - bounds[2] * distance, -other_rise - bounds[3] * distance});
      if (squared - std::max(std::abs(rise), std::abs(other_rise)) > range_ * distance) continue;
      if (i == nearest || squared + lead <= 0) kept_.push_back(kept_[first + i]);
    }
  }

  const FieldTile& measure(const PixelRect& area, std::size_t first) {
    const Point corner = Point(area.x0, area.y0) + 0.5;
    local_.clear();
    for (const std::uint32_t index : std::span(kept_).subspan(first)) {
      const Line& line = lines_[index];
      const double along = foot(line, corner);
      local_.push_back({{Vec2<float>(-offset(line, corner)), Vec2<float>(line.axis),
                         static_cast<float>(line.length - along)},
                        static_cast<float>(-along)});
    }
    LIMN_DISPATCH(simd_, batch::tile_distances)(local_, static_cast<float>(range_), tile_);
    return tile_;
  }

  std::span<const Line> lines_;
  double range_;
  Simd simd_;
  std::vector<std::uint32_t> kept_;  ///< A stack: each open area's lines, after its parent's.
  std::vector<Point> offsets_;
  std::vector<TileLine> local_;
  FieldTile tile_{};
};

}  // namespace limn::detail
