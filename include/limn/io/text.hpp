/// Loads TrueType and OpenType fonts, and shapes text with them. Link HarfBuzz.
#pragma once

#include <array>
#include <filesystem>
#include <hb-ot.h>
#include <hb.h>
#include <limn/io/file.hpp>
#include <limn/io/font.hpp>
#include <limn/io/text/outlines.hpp>
#include <limn/io/text/runs.hpp>
#include <string>

namespace limn {

struct FontOptions {
  unsigned index = 0;  ///< Which face of a collection (.ttc).
};

namespace detail {

class HarfBuzzFace final : public Typeface {
 public:
  /// `bytes` are within `limits::file_bytes`. `name` is for messages.
  HarfBuzzFace(std::string bytes, const FontOptions& options, const std::filesystem::path& name)
      : bytes_(std::move(bytes)) {
    const auto refuse = [&name](const std::string& cause) { fail_file("read", name, cause); };
    if (bytes_.starts_with("wOF")) refuse("a WOFF font must be unpacked first");
    const HbPointer<hb_blob_t, hb_blob_destroy> blob(
        hb_blob_create(bytes_.data(), static_cast<unsigned>(bytes_.size()), HB_MEMORY_MODE_READONLY,
                       nullptr, nullptr));
    require_memory(bytes_.empty() || blob.get() != hb_blob_get_empty());
    const unsigned count = hb_face_count(blob.get());
    if (count == 0) refuse("it is not a TrueType or OpenType font");
    if (options.index >= count)
      refuse("it has no face " + std::to_string(options.index) + ", only " + std::to_string(count));
    const HbPointer<hb_face_t, hb_face_destroy> face(hb_face_create(blob.get(), options.index));
    require_memory(face.get() != hb_face_get_empty());
    if (!has_outlines(face.get())) refuse("it is cut short, or has no outlines");
    font_.reset(hb_font_create(face.get()));
    require_memory(font_.get() != hb_font_get_empty());
    hb_font_make_immutable(font_.get());
    em_ = hb_face_get_upem(face.get());
    read_info(face.get());
  }

  [[nodiscard]] const FontInfo& info() const override { return info_; }

  [[nodiscard]] bool has(char32_t character) const override {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
  }

