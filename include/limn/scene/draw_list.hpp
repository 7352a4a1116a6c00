/// The storage behind a scene: its draws, and everything that they point to.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limn/core/arena.hpp>
#include <limn/core/rollback.hpp>
#include <limn/geometry/path.hpp>
#include <limn/scene/draw.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace limn::detail {

template <class T>
std::uint32_t push_indexed(std::vector<T>& table, const T& entry) {
  table.push_back(entry);
  return static_cast<std::uint32_t>(table.size() - 1);
}

class DrawList {
 public:
  Buffer<Draw> draws;
  std::vector<Transform> transforms;  ///< `Draw::transform` counts these from 1.
  std::vector<Paint> paints;
  std::vector<DrawDetails> details;
  std::vector<LayerStyle> layers;
  std::vector<Facet> facets;
  std::vector<std::shared_ptr<const DistanceField>> fields;

  /// Points that stay as they are until `clear`, whatever becomes of the shape.
  template <Shape S>
  [[gnu::always_inline]] PathView keep(const S& shape) {
    if constexpr (std::same_as<S, Path>) {
      if (shape.is_refilled()) return copy(shape.view());
      shared_.push_back(shape);
      return shape.view();
    } else if constexpr (std::same_as<S, PathView>) {
      return copy(shape);
    } else {
      if constexpr (std::same_as<S, Rect<>>) {
        if (is_finite(shape.min.x + shape.min.y + shape.max.x + shape.max.y))
          return keep_box(shape);
      }
      return keep_traced(shape);
    }
  }

  /// Takes back the draws from here on, unless it is dismissed. Nothing else that a failed call
  /// leaves in the list is ever read.
  [[nodiscard]] auto rollback() {
    return Rollback([this, kept = draws.size()] { draws.resize(kept); });
  }

  /// An empty path to build a shape in, which keeps its memory.
  Path& blank_path() {
    traced_.clear();
    return traced_;
  }

  std::uint32_t add_details(DrawDetails entry) {
    entry.dash = numbers_.copy(entry.dash);
    entry.widths = numbers_.copy(entry.widths);
    entry.colors = colors_.copy(entry.colors);
    return push_indexed(details, entry);
  }

  /// Adds a draw with its details, after its shadow, which is an ordinary soft draw.
  void add_detailed(Draw draw, const DrawDetails& own, const std::optional<Shadow>& shadow) {
    auto undo = rollback();
    if (shadow) {
      Draw under = draw;
      under.paint = no_index;
      under.color = checked(shadow->color);
      DrawDetails soft = own;
      soft.softness += shadow->width;
      soft.spread = shadow->spread;
      soft.offset = shadow->offset;
      soft.colors = {};
      under.details = add_details(soft);
      draws.push_back(under);
    }
    draw.details = add_details(own);
    draws.push_back(draw);
    undo.dismiss();
  }

  /// Adds the draws of another list, which is not this one, as seen through `outer`.
  void append(const DrawList& other, const Transform& outer) {
    const auto first_transform = static_cast<std::uint32_t>(transforms.size());
    for (const Transform& inner : other.transforms) transforms.push_back(outer * inner);
    fields.insert(fields.end(), other.fields.begin(), other.fields.end());
    for (Draw draw : other.draws) {
      if (draw.transform != 0) draw.transform += first_transform;
      if (draw.paint != no_index) draw.paint = push_indexed(paints, other.paints[draw.paint]);
      if (draw.kind == DrawKind::push_layer) {
        draw.details = push_indexed(layers, other.layers[draw.details]);
      } else if (draw.kind == DrawKind::triangle) {
        draw.details = push_indexed(facets, other.facets[draw.details]);
      } else if (draw.details != no_index) {
        draw.details = add_details(other.details[draw.details]);
      }
      draw.path = copy(draw.path);
      draws.push_back(draw);
    }
  }

  void clear() {
    draws.clear();
    transforms.clear();
    paints.clear();
    details.clear();
    layers.clear();
    facets.clear();
    fields.clear();
    shared_.clear();
    points_.clear();
    verbs_.clear();
    numbers_.clear();
    colors_.clear();
  }

 private:
  template <Shape S>
  PathView keep_traced(const S& shape) {
    const std::size_t most = most_points(shape);
    require_path_size(most);
    PathWriter writer{points_.room(most), verbs_.room(most)};
    trace(writer, shape);
    points_.commit(writer.size);
    verbs_.commit(writer.size);
    return writer.view();
  }

  /// What `trace` writes, with none of its bookkeeping.
  [[gnu::always_inline]] PathView keep_box(const Rect<>& box) {
    static constexpr std::array<Verb, 32> verbs{Verb::move, Verb::line, Verb::line, Verb::line,
                                                Verb::close};  // And room to read a vector.
    write_corners(box, points_.room(5));
    return {.points = points_.commit(5),
            .verbs = {verbs.data(), 5},
            .control_bounds = {glm::min(box.min, box.max), glm::max(box.min, box.max)},
            .boxed = true};
  }

  PathView copy(PathView view) {
    view.points = points_.copy(view.points);
    view.verbs = verbs_.copy(view.verbs);
    return view;
  }

  std::vector<Path> shared_;
  Path traced_;
  Arena<Point> points_;
  Arena<Verb> verbs_;
  Arena<double> numbers_;
  Arena<Color> colors_;
};

}  // namespace limn::detail
