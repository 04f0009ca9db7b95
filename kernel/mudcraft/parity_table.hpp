// Computes the fewest clicks that Mudcraft would need if their order did not matter, from every partial
// choice. That is a lower bound on the clicks that are really needed, and usually a close one.
//
// The relaxed problem chooses for each cell whether it is clicked an odd number of times. A cell that is not
// odd, and that its neighbours leave wrong (unlike the target), needs a double click.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "mudcraft/instance.hpp"
#include "terminator.hpp"

namespace gridproof {

// Solves the relaxed problem by dynamic programming over the cells, from the last to the first.
//
// Cells are decided in order, and a cell is closed once it and all its neighbours are decided. All that
// matters of the past is the frontier: the decided cells that are not closed. Each of those is right, wrong
// or odd, so a state of the frontier is a number in base 3, with a digit for each of its cells.
//
// Invariant: layer c holds, for each state of the frontier before cell c, the least cost of the rest:
//   layer[c][state] = min over c even or odd of (the cost of that choice + layer[c + 1][the next state]).
// A choice pays odd_cost[c] if c is odd, and wrong_cost for each cell that it closes wrong.
class ParityTable {
 public:
  static constexpr int kImpossible = 1 << 20;

  // A layer stores each cost in a byte, relative to the layer's base. A cost that would not fit is
  // understated, so it is still a lower bound.
  using StoredCost = std::uint8_t;
  static constexpr StoredCost kStoredImpossible = 255;

  // Fills the table. The vectors have an entry for each cell, and `differs` is 1 where start and target
  // differ. Each cost is a small number, or kImpossible. Without `keeps_layers`, the table needs memory for
  // only two layers, and `remaining_cost` may be asked only with no cell decided, as `minimum` does.
  // Throws std::length_error if a frontier would have more than 20 cells.
  ParityTable(const Neighbours& neighbours, const std::vector<int>& differs, const std::vector<int>& odd_cost,
              const std::vector<int>& wrong_cost, bool keeps_layers, Terminator& terminator);

  ParityTable(const ParityTable&) = delete;

  // Returns the least cost of the whole board, or kImpossible. With no cell decided, the arrays are not read.
  int minimum() const { return remaining_cost(0, nullptr, nullptr); }

  // Returns the cells that are closed by deciding `cell`.
  const std::vector<int>& cells_closed_by(int cell) const { return cells_closed_by_[cell]; }

  // Returns the least cost of the rest, or kImpossible, once the first `decided` cells are as `is_odd` and
  // `is_wrong` say. Those have a 0 or 1 for each cell, and `is_wrong` takes account of the flips by the
  // decided cells only.
  int remaining_cost(int decided, const char* is_odd, const char* is_wrong) const {
    std::size_t state = 0;
    for (auto cell = frontiers_[decided].rbegin(); cell != frontiers_[decided].rend(); ++cell) {
      const int digit = is_odd[*cell] ? int{kOdd} : is_wrong[*cell];
      state = 3 * state + digit;
    }
    const StoredCost cost = layers_[decided].costs[state];
    return cost == kStoredImpossible ? kImpossible : layers_[decided].base + cost;
  }

 private:
  enum Digit { kRight = 0, kWrong = 1, kOdd = 2 };

  // Says what the digits of some frontier cells add to a state's number, in one layer and in the next.
  struct Offset {
    std::uint32_t current;
    std::uint32_t next;
  };
  // Says the same for one setting of the digits of the decided cell's neighbours. The arrays have an entry
  // for each choice: [0] if the cell is even, and [1] if it is odd.
  struct Transition {
    std::uint32_t current;
    std::uint32_t next[2];  // includes the digit of the cell itself
    int cost[2];
  };
  // Divides a frontier by what deciding a cell does to it. A bystander is a frontier cell that is not a
  // neighbour of that cell, so its digit goes to the next layer unchanged.
  struct FrontierParts {
    std::vector<int> neighbours;
    std::vector<int> low_bystanders;  // the lowest digits; their states form a contiguous run of the layer
    std::vector<int> high_bystanders;
    bool next_run_is_contiguous;  // the low bystanders are the lowest digits of the next layer too
  };
  struct Layer {
    std::unique_ptr<StoredCost[]> costs;
    std::size_t capacity = 0;  // how many states `costs` has room for
    int base = 0;              // a state's cost is this plus its stored cost
    StoredCost min_cost = 0;   // of those stored
  };
  struct CellCosts {
    const std::vector<int>& differs;
    const std::vector<int>& odd_cost;
    const std::vector<int>& wrong_cost;
  };

  void find_frontiers(const Neighbours& neighbours);
  void order_digits(int cell, const Neighbours& neighbours);
  FrontierParts split_frontier(int cell, const std::vector<int>& neighbours) const;
  Offset place_values(int cell, int frontier_cell) const;
  std::vector<Offset> bystander_offsets(int cell, const std::vector<int>& bystanders) const;
  std::vector<Transition> transitions_at(int cell, const std::vector<int>& neighbours, const CellCosts& costs,
                                         Terminator& terminator) const;
  void allocate_layer(int cell, Terminator& terminator);
  void fill_layer(int cell, const std::vector<int>& neighbours, const CellCosts& costs,
                  Terminator& terminator);

  std::vector<std::vector<int>> frontiers_;  // before each cell is decided; the lowest digit comes first
  std::vector<std::vector<int>> cells_closed_by_;
  std::vector<Layer> layers_;
};

}  // namespace gridproof
