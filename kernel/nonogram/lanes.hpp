// Numbers that come in several lanes, for which GCC and Clang write vector code.
#pragma once

#include <cstdint>

namespace gridproof {

constexpr int kLanes = 8;

// The wrappers fix the alignment, which for a bare vector would depend on the processor compiled for.
template <class Number, int Count = kLanes>
struct alignas(32) Lanes {
  typedef Number Vector __attribute__((vector_size(Count * sizeof(Number))));
  Vector v;
};

using Floats = Lanes<float>;
using Integers = Lanes<std::uint32_t>;
using FloatVector = Floats::Vector;
using IntegerVector = Lanes<std::int32_t>::Vector;

// In two halves, since GCC makes poor code of a vector that is wider than a register.
struct Doubles {
  using Half = Lanes<double, kLanes / 2>;
  Half low, high;

  static Doubles all(double x) { return {{Half::Vector{} + x}, {Half::Vector{} + x}}; }
  static Doubles of(const FloatVector& x) {
    return {{Half::Vector{x[0], x[1], x[2], x[3]}}, {Half::Vector{x[4], x[5], x[6], x[7]}}};
  }
  FloatVector narrowed() const {
    using Four = Lanes<float, kLanes / 2>::Vector;
    const Four a = __builtin_convertvector(low.v, Four), b = __builtin_convertvector(high.v, Four);
    return FloatVector{a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]};
  }

  Doubles operator+(const Doubles& x) const { return {{low.v + x.low.v}, {high.v + x.high.v}}; }
  Doubles operator-(const Doubles& x) const { return {{low.v - x.low.v}, {high.v - x.high.v}}; }
  Doubles operator*(const Doubles& x) const { return {{low.v * x.low.v}, {high.v * x.high.v}}; }
  Doubles operator*(double x) const { return {{low.v * x}, {high.v * x}}; }
  Doubles inverse() const { return {{1 / low.v}, {1 / high.v}}; }
};

// Both turn the NaN of an overflow into a number.
inline FloatVector at_least(const FloatVector& x, float limit) { return x > limit ? x : limit; }
inline FloatVector within(const FloatVector& x, float limit) {
  return -at_least(-at_least(x, -limit), -limit);
}

// These two are rough, and need neither branches nor calls.
inline FloatVector quick_exp2(const FloatVector& x) {
  const IntegerVector whole = __builtin_convertvector(x + 127.0f, IntegerVector);
  const FloatVector rest = x + 127.0f - __builtin_convertvector(whole, FloatVector);
  return reinterpret_cast<FloatVector>(whole << 23) *
         (1.0f + rest * (0.6951f + rest * (0.2262f + rest * 0.0787f)));
}

inline FloatVector quick_log2(const FloatVector& x) {
  const auto bits = reinterpret_cast<IntegerVector>(x);
  const FloatVector rest = __builtin_convertvector(bits & 0x7fffff, FloatVector) * 0x1p-23f;
  return __builtin_convertvector((bits >> 23) - 127, FloatVector) +
         rest * (1.4235f + rest * (-0.5878f + rest * 0.1643f));
}

}  // namespace gridproof
