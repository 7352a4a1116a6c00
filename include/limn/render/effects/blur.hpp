/// A Gaussian blur whose cost for each pixel does not grow with sigma.
///
/// `BlurPlan` explains the two stages. The picture streams through them from the top: a few rows of
/// samples are gathered downwards, blurred sideways, and spread into the wanted rows. So the memory
/// is that of some rows, and a large sigma leaves few rows to blur sideways.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <limn/core/buffer.hpp>
#include <limn/core/image.hpp>
#include <limn/kernels/targets.hpp>
#include <limn/render/effects/blur_plan.hpp>
#include <limn/scene/style.hpp>

namespace limn::detail {

/// Keeps its memory from one blur to the next. Rectangles are in the picture's pixels.
class Blurrer {
 public:
  /// The pixels that the blur of `wanted` depends on. Throws past `limits::blur_sigma`.
  static PixelRect source_area(const PixelRect& wanted, Sigma sigma) {
    const int x = BlurStages(sigma.x).reach();
    const int y = BlurStages(sigma.y).reach();
    return {wanted.x0 - x, wanted.y0 - y, wanted.x1 + x, wanted.y1 + y};
  }

  /// Writes the blurred pixels of `wanted` to `target`, from its top left corner. `source` holds
  /// those of `held` likewise, and its edge pixels stand for all beyond it. The two views have one
  /// format, and share no memory.
  void blur(const ImageView& source, const PixelRect& held, const ImageView& target,
            const PixelRect& wanted, Sigma sigma, Simd simd) {
    if (wanted.empty()) return;
    if (source.format() != target.format()) fail("a blur cannot change the format of pixels");
    const PixelRect needed = source_area(wanted, sigma);
    if (needed == wanted && intersect(wanted, held) == wanted) {
      // A sigma under a sixth of a pixel reaches no neighbour.
      for (int y = wanted.y0; y < wanted.y1; ++y) {
        std::memcpy(target.address(0, y - wanted.y0),
                    source.address(wanted.x0 - held.x0, y - held.y0),
                    static_cast<std::size_t>(wanted.width()) * 4);
      }
      return;
    }
    const PixelRange columns{std::clamp(needed.x0, held.x0, held.x1 - 1),
                             std::clamp(needed.x1, held.x0 + 1, held.x1)};
    across_.prepare(sigma.x, columns, {wanted.x0, wanted.x1});
    down_.prepare(sigma.y, {held.y0, held.y1}, {wanted.y0, wanted.y1});
    simd_ = simd;
    stream(source.crop({columns.begin - held.x0, 0, columns.end - held.x0, held.height()}),
           target.crop({0, 0, wanted.width(), wanted.height()}));
  }

 private:
  /// The most samples that a pixel is spread from: 3.2 * sqrt(2) sigma over a step of 2, plus one.
  static constexpr std::size_t most_spread_taps = 9;
  static constexpr std::size_t ring_rows = blur_rows + most_spread_taps - 1;

  void stream(const ImageView& source, const ImageView& target) {
    const auto size = static_cast<std::size_t>(target.width()) * 4;
    // An odd number of cache lines, so that rows fall into different sets of the cache.
    ring_pitch_ = ((size + 15) / 16 | 1U) * 16;
    ring_.resize(ring_rows * ring_pitch_);
    const auto spread = LIMN_DISPATCH(simd_, sum_rows_to_bytes);
    std::size_t ready = 0;
    int y = 0;
    for (const Taps& taps : down_.spreading()) {
      const auto first = static_cast<std::size_t>(taps.first);
      const auto count = static_cast<std::size_t>(taps.count);
      while (ready < first + count) ready += add_sample_rows(source, ready);
      std::array<const float*, most_spread_taps> rows{};
      for (std::size_t i = 0; i < count; ++i) rows[i] = ring_row(first + i);
      spread(rows.data(), down_.weights() + taps.weights, taps.count, size, target.address(0, y++));
    }
  }

  /// Puts the next rows of samples into the ring, blurred sideways, and returns how many.
  std::size_t add_sample_rows(const ImageView& source, std::size_t first) {
    const std::size_t count = std::min(blur_rows, down_.gathering().size() - first);
    const auto width = static_cast<std::size_t>(source.width());
    float* row = row_.reserve(width * 4);
    float* columns =
        columns_.reserve(std::max(width, across_.spreading().size()) * blur_column_floats);
    for (std::size_t i = 0; i < count; ++i) {
      const Taps& taps = down_.gathering()[first + i];
      LIMN_DISPATCH(simd_, sum_byte_rows)
      (source.address(0, taps.first), source.stride(), down_.weights() + taps.weights, taps.count,
       width * 4, row);
      copy_samples(row, 4, columns + i * 4, blur_column_floats, width);
    }

    const auto filter = LIMN_DISPATCH(simd_, sum_columns);
    float* samples = samples_.reserve(across_.gathering().size() * blur_column_floats);
    filter(columns, across_.gathering(), across_.weights(), samples);
    if (across_.spreads()) filter(samples, across_.spreading(), across_.weights(), columns);
    const float* blurred = across_.spreads() ? columns : samples;
    for (std::size_t i = 0; i < count; ++i) {
      copy_samples(blurred + i * 4, blur_column_floats, ring_row(first + i), 4,
                   across_.spreading().size());
    }
    return count;
  }

  static void copy_samples(const float* from, std::size_t from_step, float* to, std::size_t to_step,
                           std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      std::memcpy(to + i * to_step, from + i * from_step, 4 * sizeof(float));
  }

  float* ring_row(std::size_t sample) { return &ring_[sample % ring_rows * ring_pitch_]; }

  BlurPlan across_;
  BlurPlan down_;
  Buffer<float> row_;      ///< One row of samples, before it is blurred sideways.
  Buffer<float> columns_;  ///< `blur_rows` of them, column by column.
  Buffer<float> samples_;  ///< Those columns after the first stage.
  Buffer<float> ring_;     ///< The latest rows of samples.
  std::size_t ring_pitch_ = 0;
  Simd simd_ = Simd::best;
};

}  // namespace limn::detail
