/// Replaces the global allocator with one that counts, and can fail. A program includes it once.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

// NOLINTBEGIN(misc-definitions-in-headers): a replaced operator may not be inline.
namespace limn::test {

std::atomic<std::size_t> bytes_allocated = 0;  ///< Ever, whether or not they were freed since.
std::atomic<long> allocations_until_failure = -1;

std::atomic<std::size_t> bytes_held = 0;
std::atomic<std::size_t> memory_cap = SIZE_MAX;  ///< An allocation fails if it would hold more.

/// Lies just before the aligned address that is handed out.
struct BlockHeader {
  void* block;
  std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment) {
  if (allocations_until_failure >= 0 && allocations_until_failure-- == 0) throw std::bad_alloc();
  if (size > memory_cap || bytes_held > memory_cap - size) throw std::bad_alloc();
  char* block = static_cast<char*>(std::malloc(size + alignment + sizeof(BlockHeader)));
  if (block == nullptr) throw std::bad_alloc();
  bytes_allocated += size;
  bytes_held += size;
  char* start = block + sizeof(BlockHeader);
  start += (alignment - reinterpret_cast<std::uintptr_t>(start) % alignment) % alignment;
  reinterpret_cast<BlockHeader*>(start)[-1] = {block, size};
  return start;
}

[[gnu::noinline]] void release(void* start) {
  if (start == nullptr) return;
  const BlockHeader header = static_cast<BlockHeader*>(start)[-1];
  bytes_held -= header.size;
  std::free(header.block);
}

}  // namespace limn::test

void* operator new(std::size_t size) { return limn::test::allocate(size, 16); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return limn::test::allocate(size, static_cast<std::size_t>(alignment));
}
// A sanitizer's own version of this would not call the one above.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  try {
    return limn::test::allocate(size, 16);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}
void operator delete(void* start) noexcept { limn::test::release(start); }
void operator delete(void* start, std::size_t /*size*/) noexcept { limn::test::release(start); }
void operator delete(void* start, std::align_val_t /*alignment*/) noexcept {
  limn::test::release(start);
}
void operator delete(void* start, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  limn::test::release(start);
}
// NOLINTEND(misc-definitions-in-headers)
