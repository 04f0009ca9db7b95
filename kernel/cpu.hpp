// Chooses vector instructions at run time, so that one wheel runs on every processor.
//
// A function marked GRIDPROOF_PER_CPU is compiled twice, with all that it calls: once for any x86-64, and
// once for those with AVX2 and POPCNT. The dynamic loader picks one. Such a function must not throw.
#pragma once

#include <cstdlib>  // defines __GLIBC__; only glibc's loader can pick

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12
#define GRIDPROOF_PER_CPU __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define GRIDPROOF_PER_CPU
#endif
