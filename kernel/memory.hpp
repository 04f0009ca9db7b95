// How much memory this process holds, and how it asks for a lot of it.
#pragma once

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <fstream>

namespace gridproof {

inline std::size_t resident_bytes() {
  std::size_t pages = 0, resident = 0;
  if (std::ifstream("/proc/self/statm") >> pages >> resident) return resident * sysconf(_SC_PAGESIZE);
  rusage usage{};  // other systems tell only the peak
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss;
#else
  return usage.ru_maxrss * std::size_t{1024};
#endif
}

// For a large table that is read out of order. It is only advice, and only Linux takes it.
inline void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::uintptr_t kHuge = 2 << 20;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(start) % kHuge;
  if (bytes > skipped + kHuge)
    madvise(static_cast<char*>(start) + skipped, (bytes - skipped) / kHuge * kHuge, MADV_HUGEPAGE);
#endif
}

}  // namespace gridproof
