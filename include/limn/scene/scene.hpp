/// Records what to draw. A `Renderer` turns the record into pixels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limn/geometry/path.hpp>
#include <limn/scene/draw_list.hpp>
#include <limn/scene/nesting.hpp>
#include <limn/scene/triangles.hpp>
#include <limn/scene/validate.hpp>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace limn {

/// A list of draws, from back to front. It owns what it was given, and a call that throws leaves it
/// as it was.
class Scene {
 public:
  Scene() = default;
  Scene(const Scene& other)
      : transform_(other.transform_),
        saved_(other.saved_),
        nesting_(other.nesting_),
        flat_(other.flat_) {
    list_.append(other.list_, {});
  }
  /// A scene that was moved from is as new.
  Scene(Scene&& other) noexcept { swap(other); }
  Scene& operator=(const Scene& other) { return *this = Scene(other); }
  Scene& operator=(Scene&& other) noexcept {
    Scene(std::move(other)).swap(*this);
    return *this;
  }
  ~Scene() = default;

  /// Replaces every pixel of the current layer, inside the current clip.
  void clear(const Color& color) {
    nesting_.require_not_seamless("clear");
    list_.draws.push_back(
        {.kind = DrawKind::clear, .blend = Blend::copy, .color = detail::checked(color)});
  }

  template <Shape S>
  void fill(const S& shape, const Paint& paint, const FillStyle& style = {}) {
    detail::validate(style);
    nesting_.require_blend(style.blend);
    Draw& draw = draft(DrawKind::fill, shape, paint, style.blend, style.fixed);
    draw.rule = style.rule;
    if (style.softness == 0 && !style.shadow) return list_.draws.commit(1);
    list_.add_detailed(draw, {.softness = style.softness}, style.shadow);
  }

  template <Shape S>
  void stroke(const S& shape, const Paint& paint, const StrokeStyle& style = {}) {
    detail::validate(style);
    nesting_.require_blend(style.blend);
    Draw& draw = draft(DrawKind::stroke, shape, paint, style.blend, style.fixed);
    draw.screen_width = style.screen_width;
    draw.pen = {style.width, style.cap, style.join, style.miter_limit};
    const bool plain = style.softness == 0 && !style.shadow && style.dash.empty() &&
                       style.widths.empty() && style.colors.empty();
    if (plain) return list_.draws.commit(1);
    list_.add_detailed(draw,
                       {.softness = style.softness,
                        .dash = style.dash,
                        .dash_offset = style.dash_offset,
                        .widths = style.widths,
                        .colors = style.colors},
                       style.shadow);
  }

  /// Fills where a caller's signed distance is negative, through a ramp, inside the shape `bounds`.
  template <Shape S>
  void fill_distance(const S& bounds, DistanceFunction distance, const Paint& paint,
                     const DistanceStyle& style = {}) {
    detail::validate(style);
    if (!distance) detail::fail("a distance function must not be empty");
    list_.fields.push_back(
        std::make_shared<DistanceField>(DistanceField{std::move(distance), style.ramp}));
    const std::uint32_t details = list_.add_details({.field = list_.fields.back().get()});
    fill(bounds, paint, {.blend = style.blend, .fixed = style.fixed});
    list_.draws.back().details = details;
  }

  /// Draws triangles with a smooth silhouette and no seams. Without indices, the points are taken
  /// three at a time. Vertex colours multiply the paint. With uvs, the paint is read at those,
  /// where (1, 1) is the far corner of a texture.
  void triangles(const Mesh& mesh, const Paint& paint = Color{1, 1, 1, 1},
                 const MeshStyle& style = {}) {
    detail::validate(mesh);
    nesting_.require_blend(style.blend);
    const bool pushes = !nesting_.seamless;
    if (pushes) nesting_.require_room("triangles", 1);
    auto rollback = list_.rollback();
    if (pushes) list_.draws.push_back({.kind = DrawKind::push_seamless, .blend = style.blend});
    const Draw shared{.transform = style.fixed ? 0 : transform_index(),
                      .paint = paint_index(paint),
                      .color = paint.tint()};
    detail::add_triangles(mesh, detail::uv_scale(paint), shared, list_);
    if (pushes) list_.draws.push_back({.kind = DrawKind::pop});
    nesting_.reach(pushes ? 1 : 0);
    flat_ = false;
    rollback.dismiss();
  }

