/// The same few operations on a line and on a cubic, for algorithms that take either.
#pragma once

#include <limn/geometry/path.hpp>
#include <utility>

namespace limn::detail {

/// A piece with quadratics raised, so that algorithms need two cases and not three.
inline const Segment<>& line_or_cubic(const Segment<>& piece) { return piece; }
inline const Cubic<>& line_or_cubic(const Cubic<>& piece) { return piece; }
inline Cubic<> line_or_cubic(const Quadratic<>& piece) { return piece.raised(); }

inline Point start_of(const Segment<>& piece) { return piece.a; }
inline Point start_of(const Cubic<>& piece) { return piece.p0; }
inline Point end_of(const Segment<>& piece) { return piece.b; }
inline Point end_of(const Cubic<>& piece) { return piece.p3; }
inline void continue_with(Path& path, const Segment<>& piece) { path.line_to(piece.b); }
inline void continue_with(Path& path, const Cubic<>& piece) {
  path.cubic_to(piece.p1, piece.p2, piece.p3);
}

/// As a cubic with the same control box, a segment needs no case of its own.
inline Cubic<> as_cubic(const Segment<>& piece) { return {piece.a, piece.a, piece.b, piece.b}; }
inline const Cubic<>& as_cubic(const Cubic<>& piece) { return piece; }

inline std::pair<Segment<>, Segment<>> halves(const Segment<>& piece) {
  return {{piece.a, piece.at(0.5)}, {piece.at(0.5), piece.b}};
}
inline std::pair<Cubic<>, Cubic<>> halves(const Cubic<>& piece) { return piece.split(0.5); }

inline bool has_finite_points(const Cubic<>& piece) {
  return is_finite(piece.p0) && is_finite(piece.p1) && is_finite(piece.p2) && is_finite(piece.p3);
}

}  // namespace limn::detail
