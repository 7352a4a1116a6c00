/// Figures in, one band of the target out: paints from back to front, through clips and layers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limn/render/bands/clip_mask.hpp>
#include <limn/render/bands/occlusion.hpp>
#include <limn/render/bands/seamless_painter.hpp>
#include <limn/render/bands/soft_coverer.hpp>
#include <limn/render/bands/surface.hpp>
#include <limn/render/prepare/groups.hpp>
#include <limn/render/shaders/shaders.hpp>
#include <span>
#include <vector>

namespace limn::detail {

/// A pass on one sheet, with its figures prepared. Threads share it, and only read.
struct PreparedSheet {
  const Kernels& kernels;
  const Pass& pass;
  const Sheet& sheet;
  std::span<const Figure> figures;
  std::span<const std::int32_t> bands;  ///< A `band_range` for each figure.

  /// The part of a band that is drawn, widened to whole tiles and by the guards.
  [[nodiscard]] Band band(int index) const {
    const PixelRect& area = sheet.area;
    const int left = (area.x0 & -tile_side) - tile_side;
    const int top = std::max(index * band_height, area.y0 & -tile_side);
    const int bottom = std::min((index + 1) * band_height, area.y1);
    return {left,
            top,
            (area.x1 - left + tile_side - 1) / tile_side + 1,
            (bottom - top + tile_side - 1) / tile_side,
            sheet.x,
            sheet.y};
  }
};

class BandPainter {
 public:
  void paint(const PreparedSheet& job, int band_index) {
    job_ = &job;
    band_ = job.band(band_index);
    kernels().select_in_band(job.bands, band_index, in_band_);
    const std::span<const Occlusion::Step> steps =
        occlusion_.plan(in_band_, job.figures, band_, kernels(), crisp_);

    const Pass& pass = job.pass;
    levels_.assign(1, Level{});
    if (surfaces_.empty()) surfaces_.emplace_back();
    surfaces_[0].begin(
        kernels(), band_,
        pass.background ? std::optional(pack(premultiply(*pass.background))) : std::nullopt,
        {&pass.target, shifted(pass.window, -job.sheet.x, -job.sheet.y)});
    if (occlusion_.hides_all(band_)) surfaces_[0].assume_present();

    for (std::size_t i = steps.size(); i-- > 0;) {
      const Figure& figure = job.figures[steps[i].figure];
      if (i > 0 && !steps[i - 1].kept) prefetch_geometry(job.figures[steps[i - 1].figure]);
      if (figure.route == Route::fill && !steps[i].kept && crisp_.is_idle())
        announce(steps.first(i + 1));
      if (steps[i].kept) {
        paint_figure(figure, occlusion_.coverage(steps[i]));
      } else if (figure.action == Action::paint) {
        cover_and_paint(figure);
      } else if (figure.action == Action::pop) {
        pop();
      } else {
        push(steps[i].figure);
      }
    }
    surfaces_[0].finish();
  }

 private:
  /// What is in force between a push and its pop.
  struct Level {
    Action action = Action::none;
    std::uint32_t figure = 0;
    std::size_t surface = 0;
    std::size_t clips = 0;  ///< How many masks are in use. The last one applies if `clipped`.
    bool clipped = false;
  };

  [[nodiscard]] const Kernels& kernels() const { return job_->kernels; }

  /// Tells the coverer of as many of the steps to come as it takes.
  void announce(std::span<const Occlusion::Step> steps) {
    for (std::size_t i = steps.size(); i-- > 0;) {
      const Figure& figure = job_->figures[steps[i].figure];
      if (!steps[i].kept && !crisp_.announce(figure, band_)) return;
    }
  }

  /// What a figure covers in the band. It lasts until the next call.
  CoverageView cover(const Figure& figure) {
    coverage_.resize(0, 0);
    if (figure.route == Route::soft) {
      soft_.cover(figure, band_, kernels(), crisp_, coverage_);
    } else {
      crisp_.cover(figure, band_, kernels(), coverage_);
    }
    return coverage_.view();
  }

  CoverageView clip(const CoverageView& coverage) {
    const Level& level = levels_.back();
    return level.clipped ? masks_[level.clips - 1].apply(coverage, clipped_) : coverage;
  }

