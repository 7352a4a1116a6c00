/// Every limit on input. Past one, limn throws `Error`; `docs/limits.md` lists them for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace limn::limits {

/// Width or height of an image, a view or a windowed picture, in pixels.
inline constexpr int picture_side = 1 << 24;

/// Pixels in an `Image` (4 GiB), and in the blurs and pattern tiles of one frame. Larger pictures
/// are drawn window by window.
inline constexpr std::int64_t image_pixels = std::int64_t{1} << 30;

/// Points in one path, and lines that one curve, or one thread's draws, may flatten to.
inline constexpr std::size_t path_points = std::size_t{1} << 27;

/// Places where the edges of one fill cross or touch, when its distance or soft edge is wanted.
inline constexpr std::size_t fill_crossings = std::size_t{1} << 23;

/// Straight pieces of all the soft edges that one thread prepares for 4096 x 4096 pixels.
inline constexpr std::size_t soft_pieces = std::size_t{1} << 23;

/// The greatest `max_factor` of a patch.
inline constexpr int tessellation_factor = 1024;

/// Vertices in a `PatchMesh`.
inline constexpr std::size_t mesh_vertices = std::size_t{1} << 24;

/// Points and crossings of a path that is triangulated, once its curves are flattened, and
/// quadratics for one cubic.
inline constexpr std::size_t triangulation_points = std::size_t{1} << 22;

/// Width or height of a path that is triangulated, in tolerances.
inline constexpr int triangulation_span = 1 << 29;

/// Pairs of edges whose boxes overlap, in a fill whose distance or soft edge is wanted.
inline constexpr std::size_t fill_edge_pairs = std::size_t{1} << 28;

/// Lines that one fill may flatten to, when its distance is wanted.
inline constexpr std::size_t fill_lines = std::size_t{1} << 22;

/// Seeds, and steps from each, of a `NewtonCubic`.
inline constexpr int newton_iterations = 1024;

/// The size of a coordinate or a width, in a shape's own units and in pixels.
inline constexpr double coordinate = 1e100;

/// Dashes of one stroke in and around the picture.
inline constexpr std::size_t dashes = std::size_t{1} << 22;

/// Clips and layers open at once, and patterns and blurred layers inside one another.
inline constexpr std::size_t nesting = 256;

/// Standard deviation of a blur, in pixels.
inline constexpr double blur_sigma = 4096;

/// Pixels along a side of a pattern's tile. A tile that is drawn larger is scaled up, not refused.
inline constexpr int pattern_side = 4096;

/// Radius or softness of an ink brush, in pixels.
inline constexpr int brush_size = 1 << 16;

/// Threads of one renderer.
inline constexpr int threads = 1024;

/// Bytes in a file that is read: SVG, image or font.
inline constexpr std::size_t file_bytes = std::size_t{1} << 30;

/// Pixels in a PNG that is written, or in an image that is loaded. stb counts bytes in an `int`.
inline constexpr std::int64_t png_pixels = std::int64_t{1} << 28;

/// Bytes in one line of text.
inline constexpr std::size_t text_bytes = std::size_t{1} << 20;

/// Elements inside one another, in an SVG file. A reference or an effect counts as several.
inline constexpr std::size_t svg_nesting = 1024;

/// What an SVG file may draw through references, at 256 bytes an element and its attributes' text.
inline constexpr std::size_t svg_reference_bytes = std::size_t{1} << 30;

/// What the entities of an SVG file may expand to.
inline constexpr std::size_t svg_entity_bytes = std::size_t{1} << 25;

/// Selector tests that the style sheets of an SVG file may take.
inline constexpr std::size_t svg_css_steps = std::size_t{1} << 26;

}  // namespace limn::limits
