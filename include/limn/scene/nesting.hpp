/// The pushes that a scene has open, and what they allow.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limn/core/error.hpp>
#include <limn/core/limits.hpp>
#include <limn/scene/style.hpp>
#include <string>

namespace limn::detail {

struct Nesting {
  std::size_t depth = 0;
  std::size_t deepest = 0;
  bool seamless = false;  ///< Whether the last push is a `push_seamless`, which takes no other.

  void require_not_seamless(const char* call) const {
    if (seamless) fail(std::string(call) + " cannot be used inside push_seamless");
  }

  void require_blend(Blend blend) const {
    if (blend != Blend::source_over) require_not_seamless("a draw's own blend mode");
  }

  /// Throws unless `call` may go `levels` deeper.
  void require_room(const char* call, std::size_t levels) const {
    require_not_seamless(call);
    if (depth + levels > limits::nesting)
      fail("clips and layers nest past the limit of " + std::to_string(limits::nesting));
  }

  /// Notes that it went `levels` deeper.
  void reach(std::size_t levels) { deepest = std::max(deepest, depth + levels); }
};

}  // namespace limn::detail
