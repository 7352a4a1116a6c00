/// The suites that repeat one kind of draw.

#include <string>
#include <utility>
#include "scenes/makers.hpp"
#include "scenes/suites.hpp"
#include "support/grid_mesh.hpp"

namespace limn::bench {
namespace {

using AddOne = std::function<void(Drawing&, Random&, const Rect<>& box)>;

/// Calls `add` with boxes of each size, scattered over a small frame.
void repeat(const Take& take, const std::string& name, std::initializer_list<int> sizes,
            const AddOne& add) {
  for (const int size : sizes) {
    Random random(3);
    Drawing drawing{name + " " + std::to_string(size), 512, 600};
    for (int i = 0; i < 16'000 / size; ++i) {
      add(drawing, random,
          Rect<>::from_size({random.between(0, 512 - size), random.between(0, 600 - size)},
                            Point(size)));
    }
    take(drawing);
  }
}

Color translucent(Random& random) {
  return random.color(static_cast<float>(random.between(0.1, 0.9)));
}
std::vector<Stop> stops(Random& random) {
  return {{0, translucent(random)}, {0.5, translucent(random)}, {1, translucent(random)}};
}

std::shared_ptr<const Image> sprite() {
  static const std::shared_ptr<const Image> image = [] {
    auto result = std::make_shared<Image>(256, 256);
    Random random(4);
    Scene scene;
    for (int i = 0; i < 200; ++i)
      scene.fill(Circle<>{random.point(0, 256), 24}, translucent(random));
    render(scene, *result);
    return result;
  }();
  return image;
}

Path tangle(Random& random, const Rect<>& box, int corners) {
  Path path;
  for (int i = 0; i < corners; ++i) path.line_to(box.min + random.point(0, 1) * box.size());
  return path.close();
}

Rect<> snapped(const Rect<>& box) {
  return Rect<>::from_size(glm::floor(box.min), glm::round(box.size()));
}

Transform turned_about(const Rect<>& box, double angle) {
  return Transform::translation(box.center()) * Transform::rotation(angle) *
         Transform::translation(-box.center());
}

}  // namespace

void shapes_suite(const Take& take) {
  using MakePath = std::function<Path(Random&, const Rect<>&)>;
  const std::vector<std::pair<std::string, MakePath>> shapes{
      {"turned rect",
       [](Random& r, const Rect<>& box) {
         return Path(box).transformed(turned_about(box, r.between(0, 3)));
       }},
      {"round rect",
       [](Random&, const Rect<>& box) {
         return Path(RoundedRect<>{box, box.size().x / 4});
       }},
      {"triangle", [](Random& r, const Rect<>& box) { return tangle(r, box, 3); }},
      {"20-gon", [](Random& r, const Rect<>& box) { return tangle(r, box, 20); }},
      {"blob",
       [](Random& r, const Rect<>& box) { return blob(r, box.center(), box.size().x / 2, 24); }}};
  const auto sizes = {8, 32, 256};
  repeat(take, "fill aligned rect", sizes, [](Drawing& d, Random& r, const Rect<>& box) {
    d.rectangle(snapped(box), translucent(r));
  });
  repeat(take, "fill rect", sizes,
         [](Drawing& d, Random& r, const Rect<>& box) { d.rectangle(box, translucent(r)); });
  repeat(take, "stroke rect", sizes, [](Drawing& d, Random& r, const Rect<>& box) {
    d.stroke(Path(box), translucent(r), {.width = 2});
  });
  for (const auto& shape : shapes) {
    repeat(take, "fill " + shape.first, sizes, [&](Drawing& d, Random& r, const Rect<>& box) {
      d.fill(shape.second(r, box), translucent(r));
    });
    repeat(take, "stroke " + shape.first, sizes, [&](Drawing& d, Random& r, const Rect<>& box) {
      d.stroke(shape.second(r, box), translucent(r), {.width = 2});
    });
  }

  using MakePaint = std::function<Paint(Random&, const Rect<>&)>;
  const auto turned = [](Sampling sampling) {
    return [sampling](Random&, const Rect<>& box) {
      return Texture{sprite(), sampling, Extend::repeat,
                     turned_about(box, 0.4) * Transform::scaling(1.3)};
    };
  };
  const std::vector<std::pair<std::string, MakePaint>> paints{
      {"linear",
       [](Random& r, const Rect<>& box) {
         return LinearGradient{box.min, box.max, stops(r)};
       }},
      {"radial",
       [](Random& r, const Rect<>& box) {
         return RadialGradient{
             {box.center() - box.size() / 8.0, 0}, {box.center(), box.size().x / 2}, stops(r)};
       }},
      {"conic",
       [](Random& r, const Rect<>& box) {
         return ConicGradient{.center = box.center(), .stops = stops(r)};
       }},
      {"image",
       [](Random&, const Rect<>& box) {
         return Texture{.image = sprite(),
                        .transform = Transform::translation(glm::floor(box.min))};
       }},
      {"enlarged image",
       [](Random&, const Rect<>& box) {
         return Texture{.image = sprite(),
                        .transform = Transform::translation(box.min) * Transform::scaling(2.3)};
       }},
      {"turned nearest", turned(Sampling::nearest)},
      {"turned bilinear", turned(Sampling::bilinear)}};
  for (const auto& paint : paints) {
    repeat(take, paint.first + " rect", sizes, [&](Drawing& d, Random& r, const Rect<>& box) {
      d.rectangle(snapped(box), paint.second(r, box));
    });
    repeat(take, paint.first + " blob", sizes, [&](Drawing& d, Random& r, const Rect<>& box) {
      d.fill(blob(r, box.center(), box.size().x / 2, 8), paint.second(r, box));
    });
  }
}

void features_suite(const Take& take) {
  const auto sizes = {16, 256};
  const auto round = [](const Rect<>& box) { return Path(RoundedRect<>{box, box.size().x / 4}); };
  for (const auto& named : {std::pair{"copy", Blend::copy},
                            {"source-atop", Blend::source_atop},
                            {"plus", Blend::plus},
                            {"multiply", Blend::multiply},
                            {"screen", Blend::screen},
                            {"overlay", Blend::overlay},
                            {"difference", Blend::difference},
                            {"soft-light", Blend::soft_light}}) {
    repeat(take, named.first, sizes, [&](Drawing& d, Random& r, const Rect<>& box) {
      d.fill(round(box), translucent(r), {.blend = named.second});
    });
  }
  repeat(take, "dashes", sizes, [&](Drawing& d, Random& r, const Rect<>& box) {
    d.stroke(round(box), r.color(), {.width = 2, .dash = {6, 3}});
  });
  const auto content = [](Drawing& d, Random& r, const Rect<>& box) {
    for (int i = 0; i < 4; ++i)
      d.fill(blob(r, box.min + r.point(0, 1) * box.size(), box.size().x / 2, 6), translucent(r));
  };
  repeat(take, "clips", sizes, [&](Drawing& d, Random& r, const Rect<>& box) {
    d.items.push_back({Item::Kind::push_clip, round(box).transformed(turned_about(box, 0.3))});
    content(d, r, box);
    d.items.push_back({Item::Kind::pop});
  });
  // The clip tells a library that allocates its layers how large this one is.
  repeat(take, "layers", sizes, [&](Drawing& d, Random& r, const Rect<>& box) {
    d.items.push_back({Item::Kind::push_clip, Path(snapped(box))});
    d.items.push_back({.kind = Item::Kind::push_layer, .opacity = 0.6F});
    content(d, r, box);
    d.items.insert(d.items.end(), 2, {Item::Kind::pop});
  });
  Random random(5);
  for (const std::uint32_t cells : {8U, 200U}) {
    Drawing drawing{"mesh of " + std::to_string(2 * cells * cells), 1200, 1200};
    const auto mesh =
        std::make_shared<Mesh>(test::jittered_grid(random, {{50, 50}, {1150, 1150}}, cells));
    while (mesh->colors.size() < mesh->points.size()) mesh->colors.push_back(random.color());
    drawing.items.push_back({.kind = Item::Kind::mesh, .paint = rgb(0xffffff), .mesh = mesh});
    take(drawing);
  }
  Drawing shadowed{"wires with shadows", 1920, 1080};
  for (int i = 0; i < 1000; ++i) {
    shadowed.stroke(random_wire(random, shadowed), random.color(),
                    {.width = 3, .cap = Cap::round, .shadow = Shadow{.offset = {0, 3}}});
  }
  take(shadowed);
}

}  // namespace limn::bench