  /// Draws a curved mesh as the one shape that it is.
  void fill_mesh(const CurvedMesh& mesh, const Paint& paint, const FillStyle& style = {}) {
    Path& contours = list_.blank_path();
    detail::trace_curved_mesh(mesh, contours);
    fill(contours.view(), paint, style);
  }

  /// Adds a copy of another scene's draws, under the current transform, clip and layer.
  void draw(const Scene& other) {
    if (other.depth() != 0) detail::fail("a scene with a push left open cannot be drawn");
    nesting_.require_room("draw", other.nesting_.deepest);
    auto rollback = list_.rollback();
    if (this == &other) {
      list_.append(Scene(other).list_, transform_);
    } else {
      list_.append(other.list_, transform_);
    }
    nesting_.reach(other.nesting_.deepest);
    flat_ = flat_ && other.flat_;
    rollback.dismiss();
  }

  /// Until the matching `pop`, draws reach only the inside of `shape`.
  template <Shape S>
  void push_clip(const S& shape, FillRule rule = FillRule::non_zero) {
    push({.kind = DrawKind::push_clip,
          .rule = rule,
          .transform = transform_index(),
          .path = list_.keep(shape)});
  }

  /// Until the matching `pop`, draws go to a transparent layer, which is then composited as one.
  void push_layer(const LayerStyle& style = {}) {
    detail::validate(style);
    push({.kind = DrawKind::push_layer,
          .blend = style.blend,
          .transform = transform_index(),
          .details = detail::push_indexed(list_.layers, style)});
  }

  /// Until the matching `pop`, fills and strokes that share an edge leave no seam along it, as in a
  /// heat map. Together they are composited by `blend`.
  void push_seamless(Blend blend = Blend::source_over) {
    push({.kind = DrawKind::push_seamless, .blend = blend});
    nesting_.seamless = true;
  }

  void pop() {
    if (nesting_.depth == 0) detail::fail("pop without a matching push");
    list_.draws.push_back({.kind = DrawKind::pop});
    --nesting_.depth;
    nesting_.seamless = false;
  }

  /// Blurs what the current layer holds under `shape`, reading pixels from beyond its edge too.
  template <Shape S>
  void blur_backdrop(const S& shape, Sigma sigma) {
    detail::validate(sigma);
    nesting_.require_not_seamless("blur_backdrop");
    if (sigma.x == 0 && sigma.y == 0) return;
    list_.draws.push_back({.kind = DrawKind::blur_backdrop,
                           .blend = Blend::copy,
                           .transform = transform_index(),
                           .details = list_.add_details({.sigma = sigma}),
                           .path = list_.keep(shape)});
    flat_ = false;
  }

  /// The transform of the draws that follow, from their units to pixels.
  [[nodiscard]] const Transform& transform() const { return transform_; }

  void set_transform(const Transform& transform) {
    if (!transform.is_finite()) detail::fail("a transform must be finite");
    transform_ = transform;
    transform_index_ = 0;
  }

  /// Applies `inner` to the draws that follow, before the transform so far.
  void apply(const Transform& inner) { set_transform(transform_ * inner); }
  void translate(const Point& by) { apply(Transform::translation(by)); }
  void scale(double factor) { apply(Transform::scaling(factor)); }
  void scale(double x, double y) { apply(Transform::scaling(x, y)); }
  void rotate(double angle) { apply(Transform::rotation(angle)); }

