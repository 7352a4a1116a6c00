/// Crisp figure in, coverage out, for one thread.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limn/render/figure.hpp>
#include <limn/render/kernel_table.hpp>
#include <limn/render/pass.hpp>

namespace limn::detail {

class CrispCoverer {
 public:
  [[nodiscard]] RasterScratch& scratch() { return scratch_; }

  /// Whether all the fills that were announced have been covered.
  [[nodiscard]] bool is_idle() const { return count_ == 0; }

  /// Names the next figure that will be covered, so that fills can be wound together. Returns false
  /// if it has to wait until those before it are covered.
  bool announce(const Figure& figure, const Band& band) {
    if (figure.route != Route::fill) return figure.route != Route::soft;
    if (count_ == jobs_.size()) return false;
    const PixelRect part = shifted(intersect(figure.bounds, band.pixels()), -band.left, -band.top);
    const int column = part.x0 / tile_side;
    const int row = part.y0 / tile_side;
    jobs_[count_] = {figure.chain,
                     figure.rule,
                     column,
                     row,
                     (part.x1 + tile_side - 1) / tile_side - column,
                     (part.y1 + tile_side - 1) / tile_side - row,
                     count_ == 0 ? 0 : jobs_[count_ - 1].end_tile()};
    if (count_ > 0 && jobs_[count_].end_tile() > most_tiles) return false;
    ++count_;
    return true;
  }

  /// What a figure that reaches the band covers there. Fills and rectangles are appended to `out`,
  /// which must be empty for a stroke.
  void cover(const Figure& figure, const Band& band, const Kernels& kernels, Coverage& out) {
    if (figure.route == Route::rectangle)
      return kernels.cover_rectangle(figure.rectangle, figure.bounds, band, out);
    if (figure.route == Route::stroke)
      return kernels.cover_stroke(figure.chain, figure.reach, band, scratch_, out);
    if (figure.route != Route::fill) return;
    if (is_idle()) announce(figure, band);
    if (next_ == 0) kernels.wind_fills({jobs_.data(), count_}, band, scratch_);
    kernels.sweep_fill(jobs_[next_++], band, scratch_.fill, out);
    if (next_ == count_) next_ = count_ = 0;
  }

 private:
  /// The tiles that lines touch among so many stay in the first-level cache.
  static constexpr std::uint32_t most_tiles = 2048;

  RasterScratch scratch_{};
  std::array<FillJob, 16> jobs_{};
  std::size_t count_ = 0;
  std::size_t next_ = 0;
};

}  // namespace limn::detail
