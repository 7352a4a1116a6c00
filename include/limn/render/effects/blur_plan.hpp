/// The weights of a Gaussian blur along one axis.
///
/// Two Gaussians in a row are one whose variance is their sum. The first leaves no fine detail, so
/// it is only evaluated at every `step`-th pixel; the second then fills in the pixels between. With
/// a step in proportion to sigma, each costs five or six products a pixel, whatever sigma is. The
/// samples lie on the picture's own grid, so a pixel has the same sum in any window.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limn/core/limits.hpp>
#include <limn/kernels/paint/blur_taps.hpp>
#include <numbers>
#include <numeric>
#include <span>
#include <vector>

namespace limn::detail {

/// The pixels from `begin` up to `end`, along one axis.
struct PixelRange {
  int begin;
  int end;
};

/// The sizes of the two stages.
struct BlurStages {
  int step = 1;  ///< At 1, the first stage is the whole blur.
  double stage_sigma = 0;
  int gather_reach = 0;  ///< How far the first stage reads, in pixels,
  int spread_reach = 0;  ///< and how far the second.

  explicit BlurStages(double sigma) {
    if (!(sigma <= limits::blur_sigma)) {
      fail("a blur's sigma of " + std::to_string(sigma) + " pixels is past the limit of " +
           std::to_string(static_cast<int>(limits::blur_sigma)));
    }
    // Sampling adds a ripple of 2 exp(-(pi sigma / step)^2 / 2) to the kernel: here 0.2%.
    step = std::max(static_cast<int>(0.85 * sigma), 1);
    stage_sigma = step == 1 ? sigma : sigma / std::numbers::sqrt2;
    // The two tails beyond hold 0.14% of a Gaussian, which is a third of a level.
    const double reach = 3.2 * stage_sigma;
    gather_reach = static_cast<int>(std::ceil(reach - 0.5));
    spread_reach = step == 1 ? 0 : static_cast<int>(reach);
  }

  [[nodiscard]] int reach() const { return gather_reach + spread_reach; }

  /// The last sample at or before `pixel`. Sample j lies at pixel `j * step`.
  [[nodiscard]] int sample_before(int pixel) const {
    return pixel / step - (pixel % step < 0 ? 1 : 0);
  }
  [[nodiscard]] int first_sample(int pixel) const {
    return sample_before(pixel - spread_reach + step - 1);
  }
  [[nodiscard]] int last_sample(int pixel) const { return sample_before(pixel + spread_reach); }
};

/// Both stages' sums for one job. It keeps its memory for the next.
class BlurPlan {
 public:
  /// `source` is what can be read; its end pixels stand for all beyond them.
  void prepare(double sigma, PixelRange source, PixelRange wanted) {
    const BlurStages stages(sigma);
    weights_.clear();
    plan_gathering(stages, source, wanted);
    plan_spreading(stages, wanted);
  }

  /// For each sample, its sum over the source, counted from the source's first pixel.
  [[nodiscard]] std::span<const Taps> gathering() const { return gathering_; }

  /// For each wanted pixel, its sum over those samples.
  [[nodiscard]] std::span<const Taps> spreading() const { return spreading_; }

  [[nodiscard]] const float* weights() const { return weights_.data(); }

  /// Whether the samples are not yet the wanted pixels.
  [[nodiscard]] bool spreads() const { return spreads_; }

 private:
  void plan_gathering(const BlurStages& stages, PixelRange source, PixelRange wanted) {
    const int reach = stages.gather_reach;
    integrate(stages.stage_sigma, reach);
    const std::size_t whole = add_gathering_weights(0, 2 * reach);
    gathering_.clear();
    const int last = stages.last_sample(wanted.end - 1);
    for (int sample = stages.first_sample(wanted.begin); sample <= last; ++sample) {
      const int start = sample * stages.step - reach;
      const int first = std::clamp(start, source.begin, source.end - 1);
      const int count = std::clamp(start + 2 * reach, source.begin, source.end - 1) - first + 1;
      const std::size_t weights =
          count == 2 * reach + 1 ? whole
                                 : add_gathering_weights(first - start, first - start + count - 1);
      gathering_.push_back({first - source.begin, count, weights});
    }
  }

  /// Fills `area_before_` for the pixels within `reach`. Pixels are squares, so each weighs the
  /// Gaussian's integral across it.
  void integrate(double sigma, int reach) {
    if (sigma == integrated_sigma_ &&
        area_before_.size() == static_cast<std::size_t>(2 * reach) + 1)
      return;
    area_before_.assign(1, 0);
    integrated_sigma_ = sigma;
    if (reach == 0) return;
    const double scale = 1 / (sigma * std::numbers::sqrt2);
    const double total = std::erf((reach + 0.5) * scale);
    for (int pixel = 1 - reach; pixel <= reach; ++pixel) {
      area_before_.push_back((1 + std::erf((pixel - 0.5) * scale) / total) / 2);
    }
  }

  /// Stores the weights of taps `first` to `last`, which also take those of the taps beyond them.
  std::size_t add_gathering_weights(int first, int last) {
    const std::size_t start = weights_.size();
    double before = 0;
    for (int tap = first; tap <= last; ++tap) {
      const double after = tap == last ? 1 : area_before_[static_cast<std::size_t>(tap) + 1];
      weights_.push_back(static_cast<float>(after - before));
      before = after;
    }
    return start;
  }

  void plan_spreading(const BlurStages& stages, PixelRange wanted) {
    spreads_ = stages.step > 1;
    spreading_.clear();
    const int origin = stages.first_sample(wanted.begin);
    for (int pixel = wanted.begin; pixel < wanted.end; ++pixel) {
      if (pixel - wanted.begin >= stages.step) {
        const Taps earlier = spreading_[spreading_.size() - static_cast<std::size_t>(stages.step)];
        spreading_.push_back({earlier.first + 1, earlier.count, earlier.weights});
        continue;
      }
      const int first = stages.first_sample(pixel);
      const int count = stages.last_sample(pixel) - first + 1;
      spreading_.push_back({first - origin, count, weights_.size()});
      for (int sample = first; sample < first + count; ++sample) {
        const double z = spreads_ ? (sample * stages.step - pixel) / stages.stage_sigma : 0;
        weights_.push_back(static_cast<float>(std::exp(-z * z / 2)));
      }
      const std::span added = std::span(weights_).last(static_cast<std::size_t>(count));
      const float total = std::accumulate(added.begin(), added.end(), 0.0F);
      for (float& weight : added) weight /= total;
    }
  }

  std::vector<Taps> gathering_;
  std::vector<Taps> spreading_;
  std::vector<float> weights_;
  std::vector<double> area_before_;  ///< The share of the first stage that lies before each tap.
  double integrated_sigma_ = 0;
  bool spreads_ = false;
};

}  // namespace limn::detail