  [[nodiscard]] std::vector<Glyph> shape(std::string_view text,
                                         const TextStyle& style) const override {
    if (text.size() > limits::text_bytes)
      fail("a line of text is past the limit of " + std::to_string(limits::text_bytes) + " bytes");
    const std::vector<hb_feature_t> features = features_of(style);
    thread_local const HbPointer<hb_buffer_t, hb_buffer_destroy> shared(hb_buffer_create());
    hb_buffer_t* buffer = shared.get();
    const auto load = [&](std::size_t from, std::size_t to) {
      hb_buffer_clear_contents(buffer);
      hb_buffer_add_utf8(buffer, text.data(), static_cast<int>(text.size()),
                         static_cast<unsigned>(from), static_cast<int>(to - from));
    };
    load(0, text.size());
    std::u32string characters;
    std::vector<std::size_t> offsets;
    for (const hb_glyph_info_t& character : contents(buffer)) {
      characters += static_cast<char32_t>(character.codepoint);
      offsets.push_back(character.cluster);
    }
    offsets.push_back(text.size());
    std::vector<Glyph> glyphs;
    glyphs.reserve(characters.size());
    double pen = 0;
    for (const ScriptRun& run : script_runs(characters, style.direction)) {
      load(offsets[run.begin], offsets[run.end]);
      hb_buffer_set_direction(buffer, run.level % 2 == 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
      hb_buffer_set_script(buffer, run.script);
      hb_buffer_set_language(buffer, hb_language_from_string(style.language.c_str(), -1));
      const auto count = static_cast<unsigned>(features.size());
      if (hb_shape_full(font_.get(), buffer, features.data(), count, nullptr) == 0)
        fail("HarfBuzz could not shape the text with this font");
      append_glyphs(buffer, style, pen, glyphs);
    }
    outlines_.attach(font_.get(), glyphs);
    return glyphs;
  }

 private:
  static std::span<const hb_glyph_info_t> contents(hb_buffer_t* buffer) {
    require_memory(hb_buffer_allocation_successful(buffer) != 0);
    return {hb_buffer_get_glyph_infos(buffer, nullptr), hb_buffer_get_length(buffer)};
  }

  static bool has_outlines(hb_face_t* face) {
    const auto has = [face](const char* tag) {
      const HbPointer<hb_blob_t, hb_blob_destroy> table(
          hb_face_reference_table(face, hb_tag_from_string(tag, 4)));
      return hb_blob_get_length(table.get()) > 0;
    };
    return hb_face_get_glyph_count(face) > 0 && has("hmtx") &&
           ((has("glyf") && has("loca")) || has("CFF ") || has("CFF2"));
  }

  static std::vector<hb_feature_t> features_of(const TextStyle& style) {
    std::vector<hb_feature_t> features;
    const auto add = [&features](const std::string& name) {
      if (hb_feature_from_string(name.c_str(), -1, &features.emplace_back()) == 0) {
        fail("\"" + name + "\" is not an OpenType feature, such as \"tnum\" or \"-liga\"");
      }
    };
    if (style.letter_spacing != 0) {
      add("-liga");
      add("-clig");
    }
    for (const std::string& name : style.features) add(name);
    return features;
  }

  void append_glyphs(hb_buffer_t* buffer, const TextStyle& style, double& pen,
                     std::vector<Glyph>& glyphs) const {
    const std::span<const hb_glyph_info_t> shaped = contents(buffer);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
    const double scale = style.size / em_;
    for (std::size_t i = 0; i < shaped.size(); ++i) {
      // A letter and its marks are one cluster, and are not spaced apart.
      const bool ends_cluster =
          i + 1 == shaped.size() || shaped[i + 1].cluster != shaped[i].cluster;
      glyphs.push_back(
          {.id = shaped[i].codepoint,
           .cluster = shaped[i].cluster,
           .position = {pen + places[i].x_offset * scale, -places[i].y_offset * scale},
           .advance = places[i].x_advance * scale + (ends_cluster ? style.letter_spacing : 0)});
      pen += glyphs.back().advance;
    }
  }

  void read_info(hb_face_t* face) {
    for (const hb_ot_name_id_t id : {HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY, HB_OT_NAME_ID_FONT_FAMILY}) {
      std::array<char, 256> name{};
      auto size = static_cast<unsigned>(name.size());
      hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, &size, name.data());
      if (info_.family.empty()) info_.family = name.data();
    }
    hb_font_t* font = font_.get();
    info_.weight = static_cast<int>(hb_style_get_value(font, HB_STYLE_TAG_WEIGHT));
    info_.italic = hb_style_get_value(font, HB_STYLE_TAG_ITALIC) != 0 ||
                   hb_style_get_value(font, HB_STYLE_TAG_SLANT_ANGLE) != 0;
    const auto metric = [&](hb_ot_metrics_tag_t tag) {
      hb_position_t value = 0;
      hb_ot_metrics_get_position_with_fallback(font, tag, &value);
      return value / em_;
    };
    info_.ascent = metric(HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER);
    info_.descent = -metric(HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER);
    info_.line_gap = metric(HB_OT_METRICS_TAG_HORIZONTAL_LINE_GAP);
    info_.x_height = metric(HB_OT_METRICS_TAG_X_HEIGHT);
  }

  std::string bytes_;
  HbPointer<hb_font_t, hb_font_destroy> font_;
  double em_ = 1;  ///< In font units.
  FontInfo info_;
  mutable Outlines outlines_;
};

}  // namespace detail

/// The font in the bytes of a TrueType or OpenType file, which it copies.
inline Font decode_font(std::span<const std::uint8_t> bytes, const FontOptions& options = {}) {
  detail::require_file_size(bytes.size(), "the font");
  return Font(std::make_shared<const detail::HarfBuzzFace>(std::string(bytes.begin(), bytes.end()),
                                                           options, "the font"));
}

inline Font load_font(const std::filesystem::path& path, const FontOptions& options = {}) {
  return Font(std::make_shared<const detail::HarfBuzzFace>(detail::read_file(path), options, path));
}

}  // namespace limn
