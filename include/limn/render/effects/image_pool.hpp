/// Images that keep their memory from frame to frame, as long as they are asked for in the same
/// order.
#pragma once

#include <cstddef>
#include <limn/core/image.hpp>
#include <memory>
#include <vector>

namespace limn::detail {

class ImagePool {
 public:
  void rewind() { used_ = 0; }

  /// Its pixels are left over from the last use.
  Image& take(const PixelRect& area) {
    if (used_ == images_.size())
      images_.push_back(std::make_unique<Image>(area.width(), area.height()));
    Image& image = *images_[used_++];
    image.resize(area.width(), area.height());
    return image;
  }

 private:
  std::vector<std::unique_ptr<Image>> images_;
  std::size_t used_ = 0;
};

}  // namespace limn::detail
