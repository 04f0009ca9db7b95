// SIMD arithmetic for belief propagation, written with the vector extensions of GCC and Clang.
//
// A vector holds one number in each of its lanes. Arithmetic, comparisons and `?:` act on each lane by
// itself, and a plain number in such an expression stands for that number in every lane.
#pragma once

#include <cstdint>

namespace gridproof {

constexpr int kLanes = 8;

// Wraps a vector to fix its alignment, which for a bare vector would depend on the processor compiled for.
template <class Number, int Count = kLanes>
struct alignas(32) Aligned {
  typedef Number Vector __attribute__((vector_size(Count * sizeof(Number))));
  Vector v;
};

// The wrapped types are for storage, and the bare vectors for local values.
using Floats = Aligned<float>;
using Unsigneds = Aligned<std::uint32_t>;
using FloatVector = Floats::Vector;
using UnsignedVector = Unsigneds::Vector;
using IntVector = Aligned<std::int32_t>::Vector;

// Convert the value in each lane; `to_ints` rounds towards zero. A reinterpret_cast keeps the bits instead.
inline FloatVector to_floats(const IntVector& x) { return __builtin_convertvector(x, FloatVector); }
inline IntVector to_ints(const FloatVector& x) { return __builtin_convertvector(x, IntVector); }

// Holds a double in each lane. It has two halves, since GCC makes poor code of a vector that is wider than a
// register.
struct Doubles {
  using Half = Aligned<double, kLanes / 2>;
  Half low, high;

  static Doubles broadcast(double x) { return {{Half::Vector{} + x}, {Half::Vector{} + x}}; }
  static Doubles from_floats(const FloatVector& x) {
    return {{Half::Vector{x[0], x[1], x[2], x[3]}}, {Half::Vector{x[4], x[5], x[6], x[7]}}};
  }
  FloatVector as_floats() const {
    using HalfFloatVector = Aligned<float, kLanes / 2>::Vector;
    const HalfFloatVector a = __builtin_convertvector(low.v, HalfFloatVector);
    const HalfFloatVector b = __builtin_convertvector(high.v, HalfFloatVector);
    return FloatVector{a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]};
  }

  Doubles operator+(const Doubles& x) const { return {{low.v + x.low.v}, {high.v + x.high.v}}; }
  Doubles operator-(const Doubles& x) const { return {{low.v - x.low.v}, {high.v - x.high.v}}; }
  Doubles operator*(const Doubles& x) const { return {{low.v * x.low.v}, {high.v * x.high.v}}; }
  Doubles operator*(double x) const { return {{low.v * x}, {high.v * x}}; }
  Doubles reciprocal() const { return {{1 / low.v}, {1 / high.v}}; }
};

// Returns max(x, limit). The NaN of an overflow becomes `limit`.
inline FloatVector at_least(const FloatVector& x, float limit) { return x > limit ? x : limit; }

// Returns x clamped to the range from -limit to limit. A NaN becomes -limit.
inline FloatVector clamp_magnitude(const FloatVector& x, float limit) {
  const FloatVector raised = at_least(x, -limit);
  return -at_least(-raised, -limit);  // min(raised, limit)
}

// The layout of an IEEE 754 float, which the next two functions read and write directly. They are rough, and
// need neither branches nor calls.
constexpr int kMantissaBits = 23;
constexpr int kExponentBias = 127;

// Returns about 2^x, for x from -126 to 127, which is the range of a float's exponent. The whole part of x
// becomes the exponent, and a cubic approximates 2^fraction.
inline FloatVector approximate_exp2(const FloatVector& x) {
  const FloatVector biased = x + float{kExponentBias};
  const IntVector exponent = to_ints(biased);
  const FloatVector fraction = biased - to_floats(exponent);
  const auto power_of_two = reinterpret_cast<FloatVector>(exponent << kMantissaBits);
  return power_of_two * (1.0f + fraction * (0.6951f + fraction * (0.2262f + fraction * 0.0787f)));
}

// Returns about log2(x), for x > 0. The exponent is the whole part, and a cubic approximates
// log2(1 + fraction).
inline FloatVector approximate_log2(const FloatVector& x) {
  constexpr int kMantissaRange = 1 << kMantissaBits;
  const auto bits = reinterpret_cast<IntVector>(x);
  const FloatVector fraction = to_floats(bits & (kMantissaRange - 1)) * (1.0f / kMantissaRange);
  const FloatVector exponent = to_floats((bits >> kMantissaBits) - kExponentBias);
  return exponent + fraction * (1.4235f + fraction * (-0.5878f + fraction * 0.1643f));
}

}  // namespace gridproof
