/// The area that a stroke covers, as geometry: its outline, and whether it holds a point.
#pragma once

#include <limn/core/config.hpp>
#include <limn/geometry/flatten.hpp>
#include <limn/geometry/path.hpp>
#include <limn/scene/style.hpp>

namespace limn {

/// A path whose non-zero fill is the stroke's crisp shape. Its contours may overlap. With
/// `screen_width`, widths and dashes are in the pixels of `options.to_pixels`.
LIMN_API Path outline(const PathView& path, const StrokeStyle& style,
                      const FlattenOptions& options = {});

/// Whether a point, in the path's units, lies on the stroke's crisp shape: inside its `outline`.
/// A point that is not finite gives false.
LIMN_API bool stroke_contains(const PathView& path, const Point& point, const StrokeStyle& style,
                              const FlattenOptions& options = {});

template <PlainShape S>
bool stroke_contains(const S& shape, const Point& point, const StrokeStyle& style,
                     const FlattenOptions& options = {}) {
  return stroke_contains(Path(shape), point, style, options);
}

}  // namespace limn

#ifndef LIMN_COMPILE_ONCE
#include <limn/scene/stroke_shape.hpp>
#endif
