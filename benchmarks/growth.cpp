/// How time and memory grow: each job at a usual size and at ten times that. Work in proportion to
/// input and output shows as 10.

#include <cstdio>
#include <limn/io/image.hpp>
#include <limn/io/png.hpp>
#include <limn/io/svg.hpp>
#include <limn/limn.hpp>
#include <string>
#include "scenes/makers.hpp"
#include "support/counted_memory.hpp"
#include "support/timing.hpp"

namespace {

using namespace limn;
using namespace limn::bench;

/// Makes the input of a size, and returns the work to do on it.
using MakeJob = std::function<Job(int size)>;

void grow(const char* name, int size, const MakeJob& make) {
  const std::vector<Job> jobs{make(size), make(10 * size)};
  std::vector<double> bytes;
  for (const Job& job : jobs) {
    const std::size_t before = test::bytes_allocated;
    job();
    bytes.push_back(static_cast<double>(test::bytes_allocated - before));
  }
  const std::vector<double> seconds = race(jobs, 0.1);
  std::printf("%-36s %8d %10.3f ms %6.1fx %10.0f kB %6.1fx\n", name, size, seconds[0] * 1000,
              seconds[1] / seconds[0], bytes[0] / 1000, bytes[1] / std::max(bytes[0], 1.0));
  static_cast<void>(std::fflush(stdout));
}

constexpr int side = 1000;

/// Records and renders a frame from nothing.
Job frame(int frame_side, const std::function<void(Scene&)>& record) {
  return [record, image = std::make_shared<Image>(frame_side, frame_side)] {
    Scene scene;
    scene.clear(rgb(0xffffff));
    record(scene);
    render(scene, *image);
  };
}

Path series(int points) {
  Random random(1);
  return noisy_series(random, {"", side, side}, points, 3);
}

/// A closed curve that ripples, and never crosses itself.
Path coast(int curves) {
  Random random(2);
  Path path;
  const auto at = [&](double step) {
    const double angle = 2 * std::numbers::pi * step / curves;
    return side / 2.0 + Point{std::cos(angle), std::sin(angle)} *
                            (0.4 * side + random.between(0, 4.0 * side / curves));
  };
  path.move_to(at(0));
  for (int i = 1; i < curves; ++i) {
    const Point control = at(i - 0.5);
    path.quad_to(control, at(i));
  }
  return path.close();
}

/// Thin stripes from corner to corner, whose boxes all overlap.
Path hatching(int stripes) {
  Path path;
  for (int i = 0; i < stripes; ++i) {
    const double x = 0.5 * side * i / stripes;
    const double width = 0.25 * side / stripes;
    path.move_to({x, 0}).line_to({x + width, 0}).line_to({x + width + side / 2.0, side});
    path.line_to({x + side / 2.0, side}).close();
  }
  return path;
}

MakeJob scattered(const std::function<void(Scene&, const Circle<>&)>& draw) {
  return [draw](int count) {
    return frame(side, [=](Scene& scene) {
      Random random(3);
      for (int i = 0; i < count; ++i) draw(scene, {random.point(0, side), 12});
    });
  };
}

MakeJob stroked(const StrokeStyle& style) {
  return [style](int points) {
    return frame(
        side, [style, path = series(points)](Scene& scene) { scene.stroke(path, rgb(0), style); });
  };
}

MakeJob filled(Path (*make)(int), const FillStyle& style) {
  return [=](int size) {
    return frame(side,
                 [style, path = make(size)](Scene& scene) { scene.fill(path, rgb(0), style); });
  };
}

template <class Use>
MakeJob on_path(Path (*make)(int), const Use& use) {
  return [=](int size) { return [use, path = make(size)] { keep(use(path)); }; };
}

int side_of(int pixels) { return static_cast<int>(std::sqrt(pixels)); }

Image picture_of(int pixels) {
  Image image(side_of(pixels), side_of(pixels));
  Random random(4);
  Scene scene;
  for (int i = 0; i < pixels / 2000; ++i)
    scene.fill(Circle<>{random.point(0, image.width()), 20}, random.color());
  render(scene, image);
  return image;
}

void grow_frames() {
  const Color ink = rgb(0x336699, 0.5F);
  grow("fill, draws", 2000, scattered([=](Scene& s, const Circle<>& c) { s.fill(c, ink); }));
  grow("stroke, draws", 2000, scattered([=](Scene& s, const Circle<>& c) { s.stroke(c, ink); }));
  grow("shadows, draws", 200,
       scattered([=](Scene& s, const Circle<>& c) { s.fill(c, ink, {.shadow = Shadow{}}); }));
  grow("clips", 1000, scattered([=](Scene& s, const Circle<>& c) {
         s.push_clip(c), s.fill(Circle<>{c.center + 5.0, 12}, ink), s.pop();
       }));
  grow("layers", 1000, scattered([=](Scene& s, const Circle<>& c) {
         s.push_layer({.opacity = 0.5F}), s.fill(c, ink), s.pop();
       }));
  grow("blurred layers", 100, scattered([=](Scene& s, const Circle<>& c) {
         s.push_layer({.blur = 3}), s.fill(c, ink), s.pop();
       }));
  grow("backdrop blurs", 30,
       scattered([=](Scene& s, const Circle<>& c) { s.fill(c, ink), s.blur_backdrop(c, 3); }));
  grow("fill, points", 10'000, filled(series, {}));
  grow("soft fill, curves", 2000, filled(coast, {.softness = 4}));
  grow("soft fill, stripes", 100, filled(hatching, {.softness = 4}));
  grow("stroke, points", 10'000, stroked({.width = 2}));
  grow("wide stroke, points", 5000, stroked({.width = 20, .join = Join::round}));
  grow("dashes, points", 10'000, stroked({.width = 2, .dash = {6, 3}}));
  grow("soft stroke, points", 2000, stroked({.width = 2, .softness = 6}));
  grow("triangles, curves", 2000, [=](int size) {
    return frame(side, [=, mesh = triangulate(coast(size))](Scene& s) { s.triangles(mesh, ink); });
  });
  grow("blur, pixels", 400'000, [](int pixels) {
    return frame(side_of(pixels), [=](Scene& s) {
      const Circle<> disc{Point(side_of(pixels) / 2.0), side_of(pixels) / 2.0};
      s.fill(disc, rgb(0)), s.blur_backdrop(disc, 8);
    });
  });
}

void grow_geometry() {
  grow("flatten, curves", 5000, on_path(coast, [](const Path& path) { return flatten(path); }));
  grow("outline, curves", 5000,
       on_path(coast, [](const Path& path) { return outline(path, {.width = 3}); }));
  grow("PathMeasure and trim, curves", 5000,
       on_path(coast, [](const Path& path) { return PathMeasure(path).trim(0.2, 0.8); }));
  grow("triangulate, curves", 2000,
       on_path(coast, [](const Path& path) { return triangulate(path); }));
  grow("triangulate, stripes", 200,
       on_path(hatching, [](const Path& path) { return triangulate(path); }));
  grow("triangulate_curved, curves", 2000,
       on_path(coast, [](const Path& path) { return triangulate_curved(path); }));
  grow("triangulate_stroke, curves", 1000,
       on_path(coast, [](const Path& path) { return triangulate_stroke(path, {.width = 3}); }));
  const auto distance = [](const Path& path) { return signed_distance(path, {500, 500}); };
  grow("signed_distance, curves", 2000, on_path(coast, distance));
  grow("signed_distance, stripes", 200, on_path(hatching, distance));
  grow("bake_field, pixels", 100'000, [](int pixels) {
    const int n = side_of(pixels);
    return [n, path = coast(100).transformed(Transform::scaling(1.0 * n / side))] {
      std::vector<float> field(static_cast<std::size_t>(n) * static_cast<std::size_t>(n));
      bake_field(path, FieldView<float>{field, n, n}, {.range = 6});
      keep(field);
    };
  });
  grow("InkBoard, samples", 1000, [](int samples) {
    return [samples] {
      InkBoard board(Image(side, side));
      board.begin_stroke({.radius = 6});
      for (int i = 0; i < samples; ++i)
        board.add_point(500.0 + 400.0 * Point{std::cos(i * 0.011), std::sin(i * 0.013)});
      board.end_stroke();
    };
  });
}

void grow_files() {
  grow("encode_png, pixels", 400'000,
       [](int pixels) { return [image = picture_of(pixels)] { keep(encode_png(image)); }; });
  grow("decode_image, pixels", 400'000, [](int pixels) {
    return [png = encode_png(picture_of(pixels))] { keep(decode_image(png)); };
  });
  grow("parse_svg, elements and rules", 1000, [](int count) {
    std::string rules;
    std::string elements;
    for (int i = 0; i < count; ++i) {
      const std::string number = std::to_string(i);
      rules.append(".c").append(number).append("{fill:red}");
      elements.append("<path class='c").append(number).append("' d='M0 0h9v9z'/>");
    }
    return [text = "<svg xmlns='http://www.w3.org/2000/svg'><style>" + rules + "</style>" +
                   elements + "</svg>"] { keep(parse_svg(text)); };
  });
}

}  // namespace

int main() {
  std::printf("%-36s %8s %13s %7s %13s %7s\n", "job, what grows", "size", "time", "at 10x",
              "allocated", "at 10x");
  grow_frames();
  grow_geometry();
  grow_files();
}
