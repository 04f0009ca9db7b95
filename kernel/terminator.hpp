// Lets a time limit, a memory limit or Ctrl-C end a long loop. The name is CaDiCaL's.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <utility>

namespace gridproof {

// Calls `check_limits` about every 10 ms of work, and before each large allocation.
//
// `check_limits` is given the bytes that are about to be allocated, or 0. It stops the work by throwing,
// after which the object that was working must not be used again. The clock never steers a search, so results
// do not depend on it.
class Terminator {
 public:
  explicit Terminator(std::function<void(std::size_t)> check_limits)
      : check_limits_(std::move(check_limits)) {}

  // Announces an allocation, so that it can be refused if it would pass the memory limit.
  void before_allocating(std::size_t bytes) {
    if (bytes >= kLargeAllocation) check_limits_(bytes);
  }

  // Records work that is being done. `work` is a rough cost, in units of some ten nanoseconds.
  void tick(std::int64_t work) {
    work_until_clock_read_ -= work;
    if (work_until_clock_read_ < 0) check_limits_if_due();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t kLargeAllocation = 1 << 20;  // bytes
  static constexpr std::int64_t kWorkBetweenClockReads = 20'000;
  static constexpr std::chrono::milliseconds kTimeBetweenChecks{10};

  void check_limits_if_due() {
    work_until_clock_read_ = kWorkBetweenClockReads;
    if (Clock::now() < next_check_) return;
    check_limits_(/*bytes=*/0);
    next_check_ = Clock::now() + kTimeBetweenChecks;
  }

  std::function<void(std::size_t)> check_limits_;
  std::int64_t work_until_clock_read_ = kWorkBetweenClockReads;
  Clock::time_point next_check_{};
};

}  // namespace gridproof
