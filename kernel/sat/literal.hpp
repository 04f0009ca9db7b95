// Variables and literals, as the SAT solver numbers them.
#pragma once

#include <cstdint>
#include <vector>

namespace gridproof {

// Variable v is the literal 2v, and its negation 2v + 1. Variable 0 is the constant "true".
using Literal = std::uint32_t;
using Variable = std::uint32_t;

constexpr Literal kTrue = 0;
constexpr Literal kFalse = 1;

inline Literal negated(Literal literal) { return literal ^ 1; }
inline Variable variable_of(Literal literal) { return literal >> 1; }

// Refers to consecutive literals that are stored elsewhere.
struct LiteralSpan {
  const Literal* first;
  const Literal* past_last;
  const Literal* begin() const { return first; }
  const Literal* end() const { return past_last; }
};

inline LiteralSpan span_of(const std::vector<Literal>& literals) {
  return {literals.data(), literals.data() + literals.size()};
}

}  // namespace gridproof
