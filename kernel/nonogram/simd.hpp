// SIMD arithmetic for belief propagation. compiler.hpp describes how a vector behaves.
#pragma once

#include <cstdint>
#include <cstring>

#include "compiler.hpp"

namespace gridproof {

constexpr int kLanes = 8;

// Wraps a vector to fix its alignment, which for a bare vector would depend on the processor compiled for.
template <class Number>
struct alignas(32) Aligned {
  Vector<Number, kLanes> v;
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

// Returns the vector of these numbers.
inline FloatVector load_lanes(const float (&numbers)[kLanes]) {
  FloatVector x;
  std::memcpy(&x, numbers, sizeof(x));
  return x;
}

// Returns max(x, limit). The NaN of an overflow becomes `limit`.
inline FloatVector at_least(const FloatVector& x, float limit) { return maximum(x, FloatVector{} + limit); }

// Returns min(x, limit), in which a NaN becomes `limit` too.
inline FloatVector at_most(const FloatVector& x, float limit) { return -at_least(-x, -limit); }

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
