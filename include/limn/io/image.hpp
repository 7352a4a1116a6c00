/// Loads PNG and JPEG files, through stb_image. There is nothing to link.
#pragma once

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <limn/core/image.hpp>
#include <limn/io/file.hpp>
#include <limn/io/stb/read.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace limn {
namespace detail {

/// An image, or else why the file is not one.
struct Decoded {
  std::optional<Image> image{};
  std::string cause{};
};

/// The pixels that a file's header declares, or 0 if it is no PNG or JPEG. The file must be within
/// `limits::file_bytes`.
inline std::uint64_t declared_pixels(std::span<const std::uint8_t> bytes) {
  // stb gives no size for the largest PNG files, and calls some of them corrupt.
  constexpr std::string_view png_start{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16};
  const auto side = [bytes](std::size_t offset) {
    std::uint64_t value = 0;
    for (const std::uint8_t byte : bytes.subspan(offset, 4)) value = value << 8U | byte;
    return value;
  };
  if (bytes.size() >= 24 && std::memcmp(bytes.data(), png_start.data(), png_start.size()) == 0)
    return side(16) * side(20);
  int width = 0;
  int height = 0;
  int channels = 0;
  const int size = static_cast<int>(bytes.size());
  if (stb::stbi_info_from_memory(bytes.data(), size, &width, &height, &channels) == 0) return 0;
  return static_cast<std::uint64_t>(std::int64_t{width} * height);
}

/// Throws where the fault is not the file's: past a limit, or out of memory. `name` is for
/// messages.
inline Decoded try_decode_image(std::span<const std::uint8_t> bytes,
                                const std::filesystem::path& name) {
  require_file_size(bytes.size(), name);
  if (declared_pixels(bytes) > limits::png_pixels) {
    fail_file("read", name,
              "it is past the limit of " + std::to_string(limits::png_pixels) + " pixels");
  }
  int width = 0;
  int height = 0;
  int channels = 0;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> straight(
      stb::stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height,
                                 &channels, 4),
      &stb::stbi_image_free);
  if (!straight) {
    const char* given = stb::stbi_failure_reason();
    const std::string reason = given == nullptr ? "corrupt" : given;
    if (reason == "Out of memory") fail_file("read", name, "there is not enough memory");
    return {.cause = "it is not a readable PNG or JPEG file (" + reason + ")"};
  }
  Image image(width, height);
  const std::uint8_t* in = straight.get();
  for (Pixel& pixel : image.pixels()) {
    const auto scaled = [in](int channel) {
      return static_cast<std::uint8_t>((in[channel] * in[3] + 127) / 255);
    };
    pixel = in[3] == 255 ? Pixel{in[0], in[1], in[2], 255}
                         : Pixel{scaled(0), scaled(1), scaled(2), in[3]};
    in += 4;
  }
  return {.image = std::move(image)};
}

inline Image decode_image(std::span<const std::uint8_t> bytes, const std::filesystem::path& name) {
  Decoded decoded = try_decode_image(bytes, name);
  if (!decoded.image) fail_file("read", name, decoded.cause);
  return std::move(*decoded.image);
}

}  // namespace detail

/// The picture in the bytes of a PNG or JPEG file, premultiplied.
inline Image decode_image(std::span<const std::uint8_t> bytes) {
  return detail::decode_image(bytes, "the image");
}

/// The picture in a PNG or JPEG file, premultiplied.
inline Image load_image(const std::filesystem::path& path) {
  return detail::decode_image(detail::bytes_of(detail::read_file(path)), path);
}

}  // namespace limn
