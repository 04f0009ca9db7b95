#pragma once

#include <cstdint>

namespace gridproof {

// Variable v is the literal 2v, and its negation 2v + 1. Variable 0 is the constant "true".
using Literal = std::uint32_t;
using Variable = std::uint32_t;

constexpr Literal kTrue = 0;
constexpr Literal kFalse = 1;

inline Literal negated(Literal literal) { return literal ^ 1; }
inline Variable variable_of(Literal literal) { return literal >> 1; }

struct Literals {
  const Literal* first;
  const Literal* last;
  const Literal* begin() const { return first; }
  const Literal* end() const { return last; }
};

}  // namespace gridproof
