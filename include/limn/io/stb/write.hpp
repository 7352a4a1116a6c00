/// Private copies of stb_image_write. It takes its row filter from a global, which threads could
/// not set for each picture, so there is a copy for each of the two filters in use.
///
/// They have internal linkage, and every macro that configures stb is put back afterwards, so a
/// program can have its own copy with its own settings, before or after these.
#pragma once

// What stb includes, so that none of it is first read inside the namespace.
#include <assert.h>
#include <limn/io/stb/memory.hpp>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#if defined(LIMN_USE_ISAL)
#include <limn/io/stb/isal.hpp>
#elif defined(LIMN_USE_LIBDEFLATE)
#include <limn/io/stb/libdeflate.hpp>
#endif

#pragma push_macro("INCLUDE_STB_IMAGE_WRITE_H")
#pragma push_macro("STB_IMAGE_WRITE_IMPLEMENTATION")
#pragma push_macro("STB_IMAGE_WRITE_STATIC")
#pragma push_macro("STBI_WRITE_NO_STDIO")
#pragma push_macro("STBIWDEF")
#pragma push_macro("STBIW_ASSERT")
#pragma push_macro("STBIW_CRC32")
#pragma push_macro("STBIW_FREE")
#pragma push_macro("STBIW_MALLOC")
#pragma push_macro("STBIW_MEMMOVE")
#pragma push_macro("STBIW_REALLOC")
#pragma push_macro("STBIW_REALLOC_SIZED")
#pragma push_macro("STBIW_ZLIB_COMPRESS")
#undef INCLUDE_STB_IMAGE_WRITE_H
#undef STB_IMAGE_WRITE_IMPLEMENTATION
#undef STB_IMAGE_WRITE_STATIC
#undef STBI_WRITE_NO_STDIO
#undef STBIWDEF
#undef STBIW_ASSERT
#undef STBIW_CRC32
#undef STBIW_FREE
#undef STBIW_MALLOC
#undef STBIW_MEMMOVE
#undef STBIW_REALLOC
#undef STBIW_REALLOC_SIZED
#undef STBIW_ZLIB_COMPRESS

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIWDEF [[maybe_unused]] static
#define STBIW_MALLOC(size) limn::detail::StbMemory::resize(nullptr, size)
#define STBIW_REALLOC limn::detail::StbMemory::resize
#define STBIW_FREE limn::detail::StbMemory::release
#if defined(LIMN_USE_ISAL) || defined(LIMN_USE_LIBDEFLATE)
#define STBIW_ZLIB_COMPRESS limn::detail::compress_for_stb
#define STBIW_CRC32 limn::detail::crc_for_stb
#endif

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wold-style-cast"
namespace limn::detail::stb_plain {
#include <stb/stb_image_write.h>
}  // namespace limn::detail::stb_plain
#undef INCLUDE_STB_IMAGE_WRITE_H
namespace limn::detail::stb_filtered {
#include <stb/stb_image_write.h>
}  // namespace limn::detail::stb_filtered
#pragma GCC diagnostic pop

#pragma pop_macro("INCLUDE_STB_IMAGE_WRITE_H")
#pragma pop_macro("STB_IMAGE_WRITE_IMPLEMENTATION")
#pragma pop_macro("STB_IMAGE_WRITE_STATIC")
#pragma pop_macro("STBI_WRITE_NO_STDIO")
#pragma pop_macro("STBIWDEF")
#pragma pop_macro("STBIW_ASSERT")
#pragma pop_macro("STBIW_CRC32")
#pragma pop_macro("STBIW_FREE")
#pragma pop_macro("STBIW_MALLOC")
#pragma pop_macro("STBIW_MEMMOVE")
#pragma pop_macro("STBIW_REALLOC")
#pragma pop_macro("STBIW_REALLOC_SIZED")
#pragma pop_macro("STBIW_ZLIB_COMPRESS")
