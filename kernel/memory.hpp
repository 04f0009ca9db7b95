// How much memory this process holds.
#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <cstddef>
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

}  // namespace gridproof
