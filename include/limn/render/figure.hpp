/// A draw made ready for one sheet: its geometry in pixels and its paint decided.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limn/core/image.hpp>
#include <limn/kernels/paint/shared.hpp>
#include <limn/kernels/raster/chains.hpp>
#include <limn/kernels/tiles.hpp>
#include <limn/scene/draw.hpp>

namespace limn::detail {

/// What the band painter does with a figure.
enum class Action : std::uint8_t { none, paint, push_clip, push_layer, push_seamless, pop };

/// Which kernel finds a figure's coverage.
enum class Route : std::uint8_t { nothing, rectangle, fill, stroke, soft };

class SoftShapes;

struct Figure {
  Action action = Action::none;
  Route route = Route::nothing;
  FillRule rule = FillRule::non_zero;
  Blend blend = Blend::source_over;
  bool hides = false;  ///< Whether nothing under its wholly covered tiles can show.

  /// With no shader, covered pixels move towards `pixel` by `strength`.
  std::uint32_t pixel = 0;
  float strength = 0;
  const Shader* shader = nullptr;

  PixelRect
      bounds{};  ///< On the sheet. It reaches a tile past the drawn area where the shape does.
  Rect<float> rectangle{};
  Chain chain{};
  StrokeReach reach{};
  std::uint32_t soft_index = 0;
  const SoftShapes* soft = nullptr;
};

/// Starts fetching a figure's first lines, which were written long before its bands are painted.
/// Unless it is inlined first, GCC drops a function that does nothing but prefetch.
[[gnu::always_inline]] inline void prefetch_geometry(const Figure& figure) {
  const Chain& chain = figure.chain;
  if (chain.chains == nullptr) return;
  const Chains& from = *chain.chains;
  for (std::size_t i = chain.first; i < chain.first + std::min(chain.count, 48U) + 15; i += 16) {
    __builtin_prefetch(from.x.data() + i);
    __builtin_prefetch(from.y.data() + i);
    __builtin_prefetch(from.marks.data() + i);
    if (figure.route != Route::stroke) continue;
    __builtin_prefetch(from.tilt.data() + i);
    __builtin_prefetch(from.overhang.data() + i);
  }
}

/// The bands that hold some of a rectangle inside a sheet.
constexpr std::int32_t bands_of(const PixelRect& rect) {
  return rect.empty() ? no_bands : band_range(rect.y0 / band_height, (rect.y1 - 1) / band_height);
}

}  // namespace limn::detail
