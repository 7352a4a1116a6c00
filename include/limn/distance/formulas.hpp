/// The distance formulas for one point at a time.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <limn/distance/forms.hpp>

namespace limn::detail::scalar {

// clang-format off
template <class V> V all(V value) { return value; }
template <class V> bool any(bool condition) { return condition; }
inline bool both(bool a, bool b) { return a && b; }
template <class V> V choose(bool condition, V yes, V no) { return condition ? yes : no; }
template <class V> V minimum(V a, V b) { return a < b ? a : b; }
template <class V> V maximum(V a, V b) { return b < a ? a : b; }
template <class V> V absolute(V value) { return std::abs(value); }
template <class V> V square_root(V value) { return std::sqrt(value); }
template <class V> V mul_add(V a, V b, V c) { return a * b + c; }

#include <limn/distance/formulas.inl>
#include <limn/distance/formulas_nearest.inl>
// clang-format on

}  // namespace limn::detail::scalar
