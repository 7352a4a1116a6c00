/// Draws in, figures out. Each thread has a preparer, whose memory its figures point into.
#pragma once

#include <cstddef>
#include <limn/core/arena.hpp>
#include <limn/render/prepare/flattener.hpp>
#include <limn/render/prepare/placement.hpp>
#include <limn/render/prepare/stroker.hpp>
#include <limn/render/shaders/shaders.hpp>
#include <limn/render/soft/shapes.hpp>

namespace limn::detail {

class Preparer {
 public:
  /// Forgets all figures.
  void begin(const Kernels& kernels, const Pass& pass, const Sheet& sheet) {
    pass_ = &pass;
    flattener_.begin(kernels, sheet);
    soft_.clear();
    shaders_.clear();
    mapped_transform_ = no_index;
  }

  void prepare(std::size_t index, Figure& figure) {
    const Draw& draw = pass_->scene->draws()[index];
    figure = {.rule = draw.rule, .blend = draw.blend};
    switch (draw.kind) {
      case DrawKind::pop: figure.action = Action::pop; break;
      case DrawKind::push_seamless: figure.action = Action::push_seamless; break;
      case DrawKind::push_layer: prepare_layer(index, figure); break;
      case DrawKind::push_clip:
        figure.action = Action::push_clip;
        prepare_shape(draw, figure);
        break;
      case DrawKind::clear:
        flattener_.rectangle(sheet().region.allowed, figure);
        prepare_paint(index, draw.color, figure);
        break;
      default: {
        Color tint = draw.color;
        tint.a *= prepare_shape(draw, figure);
        if (figure.route != Route::nothing) prepare_paint(index, tint, figure);
      }
    }
  }

 private:
  [[nodiscard]] const Sheet& sheet() const { return flattener_.sheet(); }

  /// From a draw's units to the sheet.
  const Mapping& mapping_of(const Draw& draw) {
    if (draw.transform != mapped_transform_) {
      mapping_ =
          Mapping::of(sheet().from_picture() * pass_->root * pass_->scene->transform_of(draw));
      mapped_transform_ = draw.transform;
    }
    return mapping_;
  }

  /// Returns the share of the paint that the figure gets.
  float prepare_shape(const Draw& draw, Figure& figure) {
    if (draw.kind != DrawKind::stroke &&
        (draw.details == no_index || draw.kind == DrawKind::triangle)) {
      if (draw.path.finite) flattener_.fill(draw.path, mapping_of(draw).transform, figure);
      return 1;
    }
    const Placement placed(*pass_->scene, draw, mapping_of(draw));
    if (!placed.has_geometry() || !placed.bounds().expanded(2).intersects(as_rect(sheet().area)))
      return 0;
    if (placed.is_soft()) return soft_.prepare(placed, flattener_, stroker_, figure);
    if (draw.kind == DrawKind::stroke) return stroker_.stroke(placed, flattener_, figure);
    flattener_.fill(draw.path, placed.mapping.transform, figure);
    return 1;
  }

  void prepare_paint(std::size_t index, const Color& tint, Figure& figure) {
    const Draw& draw = pass_->scene->draws()[index];
    const bool plain = draw.paint == no_index && pass_->effect_of(index) == nullptr &&
                       draw.kind != DrawKind::triangle && draw.kind != DrawKind::blur_backdrop &&
                       pass_->scene->details_of(draw).colors.empty();
    bool opaque = tint.a == 1;
    if (plain && draw.blend == Blend::source_over) {
      if (tint.a == 0) return;
      figure.pixel = pack(premultiply({tint.r, tint.g, tint.b, 1}));
      figure.strength = tint.a;
    } else if (plain && draw.blend == Blend::copy) {
      figure.pixel = pack(premultiply(tint));
      figure.strength = 1;
    } else {
      const std::optional<Shader> shader = shader_of(index, tint);
      if (!shader) return;
      figure.shader = shaders_.copy({&*shader, 1}).data();
      opaque = shader->opaque;
    }
    figure.action = Action::paint;
    figure.hides = (figure.route == Route::fill || figure.route == Route::rectangle) &&
                   (draw.blend == Blend::copy || (draw.blend == Blend::source_over && opaque));
  }

  std::optional<Shader> shader_of(std::size_t index, const Color& tint) {
    const Scene& scene = *pass_->scene;
    const Draw& draw = scene.draws()[index];
    const Effect* effect = pass_->effect_of(index);
    if (draw.kind == DrawKind::blur_backdrop) {
      if (effect == nullptr || effect->area.empty()) return std::nullopt;
      return image_shader(effect->picture);
    }
    const Transform& to_sheet = mapping_of(draw).transform;
    const Facet* facet = draw.kind == DrawKind::triangle ? &scene.facet_of(draw) : nullptr;
    const Transform paint_to_sheet = facet != nullptr ? to_sheet * facet->paint_to_shape : to_sheet;
    std::optional<Shader> shader = make_shader(scene.paint_of(draw), tint, paint_to_sheet);
    if (effect != nullptr && (paint_to_sheet * effect->picture.placement).inverse()) {
      shader = make_image_shader(*effect->picture.image, Sampling::bilinear, Extend::repeat, tint,
                                 paint_to_sheet * effect->picture.placement);
    }
    if (shader && facet != nullptr && facet->colors) {
      const std::span<const Point> corners = draw.path.points;
      set_vertex_tints(*shader, {to_sheet(corners[0]), to_sheet(corners[1]), to_sheet(corners[2])},
                       *facet->colors);
    }
    return shader;
  }

  [[nodiscard]] Shader image_shader(const PlacedImage& placed) const {
    return make_image_shader(*placed.image, Sampling::bilinear, Extend::pad, {1, 1, 1, 1},
                             sheet().from_picture() * placed.placement);
  }

  /// A layer that was drawn ahead begins with that picture, and its own draws are passed over.
  void prepare_layer(std::size_t index, Figure& figure) {
    figure.action = Action::push_layer;
    const Effect* effect = pass_->effect_of(index);
    if (effect == nullptr || effect->area.empty()) return;
    flattener_.rectangle(as_rect(shifted(effect->area, -sheet().x, -sheet().y)), figure);
    const Shader shader = image_shader(effect->picture);
    figure.shader = shaders_.copy({&shader, 1}).data();
  }

  const Pass* pass_ = nullptr;
  Flattener flattener_;
  Stroker stroker_;
  SoftShapes soft_;
  Arena<Shader> shaders_;
  Mapping mapping_;
  std::uint32_t mapped_transform_ = no_index;
};

}  // namespace limn::detail
