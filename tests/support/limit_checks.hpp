/// What the tests of limits share. It brings the counting allocator, so a program includes it once.
#pragma once

#include <doctest/doctest.h>
#include <functional>
#include <string>
#include "support/counted_memory.hpp"
#include "support/pictures.hpp"

namespace limn::test {

/// Checks that a job is refused by a message with the limit's value and what it counts, before it
/// holds so many more megabytes.
inline void check_refused(const std::string& words, const std::function<void()>& job,
                          std::size_t megabytes = 4) {
  std::string message = "no error";
  memory_cap = bytes_held + (megabytes << 20U);
  try {
    job();
  } catch (const Error& error) {
    message = error.what();
  } catch (const std::bad_alloc&) {
    message = "out of memory";
  }
  memory_cap = SIZE_MAX;
  CHECK_MESSAGE(message.find(words) != std::string::npos, message, ", and not: ", words);
}

template <class Number>
std::string limit_of(Number limit, const char* what = "") {
  return "limit of " + std::to_string(static_cast<long long>(limit)) + what;
}

inline Rect<> square(double side) { return {{0, 0}, {side, side}}; }

/// Goes to and fro across a picture 32 pixels wide, and stops just short of a length.
inline Path shuttle(std::size_t length) {
  Path path;
  path.move_to({0, 4});
  for (std::size_t done = 0; done + 64 < length; done += 64) path.line_to({32, 4}).line_to({0, 4});
  return path.line_to({32, 4}).line_to({0.25, 4});
}

inline Scene in_layer(const LayerStyle& style, const Rect<>& content) {
  Scene scene;
  scene.push_layer(style);
  scene.fill(content, black);
  scene.pop();
  return scene;
}

}  // namespace limn::test
