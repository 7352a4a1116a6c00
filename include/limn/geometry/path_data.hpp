/// Reads the path grammar of SVG.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <limn/geometry/arc.hpp>
#include <limn/geometry/point.hpp>
#include <numbers>
#include <optional>
#include <string_view>

namespace limn::detail {

/// libc++ reads a `double` only from version 20. This declaration, which has no body and loses to
/// the real function, moves that error from every program to those that read path data.
template <class = void>
[[gnu::error("path data needs std::from_chars for double, which libc++ has from version 20")]]  //
std::from_chars_result
from_chars(const char* first, const char* last, double& value);
using std::from_chars;

/// A position in text that holds SVG's numbers, which need no separator where a sign or a second
/// point makes the break clear. The locale plays no part.
class NumberScanner {
 public:
  explicit NumberScanner(std::string_view text) : text_(text) {}

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] bool at_end() const { return offset_ == text_.size(); }
  [[nodiscard]] char peek() const { return at_end() ? '\0' : text_[offset_]; }
  [[nodiscard]] std::string_view rest() const { return text_.substr(offset_); }
  void advance(std::size_t count = 1) { offset_ += count; }

  void skip_space() {
    while (peek() == ' ' || (peek() >= '\t' && peek() <= '\r')) advance();
  }

  /// Skips white space around at most one comma, and tells whether there was a comma.
  bool skip_separator() {
    skip_space();
    if (peek() != ',') return false;
    advance();
    skip_space();
    return true;
  }

  [[nodiscard]] bool at_number() const { return starts_digits(peek()) || is_sign(peek()); }

  /// Empty, with the position unchanged, unless a number in the range of `double` comes next.
  std::optional<double> number() {
    const std::size_t digits = offset_ + (is_sign(peek()) ? 1 : 0);
    if (digits >= text_.size() || !starts_digits(text_[digits])) return std::nullopt;
    double value = 0;
    const auto [end, error] = from_chars(&text_[digits], text_.data() + text_.size(), value);
    if (error != std::errc{}) return std::nullopt;
    if (peek() == '-') value = -value;
    offset_ = static_cast<std::size_t>(end - text_.data());
    return value;
  }

  /// An arc's flag is one digit, and the next number may touch it.
  std::optional<double> flag() {
    const char digit = peek();
    if (digit != '0' && digit != '1') return std::nullopt;
    advance();
    return digit - '0';
  }

 private:
  static bool is_sign(char c) { return c == '-' || c == '+'; }
  static bool starts_digits(char c) { return (c >= '0' && c <= '9') || c == '.'; }

  std::string_view text_;
  std::size_t offset_ = 0;
};

struct PathDataFault {
  std::size_t offset;
  std::string_view cause;
};

/// Carries out path commands on a sink, and remembers the handle that `S` and `T` mirror.
template <class Sink>
class PathCommands {
 public:
  explicit PathCommands(Sink& sink) : sink_(sink) {}

  /// `command` is in lower case.
  void run(char command, bool relative, const std::array<double, 7>& values) {
    const Point origin = relative ? current_ : Point{0, 0};
    const auto point = [&](std::size_t i) { return origin + Point{values[i], values[i + 1]}; };
    const auto mirrored = [&](char plain, char smooth) {
      return previous_ == plain || previous_ == smooth ? current_ + (current_ - handle_) : current_;
    };
    switch (command) {
      case 'm': sink_.move_to(point(0)); break;
      case 'l': sink_.line_to(point(0)); break;
      case 'h': sink_.line_to({origin.x + values[0], current_.y}); break;
      case 'v': sink_.line_to({current_.x, origin.y + values[0]}); break;
      case 'c': cubic(point(0), point(2), point(4)); break;
      case 's': cubic(mirrored('c', 's'), point(0), point(2)); break;
      case 'q': quad(point(0), point(2)); break;
      case 't': quad(mirrored('q', 't'), point(0)); break;
      case 'a':
        sink_.arc_to(point(5), {{values[0], values[1]},
                                values[2] * std::numbers::pi / 180,
                                values[3] != 0,
                                values[4] != 0});
        break;
      default: sink_.close();
    }
    current_ = sink_.current_point();
    previous_ = command;
  }

 private:
  void cubic(Point first, Point second, Point end) {
    handle_ = second;
    sink_.cubic_to(first, second, end);
  }

  void quad(Point control, Point end) {
    handle_ = control;
    sink_.quad_to(control, end);
  }

  Sink& sink_;
  Point current_{0, 0};
  Point handle_{0, 0};
  char previous_ = 'm';
};

/// Draws `text` into `sink` up to the first fault, which is how SVG renders bad data.
template <class Sink>
std::optional<PathDataFault> parse_path_data(std::string_view text, Sink& sink) {
  constexpr std::string_view letters = "mlhvcsqtazMLHVCSQTAZ";
  constexpr std::array<std::size_t, 10> value_counts{2, 2, 1, 1, 6, 4, 4, 2, 7, 0};
  NumberScanner scanner(text);
  PathCommands<Sink> commands(sink);
  scanner.skip_space();
  if (!scanner.at_end() && scanner.peek() != 'M' && scanner.peek() != 'm') {
    return PathDataFault{scanner.offset(), "it must begin with M or m"};
  }
  while (!scanner.at_end()) {
    const std::size_t letter = letters.find(scanner.peek());
    if (letter == std::string_view::npos)
      return PathDataFault{scanner.offset(), "expected a command"};
    char command = letters[letter % 10];
    scanner.advance();
    scanner.skip_space();
    for (bool repeat = true; repeat;) {
      std::array<double, 7> values{};
      bool comma = false;
      for (std::size_t i = 0; i < value_counts[letter % 10]; ++i) {
        const bool is_flag = command == 'a' && (i == 3 || i == 4);
        const std::optional<double> value = is_flag ? scanner.flag() : scanner.number();
        if (!value)
          return PathDataFault{scanner.offset(), is_flag ? "expected 0 or 1" : "expected a number"};
        values[i] = *value;
        comma = scanner.skip_separator();
      }
      commands.run(command, letter < 10, values);
      if (command == 'm') command = 'l';
      repeat = command != 'z' && scanner.at_number();
      if (comma && scanner.at_end()) return PathDataFault{scanner.offset(), "expected a number"};
    }
  }
  return std::nullopt;
}

}  // namespace limn::detail
