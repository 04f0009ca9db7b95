// SIMD arithmetic for belief propagation. compiler.hpp describes how a vector behaves.
#pragma once

#include <cstdint>

#include "compiler.hpp"

namespace gridproof {

constexpr int kLanes = 8;

// Wraps a vector to fix its alignment, which for a bare vector would depend on the processor compiled for.
template <class Number, int Count = kLanes>
struct alignas(32) Aligned {
  Vector<Number, Count> v;
};

// The wrapped types are for storage, and the bare vectors for local values.
using Floats = Aligned<float>;
using Unsigneds = Aligned<std::uint32_t>;
using FloatVector = Vector<float, kLanes>;
using UnsignedVector = Vector<std::uint32_t, kLanes>;
using IntVector = Vector<std::int32_t, kLanes>;

// Convert the value in each lane; `to_ints` rounds towards zero.
inline FloatVector to_floats(const IntVector& x) { return convert_lanes<FloatVector>(x); }
inline IntVector to_ints(const FloatVector& x) { return convert_lanes<IntVector>(x); }

// Holds a double in each lane. It has two halves, since GCC makes poor code of a vector that is wider than a
// register.
struct Doubles {
  using Half = Vector<double, kLanes / 2>;
  Aligned<double, kLanes / 2> low, high;

  static Doubles broadcast(double x) { return {{Half{} + x}, {Half{} + x}}; }
  static Doubles from_floats(const FloatVector& x) {
    return {{Half{x[0], x[1], x[2], x[3]}}, {Half{x[4], x[5], x[6], x[7]}}};
  }
  FloatVector as_floats() const {
    using HalfFloatVector = Vector<float, kLanes / 2>;
    const HalfFloatVector a = convert_lanes<HalfFloatVector>(low.v);
    const HalfFloatVector b = convert_lanes<HalfFloatVector>(high.v);
    return FloatVector{a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]};
  }

  Doubles operator+(const Doubles& x) const { return {{low.v + x.low.v}, {high.v + x.high.v}}; }
  Doubles operator-(const Doubles& x) const { return {{low.v - x.low.v}, {high.v - x.high.v}}; }
  Doubles operator*(const Doubles& x) const { return {{low.v * x.low.v}, {high.v * x.high.v}}; }
  Doubles operator*(double x) const { return {{low.v * x}, {high.v * x}}; }
  Doubles reciprocal() const { return {{1 / low.v}, {1 / high.v}}; }
};

// Returns max(x, limit). The NaN of an overflow becomes `limit`.
inline FloatVector at_least(const FloatVector& x, float limit) { return maximum(x, FloatVector{} + limit); }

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
  const auto power_of_two = reinterpret_lanes<FloatVector>(exponent << kMantissaBits);
  return power_of_two * (1.0f + fraction * (0.6951f + fraction * (0.2262f + fraction * 0.0787f)));
}

// Returns about log2(x), for x > 0. The exponent is the whole part, and a cubic approximates
// log2(1 + fraction).
inline FloatVector approximate_log2(const FloatVector& x) {
  constexpr int kMantissaRange = 1 << kMantissaBits;
  const auto bits = reinterpret_lanes<IntVector>(x);
  const FloatVector fraction = to_floats(bits & (kMantissaRange - 1)) * (1.0f / kMantissaRange);
  const FloatVector exponent = to_floats((bits >> kMantissaBits) - kExponentBias);
  return exponent + fraction * (1.4235f + fraction * (-0.5878f + fraction * 0.1643f));
}

}  // namespace gridproof
