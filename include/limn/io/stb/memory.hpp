/// The allocator of stb_image_write, whose compressor does not check for a failed allocation.
///
/// So a failure here never returns to stb. Its blocks are kept in a list, and those that it had no
/// chance to free are freed on the way out.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <limn/core/error.hpp>

namespace limn::detail {

/// Owns what stb allocates on this thread, until the end of the scope.
class StbMemory {
 public:
  StbMemory() = default;
  StbMemory(const StbMemory&) = delete;
  StbMemory& operator=(const StbMemory&) = delete;
  ~StbMemory() {
    while (newest != nullptr) release(newest + 1);
  }

  /// As `realloc`, but never null.
  [[gnu::noinline]] static void* resize(void* block, std::size_t size) {
    const bool fresh = block == nullptr;
    auto* link =
        static_cast<Link*>(std::realloc(fresh ? nullptr : link_of(block), sizeof(Link) + size));
    if (link == nullptr) fail_plainly("there is not enough memory to encode the PNG");
    if (fresh) *link = {.older = newest, .newer = nullptr};
    (link->newer == nullptr ? newest : link->newer->older) = link;
    if (link->older != nullptr) link->older->newer = link;
    return link + 1;
  }

  [[gnu::noinline]] static void release(void* block) {
    if (block == nullptr) return;
    Link* link = link_of(block);
    (link->newer == nullptr ? newest : link->newer->older) = link->older;
    if (link->older != nullptr) link->older->newer = link->newer;
    std::free(link);
  }

 private:
  /// Stands just before each block.
  struct alignas(std::max_align_t) Link {
    Link* older;
    Link* newer;
  };

  static Link* link_of(void* block) { return static_cast<Link*>(block) - 1; }

  static inline thread_local Link* newest = nullptr;
};

}  // namespace limn::detail
