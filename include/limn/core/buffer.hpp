/// A growing array for vector code.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace limn::detail {

/// Like `std::vector`, with two differences that kernels rely on: a whole vector may be read or
/// written past the end, and growing into memory that was used before leaves its values as they
/// are. Memory that is new is zero.
template <class T>
class Buffer {
  // Not "trivially copyable", which glm's vectors are not under `GLM_FORCE_CTOR_INIT`.
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  /// Elements past `size()` that are safe to touch: two of the widest vectors.
  static constexpr std::size_t slack = sizeof(T) >= 64 ? 2 : sizeof(T) > 4 ? 16 : 128 / sizeof(T);

  Buffer() = default;
  Buffer(const Buffer&) = default;
  Buffer& operator=(const Buffer&) = default;
  Buffer(Buffer&& other) noexcept
      : storage_(std::move(other.storage_)), size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(Buffer&& other) noexcept {
    storage_.swap(other.storage_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Buffer() = default;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return storage_.data(); }
  [[nodiscard]] const T* data() const { return storage_.data(); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  [[nodiscard]] T& back() { return data()[size_ - 1]; }
  [[nodiscard]] const T& back() const { return data()[size_ - 1]; }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

  /// Makes `count` elements and the slack usable, and returns the first. The size stays.
  T* reserve(std::size_t count) {
    if (count + slack > storage_.size()) [[unlikely]]
      grow(count + slack);
    return data();
  }

  /// Returns where `count` more elements may be written. The size stays.
  T* room(std::size_t count) { return reserve(size_ + count) + size_; }

  /// Takes in `count` elements that were written to the `room`.
  void commit(std::size_t count) { size_ += count; }

  void resize(std::size_t count) {
    reserve(count);
    size_ = count;
  }

  void clear() { size_ = 0; }

  /// `value` must not lie in this buffer.
  [[gnu::always_inline]] void push_back(const T& value) {
    *room(1) = value;
    ++size_;
  }

  void append(std::span<const T> values) {
    std::copy(values.begin(), values.end(), room(values.size()));
    size_ += values.size();
  }

 private:
  [[gnu::noinline]] void grow(std::size_t count) {
    storage_.resize(std::max(count, storage_.size() + storage_.size() / 2));
  }

  std::vector<T> storage_;
  std::size_t size_ = 0;
};

}  // namespace limn::detail
