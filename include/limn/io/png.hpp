/// Writes pictures as PNG, through stb_image_write. There is nothing to link, unless
/// `LIMN_USE_LIBDEFLATE` or `LIMN_USE_ISAL` is defined, for quicker and smaller files.
///
/// stb would try five filters on each row, and pick by a measure that suits photographs. A drawing
/// packs best with no filter, which keeps its few colours as they are. So one filter serves the
/// whole picture: none, unless a trial on a few shaded bands shows that differences pack better.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limn/core/image.hpp>
#include <limn/io/file.hpp>
#include <limn/io/png/rows.hpp>
#include <limn/io/stb/write.hpp>
#include <memory>
#include <vector>

namespace limn {

/// The picture to encode: an `ImageView` or an `Image`. An image that is moved in is converted in
/// its own memory, which saves a copy; the others are only read.
class PngSource {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  PngSource(const ImageView& view) : view_(view) {}
  PngSource(const Image& image) : view_(const_cast<Image&>(image).view()) {}
  PngSource(Image&& image)
      : owned_(std::make_unique<Image>(std::move(image))), view_(owned_->view()) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] const ImageView& view() const { return view_; }
  [[nodiscard]] bool expendable() const { return owned_ != nullptr; }

 private:
  std::unique_ptr<Image> owned_;
  ImageView view_;
};

namespace detail {

inline void require_png_size(std::int64_t width, std::int64_t height) {
  if (width * height > limits::png_pixels) {
    fail("the size " + size_text(width, height) + " is past the limit of " +
         std::to_string(limits::png_pixels) + " pixels in a PNG");
  }
}

/// Static, as it sets up the copies of stb that this source file has.
static std::vector<std::uint8_t> encode_rows(const PngRows& rows, bool filtered) {
  [[maybe_unused]] static const bool ready = [] {
    constexpr int none = 0;
    constexpr int up = 2;  // Near the best on shading, and the quickest.
    stb_plain::stbi_write_force_png_filter = none;
    stb_filtered::stbi_write_force_png_filter = up;
    return true;
  }();
  const auto encode =
      filtered ? stb_filtered::stbi_write_png_to_func : stb_plain::stbi_write_png_to_func;
  using Bytes = std::vector<std::uint8_t>;
  const auto append = [](void* file, void* data, int size) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    static_cast<Bytes*>(file)->insert(static_cast<Bytes*>(file)->end(), first, first + size);
  };
  const StbMemory memory;
  Bytes png;
  if (encode(append, &png, rows.width, rows.height, rows.channels, rows.bytes, rows.stride()) == 0)
    fail_plainly("the PNG's compressor failed");
  return png;
}

inline bool filter_pays(const PngRows& rows) {
  const int height = std::min(rows.height, std::clamp(rows.height / 128, 8, 32));
  const int bands = std::min(8, rows.height / height);
  const auto band = [&](int i) {
    return rows.band((rows.height - height) * (2 * i + 1) / (2 * bands), height);
  };
  int shaded = 0;
  for (int i = 0; i < bands; ++i) shaded += is_shaded(band(i)) ? 1 : 0;
  if (shaded < std::min(2, bands)) return false;
  std::size_t plain = 0;
  std::size_t filtered = 0;
  for (int i = 0; i < bands; ++i) {
    plain += encode_rows(band(i), false).size();
    filtered += encode_rows(band(i), true).size();
  }
  return filtered * 20 < plain * 19;  // Filtering takes time, so it must save a twentieth.
}

}  // namespace detail

/// The bytes of a PNG file: 8-bit RGB if the picture is opaque, or else RGBA with straight alpha.
inline std::vector<std::uint8_t> encode_png(
    PngSource picture) {  // NOLINT(performance-unnecessary-value-param)
  const ImageView& view = picture.view();
  detail::require_png_size(view.width(), view.height());
  detail::PngRows rows{view.address(0, 0), view.width(), view.height(),
                       detail::is_opaque(view) ? 3 : 4};
  std::unique_ptr<std::uint8_t[]> copy;
  if (!picture.expendable()) {
    copy.reset(new std::uint8_t[static_cast<std::size_t>(rows.stride() * rows.height)]);
    rows.bytes = copy.get();
  }
  rows.channels == 3 ? detail::straighten_rows<3>(view, rows)
                     : detail::straighten_rows<4>(view, rows);
  return detail::encode_rows(rows, detail::filter_pays(rows));
}

/// Writes a PNG file. If that fails, a file that was there stays as it was.
inline void write_png(const std::filesystem::path& path, PngSource picture) {
  detail::write_file(path, encode_png(std::move(picture)));
}

}  // namespace limn
