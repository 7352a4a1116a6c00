/// The command line of svg2png.
#pragma once

#include <charconv>
#include <filesystem>
#include <limn/io/svg/css_color.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace svg2png {

inline constexpr std::string_view usage = R"(Usage: svg2png [options] IN.svg OUT.png
       svg2png [options] --out-dir FOLDER IN.svg...

Draws SVG files as PNG. A file named - is standard input or standard output.

  -w, --width N        width in pixels; alone, the height follows in proportion
  -H, --height N       height in pixels; with --width, the picture is centred in that size
  -z, --zoom X         scale the file's own size by X
  -b, --background C   a CSS colour to draw on (default: transparent)
  -c, --color C        the value of currentColor (default: black)
  -f, --font FILE      a font for text; may be repeated, and the first is the default
  -j, --threads N      threads that draw; 0 means all cores (default: 1)
  -o, --out-dir FOLDER write FOLDER/NAME.png for each NAME.svg
      --no-images      do not decode embedded PNG and JPEG files
      --strict         fail a file that uses something unsupported
  -q, --quiet          print no progress
  -h, --help           print this

Exit code: 0 if every file was written, 1 if any was not, 2 for a bad command line.
)";

struct Job {
  std::filesystem::path in;
  std::filesystem::path out;
};

struct Arguments {
  std::vector<Job> jobs;
  std::optional<int> width;
  std::optional<int> height;
  std::optional<double> zoom;
  limn::Color background = limn::transparent;
  limn::Color color;
  std::vector<std::filesystem::path> fonts;
  int threads = 1;
  std::optional<std::filesystem::path> folder;
  bool images = true;
  bool strict = false;
  bool quiet = false;
  bool help = false;
};

template <class T>
T parse_number(std::string_view option, std::string_view text, T least, T most,
               std::string_view rule) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() ||
      !(value >= least && value <= most)) {
    throw limn::Error(std::string(option) + " must be " + std::string(rule) + ", but is \"" +
                      std::string(text) + "\"");
  }
  return value;
}

inline int parse_count(std::string_view option, std::string_view text, int least, int most) {
  return parse_number(
      option, text, least, most,
      "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

inline limn::Color parse_color(std::string_view option, std::string_view text) {
  const auto color = limn::detail::svg::parse_color(text);
  if (!color) {
    throw limn::Error(std::string(option) +
                      " must be a CSS colour, such as white or '#ffcc00', but is \"" +
                      std::string(text) + "\"");
  }
  return *color;
}

/// `value` gives the option's value, and is not called for one that takes none.
template <class Value>
void set_option(Arguments& arguments, std::string_view option, const Value& value) {
  const auto is = [option](std::string_view brief, std::string_view full) {
    return option == brief || option == full;
  };
  if (is("-w", "--width")) {
    arguments.width = parse_count(option, value(), 1, limn::limits::picture_side);
  } else if (is("-H", "--height")) {
    arguments.height = parse_count(option, value(), 1, limn::limits::picture_side);
  } else if (is("-z", "--zoom")) {
    arguments.zoom = parse_number(option, value(), 1e-30, 1e30, "a positive number");
  } else if (is("-b", "--background")) {
    arguments.background = parse_color(option, value());
  } else if (is("-c", "--color")) {
    arguments.color = parse_color(option, value());
  } else if (is("-f", "--font")) {
    arguments.fonts.emplace_back(value());
  } else if (is("-j", "--threads")) {
    arguments.threads = parse_count(option, value(), 0, limn::limits::threads);
  } else if (is("-o", "--out-dir")) {
    arguments.folder = value();
  } else if (option == "--no-images") {
    arguments.images = false;
  } else if (option == "--strict") {
    arguments.strict = true;
  } else if (is("-q", "--quiet")) {
    arguments.quiet = true;
  } else if (is("-h", "--help")) {
    arguments.help = true;
  } else {
    throw limn::Error("there is no option " + std::string(option));
  }
}

/// Whether the output is the input, or is named as if it were another.
inline bool overwrites_svg(const Job& job) {
  using limn::detail::svg::keyword;
  const auto extension = keyword(job.out.extension().string());
  std::error_code missing;
  return extension == keyword(".svg") || extension == keyword(".svgz") ||
         (job.in != "-" && job.out != "-" && std::filesystem::equivalent(job.in, job.out, missing));
}

/// Refuses any plan that would write one file twice.
inline std::vector<Job> plan_jobs(const std::vector<std::filesystem::path>& files,
                                  const std::optional<std::filesystem::path>& folder) {
  if (!folder) {
    if (files.size() != 2)
      throw limn::Error("give IN.svg and OUT.png, or --out-dir and any number of files");
    return {{files[0], files[1]}};
  }
  if (files.empty()) throw limn::Error("there are no files to draw");
  std::vector<Job> jobs;
  std::map<std::filesystem::path, std::filesystem::path> sources;
  for (const std::filesystem::path& file : files) {
    if (file == "-") throw limn::Error("standard input has no name for --out-dir to use");
    jobs.push_back({file, *folder / file.filename().replace_extension(".png")});
    const auto [first, fresh] = sources.emplace(jobs.back().out, file);
    if (!fresh && first->second != file) {
      throw limn::Error(first->second.string() + " and " + file.string() +
                        " would both be written to " + first->first.string());
    }
  }
  return jobs;
}

inline Arguments parse_arguments(std::span<char* const> words) {
  Arguments arguments;
  std::vector<std::filesystem::path> files;
  bool only_files = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (only_files || word == "-" || !word.starts_with('-')) {
      files.emplace_back(word);
      continue;
    }
    only_files = word == "--";
    if (only_files) continue;
    const std::string_view option = word.substr(0, word.find('='));
    bool value_left = option != word;
    set_option(arguments, option, [&]() -> std::string_view {
      if (std::exchange(value_left, false)) return word.substr(option.size() + 1);
      if (++i == words.size()) throw limn::Error(std::string(option) + " needs a value");
      return words[i];
    });
    if (value_left) throw limn::Error(std::string(option) + " takes no value");
  }
  if (arguments.help) return arguments;
  if (arguments.zoom && (arguments.width || arguments.height))
    throw limn::Error("--zoom cannot go with --width or --height");
  arguments.jobs = plan_jobs(files, arguments.folder);
  for (const Job& job : arguments.jobs) {
    if (!overwrites_svg(job)) continue;
    throw limn::Error("will not write a PNG over " + job.out.string() +
                      (arguments.folder ? "" : "; for several files, give --out-dir"));
  }
  return arguments;
}

}  // namespace svg2png