  void cover_and_paint(const Figure& figure) {
    const Level& level = levels_.back();
    if (figure.route != Route::rectangle || figure.shader != nullptr || level.clipped ||
        level.action == Action::push_seamless)
      return paint_figure(figure, cover(figure));
    kernels().paint_rectangle(figure.rectangle, figure.bounds, band_, figure.pixel, figure.strength,
                              surfaces_[level.surface].pixels(figure.bounds));
  }

  void paint_figure(const Figure& figure, const CoverageView& shape) {
    const Level& level = levels_.back();
    if (level.action == Action::push_seamless)
      return seamless_.add(figure, shape, band_, kernels());
    level.clipped ? paint_coverage(figure, clip(shape)) : paint_coverage(figure, shape);
  }

  void paint_coverage(const Figure& figure, const CoverageView& coverage) {
    const BandPixels target = surfaces_[levels_.back().surface].pixels(coverage, figure.bounds);
    if (figure.shader == nullptr)
      return kernels().paint_solid(coverage, figure.pixel, figure.strength, target);
    kernels().spread_colors(coverage, target);
    kernels().paint_shaded(*figure.shader, figure.blend, coverage, band_, target.tiles);
  }

  void push(std::uint32_t index) {
    const Figure& figure = job_->figures[index];
    Level level = levels_.back();
    level.action = figure.action;
    level.figure = index;
    if (figure.action == Action::push_clip) {
      if (masks_.size() == level.clips) masks_.emplace_back();
      masks_[level.clips++].set(clip(cover(figure)), band_);
      level.clipped = true;
    } else if (figure.action == Action::push_layer) {
      if (surfaces_.size() == ++level.surface) surfaces_.emplace_back();
      surfaces_[level.surface].begin(kernels(), band_, 0U);
      level.clipped = false;  // The clip applies once, when the layer is composited.
    } else {
      seamless_.begin(band_, figure.blend);
    }
    levels_.push_back(level);
    if (figure.shader == nullptr) return;
    Figure picture = figure;
    picture.blend = Blend::copy;
    paint_figure(picture, cover(figure));
  }

  void pop() {
    const Level closed = levels_.back();
    levels_.pop_back();
    if (closed.action == Action::push_layer) composite(closed);
    if (closed.action != Action::push_seamless) return;
    const Shader white;
    paint_figure(
        {.blend = job_->figures[closed.figure].blend, .shader = &white, .bounds = job_->sheet.area},
        seamless_.finish(kernels()));
  }

  void composite(const Level& closed) {
    const Scene& scene = *job_->pass.scene;
    const LayerStyle& style = scene.layer_of(scene.draws()[job_->pass.first + closed.figure]);
    Surface& layer = surfaces_[closed.surface];
    Surface& under = surfaces_[closed.surface - 1];
    Blocks blocks = layer.present();
    // An enclosing layer has nothing to lose in the blocks that were never drawn on.
    if (is_unbounded(style)) blocks |= closed.surface == 1 ? all_blocks(band_) : under.present();
    const CoverageView coverage = clip({.spans = spans_of(blocks, band_, spans_)});
    const BandPixels source = layer.pixels(blocks);
    const BandPixels target = under.pixels(blocks);
    kernels().spread_colors(coverage, source);
    kernels().spread_colors(coverage, target);
    const float opacity = saturate(style.opacity);
    if (style.mask != Mask::none)
      return kernels().apply_mask(source.tiles, opacity, style.mask, coverage, target.tiles);
    kernels().composite_layer(source.tiles, opacity, style.blend, coverage, target.tiles);
  }

  const PreparedSheet* job_ = nullptr;
  Band band_{};
  Buffer<std::int32_t> in_band_;
  CrispCoverer crisp_;
  SoftCoverer soft_;
  Coverage coverage_;
  Occlusion occlusion_;
  SeamlessPainter seamless_;
  std::vector<Level> levels_;
  std::vector<Surface> surfaces_;
  std::vector<ClipMask> masks_;
  Coverage clipped_;
  Buffer<TileSpan> spans_;
};

}  // namespace limn::detail
