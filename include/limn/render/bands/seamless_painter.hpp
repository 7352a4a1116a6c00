/// Gathers the figures between `push_seamless` and `pop` into one coverage with tints.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limn/render/figure.hpp>
#include <limn/render/kernel_table.hpp>
#include <numeric>

namespace limn::detail {

class SeamlessPainter {
 public:
  void begin(const Band& band, Blend blend) {
    group_.slots.reserve(band.tile_count());
    group_.coverage.tiles.reserve(band.tile_count());
    group_.overwrite = blend == Blend::copy;
  }

  void add(const Figure& figure, const CoverageView& coverage, const Band& band,
           const Kernels& kernels) {
    inside_.clear();
    for (const TileSpan span : coverage.spans) {
      inside_.resize(inside_.size() + (span.end - span.begin));
      std::iota(inside_.end() - (span.end - span.begin), inside_.end(), span.begin);
    }
    add_tiles(figure, coverage.tiles, coverage.values, coverage.tints, band, kernels);
    add_tiles(figure, inside_, nullptr, nullptr, band, kernels);
  }

  /// The group as one shape, to be painted white. It lasts until the next `begin`.
  CoverageView finish(const Kernels& kernels) {
    kernels.finish_seamless(group_);
    return group_.coverage.view();
  }

 private:
  /// A plain colour's figure has no tints, and keeps its alpha apart.
  static std::uint32_t faded(std::uint32_t opaque, float alpha) {
    const auto channel = [opaque](unsigned shift) {
      return static_cast<float>(opaque >> shift & 0xffU) / 255;
    };
    return pack(premultiply({channel(0), channel(8), channel(16), alpha}));
  }

  /// Null `values` mean whole tiles.
  void add_tiles(const Figure& figure, std::span<const std::uint32_t> tiles,
                 const CoverageTile* values, const PixelTile* tints, const Band& band,
                 const Kernels& kernels) {
    if (tiles.empty()) return;
    static constexpr CoverageTile whole{{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}};
    PixelTile* colors = colors_.reserve(tiles.size());
    if (figure.shader == nullptr) {
      colors->values.fill(faded(figure.pixel, figure.strength));
    } else {
      kernels.shade_tiles(*figure.shader, tiles, tints, band, colors);
    }
    kernels.add_seamless(tiles, values == nullptr ? &whole : values, values == nullptr ? 0 : 1,
                         colors, figure.shader == nullptr ? 0 : 1, group_);
  }

  SeamlessGroup group_;
  Buffer<std::uint32_t> inside_;
  Buffer<PixelTile> colors_;
};

}  // namespace limn::detail
