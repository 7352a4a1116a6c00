/// The one exception that limn throws, and the checks that raise it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>

namespace limn {

/// Misuse, an unreadable file, or input past a limit. `what()` names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

/// Throws `Error`, or prints the cause and aborts where exceptions are off.
[[noreturn]] inline void fail(const std::string& cause) {
#ifdef __cpp_exceptions
  throw Error(cause);
#else
  static_cast<void>(std::fprintf(stderr, "limn: %s\n", cause.c_str()));
  std::abort();
#endif
}

/// The same, for checks on every draw: it builds no string in its caller, which can then be
/// inlined.
[[noreturn]] [[gnu::noinline]] inline void fail_plainly(const char* cause) { fail(cause); }

/// Tests the exponent's bits, because `-ffast-math` folds `std::isfinite` to true.
constexpr bool is_finite(double value) {
  constexpr std::uint64_t exponent = 0x7ff0'0000'0000'0000;
  return (std::bit_cast<std::uint64_t>(value) & exponent) != exponent;
}

[[noreturn]] [[gnu::noinline]] inline void fail_value(std::string_view name, std::string_view rule,
                                                      double value) {
  std::array<char, 32> digits{};
  static_cast<void>(std::snprintf(digits.data(), digits.size(), "%.15g", value));
  fail(std::string(name) + " must be " + std::string(rule) + ", but is " + digits.data());
}

inline void require_finite(double value, std::string_view name) {
  if (!is_finite(value)) fail_value(name, "finite", value);
}

inline void require_non_negative(double value, std::string_view name) {
  if (!is_finite(value) || value < 0) fail_value(name, "finite and not negative", value);
}

inline void require_positive(double value, std::string_view name) {
  if (!is_finite(value) || value <= 0) fail_value(name, "finite and positive", value);
}

}  // namespace detail
}  // namespace limn
