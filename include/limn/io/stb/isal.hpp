/// ISA-L behind stb_image_write's hooks for compression and checksums. It does not index the bytes
/// inside a match, which makes it the quickest on the long flat runs of a drawing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <limn/io/stb/memory.hpp>
#include <memory>

namespace limn::detail {

/// A zlib stream in a block of `StbMemory`, or null.
inline unsigned char* compress_for_stb(unsigned char* data, int size, int* packed_size,
                                       int /*stb_level*/) {
  struct Work {
    isal_zstream stream;
    alignas(64) std::uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
  };
  const std::unique_ptr<Work> work(new Work);
  isal_zstream& stream = work->stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 2;  // As quick as 1 and a little smaller; 3 is several times slower.
  stream.level_buf = work->tables;
  stream.level_buf_size = sizeof(work->tables);
  stream.gzip_flag = IGZIP_ZLIB;
  stream.end_of_stream = 1;
  stream.next_in = data;
  stream.avail_in = static_cast<std::uint32_t>(size);
  stream.avail_out = stream.avail_in + stream.avail_in / 1024 + 1024;  // Room to store it unpacked.
  auto* packed = static_cast<unsigned char*>(StbMemory::resize(nullptr, stream.avail_out));
  stream.next_out = packed;
  if (isal_deflate_stateless(&stream) != COMP_OK) return nullptr;
  *packed_size = static_cast<int>(stream.total_out);
  return packed;
}

inline unsigned crc_for_stb(const unsigned char* data, int size) {
  return crc32_gzip_refl(0, data, static_cast<std::uint64_t>(size));
}

}  // namespace limn::detail
