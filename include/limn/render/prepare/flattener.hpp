/// Paths in, chains out: the crisp geometry of figures, and the memory that holds it.
#pragma once

#include <algorithm>
#include <limn/geometry/confine.hpp>
#include <limn/render/figure.hpp>
#include <limn/render/kernel_table.hpp>
#include <limn/render/pass.hpp>

namespace limn::detail {

/// Whether a path is one rectangle that `map` leaves upright.
inline bool is_upright_rectangle(const PathView& path, const Transform& map) {
  const std::size_t size = path.points.size();
  if (size < 5 || size > 6 || path.curved) return false;
  if ((map.b != 0 || map.c != 0) && (map.a != 0 || map.d != 0)) return false;
  if (path.boxed) return true;
  const Point* p = path.points.data();
  const Verb* verbs = path.verbs.data();
  return p[4] == p[0] && verbs[1] == Verb::line && verbs[2] == Verb::line &&
         verbs[3] == Verb::line && verbs[size - 2] == Verb::line &&
         ((p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x) ||
          (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y));
}

class Flattener {
 public:
  /// Forgets all chains.
  void begin(const Kernels& kernels, const Sheet& sheet) {
    kernels_ = &kernels;
    sheet_ = &sheet;
    fills_.clear();
    strokes_.clear();
  }

  [[nodiscard]] const Kernels& kernels() const { return *kernels_; }
  [[nodiscard]] const Sheet& sheet() const { return *sheet_; }

  /// Sets a figure's bounds from a box around its ink. Returns whether any of it is drawn.
  bool set_bounds(const Rect<>& box, Figure& figure) const {
    figure.bounds = pixels_of(box, grown(sheet_->area, tile_side));
    return !intersect(figure.bounds, sheet_->area).empty();
  }

  void rectangle(const Rect<>& box, Figure& figure) const {
    if (!set_bounds(box, figure)) return;
    const Rect<>& allowed = sheet_->region.allowed;
    figure.route = Route::rectangle;
    figure.rectangle = {glm::vec2(glm::max(box.min, allowed.min)),
                        glm::vec2(glm::min(box.max, allowed.max))};
  }

  /// Makes `figure` the fill of a finite path, by the figure's rule.
  void fill(const PathView& path, const Transform& map, Figure& figure) {
    if (path.points.empty()) return;
    const Rect<> box = map.bounds(path.control_bounds);
    require_coordinates(box);
    if (is_upright_rectangle(path, map)) return rectangle(box, figure);
    // Flattening moves a curve's corners outwards a little.
    if (!set_bounds(box.expanded(path.curved ? 0.125 : 0), figure)) return;
    figure.route = Route::fill;
    const std::size_t first = fills_.size();
    flatten(path, map, box, 0, false, fills_);
    finish_chain(fills_, first, 0, figure);
  }

  /// Makes `figure` the stroke of a finite path, by a pen in pixels.
  void stroke(const PathView& path, const Transform& map, const StrokePen& pen, Figure& figure) {
    if (path.points.empty()) return;
    const Rect<> box = map.bounds(path.control_bounds);
    // A slab's ends lean or overhang by at most its radius, and a pixel is under 0.71 across.
    const bool pointed = pen.join == Join::miter || pen.cap == Cap::square;
    const float tip = pen.radius * (pen.join == Join::miter ? pen.miter_limit : 1.0F);
    const float slabs = pen.radius < least_thick_radius
                            ? 1.6F * pen.radius + tip / 2 + 0.5F
                            : (pen.radius + 0.71F) * (pointed ? 1.42F : 1.0F) + 0.71F;
    const float corners = pen.radius < least_thick_radius ? 0 : tip + 1.25F;
    const double reach = std::max(slabs, corners);
    if (!set_bounds(box.expanded(reach), figure)) return;
    line_.clear();
    const bool true_ends =
        pen.radius >= least_thick_radius && (pen.cap != Cap::round || pen.join != Join::round);
    flatten(path, map, box, reach, true_ends, line_);
    const std::size_t first = strokes_.size();
    const bool has_corners = kernels_->join_lines(line_, pen, strokes_);
    figure.route = Route::stroke;
    figure.reach = {pen.radius, slabs, has_corners ? corners : 0};
    finish_chain(strokes_, first, std::max(slabs, figure.reach.corners), figure);
  }

  /// Appends a finite path to `out`, right within `reach` of the picture. `box` holds it once
  /// mapped. A `reach` of 0 means a fill.
  void flatten(const PathView& path, const Transform& map, const Rect<>& box, double reach,
               bool true_ends, Chains& out) {
    const Region& region = sheet_->region;
    if (region.allowed.contains(box))
      return kernels_->flatten_path(path, map, true_ends, scratch_, out);
    require_coordinates(box);
    mapped_.clear();
    trace(mapped_, path, map);
    confined_.clear();
    confine(mapped_, {region.seen.expanded(reach), region.allowed}, reach == 0, confined_);
    kernels_->flatten_path(confined_, {}, true_ends, scratch_, out);
  }

  /// Gives a figure with bounds the points from `first` on, whose ink lies within `margin` of them.
  void finish_chain(Chains& chains, std::size_t first, float margin, Figure& figure) const {
    figure.chain = {&chains, static_cast<std::uint32_t>(first),
                    static_cast<std::uint32_t>(chains.size() - first)};
    if (figure.chain.count < 2) figure.route = Route::nothing;
    // An index pays once a band can pass over several chunks.
    if (figure.chain.count > 4 * chunk_lines && figure.bounds.height() > band_height) {
      kernels_->index_chain(chains, figure.chain, margin);
    }
  }

 private:
  const Kernels* kernels_ = nullptr;
  const Sheet* sheet_ = nullptr;
  Chains fills_;
  Chains strokes_;
  Chains line_;
  FlattenScratch scratch_;
  Path mapped_;
  Path confined_;
};

}  // namespace limn::detail