  /// Remembers the transform, for the matching `restore`.
  void save() { saved_.push_back(transform_); }

  void restore() {
    if (saved_.empty()) detail::fail("restore without a matching save");
    set_transform(saved_.back());
    saved_.pop_back();
  }

  /// Empties the scene, resets its transform, and keeps its memory.
  void reset() {
    list_.clear();
    saved_.clear();
    set_transform({});
    nesting_ = {};
    flat_ = true;
  }

  [[nodiscard]] std::span<const Draw> draws() const { return list_.draws; }

  /// How many pushes have no `pop` yet.
  [[nodiscard]] std::size_t depth() const { return nesting_.depth; }

  /// True only if there are no pushes, no blurs and no patterns, so that each draw stands alone.
  [[nodiscard]] bool is_flat() const { return flat_; }

  [[nodiscard]] const Transform& transform_of(const Draw& draw) const {
    static constexpr Transform identity;
    return draw.transform == 0 ? identity : list_.transforms[draw.transform - 1];
  }

  [[nodiscard]] const DrawDetails& details_of(const Draw& draw) const {
    static const DrawDetails none;
    const bool has_own = draw.kind == DrawKind::push_layer || draw.kind == DrawKind::triangle;
    return draw.details == no_index || has_own ? none : list_.details[draw.details];
  }

  /// Null for a plain colour.
  [[nodiscard]] const Paint* paint_of(const Draw& draw) const {
    return draw.paint == no_index ? nullptr : &list_.paints[draw.paint];
  }

  /// The style of a `push_layer`.
  [[nodiscard]] const LayerStyle& layer_of(const Draw& draw) const {
    return list_.layers[draw.details];
  }

  /// The colouring of a `triangle`.
  [[nodiscard]] const Facet& facet_of(const Draw& draw) const { return list_.facets[draw.details]; }

 private:
  void swap(Scene& other) noexcept {
    std::swap(list_, other.list_);
    std::swap(transform_, other.transform_);
    std::swap(transform_index_, other.transform_index_);
    std::swap(saved_, other.saved_);
    std::swap(nesting_, other.nesting_);
    std::swap(flat_, other.flat_);
  }

  /// Fills in the place after the last draw, field by field: clearing a whole `Draw` and copying it
  /// there would take longer than the rest of the call.
  template <Shape S>
  [[gnu::always_inline]] Draw& draft(DrawKind kind, const S& shape, const Paint& paint, Blend blend,
                                     bool fixed) {
    Draw& draw = *list_.draws.room(1);
    draw.kind = kind;
    draw.rule = FillRule::non_zero;
    draw.blend = blend;
    draw.screen_width = false;
    draw.transform = fixed ? 0 : transform_index();
    draw.paint = paint_index(paint);
    draw.details = no_index;
    draw.color = paint.tint();
    draw.path = list_.keep(shape);
    draw.pen = {};
    return draw;
  }

  /// Stores the transform when a draw first uses it.
  [[gnu::always_inline]] std::uint32_t transform_index() {
    if (transform_index_ == 0 || list_.transforms.empty()) [[unlikely]] {
      transform_index_ = detail::push_indexed(list_.transforms, transform_) + 1;
    }
    return transform_index_;
  }

  std::uint32_t paint_index(const Paint& paint) {
    if (paint.source() == nullptr) return no_index;
    if (std::holds_alternative<Pattern>(*paint.source())) flat_ = false;
    return detail::push_indexed(list_.paints, paint);
  }

  void push(const Draw& draw) {
    nesting_.require_room("a push", 1);
    list_.draws.push_back(draw);
    nesting_.reach(1);
    ++nesting_.depth;
    flat_ = false;
  }

  detail::DrawList list_;
  Transform transform_;
  std::uint32_t transform_index_ = 0;  ///< 0 until the transform is stored.
  std::vector<Transform> saved_;
  detail::Nesting nesting_;
  bool flat_ = true;
};

}  // namespace limn
