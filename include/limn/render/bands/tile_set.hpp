/// A set of a band's tiles, one bit each.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limn/kernels/tiles.hpp>
#include <vector>

namespace limn::detail {

class TileSet {
 public:
  void reset(std::size_t tile_count) { words_.assign(tile_count / 64 + 1, 0); }

  [[nodiscard]] bool contains(std::uint32_t tile) const {
    return (words_[tile / 64] >> tile % 64 & 1U) != 0;
  }

  /// The first tile of `span` that is in the set, or is not; else the span's end.
  [[nodiscard]] std::uint32_t find(TileSpan span, bool inside) const {
    for (std::uint32_t at = span.begin; at < span.end; at = (at | 63U) + 1) {
      const std::uint64_t matches = (inside ? words_[at / 64] : ~words_[at / 64]) >> at % 64;
      if (matches != 0)
        return std::min(at + static_cast<std::uint32_t>(std::countr_zero(matches)), span.end);
    }
    return span.end;
  }

  /// `span` is not empty.
  void insert(TileSpan span) {
    std::uint64_t bits = ~std::uint64_t{0} << span.begin % 64;
    const std::size_t last = (span.end - 1) / 64;
    for (std::size_t word = span.begin / 64; word < last; ++word, bits = ~std::uint64_t{0})
      words_[word] |= bits;
    words_[last] |= bits & ~std::uint64_t{0} >> (63 - (span.end - 1) % 64);
  }

  /// Calls `visit(run)` for each longest run of `span` that is not in the set.
  template <class Visit>
  void for_each_outside(TileSpan span, const Visit& visit) const {
    while ((span.begin = find(span, false)) < span.end) {
      const std::uint32_t end = find(span, true);
      visit(TileSpan{span.begin, end});
      span.begin = end;
    }
  }

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace limn::detail
