// Computes the least cost of a relaxation of Mudcraft from every partial choice. That is a lower bound on the
// clicks that are really needed. docs/mudcraft.md says why.
//
// The relaxation chooses the number of clicks on each cell, and no order for them. Each cell has a rule,
// which says what is required of it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "mudcraft/instance.hpp"
#include "terminator.hpp"

namespace gridproof {

enum Rule {
  // If the cell is not clicked, its neighbours must flip it to the target.
  kParityRule,
  // As kParityRule. Besides, a cell that is clicked once must be flipped to the target by its clicked
  // neighbours. Of two touching cells with odd numbers of clicks, exactly one flips the other, and either may
  // be chosen. A neighbour with an even number of clicks flips the cell or not, at will.
  kFlipRule,
  // The cell may end in either state. It is there only for what its clicks do to its neighbours.
  kNoRule,
};

// The costs of 0, 1, 2 and 3 clicks on a cell. None may be negative, and 3 may not cost less than 1.
using ClickCosts = std::array<int, 4>;

// Solves the relaxation by dynamic programming over the cells, from the last to the first.
//
// Cells are decided in order, and a cell is closed once it and all its neighbours are decided. All that
// matters of the past is the frontier: the decided cells that are not closed. A state of the frontier is a
// number with a digit for each of its cells. The digit has 5 values under kFlipRule, and otherwise 3.
//
// Invariant: layer c holds, for each state of the frontier before cell c, the least cost of the rest:
//   layer[c][state] = min over the choices for c of (the cost of that choice + layer[c + 1][the next state]).
// A choice must not close a cell that breaks its rule.
class ParityTable {
 public:
  static constexpr int kImpossible = 1 << 28;

  // Under kParityRule, a cell with an even number of clicks starts as right or wrong at will. After that it
  // is treated as unclicked, so of those two choices just one leaves it right when it is closed.
  enum ParityDigit { kRight, kWrong, kOdd };

  // Fills the layers from that of `first_cell` on. The vectors have an entry for each cell. A cell's layer is
  // dropped after use unless it has a 1 in `keeps_layer`. A choice that costs more than 31 is understated.
  // Throws std::length_error if a layer would have 2^32 states or more.
  ParityTable(const MudcraftInstance& instance, std::vector<Rule> rules, std::vector<ClickCosts> click_costs,
              const std::vector<int>& keeps_layer, int first_cell, Terminator& terminator);

  ParityTable(const ParityTable&) = delete;

  // Returns the least cost of the whole board, or kImpossible. The first layer must have been filled.
  int minimum() const { return layers_[0].least_cost; }

  int closing_cell_of(int cell) const { return closing_cell_of_[cell]; }

  // Returns the cells that are closed by deciding `cell`.
  const std::vector<int>& cells_closed_by(int cell) const { return cells_closed_by_[cell]; }

  // Returns a lower bound on the cost of the rest, or kImpossible, once the first `decided` cells are
  // decided. `digit_of` gives the digit of a frontier cell. If the layer was dropped, the bound is that of
  // its best state.
  template <class DigitOf>
  int remaining_cost(int decided, const DigitOf& digit_of) const {
    const Layer& layer = layers_[decided];
    if (!layer.costs) return layer.least_cost;
    std::size_t state = 0;
    for (auto cell = layer.cells.rbegin(); cell != layer.cells.rend(); ++cell) {
      state = kDigitCount[rules_[*cell]] * state + digit_of(*cell);
    }
    return layer.costs[state] == kStoredImpossible ? kImpossible : layer.base + layer.costs[state];
  }

  // Returns 0, 1 or 2 for each cell: whether a cheapest solution gives it no clicks, an odd or an even
  // number. There must be a solution, and every layer must have been kept.
  std::vector<int> cheapest_clicks() const;

 private:
  class Filler;

  static constexpr int kDigitCount[] = {3, 5, 3};  // for each rule

  // A layer stores each cost in a byte, relative to the layer's base. A cost that would not fit is
  // understated, so it is still a lower bound. The limits leave room to add the cost of a choice.
  using StoredCost = std::uint8_t;
  static constexpr StoredCost kMostChoiceCost = 31;
  static constexpr StoredCost kStoredImpossible = 255 - kMostChoiceCost;
  static constexpr StoredCost kMostStoredCost = kStoredImpossible - 1 - kMostChoiceCost;

  struct Layer {
    std::vector<int> cells;             // the frontier; the cell of the lowest digit comes first
    const StoredCost* costs = nullptr;  // for each state; null if the layer was dropped
    int base = 0;                       // a state's cost is this plus its stored cost
    int least_cost = 0;                 // of all the states, or kImpossible
  };

  template <class Visit>
  void for_each_choice(const std::vector<int>& cells, const std::vector<int>& before, std::vector<int>& after,
                       const Visit& visit) const;
  int closing_cost(int cell, int status) const;

  const MudcraftInstance& instance_;
  std::vector<Rule> rules_;
  std::vector<ClickCosts> click_costs_;
  std::vector<int> closing_cell_of_;               // for each cell, the cell whose decision closes it
  std::vector<std::vector<int>> cells_closed_by_;  // the inverse of that
  std::vector<Layer> layers_;
  std::unique_ptr<StoredCost[]> kept_costs_;  // of all the layers, in one piece for the sake of huge pages
};

struct BandSolution {
  int cost;                 // or ParityTable::kImpossible
  std::vector<int> clicks;  // as from ParityTable::cheapest_clicks, or empty
};

// Solves the relaxation in which the cells with a 1 in `is_inside` have kFlipRule, and the others kNoRule.
// Without `wants_clicks`, it gives only the cost, and needs memory for only two layers.
BandSolution solve_band(const MudcraftInstance& instance, const std::vector<int>& is_inside,
                        const std::vector<ClickCosts>& click_costs, bool wants_clicks,
                        Terminator& terminator);

}  // namespace gridproof
