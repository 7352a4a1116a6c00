/// The stroke in progress: for the blocks that it has reached, and no others, the picture as it
/// was and the greatest coverage so far.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limn/ink/history.hpp>
#include <limn/kernels/soft/shared.hpp>
#include <memory>
#include <utility>
#include <vector>

namespace limn::detail {

class WetInk {
 public:
  /// What a stroke draws on, and with what.
  struct Source {
    const Image& image;
    const Image& background;
    const InkStroke& stroke;
    const InkCapsule& capsule;
  };

  explicit WetInk(const Image& image)
      : columns_(blocks_in(image.width())), slots_(columns_ * blocks_in(image.height())) {}

  /// Adds the tiles of one row, from the corner `x` to the pixel `last`.
  void find_row(int x, int last, int y, const Source& source, Buffer<InkPlace>& out) {
    InkPlace* place = out.room(static_cast<std::size_t>(last - x) / tile_side + 1);
    const int anchor_x = source.capsule.x;
    const int below_anchor = y - source.capsule.y;
    while (x <= last) {
      std::uint32_t& slot = slot_at(x, y);
      if (slot == 0) slot = open(x & -side, y & -side, source);
      InkCell* cell = &(*cells_[slot - 1])[cell_at(x & (side - 1), y & (side - 1))];
      for (const int end = std::min(x | (side - 1), last); x <= end; x += tile_side)
        *place++ = {cell++, x - anchor_x, below_anchor};
    }
    out.resize(static_cast<std::size_t>(place - out.data()));
  }

  void note(const PixelRect& changed) { edit_.area = unite(edit_.area, changed); }

  /// Ends the stroke, and returns what would undo it.
  InkEdit dry(const Image& image) {
    for (const InkBlock& block : edit_.blocks) slot_at(block.x, block.y) = 0;
    edit_.blocks.remove_if([&image](const InkBlock& block) { return block.matches(image); });
    if (cells_.size() > most_kept) cells_.resize(most_kept);
    return std::exchange(edit_, {});
  }

 private:
  static constexpr int side = InkBlock::side;
  static constexpr std::size_t tiles_across = side / tile_side;
  /// Blocks whose memory waits for the next stroke: 12 MiB, which is a line across any screen.
  static constexpr std::size_t most_kept = 4096;

  using Cells = std::array<InkCell, tiles_across * tiles_across>;

  static std::size_t blocks_in(int pixels) {
    return static_cast<std::size_t>((pixels + side - 1) / side);
  }

  static std::size_t cell_at(int x, int y) {
    return static_cast<std::size_t>(y / tile_side) * tiles_across +
           static_cast<std::size_t>(x / tile_side);
  }

  std::uint32_t& slot_at(int x, int y) {
    return slots_[static_cast<std::size_t>(y / side) * columns_ +
                  static_cast<std::size_t>(x / side)];
  }

  /// An opaque colour over a pixel by `Blend::multiply`.
  static Pixel multiplied(const Pixel& color, const Pixel& under) {
    const auto channel = [&under](int own, int other) {
      return static_cast<std::uint8_t>((own * std::min(other + 255 - under.a, 255) + 127) / 255);
    };
    return {channel(color.r, under.r), channel(color.g, under.g), channel(color.b, under.b), 255};
  }

  static void copy_to(Cells& cells, PixelTile InkCell::*field, const InkBlock& block) {
    for (std::size_t n = 0; n < cells.size(); ++n) {
      const Pixel* corner = &block.pixels[(n / tiles_across * side + n % tiles_across) * tile_side];
#pragma GCC unroll 4
      for (std::size_t row = 0; row < tile_side; ++row)
        std::memcpy(cells[n].*field + row * tile_side, corner + row * side, 4 * sizeof(Pixel));
    }
  }

  /// Sets what the block would be if the stroke covered all of it fully.
  static void set_targets(Cells& cells, const InkBlock& before, const Source& source) {
    if (source.stroke.erases)
      return copy_to(cells, &InkCell::target, {source.background, before.x, before.y});
    const Brush& brush = source.stroke.brush;
    const Pixel color = premultiply({brush.color.r, brush.color.g, brush.color.b, 1});
    const PixelRect area = before.area(source.image);
    if (!brush.highlighter && area.width() + area.height() == 2 * side) {
      for (InkCell& cell : cells) cell.target.values.fill(pack(color));
      return;
    }
    InkBlock target = before;  // Past the picture's edge, nothing may seem to change.
    for (int y = 0; y < area.height(); ++y) {
      Pixel* row = target.pixels.data() + y * side;
      for (int x = 0; x < area.width(); ++x)
        row[x] = brush.highlighter ? multiplied(color, row[x]) : color;
    }
    copy_to(cells, &InkCell::target, target);
  }

  /// Returns the block's slot.
  [[gnu::noinline]] std::uint32_t open(int x, int y, const Source& source) {
    if (cells_.size() == edit_.blocks.size()) cells_.push_back(std::make_unique<Cells>());
    Cells& cells = *cells_[edit_.blocks.size()];
    const InkBlock& before = edit_.blocks.emplace_back(source.image, x, y);
    copy_to(cells, &InkCell::before, before);
    set_targets(cells, before, source);
    for (InkCell& cell : cells) cell.weight.values.fill(0);
    return static_cast<std::uint32_t>(edit_.blocks.size());
  }

  std::size_t columns_;
  std::vector<std::uint32_t> slots_;  ///< For each block, its place in `cells_` from 1, or 0.
  std::vector<std::unique_ptr<Cells>> cells_;
  InkEdit edit_;
};

}  // namespace limn::detail
