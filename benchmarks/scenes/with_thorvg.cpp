/// ThorVG's frame, on its software engine. Its shapes stay on the canvas, and are marked as
/// changed.

#include <limn/geometry/pieces.hpp>
#include <thorvg.h>
#include "scenes/contender.hpp"

namespace limn::bench {
namespace {

class Frame {
 public:
  Frame(const Drawing& drawing, const ImageView& target, const Transform& view)
      : view_{static_cast<float>(view.a),
              static_cast<float>(view.c),
              static_cast<float>(view.e),
              static_cast<float>(view.b),
              static_cast<float>(view.d),
              static_cast<float>(view.f),
              0,
              0,
              1} {
    canvas_->target(reinterpret_cast<std::uint32_t*>(target.address(0, 0)),
                    static_cast<std::uint32_t>(target.stride() / 4),
                    static_cast<std::uint32_t>(target.width()),
                    static_cast<std::uint32_t>(target.height()), tvg::ColorSpace::ARGB8888);
    add({.path = Path(Rect<>{{0, 0}, {drawing.width, drawing.height}}), .paint = rgb(0xffffff)});
    for (const Item& item : drawing.items) add(item);
  }

  void draw() {
    for (tvg::Shape* shape : shapes_) shape->transform(view_);
    canvas_->update();
    canvas_->draw(false);
    canvas_->sync();
  }

 private:
  void add(const Item& item) {
    tvg::Shape* shape = tvg::Shape::gen();
    replay(
        item.path, [shape](const glm::vec2& p) { shape->moveTo(p.x, p.y); },
        [shape](const glm::vec2& p) { shape->lineTo(p.x, p.y); },
        [shape](const auto& curve) {
          const Cubic<> c = detail::line_or_cubic(curve);
          const Cubic<float> f{c.p0, c.p1, c.p2, c.p3};
          shape->cubicTo(f.p1.x, f.p1.y, f.p2.x, f.p2.y, f.p3.x, f.p3.y);
        },
        [shape] { shape->close(); });
    const Color& color = item.paint.tint();
    const Pixel straight = premultiply({color.r, color.g, color.b, 1});
    if (item.kind == Item::Kind::stroke) {
      shape->strokeFill(straight.r, straight.g, straight.b, premultiply(color).a);
      shape->strokeWidth(static_cast<float>(item.stroke.width));
      shape->strokeCap(
          std::array{tvg::StrokeCap::Butt, tvg::StrokeCap::Round,
                     tvg::StrokeCap::Square}[static_cast<std::size_t>(item.stroke.cap)]);
      shape->strokeJoin(
          std::array{tvg::StrokeJoin::Miter, tvg::StrokeJoin::Round,
                     tvg::StrokeJoin::Bevel}[static_cast<std::size_t>(item.stroke.join)]);
      shape->strokeMiterlimit(static_cast<float>(item.stroke.miter_limit));
    } else {
      shape->fill(straight.r, straight.g, straight.b, premultiply(color).a);
      shape->fillRule(item.fill.rule == FillRule::even_odd ? tvg::FillRule::EvenOdd
                                                           : tvg::FillRule::NonZero);
    }
    canvas_->add(shape);
    shapes_.push_back(shape);
  }

  tvg::Matrix view_;
  std::unique_ptr<tvg::SwCanvas> canvas_{tvg::SwCanvas::gen(tvg::EngineOption::Default)};
  std::vector<tvg::Shape*> shapes_;  ///< Owned by the canvas.
};

}  // namespace

Contender thorvg_contender() {
  tvg::Initializer::init(0);
  return {"ThorVG", Format::bgra8,
          [](const Drawing& drawing, const ImageView& target, const Transform& view) {
            const auto simple = [](const Item& item) {
              return item.is_plain() && item.kind <= Item::Kind::stroke && item.stroke.dash.empty();
            };
            if (!std::ranges::all_of(drawing.items, simple)) return std::vector<Job>{};
            return std::vector<Job>{
                [frame = std::make_shared<Frame>(drawing, target, view)] { frame->draw(); }};
          }};
}

}  // namespace limn::bench
