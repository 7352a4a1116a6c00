/// Cairo's frame, on its image surface, for plain colours and meshes.

#include <cairo.h>
#include <limn/geometry/pieces.hpp>
#include "scenes/contender.hpp"

namespace limn::bench {
namespace {

class Frame {
 public:
  Frame(const Drawing& drawing, const ImageView& target, const Transform& view)
      : drawing_(drawing) {
    cairo_surface_t* surface = cairo_image_surface_create_for_data(
        target.address(0, 0), CAIRO_FORMAT_ARGB32, target.width(), target.height(),
        static_cast<int>(target.stride()));
    context_.reset(cairo_create(surface));
    cairo_surface_destroy(surface);
    const cairo_matrix_t matrix{view.a, view.b, view.c, view.d, view.e, view.f};
    cairo_set_matrix(context_.get(), &matrix);
    for (const Item& item : drawing.items) {
      paths_.emplace_back(convert(item.path), cairo_path_destroy);
      meshes_.emplace_back(item.mesh ? convert(*item.mesh) : nullptr, cairo_pattern_destroy);
    }
  }

  void draw() {
    cairo_t* cr = context_.get();
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    for (std::size_t i = 0; i < paths_.size(); ++i) {
      const Item& item = drawing_.items[i];
      const Color& color = item.paint.tint();
      cairo_append_path(cr, paths_[i].get());
      cairo_set_source_rgba(cr, color.r, color.g, color.b, color.a);
      switch (item.kind) {
        case Item::Kind::stroke: stroke(item.stroke); break;
        case Item::Kind::mesh:
          cairo_set_source(cr, meshes_[i].get());
          cairo_paint(cr);
          break;
        case Item::Kind::push_clip:
          cairo_save(cr);
          cairo_clip(cr);
          open_.push_back(&item);
          break;
        case Item::Kind::push_layer:
          cairo_push_group(cr);
          open_.push_back(&item);
          break;
        case Item::Kind::pop: pop(); break;
        default:
          cairo_set_fill_rule(cr, item.fill.rule == FillRule::even_odd ? CAIRO_FILL_RULE_EVEN_ODD
                                                                       : CAIRO_FILL_RULE_WINDING);
          cairo_fill(cr);
      }
    }
  }

 private:
  cairo_path_t* convert(const Path& path) {
    cairo_t* cr = context_.get();
    replay(
        path, [cr](const Point& p) { cairo_move_to(cr, p.x, p.y); },
        [cr](const Point& p) { cairo_line_to(cr, p.x, p.y); },
        [cr](const auto& curve) {
          const Cubic<> c = detail::line_or_cubic(curve);
          cairo_curve_to(cr, c.p1.x, c.p1.y, c.p2.x, c.p2.y, c.p3.x, c.p3.y);
        },
        [cr] { cairo_close_path(cr); });
    cairo_path_t* result = cairo_copy_path(cr);
    cairo_new_path(cr);
    return result;
  }

  static cairo_pattern_t* convert(const Mesh& mesh) {
    cairo_pattern_t* pattern = cairo_pattern_create_mesh();
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      cairo_mesh_pattern_begin_patch(pattern);
      for (unsigned corner = 0; corner < 3; ++corner) {
        const Point& p = mesh.points[mesh.indices[first + corner]];
        const Color& c = mesh.colors[mesh.indices[first + corner]];
        cairo_mesh_pattern_line_to(pattern, p.x, p.y);
        cairo_mesh_pattern_set_corner_color_rgba(pattern, corner, c.r, c.g, c.b, c.a);
      }
      cairo_mesh_pattern_end_patch(pattern);
    }
    return pattern;
  }

  void stroke(const StrokeStyle& style) {
    cairo_t* cr = context_.get();
    cairo_set_line_width(cr, style.width);
    // Both libraries list caps and joins in PostScript's order.
    cairo_set_line_cap(cr, static_cast<cairo_line_cap_t>(style.cap));
    cairo_set_line_join(cr, static_cast<cairo_line_join_t>(style.join));
    cairo_set_miter_limit(cr, style.miter_limit);
    cairo_set_dash(cr, style.dash.data(), static_cast<int>(style.dash.size()), style.dash_offset);
    cairo_stroke(cr);
  }

  void pop() {
    const Item& push = *open_.back();
    open_.pop_back();
    if (push.kind == Item::Kind::push_clip) return cairo_restore(context_.get());
    cairo_pop_group_to_source(context_.get());
    cairo_paint_with_alpha(context_.get(), push.opacity);
  }

  const Drawing& drawing_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context_{nullptr, cairo_destroy};
  std::vector<std::unique_ptr<cairo_path_t, decltype(&cairo_path_destroy)>> paths_;
  std::vector<std::unique_ptr<cairo_pattern_t, decltype(&cairo_pattern_destroy)>> meshes_;
  std::vector<const Item*> open_;
};

}  // namespace

Contender cairo_contender() {
  return {"Cairo", Format::bgra8,
          [](const Drawing& drawing, const ImageView& target, const Transform& view) {
            if (!std::ranges::all_of(drawing.items, &Item::is_plain)) return std::vector<Job>{};
            return std::vector<Job>{
                [frame = std::make_shared<Frame>(drawing, target, view)] { frame->draw(); }};
          }};
}

}  // namespace limn::bench
