// Holds all that is particular to a compiler or a processor.
//
// The first half is for GCC and Clang, on any system. The second half gives the same names in standard C++20,
// for MSVC and the rest. GRIDPROOF_STANDARD_CXX selects it with any compiler, so that it can be tested.
// The kernel's other files are standard C++17, but for `__restrict`, which all of these compilers accept.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#if defined(__GNUC__) && !defined(GRIDPROOF_STANDARD_CXX)

namespace gridproof {

// Return the position of the lowest and of the highest set bit. `word` must not be 0.
inline int lowest_bit(std::uint64_t word) { return __builtin_ctzll(word); }
inline int highest_bit(std::uint64_t word) { return 63 - __builtin_clzll(word); }

inline int bit_count(std::uint64_t word) { return __builtin_popcountll(word); }
inline int parity(std::uint64_t word) { return __builtin_parityll(word); }

// Returns the upper half of the 128-bit product.
inline std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
  return static_cast<std::uint64_t>((static_cast<unsigned __int128>(a) * b) >> 64);
}

// Starts to load memory that will soon be read. Any address is allowed.
inline void prefetch(const void* address) { __builtin_prefetch(address); }

template <class Number, int Count>
struct VectorType {
  typedef Number Type __attribute__((vector_size(Count * sizeof(Number))));
};

// A SIMD vector holds one number in each of its lanes. Arithmetic acts on each lane by itself, and a plain
// number in such an expression stands for that number in every lane. A comparison gives a mask for `choose`.
template <class Number, int Count>
using Vector = typename VectorType<Number, Count>::Type;

// Returns the lanes of `a` where the mask is true, and elsewhere those of `b`.
template <class Mask, class V>
V choose(const Mask& mask, const V& a, const V& b) {
  return mask ? a : b;
}

// Returns the greater number in each lane. Where either is NaN, it takes that of `b`.
template <class V>
V maximum(const V& a, const V& b) {
#ifdef __aarch64__
  // A vector fills two of ARM's registers, and GCC would then compare it one lane at a time.
  using Number = std::decay_t<decltype(a[0])>;
  Vector<Number, sizeof(V) / sizeof(Number) / 2> x[2], y[2];
  std::memcpy(x, &a, sizeof(V));
  std::memcpy(y, &b, sizeof(V));
  for (int half = 0; half < 2; ++half) x[half] = x[half] > y[half] ? x[half] : y[half];
  V result;
  std::memcpy(&result, x, sizeof(V));
  return result;
#else
  return a > b ? a : b;
#endif
}

// Converts the value in each lane, as a static_cast would.
template <class To, class From>
To convert_lanes(const From& x) {
  return __builtin_convertvector(x, To);
}

// Reads the bits of a vector as a vector of another type.
template <class To, class From>
To reinterpret_lanes(const From& x) {
  return reinterpret_cast<To>(x);
}

// While one exists, this thread takes subnormal floats to be 0. Some x86 processors are otherwise a hundred
// times as slow on them.
class FlushingSubnormals {
 public:
#ifdef __x86_64__
  FlushingSubnormals() { __builtin_ia32_ldmxcsr(saved_ | kFlushToZero); }
  ~FlushingSubnormals() { __builtin_ia32_ldmxcsr(saved_); }

 private:
  static constexpr unsigned kFlushToZero = 1 << 15;
  unsigned saved_ = __builtin_ia32_stmxcsr();
#else
  FlushingSubnormals() {}
#endif
};

// Calls `work` in a copy of it, and of all that it calls, that is compiled for every processor.
template <class Work>
[[gnu::flatten, gnu::noinline]] auto run_on_any_cpu(const Work& work) {
  return work();
}

#ifdef __x86_64__
inline const bool kCpuHasAvx2 = [] {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}();

// GCC cannot align Windows' stack for these instructions, so CMakeLists.txt has it use unaligned moves there.
template <class Work>
[[gnu::flatten, gnu::target("avx2,fma,bmi,bmi2,popcnt")]] auto run_with_avx2(const Work& work) {
  return work();
}
#endif

// Calls `work` with the best instructions that this processor has, so that one wheel serves every processor.
// All that `work` calls should be defined in the same source file or in a header, or it will not benefit.
// A call costs some ten instructions, so `work` should be a whole loop.
template <class Work>
auto run_vectorised(const Work& work) {
#ifdef __x86_64__
  if (kCpuHasAvx2) return run_with_avx2(work);
#endif
  return run_on_any_cpu(work);
}

}  // namespace gridproof

#else

#include <bit>

#include "plain_vector.hpp"

namespace gridproof {

inline int lowest_bit(std::uint64_t word) { return std::countr_zero(word); }
inline int highest_bit(std::uint64_t word) { return 63 - std::countl_zero(word); }
inline int bit_count(std::uint64_t word) { return std::popcount(word); }
inline int parity(std::uint64_t word) { return std::popcount(word) & 1; }

// This is long multiplication with digits of 32 bits. No sum overflows.
inline std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
  constexpr std::uint64_t kLow = 0xFFFFFFFF;
  const std::uint64_t lowest = (a & kLow) * (b & kLow);
  const std::uint64_t first_middle = (a >> 32) * (b & kLow) + (lowest >> 32);
  const std::uint64_t second_middle = (a & kLow) * (b >> 32) + (first_middle & kLow);
  return (a >> 32) * (b >> 32) + (first_middle >> 32) + (second_middle >> 32);
}

inline void prefetch(const void*) {}

template <class Number, int Count>
using Vector = PlainVector<Number, Count>;

template <class Mask, class V>
V choose(const Mask& mask, const V& a, const V& b) {
  return V::from_lanes([&](int lane) { return mask[lane] ? a[lane] : b[lane]; });
}

template <class V>
V maximum(const V& a, const V& b) {
  return V::from_lanes([&](int lane) { return a[lane] > b[lane] ? a[lane] : b[lane]; });
}

template <class To, class From>
To convert_lanes(const From& x) {
  return To::from_lanes([&](int lane) { return x[lane]; });
}

template <class To, class From>
To reinterpret_lanes(const From& x) {
  return std::bit_cast<To>(x);
}

struct FlushingSubnormals {
  FlushingSubnormals() {}
};

template <class Work>
auto run_vectorised(const Work& work) {
  return work();
}

}  // namespace gridproof

#endif
