/// Soft figure in, coverage out, for one thread.
#pragma once

#include <limn/render/bands/crisp_coverer.hpp>
#include <limn/render/soft/shapes.hpp>

namespace limn::detail {

class SoftCoverer {
 public:
  /// `out` is empty.
  void cover(const Figure& figure, const Band& band, const Kernels& kernels, CrispCoverer& crisp,
             Coverage& out) {
    const SoftFigure& soft = figure.soft->figure(figure.soft_index);
    const SoftPieces pieces = figure.soft->pieces(soft);
    const bool mixes = soft.look.crisp_share < 1;
    crisp_.resize(0, 0);
    if (!intersect(soft.crisp.bounds, band.pixels()).empty())
      crisp.cover(soft.crisp, band, kernels, mixes ? crisp_ : out);
    if (mixes) {
      LIMN_DISPATCH(kernels.simd, soft::cover)
      (pieces, soft.look, crisp_.view(), band, crisp.scratch(), scratch_, out);
    }
    if (!soft.tinted && soft.field.field == nullptr) return;
    spans_to_tiles(out);
    if (!soft.tinted) return soft.field.apply(band, out);
    LIMN_DISPATCH(kernels.simd, soft::tint)(pieces, band, crisp.scratch(), scratch_, out);
  }

 private:
  static void spans_to_tiles(Coverage& coverage) {
    for (const TileSpan span : coverage.spans) {
      for (std::uint32_t tile = span.begin; tile < span.end; ++tile) {
        coverage.tiles.push_back(tile);
        coverage.values.resize(coverage.tiles.size());
        coverage.values.back().values.fill(1);
      }
    }
    coverage.spans.clear();
  }

  SoftScratch scratch_;
  Coverage crisp_;
};

}  // namespace limn::detail
