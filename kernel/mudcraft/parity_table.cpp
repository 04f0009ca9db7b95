// parity_table.hpp defines "closed", "frontier", "layer" and "bystander", and the digits of a state.
#include "mudcraft/parity_table.hpp"

#include <algorithm>
#include <stdexcept>

#include "compiler.hpp"
#include "huge_pages.hpp"

namespace gridproof {
namespace {

using StoredCost = ParityTable::StoredCost;
constexpr StoredCost kStoredImpossible = ParityTable::kStoredImpossible;

constexpr std::size_t kMaxFrontierCells = 20;  // 3^20 still fits 32 bits

// A layer is filled in runs of consecutive states, with vector instructions. A run covers up to this many of
// the lowest digits, depending on whether what it reads of the next layer is contiguous, or must be gathered.
constexpr std::size_t kContiguousRunDigits = 7;
constexpr std::size_t kGatheredRunDigits = 5;
// Gathered runs are filled in batches of this many, called tiles, for the sake of the cache.
constexpr std::size_t kGatheredRunsPerTile = 81;

std::uint32_t power_of_3(std::size_t exponent) { return exponent == 0 ? 1 : 3 * power_of_3(exponent - 1); }

// Returns the place value of a cell's digit in a frontier's states, or 0 if the cell is not in that frontier.
std::uint32_t place_value_in(const std::vector<int>& frontier, int cell) {
  const auto position = std::find(frontier.begin(), frontier.end(), cell);
  return position == frontier.end() ? 0 : power_of_3(position - frontier.begin());
}

bool contains(const std::vector<int>& cells, int cell) {
  return std::find(cells.begin(), cells.end(), cell) != cells.end();
}

// Describes one choice, even or odd, for a whole run of states.
struct Branch {
  const StoredCost* next_costs;  // of the states that the run leads to
  int choice_cost;

  // Returns next_costs[i] - next_min_cost + choice_cost, capped just below kStoredImpossible; or that value
  // itself if either part is impossible. It stays within bytes and has no jumps, so that it vectorises.
  StoredCost total_cost(std::size_t i, StoredCost next_min_cost) const {
    const auto added = static_cast<StoredCost>(choice_cost);
    const bool is_impossible = choice_cost >= kStoredImpossible || next_costs[i] == kStoredImpossible;
    const StoredCost impossible_mask = is_impossible ? kStoredImpossible : 0;  // all bits, or none
    const StoredCost rest =
        std::min<StoredCost>(next_costs[i] - next_min_cost, kStoredImpossible - 1 - added);
    return static_cast<StoredCost>(rest + added) | impossible_mask;
  }
};

// Writes the cheaper branch's cost for each state of a run, and returns the least cost that it wrote.
StoredCost fill_run(StoredCost* __restrict costs, Branch even, Branch odd, std::size_t length,
                    StoredCost next_min_cost) {
  StoredCost min_cost = kStoredImpossible;
  for (std::size_t i = 0; i < length; ++i) {
    costs[i] = std::min(even.total_cost(i, next_min_cost), odd.total_cost(i, next_min_cost));
    min_cost = std::min(min_cost, costs[i]);
  }
  return min_cost;
}

}  // namespace

ParityTable::ParityTable(const Neighbours& neighbours, const std::vector<int>& differs,
                         const std::vector<int>& odd_cost, const std::vector<int>& wrong_cost,
                         bool keeps_layers, Terminator& terminator)
    : frontiers_(neighbours.size() + 1), cells_closed_by_(neighbours.size()), layers_(neighbours.size() + 1) {
  const int size = static_cast<int>(neighbours.size());
  find_frontiers(neighbours);
  layers_[size].costs = std::make_unique<StoredCost[]>(1);  // after the last cell: one state, at no cost
  layers_[size].capacity = 1;
  for (int cell = size - 1; cell >= 0; --cell) {
    // Filling a layer reads only the next one, so the layer after that, if there is one, can be overwritten.
    const bool reuses_memory = !keeps_layers && cell + 2 <= size;
    if (reuses_memory) layers_[cell] = std::move(layers_[cell + 2]);
    order_digits(cell, neighbours);
    run_vectorised([&] { fill_layer(cell, neighbours[cell], {differs, odd_cost, wrong_cost}, terminator); });
  }
}

// Fills `frontiers_` and `cells_closed_by_`.
void ParityTable::find_frontiers(const Neighbours& neighbours) {
  const int size = static_cast<int>(neighbours.size());
  std::vector<int> closing_cell_of(size);
  for (int cell = 0; cell < size; ++cell) {
    int closing_cell = cell;
    for (const int neighbour : neighbours[cell]) closing_cell = std::max(closing_cell, neighbour);
    closing_cell_of[cell] = closing_cell;
    cells_closed_by_.at(closing_cell).push_back(cell);

    std::vector<int>& next_frontier = frontiers_[cell + 1];
    for (const int frontier_cell : frontiers_[cell]) {
      if (closing_cell_of[frontier_cell] > cell) next_frontier.push_back(frontier_cell);
    }
    if (closing_cell > cell) next_frontier.push_back(cell);
    if (next_frontier.size() > kMaxFrontierCells) throw std::length_error("the frontier is too wide");
  }
}

// Chooses the order of the digits in the layer of `cell`, given their order in the next layer.
//
// Filling is quick if the lowest digits of both layers are the same bystanders. So a layer keeps the order of
// the next while its lowest digits are bystanders. Otherwise it sorts the cells anew, and puts those lowest
// that will stay bystanders for the longest as the filling goes on towards cell 0.
void ParityTable::order_digits(int cell, const Neighbours& neighbours) {
  // Returns the latest cell, up to `cell`, whose decision changes the digit of `frontier_cell`.
  const auto last_change = [&](int frontier_cell) {
    int latest = frontier_cell;
    for (const int neighbour : neighbours[frontier_cell]) {
      if (neighbour <= cell) latest = std::max(latest, neighbour);
    }
    return latest;
  };
  const auto is_bystander = [&](int frontier_cell) { return last_change(frontier_cell) < cell; };

  std::vector<int> order = frontiers_[cell + 1];
  const auto low_digits_end = order.begin() + std::min(kGatheredRunDigits, order.size());
  const bool keeps_order = std::all_of(order.begin(), low_digits_end, is_bystander);
  order.erase(std::remove(order.begin(), order.end(), cell), order.end());
  for (const int frontier_cell : frontiers_[cell]) {
    if (!contains(order, frontier_cell)) order.push_back(frontier_cell);
  }
  if (!keeps_order) {
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return last_change(a) < last_change(b); });
  }
  frontiers_[cell] = std::move(order);
}

