/// Glyph outlines from HarfBuzz, each read once.
#pragma once

#include <array>
#include <cstdint>
#include <hb.h>
#include <limn/geometry/path.hpp>
#include <limn/io/font.hpp>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

namespace limn::detail {

template <auto Destroy>
struct HbDestroy {
  void operator()(auto* object) const { Destroy(object); }
};

/// Owns one reference to a HarfBuzz object.
template <class T, auto Destroy>
using HbPointer = std::unique_ptr<T, HbDestroy<Destroy>>;

/// Where HarfBuzz has no memory for an object, it returns an empty one that does nothing.
inline void require_memory(bool allocated) {
  if (!allocated) fail_plainly("there is not enough memory for HarfBuzz");
}

/// Takes down the pieces of a glyph. No exception may pass through HarfBuzz, so this allocates
/// nothing: it fills the room that it was given, and counts the rest.
struct OutlineSink {
  struct Piece {
    Verb verb = Verb::close;
    std::array<float, 6> numbers{};
  };

  std::span<Piece> room{};
  std::size_t count = 0;

  static hb_draw_funcs_t* functions() {
    static const auto shared = make_functions();
    return shared.get();
  }

 private:
  /// Each callback has its own count of numbers, and a last argument that is not used.
  template <Verb Kind, class... Numbers>
  static void take(hb_draw_funcs_t* /*functions*/, void* data, hb_draw_state_t* /*state*/,
                   Numbers... numbers, void* /*user_data*/) {
    auto& sink = *static_cast<OutlineSink*>(data);
    if (sink.count < sink.room.size()) sink.room[sink.count] = {Kind, {numbers...}};
    ++sink.count;
  }

  static HbPointer<hb_draw_funcs_t, hb_draw_funcs_destroy> make_functions() {
    HbPointer<hb_draw_funcs_t, hb_draw_funcs_destroy> owned(hb_draw_funcs_create());
    hb_draw_funcs_t* all = owned.get();
    require_memory(hb_draw_funcs_is_immutable(all) == 0);
    using F = float;
    hb_draw_funcs_set_move_to_func(all, take<Verb::move, F, F>, nullptr, nullptr);
    hb_draw_funcs_set_line_to_func(all, take<Verb::line, F, F>, nullptr, nullptr);
    hb_draw_funcs_set_quadratic_to_func(all, take<Verb::quad, F, F, F, F>, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(all, take<Verb::cubic, F, F, F, F, F, F>, nullptr, nullptr);
    hb_draw_funcs_set_close_path_func(all, take<Verb::close>, nullptr, nullptr);
    hb_draw_funcs_make_immutable(all);
    return owned;
  }
};

inline std::vector<OutlineSink::Piece> pieces_of(hb_font_t* font, std::uint32_t glyph) {
  std::vector<OutlineSink::Piece> pieces(64);  // Enough for most letters to be read only once.
  for (;;) {
    OutlineSink sink{pieces};
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(font, glyph, OutlineSink::functions(), &sink);
#else
    hb_font_get_glyph_shape(font, glyph, OutlineSink::functions(), &sink);
#endif
    const bool whole = sink.count <= pieces.size();
    pieces.resize(sink.count);
    if (whole) return pieces;
  }
}

/// From font units with y up, to ems with y down.
inline Path outline_of(hb_font_t* font, std::uint32_t glyph) {
  const double em = hb_face_get_upem(hb_font_get_face(font));
  Path path;
  for (const OutlineSink::Piece& piece : pieces_of(font, glyph)) {
    const auto at = [&](std::size_t i) {
      return Point{piece.numbers[2 * i], -piece.numbers[2 * i + 1]} / em;
    };
    switch (piece.verb) {
      case Verb::move: path.move_to(at(0)); break;
      case Verb::line: path.line_to(at(0)); break;
      case Verb::quad: path.quad_to(at(0), at(1)); break;
      case Verb::cubic: path.cubic_to(at(0), at(1), at(2)); break;
      default: path.close();
    }
  }
  return path;
}

/// The outlines of one font. They never move, so a view of one lasts as long as this does.
class Outlines {
 public:
  /// Gives each of `glyphs` the outline of its id.
  void attach(hb_font_t* font, std::span<Glyph> glyphs) {
    const std::lock_guard lock(mutex_);
    for (Glyph& glyph : glyphs) {
      auto entry = paths_.find(glyph.id);
      if (entry == paths_.end()) entry = paths_.emplace(glyph.id, outline_of(font, glyph.id)).first;
      glyph.outline = entry->second.view();
    }
  }

 private:
  std::mutex mutex_;
  std::unordered_map<std::uint32_t, Path> paths_;
};

}  // namespace limn::detail
