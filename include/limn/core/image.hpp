/// Pixels to draw on: limn's own `Image`, or an `ImageView` of the caller's buffer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <limn/core/color.hpp>
#include <limn/core/error.hpp>
#include <limn/core/limits.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace limn {

/// The order of a pixel's four bytes in memory.
enum class Format : std::uint8_t { rgba8, bgra8 };

/// The pixels from (x0, y0) up to, but without, (x1, y1).
struct PixelRect {
  int x0 = 0;
  int y0 = 0;
  int x1 = 0;
  int y1 = 0;

  [[nodiscard]] constexpr int width() const { return x1 - x0; }
  [[nodiscard]] constexpr int height() const { return y1 - y0; }
  [[nodiscard]] constexpr bool empty() const { return x1 <= x0 || y1 <= y0; }

  friend constexpr bool operator==(const PixelRect&, const PixelRect&) = default;
};

constexpr PixelRect intersect(const PixelRect& a, const PixelRect& b) {
  return {std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)};
}

/// The smallest rectangle that holds the pixels of both.
constexpr PixelRect unite(const PixelRect& a, const PixelRect& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  return {std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1), std::max(a.y1, b.y1)};
}

namespace detail {

inline std::string size_text(std::int64_t width, std::int64_t height) {
  return std::to_string(width) + " x " + std::to_string(height);
}

inline void require_picture_size(int width, int height) {
  if (width <= 0 || height <= 0) {
    fail("a picture's size must be positive, but is " + size_text(width, height));
  }
  if (std::max(width, height) > limits::picture_side) {
    fail("the size " + size_text(width, height) + " is past the limit of " +
         std::to_string(limits::picture_side) + " pixels a side");
  }
}

inline void require_pixel_inside(int x, int y, int width, int height) {
  if (x < 0 || y < 0 || x >= width || y >= height) {
    fail("pixel (" + std::to_string(x) + ", " + std::to_string(y) + ") is outside a picture of " +
         size_text(width, height));
  }
}

}  // namespace detail

/// Premultiplied pixels in the caller's memory, at any alignment. A negative stride runs upwards.
class ImageView {
 public:
  ImageView(void* pixels, int width, int height, std::ptrdiff_t stride, Format format)
      : pixels_(static_cast<std::uint8_t*>(pixels)),
        width_(width),
        height_(height),
        stride_(stride),
        format_(format) {
    detail::require_picture_size(width, height);
    if (pixels == nullptr) detail::fail("a view's pixels must not be null");
    const std::ptrdiff_t longest = std::numeric_limits<std::ptrdiff_t>::max() / height;
    if (stride > longest || stride < -longest) detail::fail("a view's stride overflows its size");
    if (std::abs(stride) < std::ptrdiff_t{width} * 4) {
      detail::fail("a stride of " + std::to_string(stride) + " bytes is too short for " +
                   std::to_string(width) + " pixels");
    }
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  [[nodiscard]] Format format() const { return format_; }

  /// The first byte of pixel (x, y), unchecked.
  [[nodiscard]] std::uint8_t* address(int x, int y) const {
    return pixels_ + y * stride_ + std::ptrdiff_t{x} * 4;
  }

  [[nodiscard]] Pixel pixel(int x, int y) const {
    detail::require_pixel_inside(x, y, width_, height_);
    const std::uint8_t* bytes = address(x, y);
    Pixel result{bytes[0], bytes[1], bytes[2], bytes[3]};
    if (format_ == Format::bgra8) std::swap(result.r, result.b);
    return result;
  }

  /// A part of this view, on the same memory.
  [[nodiscard]] ImageView crop(const PixelRect& part) const {
    if (part.empty() || intersect(part, {0, 0, width_, height_}) != part) {
      detail::fail("a crop must be a non-empty part of its view");
    }
    return {address(part.x0, part.y0), part.width(), part.height(), stride_, format_};
  }

 private:
  std::uint8_t* pixels_;
  int width_;
  int height_;
  std::ptrdiff_t stride_;
  Format format_;
};

/// Owns premultiplied RGBA pixels, row after row with no gaps.
class Image {
 public:
  Image(int width, int height, const Color& color = transparent)
      : pixels_(checked_count(width, height), premultiply(detail::checked(color))),
        width_(width),
        height_(height) {}

  Image(const Image&) = default;
  Image(Image&&) noexcept = default;
  Image& operator=(Image&&) noexcept = default;
  ~Image() = default;

  /// Makes room first, since a vector that fails to grow in an assignment may be left empty.
  Image& operator=(const Image& other) {
    if (this == &other) return *this;
    resize(other.width_, other.height_);
    std::copy(other.pixels_.begin(), other.pixels_.end(), pixels_.begin());
    return *this;
  }

  /// Changes the size and keeps the memory. The pixels are left in no particular order.
  void resize(int width, int height) {
    pixels_.resize(checked_count(width, height));
    width_ = width;
    height_ = height;
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::span<Pixel> pixels() { return pixels_; }
  [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }

  [[nodiscard]] Pixel pixel(int x, int y) const {
    detail::require_pixel_inside(x, y, width_, height_);
    return pixels_[static_cast<std::size_t>(std::ptrdiff_t{y} * width_ + x)];
  }

  [[nodiscard]] ImageView view() {
    return {pixels_.data(), width_, height_, std::ptrdiff_t{width_} * 4, Format::rgba8};
  }
  operator ImageView() & { return view(); }  // NOLINT(google-explicit-constructor)

  friend bool operator==(const Image&, const Image&) = default;

 private:
  static std::size_t checked_count(int width, int height) {
    detail::require_picture_size(width, height);
    const std::int64_t count = std::int64_t{width} * height;
    if (count > limits::image_pixels) {
      detail::fail("the size " + detail::size_text(width, height) + " is past the limit of " +
                   std::to_string(limits::image_pixels) + " pixels in an image");
    }
    return static_cast<std::size_t>(count);
  }

  std::vector<Pixel> pixels_;
  int width_;
  int height_;
};

/// Copies one view to another of the same size, which it does not overlap, in any two formats.
inline void copy_pixels(const ImageView& from, const ImageView& to) {
  if (from.width() != to.width() || from.height() != to.height()) {
    detail::fail("cannot copy " + detail::size_text(from.width(), from.height()) + " pixels to " +
                 detail::size_text(to.width(), to.height()));
  }
  const std::size_t bytes = static_cast<std::size_t>(from.width()) * 4;
  for (int y = 0; y < from.height(); ++y) {
    std::uint8_t* row = to.address(0, y);
    std::memcpy(row, from.address(0, y), bytes);
    for (std::size_t i = 0; from.format() != to.format() && i < bytes; i += 4)
      std::swap(row[i], row[i + 2]);
  }
}

}  // namespace limn
