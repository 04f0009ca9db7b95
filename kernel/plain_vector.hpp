// A SIMD vector in standard C++, for compilers that lack the vector extensions of GCC and Clang.
// compiler.hpp describes how a vector behaves. These loops are left for the compiler to vectorise.
#pragma once

#include <cstddef>

namespace gridproof {

template <class Number, int Count>
struct PlainVector {
  Number lanes[Count];

  // Returns the vector that has `value_of(lane)` in each lane.
  template <class ValueOf>
  static PlainVector from_lanes(ValueOf value_of) {
    PlainVector result;
    for (int lane = 0; lane < Count; ++lane) result.lanes[lane] = static_cast<Number>(value_of(lane));
    return result;
  }

  Number& operator[](std::size_t lane) { return lanes[lane]; }
  Number operator[](std::size_t lane) const { return lanes[lane]; }

  PlainVector operator-() const {
    return from_lanes([&](int lane) { return -lanes[lane]; });
  }
  PlainVector& operator+=(const PlainVector& x) { return *this = *this + x; }

// Defines an operator between two vectors, and between a vector and a number on either side. A comparison
// gives 1 or 0 in each lane.
#define GRIDPROOF_LANEWISE(op)                                                 \
  friend PlainVector operator op(const PlainVector& a, const PlainVector& b) { \
    return from_lanes([&](int lane) { return a[lane] op b[lane]; });           \
  }                                                                            \
  friend PlainVector operator op(const PlainVector& a, Number b) {             \
    return from_lanes([&](int lane) { return a[lane] op b; });                 \
  }                                                                            \
  friend PlainVector operator op(Number a, const PlainVector& b) {             \
    return from_lanes([&](int lane) { return a op b[lane]; });                 \
  }

  GRIDPROOF_LANEWISE(+)
  GRIDPROOF_LANEWISE(-)
  GRIDPROOF_LANEWISE(*)
  GRIDPROOF_LANEWISE(/)
  GRIDPROOF_LANEWISE(&)
  GRIDPROOF_LANEWISE(|)
  GRIDPROOF_LANEWISE(^)
  GRIDPROOF_LANEWISE(<<)
  GRIDPROOF_LANEWISE(>>)
  GRIDPROOF_LANEWISE(>)
  GRIDPROOF_LANEWISE(!=)
#undef GRIDPROOF_LANEWISE
};

}  // namespace gridproof
