// The fewest clicks if order did not matter, from every partial choice. That is a lower bound, and a tight
// one.
//
// Choose for each cell whether it is clicked an odd number of times. A cell that is not, and that its
// neighbours leave wrong, needs a double click. Cells are decided one by one, and all that matters of the
// past is the frontier: the decided cells that still have an undecided neighbour. Each is odd, right or
// wrong.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "mudcraft/task.hpp"
#include "terminator.hpp"

namespace gridproof {

class ParityTable {
 public:
  static constexpr int kImpossible = 1 << 20;

  // A layer's costs are counted from its base, in a byte each. One that would not fit is understated.
  using Cost = std::uint8_t;
  static constexpr Cost kNever = 255;

  // What it costs for each cell to be odd, and to be left wrong: a small number, or kImpossible. Unless it
  // `keeps_layers`, it needs room for only two of them, and tells only the minimum.
  ParityTable(const Neighbours& near, const std::vector<int>& differs, const std::vector<int>& odd_cost,
              const std::vector<int>& wrong_cost, bool keeps_layers, Terminator& terminator);

  ParityTable(const ParityTable&) = delete;

  int minimum() const { return still_to_pay(0, nullptr, nullptr); }

  // The cells whose last undecided neighbour, or they themselves, is `cell`.
  const std::vector<int>& closed_by(int cell) const { return closed_by_[cell]; }

  // The least that is still to pay once the first `decided` cells are as `odd` and `wrong` say.
  int still_to_pay(int decided, const char* odd, const char* wrong) const {
    std::size_t state = 0;
    for (auto cell = frontier_[decided].rbegin(); cell != frontier_[decided].rend(); ++cell) {
      state = 3 * state + (odd[*cell] ? int{kOdd} : wrong[*cell]);
    }
    const Cost cost = layers_[decided].costs[state];
    return cost == kNever ? kImpossible : layers_[decided].base + cost;
  }

 private:
  enum Status { kRight, kWrong, kOdd };

  // Where some frontier cells put a state in this layer, and in the next.
  struct Offset {
    std::uint32_t here, next;
  };
  // The same for the neighbours of the cell being decided, with the two outcomes: even and odd.
  struct Choice {
    std::uint32_t here, next[2];
    int cost[2];
  };
  struct Layer {
    std::unique_ptr<Cost[]> costs;
    std::size_t room = 0;
    int base = 0;
    Cost least = 0;
  };
  struct Prices {
    const std::vector<int>&differs, &odd, &wrong;
  };

  std::vector<Offset> offsets(int cell, const std::vector<int>& bystanders) const;
  std::vector<Choice> choices(int cell, const std::vector<int>& touched, const Prices& prices,
                              Terminator& terminator) const;
  void order_digits(int cell, const Neighbours& near);
  void fill(int cell, const std::vector<int>& near, const Prices& prices, Terminator& terminator);

  std::vector<std::vector<int>> frontier_;  // before each cell is decided; the first is the lowest digit
  std::vector<std::vector<int>> closed_by_;
  std::vector<Layer> layers_;
};

}  // namespace gridproof
