/// Decides, from front to back, what of a band needs painting.
///
/// An opaque figure's coverage is found here and kept. Any figure whose whole box is hidden by
/// those is dropped before it costs anything.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limn/render/bands/crisp_coverer.hpp>
#include <limn/render/bands/tile_set.hpp>
#include <span>

namespace limn::detail {

class Occlusion {
 public:
  /// A figure to paint. If its coverage is `kept`, these are the ends of its part of the store.
  struct Step {
    std::uint32_t figure;
    std::uint32_t first_tile, end_tile;
    std::uint32_t first_span, end_span;
    bool kept;
  };

  /// The steps for the figures `in_band`, from front to back.
  std::span<const Step> plan(std::span<const std::int32_t> in_band, std::span<const Figure> figures,
                             const Band& band, const Kernels& kernels, CrispCoverer& coverer) {
    hidden_.reset(band.tile_count());
    hidden_count_ = 0;
    kept_.resize(0, 0);
    steps_.clear();
    const std::size_t shown = band.tile_count() - 2 * static_cast<std::size_t>(band.rows);
    for (std::size_t i = in_band.size(); i-- > 0;) {
      const auto index = static_cast<std::uint32_t>(in_band[i]);
      const Figure& figure = figures[index];
      if (i >= 8) __builtin_prefetch(&figures[static_cast<std::size_t>(in_band[i - 8])].chain);
      if (hidden_count_ > 0 && figure.action == Action::paint && is_hidden(figure.bounds, band))
        continue;
      const bool worth_keeping =
          figure.hides && (i > 0 || hidden_count_ > 0) && figure.bounds.width() >= least_side &&
          figure.bounds.height() >= least_side && kept_.tiles.size() < 2 * shown;
      steps_.push_back({index, 0, 0, 0, 0, worth_keeping});
      if (!worth_keeping) continue;
      if (!coverer.announce(figure, band)) {
        keep_waiting(figures, band, kernels, coverer);
        coverer.announce(figure, band);
      }
      waiting_.push_back(static_cast<std::uint32_t>(steps_.size() - 1));
      if (coverer.is_idle() || figure.bounds.width() > widest_waiting)
        keep_waiting(figures, band, kernels, coverer);
    }
    keep_waiting(figures, band, kernels, coverer);
    return steps_;
  }

  [[nodiscard]] CoverageView coverage(const Step& step) const {
    return {{kept_.tiles.data() + step.first_tile, step.end_tile - step.first_tile},
            kept_.values.data() + step.first_tile,
            nullptr,
            {kept_.spans.data() + step.first_span, step.end_span - step.first_span}};
  }

  /// Whether the last plan paints over every shown tile of the band.
  [[nodiscard]] bool hides_all(const Band& band) const {
    return hidden_count_ > 0 && is_hidden(band.pixels(), band);
  }

 private:
  /// A smaller shape hides too few tiles to pay for keeping its edge.
  static constexpr int least_side = 24;
  /// Fills wait to be wound together, but a wider one may hide the next, and so goes at once.
  static constexpr int widest_waiting = 256;

  [[nodiscard]] bool is_hidden(const PixelRect& bounds, const Band& band) const {
    const PixelRect part = shifted(intersect(bounds, {band.left + tile_side, band.top,
                                                      band.right() - tile_side, band.bottom()}),
                                   -band.left, -band.top);
    for (int row = part.y0 / tile_side; row * tile_side < part.y1; ++row) {
      const TileSpan span{
          static_cast<std::uint32_t>(row * band.pitch + part.x0 / tile_side),
          static_cast<std::uint32_t>(row * band.pitch + (part.x1 + tile_side - 1) / tile_side)};
      if (hidden_.find(span, false) < span.end) return false;
    }
    return true;
  }

  void keep_waiting(std::span<const Figure> figures, const Band& band, const Kernels& kernels,
                    CrispCoverer& coverer) {
    for (const std::uint32_t waiting : waiting_) {
      Step& step = steps_[waiting];
      step.first_tile = static_cast<std::uint32_t>(kept_.tiles.size());
      step.first_span = static_cast<std::uint32_t>(kept_.spans.size());
      coverer.cover(figures[step.figure], band, kernels, kept_);
      hide_spans(step.first_span, figures[step.figure].shader != nullptr);
      step.end_tile = static_cast<std::uint32_t>(kept_.tiles.size());
      step.end_span = static_cast<std::uint32_t>(kept_.spans.size());
    }
    waiting_.clear();
  }

  /// A plain colour is painted over a span faster than the span is cut to its visible parts.
  void hide_spans(std::size_t first, bool cut) {
    std::span<const TileSpan> spans = std::span(kept_.spans).subspan(first);
    hidden_count_ += spans.size();
    if (cut) {
      uncut_.clear();
      uncut_.append(spans);
      spans = uncut_;
      kept_.spans.resize(first);
      for (const TileSpan span : spans)
        hidden_.for_each_outside(span, [this](TileSpan run) { kept_.spans.push_back(run); });
    }
    for (const TileSpan span : spans) hidden_.insert(span);
  }

  TileSet hidden_;
  std::size_t hidden_count_ = 0;  ///< In spans.
  Coverage kept_;
  Buffer<Step> steps_;
  Buffer<std::uint32_t> waiting_;  ///< The steps that are yet to be covered.
  Buffer<TileSpan> uncut_;
};

}  // namespace limn::detail
