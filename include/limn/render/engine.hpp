/// What is behind a `Renderer`: checks a frame's input, and hands it on as a pass.
#pragma once

#include <limn/render/effects/effects.hpp>
#include <limn/render/rasterizer.hpp>
#include <limn/render/renderer.hpp>
#include <string>

namespace limn {
namespace detail {

class Engine {
 public:
  explicit Engine(const RendererOptions& options) : rasterizer_(options) {}

  void render(const Scene& scene, const ImageView& target, const Window& window) {
    if (scene.depth() != 0) {
      fail("the scene has " + std::to_string(scene.depth()) + " push without a matching pop");
    }
    require_picture_size(window.picture_width, window.picture_height);
    if (window.x < 0 || window.y < 0 || window.x > window.picture_width - target.width() ||
        window.y > window.picture_height - target.height()) {
      fail("a window must lie inside its picture");
    }
    std::int64_t effect_pixels = 0;
    effects_.draw({&scene,
                   0,
                   scene.draws().size(),
                   {},
                   {0, 0, window.picture_width, window.picture_height},
                   {window.x, window.y, window.x + target.width(), window.y + target.height()},
                   target,
                   std::nullopt},
                  {rasterizer_, blurrer_, effect_pixels});
  }

 private:
  Rasterizer rasterizer_;
  Blurrer blurrer_;
  Effects effects_;
};

}  // namespace detail

// NOLINTBEGIN(misc-definitions-in-headers): inline unless they are compiled once.
LIMN_API Renderer::Renderer(const RendererOptions& options) {
  if (options.threads < 0 || options.threads > limits::threads) {
    detail::fail("threads must be from 0 to " + std::to_string(limits::threads) + ", but is " +
                 std::to_string(options.threads));
  }
  engine_ = std::make_unique<detail::Engine>(options);
}

LIMN_API Renderer::Renderer(Renderer&& other) noexcept = default;
LIMN_API Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
LIMN_API Renderer::~Renderer() = default;

LIMN_API void Renderer::render(const Scene& scene, const ImageView& target,
                               const std::optional<Window>& window) {
  if (!engine_) detail::fail("this renderer was moved from");
  engine_->render(scene, target, window.value_or(Window{0, 0, target.width(), target.height()}));
}
// NOLINTEND(misc-definitions-in-headers)

}  // namespace limn
