/// Draws that are made from distances: soft edges, strokes whose width or colour varies, and a
/// caller's distance functions.
///
/// Each is up to three steps: a crisp figure, a soft edge from capsules, and last either colours
/// from the same capsules or the caller's ramp.
#pragma once

#include <algorithm>
#include <cmath>
#include <limn/render/prepare/flattener.hpp>
#include <limn/render/prepare/placement.hpp>
#include <limn/render/prepare/stroker.hpp>
#include <limn/render/soft/field.hpp>
#include <limn/render/soft/fill.hpp>
#include <limn/render/soft/stroke.hpp>
#include <vector>

namespace limn::detail {

struct SoftFigure {
  Figure crisp{};
  SoftLook look{.crisp_share = 1};
  std::size_t first_piece = 0;
  std::size_t piece_count = 0;
  bool tinted = false;
  PlacedField field{};
};

/// One thread's soft figures on one sheet.
class SoftShapes {
 public:
  void clear() {
    figures_.clear();
    store_.pieces.clear();
    store_.bands.clear();
    filler_.clear();
  }

  /// Sets the figure's route, bounds and geometry. Returns the share of the paint that it gets.
  float prepare(const Placement& placed, Flattener& flattener, Stroker& stroker, Figure& figure) {
    const Transform& map = placed.mapping.transform;
    const std::optional<Transform> inverse = map.inverse();
    if (!placed.draw.screen_width && (!inverse || placed.mapping.least_stretch <= 0)) return 0;
    SoftFigure soft{.first_piece = store_.pieces.size()};
    store_.box = Rect<>::nothing();
    float share = 1;
    if (placed.draw.kind == DrawKind::stroke) {
      share = prepare_stroke(placed, flattener, stroker, soft);
    } else if (placed.details.field != nullptr) {
      flattener.fill(placed.draw.path, map, soft.crisp);
      soft.field = {placed.details.field, map, *inverse, placed.mapping.least_stretch};
    } else {
      prepare_fill(placed, flattener, soft);
    }
    soft.piece_count = store_.pieces.size() - soft.first_piece;
    if (soft.piece_count == 0 && !soft.tinted && soft.field.field == nullptr) {
      soft.crisp.blend = figure.blend;
      figure = soft.crisp;
      return share;
    }
    if (soft.crisp.route != Route::nothing) {
      store_.box.include(as_rect(soft.crisp.bounds).min);
      store_.box.include(as_rect(soft.crisp.bounds).max);
    }
    if (store_.box.empty() || !flattener.set_bounds(store_.box, figure)) return 0;
    figure.route = Route::soft;
    figure.soft = this;
    figure.soft_index = push_indexed(figures_, soft);
    return share;
  }

  [[nodiscard]] const SoftFigure& figure(std::uint32_t index) const { return figures_[index]; }

  [[nodiscard]] SoftPieces pieces(const SoftFigure& figure) const {
    return {store_.pieces.data() + figure.first_piece,
            {store_.bands.data() + figure.first_piece, figure.piece_count}};
  }

 private:
  /// A pixel's size in the units of the pen, on average.
  static double pixel_of(const Mapping& mapping) {
    return 1 / (std::sqrt(mapping.most_stretch) * std::sqrt(mapping.least_stretch));
  }

  static PenSpace space_of(const Mapping& mapping, double unit, double padding) {
    return {mapping.transform, mapping.transform.inverse().value_or(Transform{}), unit, padding};
  }

  void prepare_fill(const Placement& placed, Flattener& flattener, SoftFigure& soft) {
    const DrawDetails& details = placed.details;
    const double pixel = pixel_of(placed.mapping);
    // A spread moves the edge, so there is no crisp one to mix in.
    const bool mixes = details.spread == 0;
    const double softness = std::max(details.softness, mixes ? least_soft_width * pixel : 0);
    const PenSpace space = space_of(placed.mapping, details.spread + (softness + pixel) / 2, 0);
    soft.look = {.edge = {space.scaled(softness), space.scaled(pixel)},
                 .radius = space.scaled(details.spread),
                 .crisp_share = mixes ? crisp_share(details.softness / pixel) : 0,
                 .is_fill = true};
    filler_.find(placed.draw.path, placed.mapping.transform, placed.draw.rule,
                 space.unit * placed.mapping.most_stretch, flattener);
    filler_.fill(flattener, soft.crisp);
    filler_.add_pieces(space, flattener.sheet(), soft.look, store_);
  }

