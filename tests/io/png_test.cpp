#include <csignal>
#include <doctest/doctest.h>
#include <filesystem>
#include <fstream>
#include <future>
#include <limn/io/image.hpp>
#include <limn/io/png.hpp>
#include <support/folder.hpp>
#include <support/random.hpp>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

// A program's own copies of stb, with other settings, after limn's.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_NO_SIMD
#define STBI_ONLY_PNG
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#pragma GCC diagnostic pop

using namespace limn;
namespace fs = std::filesystem;
using test::Folder;
using Bytes = std::vector<std::uint8_t>;

namespace {

/// The channels that a file holds, by the program's own stb.
Bytes channels_of(const Bytes& png) {
  int width = 0;
  int height = 0;
  int count = 0;
  stbi_uc* pixels =
      stbi_load_from_memory(png.data(), static_cast<int>(png.size()), &width, &height, &count, 0);
  Bytes bytes(pixels, pixels + width * height * count);
  stbi_image_free(pixels);
  return bytes;
}

Image noise(int width, int height, bool opaque) {
  test::Random random(static_cast<std::uint32_t>(width));
  Image image(width, height);
  for (Pixel& pixel : image.pixels())
    pixel = premultiply(random.color(opaque ? 1 : static_cast<float>(random.between(0, 1))));
  // Runs of one colour, of any length.
  for (std::size_t i = 1; i < image.pixels().size(); ++i) {
    if (random.below(5) != 0) image.pixels()[i] = image.pixels()[i - 1];
  }
  return image;
}

Image shading() {
  Image image(256, 256);
  for (std::size_t i = 0; i < image.pixels().size(); ++i) {
    const std::size_t x = i % 256;
    const std::size_t y = i / 256;
    image.pixels()[i] = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y),
                         static_cast<std::uint8_t>(x * x + y), 255};
  }
  return image;
}

}  // namespace

TEST_CASE("a PNG holds straight alpha, and no alpha if the picture is opaque") {
  Image image(1, 1);
  image.pixels()[0] = {20, 51, 0, 51};
  CHECK(channels_of(encode_png(image)) == Bytes{100, 255, 0, 51});
  CHECK(channels_of(encode_png(Image(1, 1, rgb(0x102030)))) == Bytes{0x10, 0x20, 0x30});
}

TEST_CASE("a view is encoded by its own byte order and stride") {
  Bytes memory{0, 3, 2, 1, 255, 9, 6, 5, 4, 255};
  CHECK(channels_of(encode_png(ImageView(&memory[6], 1, 2, -5, Format::bgra8))) ==
        Bytes{4, 5, 6, 1, 2, 3});
}

TEST_CASE("any picture comes back from a PNG with the same bytes, borrowed or moved") {
  for (const int width : {1, 2, 7, 33, 300}) {
    for (const bool opaque : {false, true}) {
      const Image image = noise(width, 301 - width, opaque);
      const Bytes png = encode_png(image);
      CHECK(decode_image(png) == image);
      CHECK(encode_png(Image(image)) == png);
    }
  }
}

TEST_CASE("a shaded picture is filtered, and packs to a small part of its size") {
  const Image image = shading();
  const Bytes png = encode_png(image);
  CHECK(png.size() < 256 * 256 * 3 / 20);
  CHECK(decode_image(png) == image);
}

