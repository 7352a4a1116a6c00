/// Spine in, pieces out: a stroke as capsules, with cuts and miters where its pen is not round.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limn/render/soft/pieces.hpp>
#include <limn/scene/spine_outline.hpp>
#include <numbers>
#include <vector>

namespace limn::detail {

struct SoftPen {
  Pen pen{};
  PenSpace space{};
  double softness = 0;
  double fringe = 0;  ///< How far the soft edge reaches past the crisp one, without the padding.
  double pixel = 1;
  double tolerance = 0;
  bool plain = false;  ///< Whether pieces with no cuts may be plain.
  bool tapered = false;
  bool uniform = false;    ///< Whether neither width nor colour varies.
  bool adds_runs = false;  ///< Whether runs are dashes that never overlap, so that their ink adds.
};

class SoftStroker {
 public:
  void add(std::span<const SpineStep> steps, const SoftPen& pen, const Sheet& sheet,
           PieceStore& out) {
    pen_ = pen;
    std::uint32_t group = 1;
    for_each_spine_run(steps, [&](SpineRun run) {
      if (!find_parts(run)) return;
      const float gain = gain_of(run);
      for (std::size_t i = 0; i < parts_.size(); ++i) {
        if (!parts_[i].seen) continue;
        SoftPiece piece = piece_of(i);
        piece.gain = gain;
        piece.group = group;
        if (gain != 1 && piece.kind == SoftPiece::Kind::plain)
          piece.kind = SoftPiece::Kind::general;
        out.add(piece, sheet);
      }
      group += pen.adds_runs ? 1 : 0;
    });
  }

 private:
  using Link = SpineStep::Link;

  struct Cut {
    Point origin{0, 0};
    Point inwards{0, 0};
    PieceCut::Kind kind = PieceCut::Kind::none;

    friend bool operator==(const Cut&, const Cut&) = default;
  };

  /// A capsule, or a miter from the direction of `from` to that of `to`.
  struct Part {
    SpineNode from;
    SpineNode to;
    Point direction{1, 0};
    double length = 0;
    bool seen = true;
    bool miter = false;
    std::array<Cut, 2> cuts{};  ///< From before it, and from after it.
  };

  /// A cut between the part before `index` and that one.
  struct Bevel {
    std::size_t index = 0;
    Cut cut;
  };

  /// Returns false if the run draws nothing.
  bool find_parts(SpineRun run) {
    closed_ = run[0].link == Link::closed;
    const bool flat_ends = !closed_ && pen_.pen.cap != Cap::round;
    if (pen_.pen.cap == Cap::butt && run.size() == 1 && run[0].length == 0) return false;
    parts_.clear();
    bevels_.clear();
    const Cut start = flat_ends ? add_cap(run.front().from, -1) : Cut{};
    for (std::size_t i = 0; i < run.size(); ++i) {
      const SpineStep& step = run[i];
      if (step.link == Link::corner || step.link == Link::closed)
        add_corner((i == 0 ? run.back() : run[i - 1]).to, step.from);
      while (i + 1 < run.size() && can_merge(step, run[i + 1])) ++i;
      const Point chord = run[i].to.point - step.from.point;
      const double length = glm::length(chord);
      parts_.push_back({step.from, run[i].to, length > 0 ? chord / length : step.from.direction,
                        length, step.seen});
    }
    if (flat_ends) {
      const Cut end = add_cap(run.back().to, 1);
      spread_cut(start, 0, false);
      spread_cut(end, parts_.size() - 1, true);
    }
    for (const Bevel& bevel : bevels_) {
      spread_cut(bevel.cut, bevel.index, false);
      spread_cut(bevel.cut, (bevel.index + parts_.size() - 1) % parts_.size(), true);
    }
    return true;
  }

  /// Whether one chord can stand for the steps from `first` to `last`. Equal steps of a curve's
  /// parameter are far shorter than its straighter parts need.
  [[nodiscard]] bool can_merge(const SpineStep& first, const SpineStep& last) const {
    if (!pen_.uniform || last.link != Link::smooth || !first.seen || !last.seen) return false;
    const Point chord = last.to.point - first.from.point;
    // An arc strays from its chord by a quarter of what its tangents do.
    const auto follows = [&](const Point& direction) {
      return glm::dot(direction, chord) > 0 &&
             std::abs(cross(direction, chord)) < 4 * pen_.tolerance;
    };
    return follows(first.from.direction) && follows(last.from.direction) &&
           follows(last.to.direction);
  }

  /// Carries the line straight on, as far as the soft edge of its cap reaches.
  Cut add_cap(const SpineNode& end, double sign) {
    const Point outwards = end.direction * sign;
    const double cap = pen_.pen.cap == Cap::square ? end.radius : 0;
    const double length = cap + pen_.fringe + pen_.pixel;
    SpineNode tip = end;
    tip.point += outwards * length;
    parts_.push_back({sign > 0 ? end : tip, sign > 0 ? tip : end, end.direction, length});
    return {end.point + outwards * cap, -outwards, PieceCut::Kind::end};
  }

  void add_corner(const SpineNode& in, const SpineNode& onward) {
    const double cosine = std::clamp(glm::dot(in.direction, onward.direction), -1.0, 1.0);
    const double half_cosine = std::sqrt((1 + cosine) / 2);
    const bool shows = (in.radius + pen_.fringe) * (1 - half_cosine) > pen_.tolerance;
    if (pen_.pen.join == Join::round || !shows || in.direction == onward.direction) return;
    const Point outwards = glm::normalize(in.direction - onward.direction);
    if (has_miter(pen_.pen, cosine)) {
      parts_.push_back({in, onward, outwards, 0, true, true});
    } else {
      const Point middle = in.point + outwards * (in.radius * half_cosine);
      bevels_.push_back({parts_.size(), {middle, -outwards, PieceCut::Kind::bevel}});
    }
  }

