// A whiteboard in an SDL2 window. Only the pixels that changed are uploaded.
#include <SDL.h>
#include <cstdint>
#include <cstdio>
#include <limn/io/png.hpp>
#include <limn/limn.hpp>
#include <memory>
#include <stdexcept>

namespace {

constexpr int width = 1024;
constexpr int height = 640;
constexpr const char* title =
    "Left draws, right erases | 1 2 3 pens, 4 highlighter | Z undo, Y redo, C clear, S save";

constexpr limn::Brush pen(std::uint32_t color) {
  return {.color = limn::rgb(color), .radius = 2.5, .smooth = true};
}
constexpr limn::Brush highlighter{
    .color = limn::rgb(0xffe94d), .radius = 14, .softness = 3, .highlighter = true, .smooth = true};

limn::Image squared_paper() {
  limn::Scene scene;
  scene.clear(limn::rgb(0xfcfbf7));
  for (int at = 32; at < width; at += 32) {
    scene.fill(limn::Rect<>::from_size({at, 0}, {1, height}), limn::rgb(0xdfe8f2));
    scene.fill(limn::Rect<>::from_size({0, at}, {width, 1}), limn::rgb(0xdfe8f2));
  }
  limn::Image image(width, height);
  limn::render(scene, image);
  return image;
}

class Whiteboard {
 public:
  void handle(const SDL_Event& event) {
    if (event.type == SDL_MOUSEBUTTONDOWN) press(event.button);
    if (event.type == SDL_MOUSEMOTION && board_.is_drawing()) move(event.motion.x, event.motion.y);
    if (event.type == SDL_MOUSEBUTTONUP && board_.is_drawing() && event.button.button == button_)
      board_.end_stroke();
    if (event.type == SDL_KEYDOWN) type(event.key.keysym.sym);
    if (event.type == SDL_RENDER_DEVICE_RESET) note({0, 0, width, height});
  }

  void upload(SDL_Texture* texture) {
    if (dirty_.empty()) return;
    const SDL_Rect part{dirty_.x0, dirty_.y0, dirty_.width(), dirty_.height()};
    SDL_UpdateTexture(texture, &part, board_.image().pixels().data() + part.y * width + part.x,
                      4 * width);
    dirty_ = {};
  }

 private:
  void note(const limn::PixelRect& changed) { dirty_ = limn::unite(dirty_, changed); }
  void move(int x, int y) { note(board_.add_point({x + 0.5, y + 0.5})); }

  void press(const SDL_MouseButtonEvent& event) {
    const bool draws = event.button == SDL_BUTTON_LEFT;
    if (board_.is_drawing() || (!draws && event.button != SDL_BUTTON_RIGHT)) return;
    button_ = event.button;
    if (draws) {
      board_.begin_stroke(brush_);
    } else {
      board_.begin_erase({.radius = 24, .softness = 6});
    }
    move(event.x, event.y);
  }

  void type(SDL_Keycode key) {
    if (board_.is_drawing()) {
      if (key == SDLK_ESCAPE) note(board_.cancel_stroke());
      return;
    }
    switch (key) {
      case SDLK_1: brush_ = pen(0x20242c); break;
      case SDLK_2: brush_ = pen(0x1f5fd0); break;
      case SDLK_3: brush_ = pen(0xd03434); break;
      case SDLK_4: brush_ = highlighter; break;
      case SDLK_z: note(board_.undo()); break;
      case SDLK_y: note(board_.redo()); break;
      case SDLK_c: note(board_.clear()); break;
      case SDLK_s: save(); break;
      default: break;
    }
  }

  /// A failure must not close the window on an unsaved drawing.
  void save() const {
    try {
      limn::write_png("whiteboard.png", board_.image());
    } catch (const limn::Error& error) {
      SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Not saved", error.what(), nullptr);
    }
  }

  limn::InkBoard board_{squared_paper()};
  limn::Brush brush_ = pen(0x20242c);
  limn::PixelRect dirty_{0, 0, width, height};
  int button_ = 0;
};

template <class T>
std::unique_ptr<T, void (*)(T*)> own(T* made, void (*destroy)(T*)) {
  if (made == nullptr) throw std::runtime_error(SDL_GetError());
  return {made, destroy};
}

void run() {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
  const auto window =
      own(SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, 0),
          SDL_DestroyWindow);
  const auto screen = own(SDL_CreateRenderer(window.get(), -1, 0), SDL_DestroyRenderer);
  const auto texture = own(SDL_CreateTexture(screen.get(), SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STREAMING, width, height),
                           SDL_DestroyTexture);
  Whiteboard whiteboard;
  for (SDL_Event event; SDL_WaitEvent(&event) != 0 && event.type != SDL_QUIT;) {
    whiteboard.handle(event);
    if (SDL_PollEvent(nullptr) != 0) continue;  // Every sample is drawn, and then one frame shown.
    whiteboard.upload(texture.get());
    SDL_RenderCopy(screen.get(), texture.get(), nullptr, nullptr);
    SDL_RenderPresent(screen.get());
  }
}

}  // namespace

int main(int /*count*/, char** /*arguments*/) {
  int status = 0;
  try {
    run();
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "whiteboard: %s\n", error.what()));
    status = 1;
  }
  SDL_Quit();
  return status;
}
