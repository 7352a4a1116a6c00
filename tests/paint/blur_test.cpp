#include <cmath>
#include <doctest/doctest.h>
#include <limn/render/effects/blur.hpp>
#include <vector>
#include "paint/checks.hpp"

namespace limn::test {
namespace {

/// What each of `size` square pixels weighs in a Gaussian about the centre of pixel `at`. The two
/// at the ends reach to infinity.
std::vector<double> true_weights(int size, int at, double sigma) {
  std::vector<double> weights;
  double before = 0;
  for (int i = 0; i < size; ++i) {
    const double edge = i + 0.5 - at;
    const double smooth = sigma > 0 ? std::erfc(-edge / sigma / std::sqrt(2.0)) / 2 : edge > 0;
    const double after = i == size - 1 ? 1 : smooth;
    weights.push_back(after - before);
    before = after;
  }
  return weights;
}

Levels true_blur(const Image& image, int x, int y, Sigma sigma) {
  const std::vector<double> across = true_weights(image.width(), x, sigma.x);
  const Pixel* pixel = image.pixels().data();
  Levels sum{0};
  for (const double down : true_weights(image.height(), y, sigma.y)) {
    for (const double weight : across) sum += levels(*pixel++) * (weight * down);
  }
  return sum;
}

Image blurred(Image& image, const PixelRect& held, const PixelRect& wanted, Sigma sigma,
              Simd simd = Simd::best) {
  static detail::Blurrer blurrer;
  Image result(wanted.width(), wanted.height());
  blurrer.blur(image, held, result, wanted, sigma, simd);
  return result;
}

/// Blocks of black and white, which leave a blur of about their size the most to do.
Image blocks(int width, int height, int side, Random& random) {
  Image result(width, height);
  const Image coarse = noise(width / side + 1, height / side + 1, random);
  Pixel* pixel = result.pixels().data();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Pixel value = coarse.pixel(x / side, y / side);
      *pixel++ = value.a < 128 ? Pixel{} : Pixel{value.r, 255, 0, 255};
    }
  }
  return result;
}

TEST_CASE("a blur is the true Gaussian, up to and beyond the picture's border") {
  Random random(1);
  for (const Sigma sigma :
       {Sigma(0.01), Sigma(0.3), Sigma(1), Sigma(2.3), Sigma(2.36), Sigma(3.52), Sigma(8),
        Sigma(30), Sigma(200), Sigma(4096), Sigma(0, 6), Sigma(6, 0), Sigma(1.5, 40)}) {
    Image image = blocks(91, 70, std::clamp(static_cast<int>(2 * sigma.x), 1, 40), random);
    for (const Simd simd : simd_levels()) {
      const Image result = blurred(image, {-30, -20, 61, 50}, {-35, -25, 66, 55}, sigma, simd);
      Random places(2);  // However many levels a platform has, each meets the same pixels.
      double worst = 0;
      for (int i = 0; i < 80; ++i) {
        const int x = places.below(101);
        const int y = places.below(80);
        worst = std::max(worst, error(result.pixel(x, y), true_blur(image, x - 5, y - 5, sigma)));
      }
      CAPTURE(sigma.x);
      CHECK(worst < 1.2);
    }
  }
}

TEST_CASE("a backdrop blur in a scene is the true Gaussian of what was drawn") {
  Random random(4);
  const auto image = std::make_shared<const Image>(blocks(60, 40, 9, random));
  for (const double sigma : {0.1, 1.0, 5.0, 200.0}) {
    Scene scene;
    scene.fill(Rect<>{{0, 0}, {60, 40}}, Texture{image});
    scene.blur_backdrop(Rect<>{{0, 10}, {45, 40}}, sigma);
    const Image result = draw(scene, 60, 40);
    for (int x = 0; x < 45; x += 4)
      CHECK(error(result.pixel(x, 10 + x / 2), true_blur(*image, x, 10 + x / 2, sigma)) < 1.2);
  }
}

TEST_CASE("no picture at all can be blurred more than 3 levels wrong") {
  // The worst picture is white where the weights are too great, and black elsewhere.
  double worst = 0;
  for (int round = 0; round <= 550; ++round) {
    const double sigma =
        round < 535 ? 0.05 * std::pow(1.01, round) : 200 / std::pow(1.2, 550 - round);
    const detail::BlurStages stages(sigma);
    const int middle = 2 * stages.reach() + 2;
    detail::BlurPlan plan;
    plan.prepare(sigma, {0, 2 * middle}, {middle, middle + stages.step});
    int pixel = middle;
    for (const detail::Taps& spread : plan.spreading()) {
      std::vector<double> excess = true_weights(2 * middle, pixel++, sigma);
      for (int i = 0; i < spread.count; ++i) {
        const detail::Taps& gather = plan.gathering().data()[spread.first + i];
        for (int j = 0; j < gather.count; ++j) {
          excess.data()[gather.first + j] -=
              (plan.weights() + spread.weights)[i] * (plan.weights() + gather.weights)[j];
        }
      }
      double total = 0;
      for (const double weight : excess) total += std::abs(weight) * 255 / 2;
      worst = std::max(worst, total);
    }
  }
  // Both axes, and rounding.
  CHECK(2 * worst + 0.5 < 3);
}

TEST_CASE("a blurred pixel has the same bytes in any window") {
  Random random(2);
  Image image = blocks(150, 120, 5, random);
  const PixelRect picture{0, 0, 150, 120};
  for (int round = 0; round < 60; ++round) {
    const Sigma sigma(std::pow(random.between(0, 5), 2), std::pow(random.between(0, 5), 2));
    const auto simd = static_cast<Simd>(round % 4);
    const Image whole = blurred(image, picture, picture, sigma, simd);
    const int x = random.below(110);
    const int y = random.below(80);
    const PixelRect window{x, y, x + 1 + random.below(40), y + 1 + random.below(40)};
    const PixelRect held = intersect(detail::Blurrer::source_area(window, sigma), picture);
    Image part = cropped(image, held);
    CHECK(blurred(part, held, window, sigma, simd) == cropped(whole, window));
  }
}

TEST_CASE("a blur leaves a flat colour, and a sigma of 0 any picture, as it is") {
  Random random(3);
  const PixelRect area{0, 0, 37, 21};
  Image flat(37, 21, rgb(0xff8001));
  for (const double sigma : {0.5, 3.0, 77.0, 4096.0})
    CHECK(blurred(flat, area, area, sigma) == flat);
  Image rough = noise(37, 21, random);
  CHECK(blurred(rough, area, area, 0.0) == rough);
  CHECK(blurred(rough, area, area, 1e-300) == rough);
}

TEST_CASE("a sigma past the limit is refused") {
  CHECK_THROWS_WITH(detail::Blurrer::source_area({0, 0, 1, 1}, 5000.0),
                    doctest::Contains("past the limit of 4096"));
}

}  // namespace
}  // namespace limn::test
