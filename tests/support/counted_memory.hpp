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

/// Keeps the block's own address just before the aligned one.
void* allocate(std::size_t size, std::size_t alignment) {
  if (allocations_until_failure >= 0 && allocations_until_failure-- == 0) throw std::bad_alloc();
  bytes_allocated += size;
  char* block = static_cast<char*>(std::malloc(size + alignment + sizeof(void*)));
  if (block == nullptr) throw std::bad_alloc();
  char* start = block + sizeof(void*);
  start += (alignment - reinterpret_cast<std::uintptr_t>(start) % alignment) % alignment;
  reinterpret_cast<void**>(start)[-1] = block;
  return start;
}

[[gnu::noinline]] void release(void* start) {
  if (start != nullptr) std::free(static_cast<void**>(start)[-1]);
}

}  // namespace limn::test

void* operator new(std::size_t size) { return limn::test::allocate(size, 16); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return limn::test::allocate(size, static_cast<std::size_t>(alignment));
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
