/// Narrows clips and layers to the bands where they matter, and their draws to where they can show.
#pragma once

#include <cstddef>
#include <limn/render/figure.hpp>
#include <limn/render/pass.hpp>
#include <span>
#include <vector>

namespace limn::detail {

/// Whether compositing a layer changes pixels even where the layer is transparent.
inline bool is_unbounded(const LayerStyle& style) {
  switch (style.blend) {
    case Blend::clear:
    case Blend::copy:
    case Blend::source_in:
    case Blend::destination_in:
    case Blend::source_out:
    case Blend::destination_atop: return true;
    default: return style.mask != Mask::none;
  }
}

class GroupFitter {
 public:
  /// Rewrites `bands`, which has one entry for each of the pass's figures.
  void fit(const Pass& pass, const Sheet& sheet, std::span<Figure> figures,
           std::span<std::int32_t> bands) {
    open_.assign(1, {0, sheet.area, {}});
    for (std::size_t i = 0; i < figures.size(); ++i) {
      const Figure& figure = figures[i];
      if (figure.action == Action::paint) {
        bands[i] = bands_of(intersect(figure.bounds, open_.back().limit));
        if (bands[i] != no_bands) open_.back().content = unite(open_.back().content, figure.bounds);
      } else if (figure.action == Action::pop) {
        bands[i] = close(figures, bands);
      } else if (figure.action != Action::none) {
        open_.push_back(open(pass, i, figure));
      }
    }
    while (open_.size() > 1) close(figures, bands);

    // Inside a group, even an opaque figure may leave what is under it in view.
    std::size_t depth = 0;
    for (std::size_t i = 0; i < figures.size(); ++i) {
      if (bands[i] == no_bands) continue;
      if (figures[i].action == Action::paint) {
        figures[i].hides &= depth == 0;
      } else {
        figures[i].action == Action::pop ? --depth : ++depth;
      }
    }
  }

 private:
  struct Group {
    std::size_t push;
    PixelRect limit;    ///< Where its draws can show.
    PixelRect content;  ///< Where they reach, inside that limit or not.
  };

  [[nodiscard]] Group open(const Pass& pass, std::size_t index, const Figure& figure) const {
    const PixelRect outer = open_.back().limit;
    const PixelRect own = figure.route == Route::nothing ? PixelRect{} : figure.bounds;
    if (figure.action == Action::push_clip) return {index, intersect(own, outer), {}};
    if (figure.action == Action::push_seamless) return {index, outer, {}};
    const LayerStyle& style = pass.scene->layer_of(pass.scene->draws()[pass.first + index]);
    return {index, is_drawn_ahead(style) ? PixelRect{} : outer,
            is_unbounded(style) ? open_.front().limit : own};
  }

  /// Returns the bands of the group's push and pop. A rectangle that cuts nothing off needs none.
  std::int32_t close(std::span<const Figure> figures, std::span<std::int32_t> bands) {
    const Group group = open_.back();
    open_.pop_back();
    const Figure& push = figures[group.push];
    const bool clips = push.action == Action::push_clip;
    const PixelRect reached = intersect(group.content, open_.front().limit);
    const bool idle =
        clips && push.route == Route::rectangle &&
        Rect<>{Point(push.rectangle.min), Point(push.rectangle.max)}.contains(as_rect(reached));
    const PixelRect changed = clips ? intersect(reached, push.bounds) : reached;
    const PixelRect shown = intersect(changed, open_.back().limit);
    if (!shown.empty()) open_.back().content = unite(open_.back().content, changed);
    return bands[group.push] = idle ? no_bands : bands_of(shown);
  }

  std::vector<Group> open_;
};

}  // namespace limn::detail
