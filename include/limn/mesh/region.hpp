/// From closed chains of segments, which may cross and overlap, to the border of what they fill.
///
/// This is Bentley and Ottmann's sweep, which takes (n + crossings) log n steps. It stops at each
/// end and each crossing, takes out the edges that reach that point, and puts back those that leave
/// it. Each edge knows the winding number on its right, and is border where the fill changes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limn/core/limits.hpp>
#include <limn/geometry/boundary_winding.hpp>
#include <limn/mesh/grid.hpp>
#include <limn/mesh/sweep_line.hpp>
#include <optional>
#include <queue>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace limn::detail {

inline void require_triangulation_points(std::size_t count) {
  if (count > limits::triangulation_points) {
    fail("triangulating this path is past the limit of " +
         std::to_string(limits::triangulation_points) + " points and crossings");
  }
}

/// A filled area, by border edges that meet only at their ends.
struct FilledRegion {
  struct Edge {
    std::uint32_t top = 0;
    std::uint32_t bottom = 0;
    std::uint32_t segment = 0;  ///< The input segment that it is part of.
    bool fill_on_right = false;
    GridLine line{};  ///< That segment on the grid.
  };

  std::vector<ExactPoint> corners;  ///< In the order of the sweep.
  std::vector<Point> points;        ///< The same off the grid: an input point stays as it was.
  std::vector<Edge> edges;          ///< By their tops, and then from left to right.
};

/// Which winding numbers are filled. A clockwise contour counts as 1.
struct Fills {
  FillRule rule = FillRule::non_zero;
  bool clockwise_only = false;

  bool operator()(std::int32_t winding) const {
    return clockwise_only ? winding > 0 : is_filled(winding, rule);
  }
};

class RegionSweep {
 public:
  RegionSweep(std::span<const Segment<>> segments, const SnapGrid& grid, Fills fills)
      : segments_(segments), grid_(grid), fills_(fills) {}

  FilledRegion run() && {
    list_ends();
    std::size_t stops = 0;
    while (next_end_ < ends_.size()) {
      require_triangulation_points(++stops);
      ExactPoint point{ends_[next_end_].point};
      if (!crossings_.empty()) point = std::min(point, crossings_.top());
      while (!crossings_.empty() && !(point < crossings_.top())) crossings_.pop();
      stop_at(point);
    }
    return std::move(region_);
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  /// A change of winding number that holds from the sweep's point onwards along a line. A segment
  /// is one ray from its top and the opposite one from its bottom, so where segments lie on each
  /// other their rays simply add up.
  struct Ray {
    GridLine line{};
    std::int32_t change = 0;  ///< From its left to its right.
    std::uint32_t segment = 0;
  };

  struct End {
    GridPoint point{};
    Ray ray{};
  };

  struct Active {
    Ray ray{};
    std::int32_t winding = 0;   ///< On its right.
    std::uint32_t edge = none;  ///< The region's edge, if it is border.
  };

  struct Later {
    bool operator()(const ExactPoint& a, const ExactPoint& b) const { return b < a; }
  };

  void list_ends() {
    ends_.reserve(2 * segments_.size());
    for (std::uint32_t i = 0; i < segments_.size(); ++i) {
      const GridPoint a = grid_.snap(segments_[i].a);
      const GridPoint b = grid_.snap(segments_[i].b);
      if (a == b) continue;
      const GridLine line{std::min(a, b), std::max(a, b)};
      ends_.push_back({a, {line, -1, i}});
      ends_.push_back({b, {line, 1, i}});
    }
    std::stable_sort(ends_.begin(), ends_.end(),
                     [](const End& a, const End& b) { return a.point < b.point; });
  }

  void stop_at(const ExactPoint& point) {
    const auto corner = static_cast<std::uint32_t>(region_.corners.size());
    const std::size_t edges_before = region_.edges.size();
    bool on_border = false;
    rays_.clear();

    auto place = active_.find([&](const Active& a) { return a.ray.line.side_of(point) < 0; });
    for (; place != active_.end() && place->item.ray.line.side_of(point) == 0;
         place = active_.erase(place)) {
      rays_.push_back(place->item.ray);
      if (place->item.edge == none) continue;
      region_.edges[place->item.edge].bottom = corner;
      on_border = true;
    }
    const std::optional<Point> given = take_ends(point);
    merge_rays(point);
    insert_rays(place, corner);

    if (!on_border && region_.edges.size() == edges_before) return;
    region_.corners.push_back(point);
    region_.points.push_back(given ? *given : grid_.position(point));
  }

  /// Adds the rays of the segments that end at a point, and returns it as the input had it.
  std::optional<Point> take_ends(const ExactPoint& point) {
    std::optional<Point> given;
    for (; next_end_ < ends_.size() && point.is(ends_[next_end_].point); ++next_end_) {
      const Ray& ray = rays_.emplace_back(ends_[next_end_].ray);
      given = ray.change < 0 ? segments_[ray.segment].a : segments_[ray.segment].b;
    }
    return given;
  }

  /// Leaves one ray for each direction that goes on below a point, from left to right.
  void merge_rays(const ExactPoint& point) {
    std::sort(rays_.begin(), rays_.end(), [](const Ray& a, const Ray& b) {
      const std::int64_t order = cross(a.line.direction(), b.line.direction());
      if (order != 0) return order < 0;
      // The longest stands for all, since it lasts until the others have ended.
      return a.line.bottom != b.line.bottom ? b.line.bottom < a.line.bottom : a.segment < b.segment;
    });
    std::size_t kept = 0;
    for (std::size_t i = 0; i < rays_.size();) {
      Ray total = rays_[i];
      const GridPoint direction = total.line.direction();
      while (++i < rays_.size() && cross(direction, rays_[i].line.direction()) == 0) {
        total.change += rays_[i].change;
      }
      if (!point.is(total.line.bottom)) rays_[kept++] = total;
    }
    rays_.resize(kept);
  }

  void insert_rays(SweepLine<Active>::Place place, std::uint32_t corner) {
    const Active* const left = active_.before(place);
    const Active* const right = active_.at(place);
    std::int32_t winding = left != nullptr ? left->winding : 0;
    for (const Ray& ray : rays_) {
      Active active{ray, winding + ray.change};
      if (fills_(winding) != fills_(active.winding)) {
        active.edge = static_cast<std::uint32_t>(region_.edges.size());
        region_.edges.push_back({corner, corner, ray.segment, fills_(active.winding), ray.line});
      }
      winding = active.winding;
      active_.insert_before(place, active);
    }
    if (left != nullptr && !rays_.empty()) look_ahead(left->ray, rays_.front());
    if (right != nullptr && !rays_.empty()) look_ahead(rays_.back(), right->ray);
    if (left != nullptr && right != nullptr && rays_.empty()) look_ahead(left->ray, right->ray);
  }

  void look_ahead(const Ray& left, const Ray& right) {
    if (const auto point = crossing(left.line, right.line)) crossings_.push(*point);
  }

  std::span<const Segment<>> segments_;
  SnapGrid grid_;
  Fills fills_;
  std::vector<End> ends_;
  std::size_t next_end_ = 0;
  std::priority_queue<ExactPoint, std::vector<ExactPoint>, Later> crossings_;
  SweepLine<Active> active_;
  std::vector<Ray> rays_;  ///< Those at the sweep's point.
  FilledRegion region_;
};

}  // namespace limn::detail
