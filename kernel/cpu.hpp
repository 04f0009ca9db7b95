// A function marked GRIDPROOF_PER_CPU is compiled twice, with all that it calls: for any x86-64, and for
// those with AVX2 and POPCNT. The loader picks one, so a wheel runs everywhere. Such a function must not
// throw.
#pragma once

#include <cstdlib>  // defines __GLIBC__, whose loader does the picking

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12
#define GRIDPROOF_PER_CPU __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define GRIDPROOF_PER_CPU
#endif
