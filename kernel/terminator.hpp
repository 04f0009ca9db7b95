// Lets a time limit, a memory limit or Ctrl-C end a long loop. The name is CaDiCaL's.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <utility>

namespace gridproof {

// Calls `check` about every 10 ms of work. `check` stops the work by throwing, after which the object that
// was working must not be used again. The clock never steers a search, so results do not depend on it.
class Terminator {
 public:
  explicit Terminator(std::function<void(std::size_t)> check) : check_(std::move(check)) {}

  // Call this before a large allocation, which `check` then refuses if it would pass the memory limit.
  void before_allocating(std::size_t bytes) {
    if (bytes >= std::size_t{1} << 20) check_(bytes);
  }

  // `work` is a rough cost, in units of some ten nanoseconds.
  void tick(std::int64_t work) {
    if ((until_clock_ -= work) < 0) look_at_clock();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::int64_t kWorkBetweenLooks = 20'000;

  void look_at_clock() {
    until_clock_ = kWorkBetweenLooks;
    if (Clock::now() < next_check_) return;
    check_(0);
    next_check_ = Clock::now() + std::chrono::milliseconds(10);
  }

  std::function<void(std::size_t)> check_;
  std::int64_t until_clock_ = kWorkBetweenLooks;
  Clock::time_point next_check_{};
};

}  // namespace gridproof