  /// Cuts the parts from `index` on whose round ends would cross the cut, until the line turns
  /// away by 60 degrees, where its own sides cross it by right.
  void spread_cut(const Cut& cut, std::size_t index, bool backwards) {
    const Point first = parts_[index].direction;
    for (std::size_t done = 0; done < parts_.size(); ++done) {
      Part& part = parts_[index];
      const SpineNode& nearer = backwards ? part.to : part.from;
      const double clearance = nearer.radius + pen_.fringe + pen_.pixel;
      Cut& own = part.cuts[backwards ? 1 : 0];
      if (done > 0 && (glm::dot(nearer.point - cut.origin, cut.inwards) > clearance ||
                       (!part.miter && glm::dot(part.direction, first) < 0.5) ||
                       (cut.kind == PieceCut::Kind::bevel && starts_at_bevel(index, backwards)))) {
        return;
      }
      own = cut;
      if (!closed_ && index == (backwards ? 0 : parts_.size() - 1)) return;
      index = (index + (backwards ? parts_.size() - 1 : 1)) % parts_.size();
    }
  }

  /// Whether the part has a bevel of its own on the side from which a cut is being spread.
  [[nodiscard]] bool starts_at_bevel(std::size_t index, bool backwards) const {
    return std::ranges::binary_search(bevels_, backwards ? (index + 1) % parts_.size() : index, {},
                                      &Bevel::index);
  }

  /// Dots and short dashes with round caps would gain ink.
  [[nodiscard]] float gain_of(SpineRun run) const {
    if (closed_ || pen_.pen.cap != Cap::round) return 1;
    const double width = run.front().from.radius + run.back().to.radius;
    double length = 0;
    double area = std::numbers::pi * width * width / 4;
    for (const SpineStep& step : run) {
      length += step.length;
      area += step.length * (step.from.radius + step.to.radius);
    }
    const double size = std::max(length / 3, width) / pen_.softness;
    return static_cast<float>(speck_gain(area, width, 1, pen_.softness, size));
  }

  /// How far past its ends a capsule matters, as a share of its reach.
  [[nodiscard]] double overrun_of(std::size_t index) const {
    if (pen_.tapered) return 1;
    const Part& own = parts_[index];
    const auto towards = [&](std::size_t other) -> double {
      if (other >= parts_.size()) return closed_ || pen_.pen.cap == Cap::round ? 1 : 0;
      const Part& next = parts_[other];
      const auto is_cut_more = [&](std::size_t side) {
        const Cut& cut = next.cuts[side];
        return cut.kind != PieceCut::Kind::none && cut != own.cuts[side];
      };
      if (next.miter || is_cut_more(0) || is_cut_more(1)) return 1;
      return overrun(own.direction, next.direction);
    };
    return std::max(towards(index - 1), towards(index + 1));
  }

  [[nodiscard]] SoftPiece miter_of(const Part& part, double reach) const {
    const double cosine = glm::dot(part.from.direction, part.to.direction);
    const double tip = (reach + pen_.pixel) / std::sqrt((1 + cosine) / 2);
    SoftPiece piece = pen_.space.capsule(part.from.point, part.direction, tip, reach, 0);
    const double side = cross(part.from.direction, part.to.direction) > 0 ? -1 : 1;
    piece.along =
        pen_.space.gauge(piece, part.from.point, perpendicular(part.from.direction) * side);
    piece.across =
        pen_.space.gauge(piece, part.from.point, perpendicular(part.to.direction) * side);
    piece.length = static_cast<float>(cosine);
    piece.kind = SoftPiece::Kind::miter;
    return piece;
  }

  [[nodiscard]] SoftPiece piece_of(std::size_t index) const {
    const Part& part = parts_[index];
    const PenSpace& space = pen_.space;
    const double reach = std::max(part.from.radius, part.to.radius) + pen_.fringe;
    SoftPiece piece = part.miter ? miter_of(part, reach)
                                 : space.capsule(part.from.point, part.direction, part.length,
                                                 reach, reach * overrun_of(index));
    piece.radius = space.scaled(part.from.radius);
    if (part.length > 0)
      piece.taper = static_cast<float>((part.to.radius - part.from.radius) / part.length);
    piece.colors = {packed(part.from.color), packed(part.to.color)};
    bool plain = pen_.plain;
    for (std::size_t side = 0; side < 2; ++side) {
      const Cut& cut = part.cuts[side];
      if (cut.kind == PieceCut::Kind::none) continue;
      piece.cuts[side] = {space.gauge(piece, cut.origin, cut.inwards), cut.kind};
      plain = false;
    }
    if (!plain && !part.miter) piece.kind = SoftPiece::Kind::general;
    return piece;
  }

  static std::uint32_t packed(const glm::vec4& color) {
    const glm::vec<4, std::uint8_t> bytes(color * 255.0F + 0.5F);
    return pack({bytes.x, bytes.y, bytes.z, bytes.w});
  }

  SoftPen pen_;
  bool closed_ = false;
  std::vector<Part> parts_;
  std::vector<Bevel> bevels_;
};

}  // namespace limn::detail