ParityTable::FrontierParts ParityTable::split_frontier(int cell, const std::vector<int>& neighbours) const {
  const std::vector<int>& frontier = frontiers_[cell];
  const std::vector<int>& next_frontier = frontiers_[cell + 1];
  FrontierParts parts;
  for (const int frontier_cell : frontier) {
    if (contains(neighbours, frontier_cell)) parts.neighbours.push_back(frontier_cell);
  }

  const auto is_bystander = [&](std::size_t digit) {
    return digit < frontier.size() && !contains(parts.neighbours, frontier[digit]);
  };
  parts.next_run_is_contiguous = is_bystander(0) && frontier[0] == next_frontier[0];
  const std::size_t max_digits = parts.next_run_is_contiguous ? kContiguousRunDigits : kGatheredRunDigits;
  for (std::size_t digit = 0; digit < max_digits && is_bystander(digit); ++digit) {
    if (parts.next_run_is_contiguous && frontier[digit] != next_frontier[digit]) break;
    parts.low_bystanders.push_back(frontier[digit]);
  }

  for (const int other : next_frontier) {
    if (other == cell || contains(parts.neighbours, other) || contains(parts.low_bystanders, other)) continue;
    parts.high_bystanders.push_back(other);
  }
  return parts;
}

// Returns the place values of the digit of `frontier_cell`, in the layer of `cell` and in the next.
ParityTable::Offset ParityTable::place_values(int cell, int frontier_cell) const {
  return {place_value_in(frontiers_[cell], frontier_cell),
          place_value_in(frontiers_[cell + 1], frontier_cell)};
}

// Returns the offset of every setting of the bystanders' digits, with the first bystander changing fastest.
std::vector<ParityTable::Offset> ParityTable::bystander_offsets(int cell,
                                                                const std::vector<int>& bystanders) const {
  std::vector<Offset> offsets{{0, 0}};
  offsets.reserve(power_of_3(bystanders.size()));
  for (const int bystander : bystanders) {
    // The list so far has this digit at 0. Adding its place value to each offset gives the digit 1, and
    // adding it again gives 2.
    const Offset place_value = place_values(cell, bystander);
    const std::size_t new_offsets = 2 * offsets.size();
    for (std::size_t i = 0; i < new_offsets; ++i) {
      offsets.push_back({offsets[i].current + place_value.current, offsets[i].next + place_value.next});
    }
  }
  return offsets;
}

