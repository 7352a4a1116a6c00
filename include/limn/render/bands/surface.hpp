/// The pixels of the target, or of a layer, in one band.
///
/// They come into being in blocks, when a draw first reaches them. So a small draw on a large view
/// reads and writes little of it, and a small layer costs little to clear and to composite.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limn/render/kernel_table.hpp>
#include <limn/render/pass.hpp>
#include <optional>

namespace limn::detail {

/// One bit for each block of a band, from the first shown column. A sheet is 64 blocks wide.
using Blocks = std::uint64_t;
inline constexpr int block_columns = sheet_side / 64 / tile_side;

/// The blocks that hold some of the tile columns from `first` to `last`.
inline Blocks blocks_of_columns(int first, int last, const Band& band) {
  const auto block = [&band](int column) {
    return (std::clamp(column, 1, band.pitch - 2) - 1) / block_columns;
  };
  return ~Blocks{0} << block(first) & ~Blocks{0} >> (63 - block(last));
}

inline Blocks all_blocks(const Band& band) { return blocks_of_columns(0, band.pitch, band); }

/// Calls `visit(first, end)` with the tile columns of each run of blocks.
template <class Visit>
void for_each_run(Blocks blocks, const Band& band, const Visit& visit) {
  while (blocks != 0) {
    const int first = std::countr_zero(blocks);
    const int end = first + std::countr_one(blocks >> first);
    visit(1 + first * block_columns, std::min(1 + end * block_columns, band.pitch - 1));
    blocks &= blocks + (Blocks{1} << first);
  }
}

/// The tiles of some blocks, in the memory of `spans`.
inline std::span<const TileSpan> spans_of(Blocks blocks, const Band& band,
                                          Buffer<TileSpan>& spans) {
  spans.clear();
  for_each_run(blocks, band, [&](int first, int end) {
    for (int start = 0; start < band.rows * band.pitch; start += band.pitch) {
      spans.push_back(
          {static_cast<std::uint32_t>(start + first), static_cast<std::uint32_t>(start + end)});
    }
  });
  return spans;
}

class Surface {
 public:
  /// Where the surface's pixels are shown, and are read from if there is no background.
  struct Target {
    const ImageView* view;
    PixelRect area;  ///< The view's place on the sheet.
  };

  void begin(const Kernels& kernels, const Band& band, std::optional<std::uint32_t> background,
             const Target& target = {}) {
    kernels_ = &kernels;
    band_ = band;
    background_ = background;
    target_ = target;
    all_ = all_blocks(band);
    present_ = 0;
    pixels_ = {tiles_.reserve(band.tile_count()),
               colors_.reserve(band.tile_count() / tile_pixels + 1)->values.data()};
    if (!background || target.view == nullptr) return;
    const TileSpan whole{0, static_cast<std::uint32_t>(band.tile_count())};
    kernels.set_colors({&whole, 1}, *background, pixels_.colors);
    present_ = all_;
  }

  [[nodiscard]] Blocks present() const { return present_; }

  /// Skips making the pixels, for a caller who will overwrite them all.
  void assume_present() { present_ = all_; }

  /// The pixels, with `blocks` ready to draw on.
  BandPixels pixels(Blocks blocks) {
    const Blocks missing = blocks & ~present_;
    if (missing == 0) return pixels_;
    kernels_->set_colors(spans_of(missing, band_, spans_), background_.value_or(BandPixels::mixed),
                         pixels_.colors);
    for_each_run(background_ ? 0 : missing, band_, [this](int first, int end) {
      kernels_->read_view(view_of(first, end), area_of(first, end), band_, pixels_.tiles);
    });
    present_ |= blocks;
    return pixels_;
  }

  /// The pixels, ready to draw on within `bounds`.
  BandPixels pixels(const PixelRect& bounds) {
    return present_ == all_ ? pixels_ : pixels(blocks_of(bounds));
  }

  /// The pixels, ready for a coverage that lies within `bounds`.
  BandPixels pixels(const CoverageView& coverage, const PixelRect& bounds) {
    if (present_ == all_ || (blocks_of(bounds) & ~present_) == 0) return pixels_;
    // A slanted line has a wide box, and crosses few of its blocks in any one band.
    if (!coverage.spans.empty() || coverage.tiles.size() > 128 || bounds.width() < 128)
      return pixels(bounds);
    Blocks touched = 0;
    for (const std::uint32_t tile : coverage.tiles) {
      const int column = static_cast<int>(tile) % band_.pitch;
      touched |= blocks_of_columns(column, column, band_);
    }
    return pixels(touched);
  }

  /// Writes the band to the target.
  void finish() {
    for_each_run(present_, band_, [this](int first, int end) {
      kernels_->write_view(pixels_, band_, area_of(first, end), view_of(first, end));
    });
  }

 private:
  [[nodiscard]] Blocks blocks_of(const PixelRect& bounds) const {
    return blocks_of_columns((bounds.x0 - band_.left) / tile_side,
                             (bounds.x1 - band_.left) / tile_side, band_);
  }

  [[nodiscard]] PixelRect area_of(int first, int end) const {
    return intersect(
        {band_.left + first * tile_side, band_.top, band_.left + end * tile_side, band_.bottom()},
        target_.area);
  }

  [[nodiscard]] ImageView view_of(int first, int end) const {
    return target_.view->crop(shifted(area_of(first, end), -target_.area.x0, -target_.area.y0));
  }

  const Kernels* kernels_ = nullptr;
  Band band_{};
  std::optional<std::uint32_t> background_;
  Target target_{};
  Blocks all_ = 0;
  Blocks present_ = 0;
  BandPixels pixels_{};
  Buffer<PixelTile> tiles_;
  Buffer<PixelTile> colors_;  ///< In tiles only to be aligned.
  Buffer<TileSpan> spans_;
};

}  // namespace limn::detail
