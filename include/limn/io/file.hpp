/// Reads and writes whole files, and names the cause when it cannot.
#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <limn/core/error.hpp>
#include <limn/core/limits.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#endif

namespace limn::detail {

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

inline File open_file(const std::filesystem::path& path, const char* mode) {
#ifdef _WIN32
  return File(_wfopen(path.c_str(), std::filesystem::path(mode).c_str()));
#else
  return File(std::fopen(path.c_str(), mode));
#endif
}

/// Fails with `EEXIST` if the file is there.
inline File create_file(const std::filesystem::path& path) {
#ifdef _WIN32
  // The C library that MinGW links by default has no mode "x".
  const int descriptor =
      _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return File(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
#else
  return open_file(path, "wbx");
#endif
}

inline std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] inline void fail_file(std::string_view verb, const std::filesystem::path& path,
                                   const std::string& cause) {
  fail("cannot " + std::string(verb) + " " + path.string() + ": " + cause);
}

/// `name` is for messages, here and below.
inline void require_file_size(std::uintmax_t size, const std::filesystem::path& name) {
  if (size <= limits::file_bytes) return;
  fail_file("read", name,
            "it is past the limit of " + std::to_string(limits::file_bytes) + " bytes");
}

/// All that is left of an open file, which may be a pipe.
inline std::string read_rest(std::FILE* file, const std::filesystem::path& name,
                             std::uintmax_t expected_size = 0) {
  require_file_size(expected_size, name);
  std::string bytes;
  // Asking for one byte more than expected finds the end in the same read.
  for (std::size_t step = static_cast<std::size_t>(expected_size) + 1;; step = 1 << 16) {
    const std::size_t size = bytes.size();
    bytes.resize(size + step);
    const std::size_t count = std::fread(&bytes[size], 1, step, file);
    if (std::ferror(file) != 0) fail_file("read", name, last_error().message());
    bytes.resize(size + count);
    require_file_size(bytes.size(), name);
    if (count < step) return bytes;
  }
}

inline std::string read_file(const std::filesystem::path& path) {
  const File file = open_file(path, "rb");
  if (!file) fail_file("read", path, last_error().message());
  std::error_code no_size;
  const std::uintmax_t size = std::filesystem::file_size(path, no_size);
  return read_rest(file.get(), path, no_size ? 0 : size);
}

/// Closing counts as writing: a full disk may show only then.
inline std::error_code write_and_close(File file, std::span<const std::uint8_t> bytes) {
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fclose(file.release()) != 0) {
    return last_error();
  }
  return {};
}

/// The name at the end of a chain of symbolic links, which need not exist yet. Nothing when a link
/// stands for an open descriptor, as /dev/stdout does: whoever holds that would not see a new file.
inline std::optional<std::filesystem::path> replaceable_name(std::filesystem::path path) {
  namespace fs = std::filesystem;
  std::error_code error;
  constexpr int longest_chain = 40;  // As in Linux.
  for (int links = 0; fs::is_symlink(path, error); ++links) {
    const fs::path folder = fs::canonical(fs::absolute(path, error).parent_path(), error);
    if (links == longest_chain || folder.string().starts_with("/proc/")) return std::nullopt;
    path = folder / fs::read_symlink(path, error);
  }
  if (path.parent_path() == "/dev/fd") return std::nullopt;
  return path;
}

/// Writes a new file beside `target` and renames it, so that `target` is either old or whole.
inline std::error_code replace_file(const std::filesystem::path& target,
                                    const std::filesystem::file_status& old,
                                    std::span<const std::uint8_t> bytes) {
  namespace fs = std::filesystem;
  // A rename would not ask whether the old file may be written.
  if (fs::exists(old) && !open_file(target, "ab")) return last_error();
  fs::path draft = target;
  File file;
  std::size_t number = fs::hash_value(target);
  do {
    draft.replace_filename(".limn-" + std::to_string(number++) + ".tmp");
    file = create_file(draft);
  } while (!file && errno == EEXIST);
  if (!file) return last_error();
  std::error_code ignored;  // Some file systems have no permissions.
  if (fs::exists(old)) fs::permissions(draft, old.permissions() & fs::perms::all, ignored);
  std::error_code error = write_and_close(std::move(file), bytes);
  if (!error) fs::rename(draft, target, error);
  if (error) fs::remove(draft, ignored);
  return error;
}

/// Replaces a regular file as a whole. A device, a pipe or an open descriptor is written to.
inline void write_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
  std::error_code error;
  const std::filesystem::file_status old = std::filesystem::status(path, error);
  const auto target = replaceable_name(path);
  const bool regular = !std::filesystem::exists(old) || std::filesystem::is_regular_file(old);
  error = target && regular ? replace_file(*target, old, bytes)
                            : write_and_close(open_file(path, "ab"), bytes);
  if (error) fail_file("write", path, error.message());
}

}  // namespace limn::detail
