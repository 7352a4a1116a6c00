/// A filled path's signed distance field, baked into floats or bytes.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limn/core/simd.hpp>
#include <limn/geometry/path_view.hpp>
#include <limn/geometry/transform.hpp>
#include <span>

namespace limn {
namespace detail {

template <class T>
concept FieldValue = std::same_as<T, float> || std::same_as<T, std::uint8_t>;

}  // namespace detail

/// The caller's memory for a field: `float` or `std::uint8_t`, one for each pixel.
template <class T>
struct FieldView {
  std::span<T> values{};
  int width = 0;
  int height = 0;
  std::size_t stride = 0;  ///< Values from one row to the next, as in an atlas. 0 means `width`.
};

struct BakeOptions {
  /// Distances are cut off this many pixels to either side of the edge.
  double range = 8;
  FillRule rule = FillRule::non_zero;
  Transform to_pixels{};    ///< From the path to the field.
  double tolerance = 0.02;  ///< How closely curves are followed, in pixels.
  Simd simd = Simd::best;
};

/// Writes the signed distance, in pixels, from each pixel centre to the boundary of a path's fill.
///
/// Floats run from `-range` inside to `range` outside. Bytes run from 255 at `-range` to 0 at
/// `range`, with the edge at 127.5, so that they read as an alpha mask does.
template <detail::FieldValue T>
void bake_field(const PathView& path, const FieldView<T>& field, const BakeOptions& options = {});

}  // namespace limn

#ifndef LIMN_COMPILE_ONCE
#include <limn/batch/baker.hpp>
#endif
