/// A shape made of lines and curves.
#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <limn/core/buffer.hpp>
#include <limn/core/limits.hpp>
#include <limn/geometry/arc.hpp>
#include <limn/geometry/path_data.hpp>
#include <limn/geometry/path_view.hpp>
#include <limn/geometry/path_writer.hpp>
#include <limn/geometry/shape_contours.hpp>
#include <limn/geometry/transform.hpp>
#include <memory>
#include <optional>
#include <string_view>

#if defined(__SANITIZE_THREAD__)
#define LIMN_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define LIMN_THREAD_SANITIZER
#endif
#endif

namespace limn {

class Path;

/// A path, or anything that a path can be made of: the plain shapes and the curves.
template <class S>
concept Shape = requires(Path& path, const S& shape) {
  detail::trace(path, shape);
};

template <class S>
concept PlainShape = Shape<S> && !std::convertible_to<S, PathView>;

/// Contours of lines, quadratics and cubics. A copy shares the points until one side changes.
///
/// A piece added with no contour open starts one: where the last contour started, or else at the
/// piece's own first point.
class Path {
 public:
  Path() = default;

  template <Shape S>
  explicit Path(const S& shape) {
    add(shape);
  }

  /// Reads SVG path data. Throws with the offset of the first byte that breaks the grammar.
  static Path from_svg(std::string_view text) {
    Path path;
    if (const auto fault = detail::parse_path_data(text, path)) {
      detail::fail("malformed path data at offset " + std::to_string(fault->offset) + ": " +
                   std::string(fault->cause));
    }
    return path;
  }

  Path& move_to(Point point) {
    own(2).move_to(point);
    return *this;
  }

  Path& line_to(Point point) {
    open(point, 1).line_to(point);
    return *this;
  }

  Path& quad_to(Point control, Point point) {
    open(control, 2).quad_to(control, point);
    return *this;
  }

  Path& cubic_to(Point first, Point second, Point point) {
    open(first, 3).cubic_to(first, second, point);
    return *this;
  }

  /// An elliptical arc from the current point, by the rules of SVG's `A` command.
  Path& arc_to(Point point, const ArcStyle& style) {
    if (empty()) return move_to(point);
    if (point == current_point()) return *this;
    const auto arc = detail::arc_between(current_point(), point, style);
    if (!arc) return line_to(point);
    std::optional<Cubic<>> held;  // The last piece ends on the very point, for the next to meet.
    detail::for_each_arc_cubic(*arc, [&](const Cubic<>& piece) {
      if (held) cubic_to(held->p1, held->p2, held->p3);
      held = piece;
    });
    return cubic_to(held->p1, held->p2, point);
  }

  Path& close() {
    if (!empty()) own(0).close();
    return *this;
  }

  /// Adds a shape as contours of its own. Closed shapes run clockwise.
  template <Shape S>
  Path& add(const S& shape) {
    if constexpr (std::same_as<S, Path>) {
      add(shape.view());
    } else if constexpr (requires { shape.points; }) {
      if (shape.points.empty()) return *this;
      const std::size_t count = detail::most_points(shape);
      // The shape may be a view of these very points, which must then outlast their move.
      const std::shared_ptr<Storage> old = has_room(count) ? nullptr : storage_;
      own(count);
      detail::trace(*this, shape);
    } else {
      detail::trace(*this, shape);
    }
    return *this;
  }

  /// Empties the path and keeps its memory.
  void clear() {
    refilled_ = true;
    if (storage_.use_count() != 1) {
      storage_.reset();
      return;
    }
    detail::PathWriter& writer = own(0);
    writer = {writer.points, writer.verbs};
  }

  /// Whether it has ever been cleared. A scene copies such a path's points, so that its owner can
  /// fill it again without allocating, and shares those of any other.
  [[nodiscard]] bool is_refilled() const { return refilled_; }

  [[nodiscard]] bool empty() const { return !storage_ || storage_->writer.size == 0; }

  /// Where the next piece starts; the origin in an empty path.
  [[nodiscard]] Point current_point() const {
    if (empty()) return {0, 0};
    return storage_->writer.points[storage_->writer.size - (is_open() ? 2 : 1)];
  }

  [[nodiscard]] PathView view() const { return storage_ ? storage_->writer.view() : PathView{}; }
  operator PathView() const { return view(); }  // NOLINT(google-explicit-constructor)

  /// The smallest box that holds every finite piece.
  [[nodiscard]] Rect<> bounds() const {
    Rect<> box = Rect<>::nothing();
    const auto include = [&box](const Point& point) {
      if (detail::is_finite(point)) box.include(point);
    };
    view().for_each_contour([&](const Contour& contour) {
      contour.for_each_piece([&]<class Piece>(const Piece& piece) {
        if constexpr (std::same_as<Piece, Segment<>>) {
          include(piece.a);
          include(piece.b);
        } else {
          const Rect<> around = piece.bounds();
          include(around.min);
          include(around.max);
        }
      });
    });
    return box;
  }

  [[nodiscard]] Path transformed(const Transform& transform) const {
    Path result;
    detail::trace(result, view(), transform);
    return result;
  }

 private:
  struct Storage {
    detail::PathWriter writer;
    std::size_t capacity = 0;
    detail::Buffer<Point> points;
    detail::Buffer<Verb> verbs;
  };

  [[nodiscard]] bool is_open() const {
    return !empty() && storage_->writer.verbs[storage_->writer.size - 1] == Verb::end;
  }

  [[nodiscard]] bool has_room(std::size_t extra) const {
    return storage_.use_count() == 1 && storage_->writer.size + extra <= storage_->capacity;
  }

  /// The writer of storage that no copy shares, with room for `extra` more points.
  detail::PathWriter& own(std::size_t extra) {
    if (!has_room(extra)) [[unlikely]]
      reallocate(extra);
      // `use_count` is relaxed: order our writes after the reads of a copy that has just gone.
#ifdef LIMN_THREAD_SANITIZER
    std::shared_ptr<Storage>(storage_).reset();  // Slower, but the sanitizer cannot see a fence.
#else
    std::atomic_thread_fence(std::memory_order_acquire);
#endif
    return storage_->writer;
  }

  /// Likewise, with a contour open for a piece of `count` points that starts with `first`.
  detail::PathWriter& open(const Point& first, std::size_t count) {
    if (!is_open()) [[unlikely]]
      move_to(empty() ? first : current_point());
    return own(count);
  }

  [[gnu::noinline]] void reallocate(std::size_t extra) {
    const PathView old = view();
    const std::size_t needed = old.points.size() + extra;
    detail::require_path_size(needed);
    auto storage = std::make_shared<Storage>();
    storage->capacity =
        std::clamp<std::size_t>(needed + old.points.size(), 16, limits::path_points);
    if (storage_) storage->writer = storage_->writer;
    storage->writer.points = storage->points.reserve(storage->capacity);
    storage->writer.verbs = storage->verbs.reserve(storage->capacity);
    std::copy(old.points.begin(), old.points.end(), storage->writer.points);
    std::copy(old.verbs.begin(), old.verbs.end(), storage->writer.verbs);
    storage_ = std::move(storage);
  }

  std::shared_ptr<Storage> storage_;
  bool refilled_ = false;
};

}  // namespace limn
