/// Draws ahead of a pass whatever cannot be drawn band by band: blurs, which read pixels from all
/// around, and the tiles of patterns. Each becomes an image that the pass then simply paints.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limn/render/effects/areas.hpp>
#include <limn/render/effects/blur.hpp>
#include <limn/render/effects/image_pool.hpp>
#include <limn/render/rasterizer.hpp>
#include <memory>
#include <vector>

namespace limn::detail {

class Effects {
 public:
  struct Tools {
    Rasterizer& rasterizer;
    Blurrer& blurrer;
    std::int64_t& pixels;  ///< In all the images of this frame so far.
    std::size_t depth = 0;
  };

  /// Draws a pass that has no effects yet, and no push left open.
  void draw(Pass pass, const Tools& tools) {
    take_background(pass);
    if (pass.scene->is_flat()) return tools.rasterizer.draw(pass);
    tools_ = &tools;
    results_.rewind();
    effects_.clear();
    list_jobs(pass);
    find_areas(pass);
    for (const Job& job : jobs_) {
      if (job.area.empty()) continue;
      scratch_.rewind();
      const DrawKind kind = pass.scene->draws()[job.draw].kind;
      effects_.push_back(kind == DrawKind::push_layer      ? draw_layer(pass, job)
                         : kind == DrawKind::blur_backdrop ? draw_backdrop(pass, job)
                                                           : draw_pattern(pass, job));
    }
    pass.effects = effects_;
    tools.rasterizer.draw(pass);
  }

 private:
  struct Job {
    std::size_t draw;
    std::size_t other;  ///< A layer's pop, or the first draw of the layer that a backdrop lies in.
    PixelRect content;  ///< For a layer, where its draws lie.
    PixelRect area;     ///< Where it shows, and then where that is needed.
  };

  /// A clear at the start becomes the background, which costs nothing to draw.
  static void take_background(Pass& pass) {
    const std::span<const Draw> draws = pass.scene->draws();
    while (pass.first < pass.end && draws[pass.first].kind == DrawKind::clear)
      pass.background = draws[pass.first++].color;
  }

  static const Pattern* pattern_of(const Scene& scene, const Draw& draw) {
    return draw.paint == no_index ? nullptr : std::get_if<Pattern>(scene.paint_of(draw)->source());
  }

  void list_jobs(const Pass& pass) {
    jobs_.clear();
    starts_.assign(1, pass.first);
    for (std::size_t i = pass.first; i < pass.end; ++i) {
      const Draw& draw = pass.scene->draws()[i];
      if (draw.kind == DrawKind::push_layer && is_drawn_ahead(pass.scene->layer_of(draw))) {
        const std::size_t push = i;
        const PixelRect content = content_area(pass, i);
        jobs_.push_back({push, i, content, LayerFilter(pass, draw).output(content)});
      } else if (is_push(draw.kind)) {
        starts_.push_back(draw.kind == DrawKind::push_layer ? i + 1 : starts_.back());
      } else if (draw.kind == DrawKind::pop) {
        starts_.pop_back();
      } else if (draw.kind == DrawKind::blur_backdrop || pattern_of(*pass.scene, draw) != nullptr) {
        jobs_.push_back({i, starts_.back(), {}, shape_area(pass, draw)});
      }
    }
  }

  /// From the front: a backdrop needs the effects behind it beyond the window too.
  void find_areas(const Pass& pass) {
    PixelRect needed = pass.window;
    for (std::size_t i = jobs_.size(); i-- > 0;) {
      Job& job = jobs_[i];
      job.area = intersect(job.area, needed);
      const Draw& draw = pass.scene->draws()[job.draw];
      if (job.area.empty() || draw.kind != DrawKind::blur_backdrop) continue;
      needed = unite(needed, intersect(Blurrer::source_area(job.area, backdrop_sigma(pass, draw)),
                                       pass.extent));
    }
  }

  static Sigma backdrop_sigma(const Pass& pass, const Draw& draw) {
    return sigma_in_pixels(pass.scene->details_of(draw).sigma, to_picture(pass, draw));
  }

  static PlacedImage placed(const Image& image, const PixelRect& area) {
    return {&image, Transform::translation(Point(area.x0, area.y0))};
  }

  Image& take(ImagePool& pool, const PixelRect& area) const {
    const std::int64_t pixels = std::int64_t{area.width()} * area.height();
    if (tools_->pixels + pixels > limits::image_pixels) {
      fail("a frame's blurs and patterns are past the limit of " +
           std::to_string(limits::image_pixels) + " pixels");
    }
    if (&pool == &results_) tools_->pixels += pixels;
    return pool.take(area);
  }

  Image& blurred(ImagePool& pool, Image& source, const PixelRect& source_area,
                 const PixelRect& area, const Sigma& sigma) const {
    Image& result = take(pool, area);
    tools_->blurrer.blur(source, source_area, result, area, sigma, tools_->rasterizer.simd());
    return result;
  }

  void draw_inside(const Pass& pass) {
    if (tools_->depth >= limits::nesting)
      fail("patterns and blurred layers nest past the limit of " + std::to_string(limits::nesting));
    if (!inner_) inner_ = std::make_unique<Effects>();
    inner_->draw(pass, {tools_->rasterizer, tools_->blurrer, tools_->pixels, tools_->depth + 1});
  }

