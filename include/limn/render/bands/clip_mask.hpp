/// The coverage of the current clip in one band, looked up by tile.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limn/kernels/tiles.hpp>

namespace limn::detail {

class ClipMask {
 public:
  void set(const CoverageView& coverage, const Band& band) {
    for_each_state(coverage_.view(), [](std::uint16_t /*inside*/) { return outside; });
    coverage_.resize(0, 0);
    states_.reserve(band.tile_count());
    coverage_.tiles.append(coverage.tiles);
    coverage_.values.append({coverage.values, coverage.tiles.size()});
    coverage_.spans.append(coverage.spans);
    for_each_state(coverage, [](std::uint16_t inside) { return inside; });
  }

  /// What is left of `shape` inside the clip.
  CoverageView apply(const CoverageView& shape, Coverage& out) const {
    const std::size_t most = shape.tiles.size() + coverage_.tiles.size();
    std::uint32_t* tiles = out.tiles.reserve(most);
    CoverageTile* values = out.values.reserve(most);
    PixelTile* tints = shape.tints == nullptr ? nullptr : out.tints.reserve(most);
    std::size_t count = 0;
    for (std::size_t i = 0; i < shape.tiles.size(); ++i) {
      const std::uint16_t state = states_[shape.tiles[i]];
      if (state == outside) continue;
      if (tints != nullptr) tints[count] = shape.tints[i];
      tiles[count] = shape.tiles[i];
      values[count++] = state == whole ? shape.values[i] : product(shape.values[i], edge(state));
    }
    out.spans.clear();
    for (const TileSpan span : shape.spans) {
      for (std::uint32_t tile = span.begin; tile < span.end;) {
        const std::uint16_t state = states_[tile];
        const std::uint32_t begin = tile;
        tile = end_of_run({tile, span.end});
        if (state == whole) out.spans.push_back({begin, tile});
        if (state <= whole) continue;
        if (tints != nullptr) tints[count].values.fill(0xffff'ffff);
        tiles[count] = begin;
        values[count++] = edge(state);
      }
    }
    return {{tiles, count}, values, tints, out.spans};
  }

 private:
  /// Higher states count the tiles of `coverage_`.
  static constexpr std::uint16_t outside = 0;
  static constexpr std::uint16_t whole = 1;

  [[nodiscard]] const CoverageTile& edge(std::uint16_t state) const {
    return coverage_.values[state - 2U];
  }

  static CoverageTile product(const CoverageTile& a, const CoverageTile& b) {
    CoverageTile result = a;
    for (std::size_t i = 0; i < tile_pixels; ++i) result.values[i] *= b.values[i];
    return result;
  }

  /// Where the state of a span's first tile ends. Compares four tiles at a time.
  [[nodiscard]] std::uint32_t end_of_run(TileSpan span) const {
    const std::uint16_t* states = states_.data();
    std::uint32_t tile = span.begin + 1;
    while (tile + 4 <= span.end && std::memcmp(states + tile - 1, states + tile, 8) == 0) tile += 4;
    while (tile < span.end && states[tile] == states[span.begin]) ++tile;
    return tile;
  }

  template <class Choose>
  void for_each_state(const CoverageView& coverage, const Choose& choose) {
    for (std::size_t i = 0; i < coverage.tiles.size(); ++i)
      states_[coverage.tiles[i]] = choose(static_cast<std::uint16_t>(i + 2));
    for (const TileSpan span : coverage.spans)
      std::fill(&states_[span.begin], &states_[span.end], choose(whole));
  }

  Buffer<std::uint16_t> states_;
  Coverage coverage_;
};

}  // namespace limn::detail
