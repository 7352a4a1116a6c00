/// Shrunk copies of a texture's image, made when a draw first needs them.
#pragma once

#include <atomic>
#include <cstdint>
#include <limn/core/config.hpp>
#include <limn/core/image.hpp>
#include <memory>

namespace limn::detail {

struct MipmapLevels;

/// One paint's handle on the shrunk copies of its image. Any thread may use it.
///
/// A thousand sprites from one atlas are a thousand paints, so paints of one image share their
/// copies. But the image may have changed before a paint was made, so a paint only joins a set that
/// was begun after it.
class Mipmaps {
 public:
  /// `image` at a smaller size. It lives as long as this object.
  [[nodiscard]] LIMN_API const Image& level(const Image& image, int width, int height) const;

 private:
  LIMN_API void join(const Image& image) const;

  static inline std::atomic<std::uint64_t> sets_begun{0};

  std::uint64_t made_ = sets_begun;
  /// Not a `once_flag`: with libstdc++, that can hang on the call after one that threw.
  mutable std::atomic<bool> joined_ = false;
  mutable std::shared_ptr<MipmapLevels> levels_;
};

}  // namespace limn::detail

#ifndef LIMN_COMPILE_ONCE
#include <limn/scene/mipmap_levels.hpp>
#endif
