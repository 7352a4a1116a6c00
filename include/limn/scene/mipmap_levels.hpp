/// What is behind `Mipmaps`: shrinks images, and keeps one set of copies for the paints of each.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limn/scene/mipmaps.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace limn::detail {

/// Lays `to` equal cells over `from` of them, and calls `add(index, share)` for each of the latter
/// that overlaps cell `cell`. The shares sum to 1.
template <class Add>
void for_each_overlap(std::int64_t cell, std::int64_t from, std::int64_t to, Add add) {
  const std::int64_t begin = cell * from;
  const std::int64_t end = begin + from;
  for (std::int64_t i = begin / to; i * to < end; ++i) {
    const std::int64_t overlap = std::min(end, (i + 1) * to) - std::max(begin, i * to);
    add(static_cast<std::size_t>(i), static_cast<float>(overlap) / static_cast<float>(from));
  }
}

/// A smaller image in which each pixel is the mean of the area that it stands for.
inline Image shrink(const Image& image, int width, int height) {
  using Sum = std::array<float, 4>;
  const auto add = [](Sum& sum, const Sum& value, float share) {
    for (std::size_t channel = 0; channel < 4; ++channel) sum[channel] += value[channel] * share;
  };
  Image result(width, height);
  Pixel* out = result.pixels().data();
  std::vector<Sum> columns;
  for (int y = 0; y < height; ++y) {
    columns.assign(static_cast<std::size_t>(image.width()), Sum{});
    for_each_overlap(y, image.height(), height, [&](std::size_t row, float share) {
      const Pixel* in = &image.pixels()[row * columns.size()];
      for (Sum& column : columns) {
        const Pixel pixel = *in++;
        const auto level = [](std::uint8_t byte) { return static_cast<float>(byte); };
        add(column, {level(pixel.r), level(pixel.g), level(pixel.b), level(pixel.a)}, share);
      }
    });
    for (int x = 0; x < width; ++x) {
      Sum sum{0.5F, 0.5F, 0.5F, 0.5F};
      for_each_overlap(x, image.width(), width,
                       [&](std::size_t column, float share) { add(sum, columns[column], share); });
      const auto byte = [](float level) {
        return static_cast<std::uint8_t>(std::min(level, 255.0F));
      };
      *out++ = {byte(sum[0]), byte(sum[1]), byte(sum[2]), byte(sum[3])};
    }
  }
  return result;
}

struct MipmapLevels {
  std::uint64_t begun = 0;
  std::mutex mutex;
  std::map<std::pair<int, int>, Image> by_size;
};

// NOLINTBEGIN(misc-definitions-in-headers): inline unless they are compiled once.
LIMN_API const Image& Mipmaps::level(const Image& image, int width, int height) const {
  if (!joined_) join(image);
  const std::lock_guard lock(levels_->mutex);
  auto found = levels_->by_size.find({width, height});
  if (found == levels_->by_size.end())
    found = levels_->by_size.emplace(std::pair(width, height), shrink(image, width, height)).first;
  return found->second;
}

LIMN_API void Mipmaps::join(const Image& image) const {
  static std::mutex mutex;
  static std::map<const Image*, std::weak_ptr<MipmapLevels>> newest;
  static std::size_t sweep_at = 0;
  const std::lock_guard lock(mutex);
  if (joined_) return;
  if (newest.size() > sweep_at) {
    std::erase_if(newest, [](const auto& entry) { return entry.second.expired(); });
    sweep_at = 2 * newest.size();
  }
  levels_ = newest[&image].lock();
  if (!levels_ || levels_->begun <= made_) {
    newest[&image] = levels_ = std::make_shared<MipmapLevels>();
    levels_->begun = ++sets_begun;
  }
  joined_ = true;
}
// NOLINTEND(misc-definitions-in-headers)

}  // namespace limn::detail