  /// Draws the layer again, as far as it is before the blur. Over the target's own pixels, only
  /// those in the window are known.
  Effect draw_backdrop(const Pass& pass, const Job& job) {
    const Sigma sigma = backdrop_sigma(pass, pass.scene->draws()[job.draw]);
    Pass before = pass;
    before.first = job.other;
    before.end = job.draw;
    before.effects = effects_;
    if (job.other != pass.first) before.background = transparent;
    const PixelRect known = before.background ? pass.extent : pass.window;
    const PixelRect area = intersect(job.area, known);
    if (area.empty()) return {job.draw};
    before.window = intersect(Blurrer::source_area(area, sigma), known);
    Image& source = take(scratch_, before.window);
    before.target = source;
    if (!before.background)
      copy_pixels(pass.target.crop(shifted(before.window, -pass.window.x0, -pass.window.y0)),
                  source);
    tools_->rasterizer.draw(before);
    return {job.draw, placed(blurred(results_, source, before.window, area, sigma), area), area};
  }

  /// A layer's content goes on past the picture's border, and is transparent beyond its own.
  Effect draw_layer(const Pass& pass, const Job& job) {
    const Draw& draw = pass.scene->draws()[job.draw];
    const LayerFilter filter(pass, draw);
    const PixelRect area = intersect(filter.input(job.area), grown(job.content, 1));
    if (area.empty()) return {job.draw};
    Image& content = take(scratch_, area);
    draw_inside({pass.scene, job.draw + 1, job.other, pass.root, filter.input(pass.extent), area,
                 content, transparent});
    Image& result = blurred(results_, content, area, job.area, filter.blur);
    if (filter.has_shadow) {
      const PixelRect cast = LayerFilter::moved(job.area, -filter.offset);
      put_shadow_under(blurred(scratch_, content, area, cast, filter.shadow_blur),
                       Point(cast.x0 - job.area.x0, cast.y0 - job.area.y0) + filter.offset,
                       checked(pass.scene->layer_of(draw).shadow->color), result);
    }
    return {job.draw, placed(result, job.area), job.area};
  }

  /// Colours the blurred content by its alpha, and draws it under `layer` from `corner`.
  void put_shadow_under(Image& shadow, const Point& corner, const Color& color, Image& layer) {
    const auto cover = [this](Image& target, const Paint& paint, Blend blend, const Effect* image) {
      const PixelRect all{0, 0, target.width(), target.height()};
      helper_.reset();
      helper_.fill(as_rect(all), paint, {.blend = blend});
      tools_->rasterizer.draw({&helper_,
                               0,
                               1,
                               {},
                               all,
                               all,
                               target,
                               std::nullopt,
                               {image, image == nullptr ? 0U : 1U}});
    };
    cover(shadow, color, Blend::source_in, nullptr);
    const Effect image{0, {&shadow, Transform::translation(corner)}};
    cover(layer, Color{1, 1, 1, 1}, Blend::destination_over, &image);
  }

  /// Draws one tile at the size that it has in the picture.
  Effect draw_pattern(const Pass& pass, const Job& job) {
    const Draw& draw = pass.scene->draws()[job.draw];
    const Pattern& pattern = *pattern_of(*pass.scene, draw);
    Transform map = to_picture(pass, draw);
    if (draw.kind == DrawKind::triangle) map = map * pass.scene->facet_of(draw).paint_to_shape;
    map = map * pattern.transform;
    const Point size = pattern.tile.size();
    const auto pixels = [](double length) {
      return is_finite(length) ? static_cast<int>(std::clamp(std::ceil(length - 1e-3), 1.0,
                                                             double{limits::pattern_side}))
                               : 1;
    };
    const PixelRect area{0, 0, pixels(glm::length(map.vector({size.x, 0}))),
                         pixels(glm::length(map.vector({0, size.y})))};
    if (!effects_.empty() && effects_.back().area == area &&
        pattern_of(*pass.scene, pass.scene->draws()[effects_.back().draw]) == &pattern) {
      return {job.draw, effects_.back().picture, area};
    }
    if (pattern.scene->depth() != 0) fail("a pattern's scene has a push without a matching pop");
    const Point scale = Point(area.x1, area.y1) / size;
    Image& tile = take(results_, area);
    draw_inside({pattern.scene.get(), 0, pattern.scene->draws().size(),
                 Transform::scaling(scale.x, scale.y) * Transform::translation(-pattern.tile.min),
                 area, area, tile, transparent});
    return {job.draw,
            {&tile, pattern.transform * Transform::translation(pattern.tile.min) *
                        Transform::scaling(1 / scale.x, 1 / scale.y)},
            area};
  }

  const Tools* tools_ = nullptr;
  std::vector<Job> jobs_;
  std::vector<std::size_t> starts_;
  std::vector<Effect> effects_;
  ImagePool results_;
  ImagePool scratch_;
  Scene helper_;
  std::unique_ptr<Effects> inner_;
};

}  // namespace limn::detail