TEST_CASE("a write that fails half way leaves the old file, and nothing else") {
  const Folder folder;
  const fs::path file = folder.path / "a.png";
  std::ofstream(file) << "old";
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  std::string cause;
  setrlimit(RLIMIT_FSIZE, &tight);
  try {
    write_png(file, noise(64, 64, true));
  } catch (const Error& error) {
    cause = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  static_cast<void>(std::signal(SIGXFSZ, handler));
  CHECK(cause == "cannot write " + file.string() + ": File too large");
  CHECK(detail::read_file(file) == "old");
  CHECK(folder.count() == 1);
}

TEST_CASE("threads may encode with different filters, and write one file, at once") {
  const Folder folder;
  const fs::path file = folder.path / "a.png";
  const auto work = [&file](const Image& image) {
    const Bytes png = encode_png(image);
    bool same = true;
    for (int i = 0; i < 10; ++i) {
      write_png(file, image);
      same &= encode_png(image) == png;
    }
    return same;
  };
  const Image flat = noise(64, 64, true);
  auto other = std::async(std::launch::async, work, flat);
  CHECK(work(shading()));
  CHECK(other.get());
  const Image written = load_image(file);
  CHECK((written == flat || written == shading()));
  CHECK(folder.count() == 1);
}

TEST_CASE("stb's blocks can grow and be freed in any order, or be left to their owner") {
  using detail::StbMemory;
  const StbMemory memory;
  // LeakSanitizer sees whether what is left here is freed.
  std::array<void*, 3> blocks{};
  for (void*& block : blocks) block = StbMemory::resize(nullptr, 1);
  *static_cast<char*>(blocks[1]) = 'a';
  blocks[1] = StbMemory::resize(blocks[1], 1 << 20);
  StbMemory::release(blocks[0]);
  CHECK(*static_cast<char*>(blocks[1]) == 'a');
}

TEST_CASE("a path that cannot be written is refused with the cause") {
  const Folder folder;
  CHECK_THROWS_WITH_AS(write_png(folder.path / "no/a.png", Image(1, 1)),
                       doctest::Contains("No such file"), Error);
  CHECK_THROWS_WITH_AS(write_png(folder.path, Image(1, 1)), doctest::Contains("directory"), Error);
  fs::create_symlink("loop", folder.path / "loop");
  CHECK_THROWS_WITH_AS(write_png(folder.path / "loop", Image(1, 1)), doctest::Contains("link"),
                       Error);
}

TEST_CASE("a write goes through a link, and keeps the file's permissions") {
  const Folder folder;
  const fs::path link = folder.path / "link.png";
  const fs::path file = folder.path / "file.png";
  fs::create_symlink("file.png", link);
  write_png(link, Image(1, 1));
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  write_png(link, Image(2, 1));
  CHECK(fs::is_symlink(link));
  CHECK(load_image(file).width() == 2);
  CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE("a write to an open descriptor reaches whoever holds it") {
  const Folder folder;
  const detail::File file = detail::open_file(folder.path / "held", "w+b");
  write_png("/dev/fd/" + std::to_string(fileno(file.get())), Image(3, 1));
  std::rewind(file.get());
  CHECK(decode_image(detail::bytes_of(detail::read_rest(file.get(), "held"))).width() == 3);
}

TEST_CASE("a JPEG loads as an opaque picture") {
  const Folder folder;
  const Bytes grey(std::size_t{16} * 8, 100);
  stbi_write_jpg((folder.path / "a.jpg").c_str(), 16, 8, 1, grey.data(), 100);
  CHECK(load_image(folder.path / "a.jpg") == Image(16, 8, rgb(0x646464)));
}

TEST_CASE("an unreadable image is refused with the cause") {
  CHECK_THROWS_WITH_AS(load_image("no-such.png"), doctest::Contains("No such file"), Error);
  CHECK_THROWS_WITH_AS(decode_image({}), doctest::Contains("not a readable PNG"), Error);
  const Bytes png = encode_png(noise(20, 20, true));
  CHECK_THROWS_AS(decode_image(std::span(png).first(png.size() / 2)), Error);
}

#ifdef LIMN_SVG2PNG
TEST_CASE("svg2png sizes its picture, goes on after a bad file, and tells by its exit code") {
  const Folder folder;
  std::ofstream(folder.path / "a.svg") << "<svg viewBox='0 0 4 2'><rect width='9' height='9' "
                                          "fill='currentColor'/><text>a</text></svg>";
  std::ofstream(folder.path / "bad.svg") << "<svg>";
  const auto run = [&](const std::string& arguments) {
    const std::string command =
        "cd '" + folder.path.string() + "' && '" LIMN_SVG2PNG "' " + arguments + " 2>log";
    const int status = std::system(command.c_str());
    return WEXITSTATUS(status);
  };
  CHECK(run("--zoom 2 --color red - - <a.svg >piped.png") == 0);
  CHECK(load_image(folder.path / "piped.png") == Image(8, 4, rgb(0xff0000)));
  CHECK(detail::read_file(folder.path / "log").find("unsupported: text") != std::string::npos);

  CHECK(run("--out-dir out --width=8 --height 8 --background white bad.svg a.svg") == 1);
  CHECK_FALSE(fs::exists(folder.path / "out/bad.png"));
  const Image framed = load_image(folder.path / "out/a.png");
  CHECK((framed.pixel(0, 1).r == 255 && framed.pixel(0, 2).r == 0 && framed.pixel(0, 6).r == 255));

  CHECK(run("--strict a.svg strict.png") == 1);
  CHECK(run("a.svg bad.svg") == 2);
  CHECK(run("a.svg b.SVGZ") == 2);
  fs::copy(folder.path / "a.svg", folder.path / "misnamed.png");
  CHECK(run("--out-dir . misnamed.png") == 2);
  CHECK(run("a.svg a.png --width 0") == 2);
  CHECK(detail::read_file(folder.path / "bad.svg") == "<svg>");
}
#endif