  float prepare_stroke(const Placement& placed, Flattener& flattener, Stroker& stroker,
                       SoftFigure& soft) {
    const DrawDetails& details = placed.details;
    if (placed.pen().width == 0) return 0;
    const float share = crisp_share(details.softness *
                                    (placed.draw.screen_width ? 1 : placed.mapping.most_stretch));
    if (share > 0 && details.widths.empty()) stroker.stroke(placed, flattener, soft.crisp);
    CenterLine line = stroker.center_line(placed);
    if (!details.dash.empty()) stroker.dash(placed, flattener.sheet(), line);
    const SoftPen pen = pen_of(placed, line);
    const std::span<const SpineStep> steps = build_spine(placed, line, pen, flattener.sheet());
    if (share > 0 && !details.widths.empty()) {
      outline_.clear();
      SpineOutliner(pen.pen, pen.tolerance, outline_).add(steps);
      flattener.fill(outline_, line.mapping.transform, soft.crisp);
    }
    soft.tinted = !details.colors.empty();
    if (share == 1 && !soft.tinted) return line.ink;
    soft.look = {.edge = {pen.space.scaled(pen.softness), pen.space.scaled(pen.pixel),
                          pen.space.padding > 0},
                 .radius = pen.space.scaled(pen.pen.width / 2),
                 .crisp_share = share};
    stroker_.add(steps, pen, flattener.sheet(), store_);
    return line.ink;
  }

  static SoftPen pen_of(const Placement& placed, const CenterLine& line) {
    const DrawDetails& details = placed.details;
    const double most = line.mapping.most_stretch;
    const double least = line.mapping.least_stretch;
    SoftPen pen{.pen = placed.pen(), .pixel = pixel_of(line.mapping)};
    pen.softness = std::max(details.softness, least_soft_width / most);
    // From these widths on, taking every pixel for the same box errs by about a level.
    const bool directional = pen.softness * least < (most < 1.1 * least ? 2 : 16);
    pen.fringe = (pen.softness + (directional ? 0 : pen.pixel)) / 2;
    pen.space = space_of(line.mapping, pen.pen.width / 2 + (pen.softness + pen.pixel) / 2,
                         directional ? 0.85 : 0);
    // An edge that strays by this share of its softness is off by two levels at its steepest.
    pen.tolerance = std::max(stroke_tolerance / 2 / most, pen.softness / 192);
    // Floats resolve no more than this of a giant pen, so a giant path need not be cut any finer.
    const Point size = line.path.points.empty() ? Point{0, 0} : line.path.control_bounds.size();
    pen.tolerance = std::max(pen.tolerance, 1e-7 * std::min(pen.pen.width, size.x + size.y));
    pen.tapered = !details.widths.empty();
    pen.uniform = !pen.tapered && details.colors.empty();
    pen.plain = !directional && !pen.tapered;
    pen.adds_runs = line.dashed;
    for (std::size_t i = 1; pen.pen.cap != Cap::butt && i < 2 * details.dash.size(); i += 2)
      pen.adds_runs &= details.dash[i % details.dash.size()] >= pen.pen.width;
    return pen;
  }

  /// Values run along the whole path, so a line that has them is dashed only afterwards.
  std::span<const SpineStep> build_spine(const Placement& placed, const CenterLine& line,
                                         const SoftPen& pen, const Sheet& sheet) {
    const DrawDetails& details = placed.details;
    Pen widest = pen.pen;
    widest.width = 2 * pen.space.unit;
    const Rect<> picture = shown_part(line, sheet);
    SpineOptions options{
        .width = placed.draw.pen.width,
        .spread = details.spread,
        .tolerance = pen.tolerance,
        .edge_radius = pen.tapered ? std::min(pen.pen.width / 2, furthest_shown(line, sheet)) : 0,
        .region = Region::around(picture.expanded(widest.reach())),
        .sight = {picture, pen.pen, pen.softness, false}};
    require_coordinates(placed.draw.path.control_bounds.expanded(widest.reach()));
    if (details.widths.empty() && details.colors.empty()) return spine_.build(line.path, options);
    if (placed.draw.screen_width) options.to_pen = placed.mapping.transform;
    options.widths = details.widths;
    options.colors = details.colors;
    if (line.dashed) options.dash = details.dash;
    options.dash_offset = details.dash_offset;
    return spine_.build(placed.draw.path, options);
  }

  std::vector<SoftFigure> figures_;
  PieceStore store_;
  SoftFiller filler_;
  SoftStroker stroker_;
  Spine spine_;
  Path outline_;
};

}  // namespace limn::detail
