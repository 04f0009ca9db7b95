// Advises the operating system about large tables.
#pragma once

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstddef>
#include <cstdint>

namespace gridproof {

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
