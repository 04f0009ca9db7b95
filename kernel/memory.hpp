// Measures this process's memory, and advises the operating system about large tables.
#pragma once

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <fstream>

namespace gridproof {

// Returns the resident set size of this process. Systems without /proc report only its peak so far.
inline std::size_t resident_bytes() {
  std::ifstream statm("/proc/self/statm");
  std::size_t total_pages = 0;
  std::size_t resident_pages = 0;
  if (statm >> total_pages >> resident_pages) return resident_pages * sysconf(_SC_PAGESIZE);

  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss;  // in bytes on macOS, and in kilobytes elsewhere
#else
  return usage.ru_maxrss * std::size_t{1024};
#endif
}

// Asks for huge pages for a large table that is read out of order. It is only advice, and only Linux takes
// it. The advice covers the whole huge pages that lie within the table.
inline void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::uintptr_t kHugePage = 2 << 20;  // bytes
  const std::size_t misalignment = reinterpret_cast<std::uintptr_t>(start) % kHugePage;
  const std::size_t skipped_bytes = (kHugePage - misalignment) % kHugePage;
  if (bytes <= skipped_bytes + kHugePage) return;
  const std::size_t whole_pages = (bytes - skipped_bytes) / kHugePage;
  madvise(static_cast<char*>(start) + skipped_bytes, whole_pages * kHugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace gridproof
