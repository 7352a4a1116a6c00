/// libdeflate behind stb_image_write's hooks for compression and checksums.
#pragma once

#include <cstddef>
#include <libdeflate.h>
#include <limn/io/stb/memory.hpp>
#include <memory>

namespace limn::detail {

/// A zlib stream in a block of `StbMemory`, or null.
inline unsigned char* compress_for_stb(const unsigned char* data, int size, int* packed_size,
                                       int /*stb_level*/) {
  constexpr int level = 1;  // On drawings, level 6 saves some 5% more and takes far longer.
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), &libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const auto count = static_cast<std::size_t>(size);
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), count);
  auto* packed = static_cast<unsigned char*>(StbMemory::resize(nullptr, room));
  *packed_size =
      static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, count, packed, room));
  return packed;
}

inline unsigned crc_for_stb(const unsigned char* data, int size) {
  return libdeflate_crc32(0, data, static_cast<std::size_t>(size));
}

}  // namespace limn::detail
