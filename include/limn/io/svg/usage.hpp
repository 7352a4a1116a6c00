/// Counts what a file uses of the limits, together with the files that it embeds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limn/core/error.hpp>
#include <limn/core/limits.hpp>
#include <string>
#include <type_traits>
#include <utility>

namespace limn::detail::svg {

/// Gives a variable another value until the end of the scope.
template <class T>
class Scoped {
 public:
  Scoped(T& variable, std::type_identity_t<T> value)
      : variable_(variable), old_(std::exchange(variable, value)) {}
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = old_; }

 private:
  T& variable_;
  T old_;
};

/// One limit, and how much of it is spent.
struct Budget {
  const char* subject;  ///< Begins the message.
  std::uint64_t limit;
  const char* unit;
  std::uint64_t spent = 0;

  void require_room(std::uint64_t amount) const {
    if (amount > limit - spent) refuse();
  }

  void spend(std::uint64_t amount) {
    require_room(amount);
    spent += amount;
  }

 private:
  [[noreturn]] [[gnu::noinline]] void refuse() const {
    fail(std::string(subject) + " past the limit of " + std::to_string(limit) + " " + unit);
  }
};

/// The levels of nesting that anything but a plain element takes: a reference, a viewport, a span
/// of text, or an element's effects. Each needs several times the stack of a plain element, and at
/// this rate any file fits in 1 MB.
inline constexpr std::size_t heavy_levels = 8;

struct Usage {
  Budget levels{"elements and references nest", limits::svg_nesting, "levels"};
  Budget references{"references (use, marker, pattern, mask, clipPath, filter) expand",
                    limits::svg_reference_bytes, "bytes"};
  Budget entities{"entities expand", limits::svg_entity_bytes, "bytes"};
  Budget css{"applying the style sheets goes", limits::svg_css_steps, "steps"};
  Budget pixels{"the embedded images are", limits::png_pixels, "pixels"};

  /// Goes deeper by `count` levels, for as long as the result lives.
  [[nodiscard]] Scoped<std::uint64_t> descend(std::size_t count) {
    levels.require_room(count);
    return {levels.spent, levels.spent + count};
  }
};

}  // namespace limn::detail::svg
