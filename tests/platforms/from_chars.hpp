/// Lets the WebAssembly tests read path data, by the `std::from_chars` for `double` that libc++ has
/// from version 20. Emscripten 4.0.9 has version 19. Tests never leave the "C" locale.
#pragma once

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>
#include <string_view>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  const string_view text(first, static_cast<size_t>(last - first));
  const string digits(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
  char* end = nullptr;
  errno = 0;
  const double number = strtod(digits.c_str(), &end);
  const char* next = first + (end - digits.c_str());
  if (next == first) return {first, errc::invalid_argument};
  if (errno == ERANGE && (number == 0 || isinf(number))) return {next, errc::result_out_of_range};
  value = number;
  return {next, errc{}};
}

}  // namespace std
#endif
