/// Undo and redo. An edit holds the other state of the blocks that it changed, and swaps them with
/// the picture's to go either way.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <limn/core/image.hpp>
#include <limn/ink/brush.hpp>
#include <list>
#include <span>
#include <utility>
#include <vector>

namespace limn::detail {

/// A square of a picture's pixels. It is small, so that a thin stroke saves little beside itself.
struct InkBlock {
  static constexpr int side = 16;

  int x = 0;
  int y = 0;
  std::array<Pixel, std::size_t{side} * side> pixels{};  ///< Zero past the picture's edge.

  InkBlock(const Image& image, int corner_x, int corner_y) : x(corner_x), y(corner_y) {
    for_each_row(image, [this](std::span<const Pixel> row, std::size_t start) {
      // A constant size makes the usual copy a few instructions.
      row.size() == side ? std::memcpy(&pixels[start], row.data(), side * sizeof(Pixel))
                         : std::memcpy(&pixels[start], row.data(), row.size_bytes());
    });
  }

  [[nodiscard]] PixelRect area(const Image& image) const {
    return {x, y, std::min(x + side, image.width()), std::min(y + side, image.height())};
  }

  [[nodiscard]] bool matches(const Image& image) const {
    bool same = true;
    for_each_row(image, [&](std::span<const Pixel> row, std::size_t start) {
      same = same && std::memcmp(row.data(), &pixels[start], row.size_bytes()) == 0;
    });
    return same;
  }

  void swap(Image& image) {
    for_each_row(image, [this](std::span<Pixel> row, std::size_t start) {
      std::swap_ranges(row.begin(), row.end(), &pixels[start]);
    });
  }

 private:
  template <class AnyImage, class Visit>
  void for_each_row(AnyImage& image, const Visit& visit) const {
    const PixelRect part = area(image);
    for (int row = 0; row < part.height(); ++row) {
      visit(image.pixels().subspan(
                static_cast<std::size_t>(std::ptrdiff_t{y + row} * image.width() + x),
                static_cast<std::size_t>(part.width())),
            static_cast<std::size_t>(row) * side);
    }
  }
};

/// One stroke, or one clear.
struct InkEdit {
  std::list<InkBlock> blocks{};  ///< A list, so that no sample waits while a long stroke is copied.
  PixelRect area{};
  bool clears = false;
  std::vector<InkStroke> strokes{};  ///< Those that are off the board because of it.

  /// A clear that is not done yet.
  static InkEdit clearing(const Image& image, const Image& background) {
    InkEdit edit{.clears = true};
    for (int y = 0; y < image.height(); y += InkBlock::side) {
      for (int x = 0; x < image.width(); x += InkBlock::side) {
        const InkBlock blank(background, x, y);
        if (blank.matches(image)) continue;
        edit.blocks.push_back(blank);
        edit.area = unite(edit.area, blank.area(image));
      }
    }
    return edit;
  }

  void swap_pixels(Image& image) {
    for (InkBlock& block : blocks) block.swap(image);
  }

  /// Does the edit if it is undone, and undoes it if it is done. If it throws, it does neither.
  PixelRect toggle(Image& image, std::vector<InkStroke>& shown) {
    if (clears) {
      strokes.swap(shown);
    } else {
      std::vector<InkStroke>& from = strokes.empty() ? shown : strokes;
      (strokes.empty() ? strokes : shown).push_back(std::move(from.back()));
      from.pop_back();
    }
    swap_pixels(image);
    return area;
  }
};

class InkHistory {
 public:
  explicit InkHistory(std::size_t limit) : limit_(limit) {}

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] bool can_undo() const { return !done_.empty(); }
  [[nodiscard]] bool can_redo() const { return !undone_.empty(); }

  PixelRect undo(Image& image, std::vector<InkStroke>& shown) {
    return toggle_last(done_, undone_, image, shown);
  }

  PixelRect redo(Image& image, std::vector<InkStroke>& shown) {
    return toggle_last(undone_, done_, image, shown);
  }

  /// Must come before each `add`, which then cannot fail.
  void reserve() {
    if (spare_.empty()) spare_.emplace_back();
  }

  /// Forgets what was undone, and then the oldest edits until the rest fit.
  void add(InkEdit edit) {
    for (; can_redo(); undone_.pop_back()) bytes_ -= undone_.back().bytes;
    std::size_t size = sizeof(Entry) + edit.blocks.size() * (sizeof(InkBlock) + 2 * sizeof(void*));
    for (const InkStroke& stroke : edit.strokes)
      size += sizeof stroke + stroke.samples.capacity() * sizeof(InkSample);
    spare_.front() = {std::move(edit), size};
    done_.splice(done_.end(), spare_);
    for (bytes_ += size; bytes_ > limit_; done_.pop_front()) bytes_ -= done_.front().bytes;
  }

 private:
  struct Entry {
    InkEdit edit;
    std::size_t bytes;
  };

  static PixelRect toggle_last(std::list<Entry>& from, std::list<Entry>& to, Image& image,
                               std::vector<InkStroke>& shown) {
    if (from.empty()) return {};
    const PixelRect changed = from.back().edit.toggle(image, shown);
    to.splice(to.end(), from, --from.end());
    return changed;
  }

  // Lists, because an entry moves between them without allocating.
  std::list<Entry> done_;
  std::list<Entry> undone_;
  std::list<Entry> spare_;
  std::size_t bytes_ = 0;
  std::size_t limit_;
};

}  // namespace limn::detail