// Returns the transition for every setting of the digits of `neighbours`, which are those in the frontier.
std::vector<ParityTable::Transition> ParityTable::transitions_at(int cell, const std::vector<int>& neighbours,
                                                                 const CellCosts& costs,
                                                                 Terminator& terminator) const {
  std::vector<Offset> neighbour_place_values;
  for (const int neighbour : neighbours) neighbour_place_values.push_back(place_values(cell, neighbour));
  const std::uint32_t cell_place_value = place_value_in(frontiers_[cell + 1], cell);

  const std::uint32_t settings = power_of_3(neighbours.size());
  terminator.before_allocating(settings * sizeof(Transition));
  std::vector<Transition> transitions(settings, {0, {0, 0}, {0, costs.odd_cost[cell]}});
  constexpr int kWorkPerSetting = 4;  // in the units of `Terminator::tick`
  for (std::uint32_t setting = 0; setting < settings; ++setting) {
    terminator.tick(kWorkPerSetting);
    Transition& transition = transitions[setting];
    // Records the digit that a choice gives to a cell. A cell that is being closed has no place in the next
    // layer, and is paid for if it is wrong.
    const auto set_next_digit = [&](int odd, int affected_cell, int digit, std::uint32_t place_value) {
      transition.next[odd] += digit * place_value;
      const bool is_closed = place_value == 0;
      if (is_closed && digit == kWrong) transition.cost[odd] += costs.wrong_cost[affected_cell];
    };
    int cell_is_wrong = costs.differs[cell];
    std::uint32_t unread_digits = setting;
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      const int digit = static_cast<int>(unread_digits % 3);
      unread_digits /= 3;
      const int flipped_digit = digit == kOdd ? kOdd : digit ^ 1;  // right and wrong change places
      transition.current += digit * neighbour_place_values[i].current;
      if (digit == kOdd) cell_is_wrong ^= 1;
      set_next_digit(/*odd=*/0, neighbours[i], digit, neighbour_place_values[i].next);
      set_next_digit(/*odd=*/1, neighbours[i], flipped_digit, neighbour_place_values[i].next);
    }
    set_next_digit(/*odd=*/0, cell, cell_is_wrong ? kWrong : kRight, cell_place_value);
    set_next_digit(/*odd=*/1, cell, kOdd, cell_place_value);
  }
  return transitions;
}

// Makes room for all the states in the layer of `cell`. It leaves their costs uninitialised.
void ParityTable::allocate_layer(int cell, Terminator& terminator) {
  Layer& layer = layers_[cell];
  const std::size_t states = power_of_3(frontiers_[cell].size());
  if (layer.capacity >= states) return;
  layer.costs.reset();  // so that old and new are never both held
  terminator.before_allocating(states);
  layer.costs.reset(new StoredCost[states]);
  layer.capacity = states;
  prefer_huge_pages(layer.costs.get(), states);
}

// Computes the layer of `cell` from the next layer. A state's number is the sum of three offsets: those of
// the high bystanders, the neighbours and the low bystanders. Fixing the first two gives one run.
void ParityTable::fill_layer(int cell, const std::vector<int>& neighbours, const CellCosts& costs,
                             Terminator& terminator) {
  const FrontierParts parts = split_frontier(cell, neighbours);
  const std::vector<Transition> transitions = transitions_at(cell, parts.neighbours, costs, terminator);
  const std::vector<Offset> low_offsets = bystander_offsets(cell, parts.low_bystanders);
  const std::vector<Offset> high_offsets = bystander_offsets(cell, parts.high_bystanders);
  const std::size_t run_length = low_offsets.size();
  const bool is_contiguous = parts.next_run_is_contiguous;

  allocate_layer(cell, terminator);
  Layer& layer = layers_[cell];
  const Layer& next_layer = layers_[cell + 1];
  // The next layer's least stored cost moves into the base, which keeps the stored costs small.
  layer.base = next_layer.base + next_layer.min_cost;
  layer.min_cost = kStoredImpossible;

  std::vector<StoredCost> gathered[2] = {std::vector<StoredCost>(run_length),
                                         std::vector<StoredCost>(run_length)};
  const auto branch_for = [&](int odd, const Offset& high, const Transition& transition) {
    const StoredCost* next_costs = &next_layer.costs[high.next + transition.next[odd]];
    if (is_contiguous) return Branch{next_costs, transition.cost[odd]};
    StoredCost* output = gathered[odd].data();
    for (const Offset& low : low_offsets) *output++ = next_costs[low.next];
    return Branch{gathered[odd].data(), transition.cost[odd]};
  };

  // The loops are tiled so that what was read of the next layer stays in the cache until it is needed again.
  const std::size_t tile_size = is_contiguous ? 1 : kGatheredRunsPerTile;
  for (std::size_t tile_start = 0; tile_start < high_offsets.size(); tile_start += tile_size) {
    const std::size_t tile_end = std::min(tile_start + tile_size, high_offsets.size());
    for (const Transition& transition : transitions) {
      terminator.tick(static_cast<std::int64_t>(tile_size * run_length) / 16 + 1);
      for (std::size_t i = tile_start; i < tile_end; ++i) {
        const Offset& high = high_offsets[i];
        const Branch even = branch_for(/*odd=*/0, high, transition);
        const Branch odd = branch_for(/*odd=*/1, high, transition);
        StoredCost* run = &layer.costs[high.current + transition.current];
        const StoredCost min_in_run = fill_run(run, even, odd, run_length, next_layer.min_cost);
        layer.min_cost = std::min(layer.min_cost, min_in_run);
      }
    }
  }
}

}  // namespace gridproof
