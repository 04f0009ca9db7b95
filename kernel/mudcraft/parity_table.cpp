// parity_table.hpp defines "closed", "frontier", "layer" and the rules, and instance.hpp defines "wrong".
#include "mudcraft/parity_table.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <utility>

#include "bits.hpp"
#include "compiler.hpp"
#include "huge_pages.hpp"

namespace gridproof {
namespace {

using Cells = std::vector<int>;
using State = std::uint32_t;

// A decided cell's status is a sum of these flags.
constexpr int kIsWrong = 1;
constexpr int kIsOdd = 2;
constexpr int kIsEven = 4;  // it is clicked, and an even number of times

// For each rule: the digit of each status, and a status that each digit stands for.
constexpr int kDigitOf[][6] = {{0, 1, 2, 2, 0, 1}, {0, 1, 2, 3, 4, 4}, {0, 0, 1, 1, 2, 2}};
constexpr int kStatusOf[][5] = {
    {0, kIsWrong, kIsOdd}, {0, kIsWrong, kIsOdd, kIsOdd + kIsWrong, kIsEven}, {0, kIsOdd, kIsEven}};

// A layer is filled in runs of consecutive states, and a run in blocks, which suit the vector instructions.
constexpr std::size_t kBlockLength = 16;
constexpr std::size_t kShortestGoodRun = 64;
constexpr std::size_t kLongestRun = 4000;

// Says what the digits of some cells add to a state's number, in the layer to write and in the one to read.
struct Offset {
  State to;
  State from;
};

bool contains(const Cells& cells, int cell) {
  return std::find(cells.begin(), cells.end(), cell) != cells.end();
}

}  // namespace

// Calls `visit(clicks, cost)` for each way to decide a cell that closes no cell against its rule. `cells` has
// the cell's decided neighbours and then the cell itself. `before` has the statuses of those neighbours, and
// `after` is given the statuses of all of `cells` before each call.
template <class Visit>
void ParityTable::for_each_choice(const Cells& cells, const std::vector<int>& before, std::vector<int>& after,
                                  const Visit& visit) const {
  const int cell = cells.back();
  const int neighbour_count = static_cast<int>(cells.size()) - 1;
  Word odd = 0;      // bit i stands for cells[i]
  Word checked = 0;  // the odd neighbours for which it matters whether a click on `cell` flips them
  bool may_have_even_neighbour = false;  // the digit of a cell under kParityRule does not tell
  for (int i = 0; i < neighbour_count; ++i) {
    if (before[i] & kIsOdd) odd |= single_bit(i);
    if ((before[i] & kIsOdd) && rules_[cells[i]] == kFlipRule) checked |= single_bit(i);
    if ((before[i] & kIsEven) || rules_[cells[i]] == kParityRule) may_have_even_neighbour = true;
  }
  // Whether some neighbour can flip a click on `cell` or not, at no risk to itself.
  const bool has_free_flip = rules_[cell] == kFlipRule && (may_have_even_neighbour || odd != checked);

  const auto choose = [&](int clicks, int status, Word flipped) {
    int cost = click_costs_[cell][clicks];
    for (int i = 0; i <= neighbour_count; ++i) {
      after[i] = i < neighbour_count ? before[i] ^ (flipped >> i & 1 ? kIsWrong : 0) : status;
      if (closing_cell_of_[cells[i]] == cell) cost += closing_cost(cells[i], after[i]);
      if (cost >= kImpossible) return;
    }
    visit(clicks, cost);
  };
  choose(/*clicks=*/0, instance_.differs[cell] ^ parity(odd), /*flipped=*/0);
  const Word not_odd = low_bits(neighbour_count) & ~odd;
  for (Word flipped = checked;; flipped = (flipped - 1) & checked) {  // every subset of `checked`
    if (instance_.max_clicks[cell] >= 1) {
      // The odd neighbours that this click does not flip come later, and so they flip it.
      const int is_wrong = !instance_.target_is_forest[cell] ^ parity(odd & ~flipped);
      choose(/*clicks=*/1, kIsOdd + is_wrong, flipped | not_odd);
      if (has_free_flip) choose(/*clicks=*/1, kIsOdd + !is_wrong, flipped | not_odd);
    }
    if (instance_.max_clicks[cell] >= 2) {
      choose(/*clicks=*/2, kIsEven, flipped);
      if (rules_[cell] == kParityRule) choose(/*clicks=*/2, kIsEven + kIsWrong, flipped);
    }
    if (flipped == 0) break;
  }
}

// Returns what it costs to close a cell, or kImpossible. Two more clicks free an odd cell from kFlipRule.
int ParityTable::closing_cost(int cell, int status) const {
  if (!(status & kIsWrong) || rules_[cell] == kNoRule) return 0;
  if (rules_[cell] == kParityRule) return status & kIsOdd ? 0 : kImpossible;
  if (status & kIsEven) return 0;
  if (!(status & kIsOdd) || instance_.max_clicks[cell] < 3) return kImpossible;
  return click_costs_[cell][3] - click_costs_[cell][1];
}

// Fills the layers of a table. A bystander is a frontier cell that does not touch the cell to be decided, so
// its digit is the same in both layers. The states that differ only in the lowest digits form a run, if
// those digits belong to bystanders. Whenever the runs get too short, the digits are put in another order.
class ParityTable::Filler {
 public:
  Filler(ParityTable& table, Terminator& terminator)
      : table_(table), instance_(table.instance_), rules_(table.rules_), terminator_(terminator) {}

  void fill(const std::vector<int>& keeps_layer, int first_cell) {
    table_.kept_costs_ = allocate(count_kept_states(keeps_layer) + 1);
    StoredCost* unused = table_.kept_costs_.get();
    *unused = 0;  // after the last cell there is one state, at no cost
    table_.layers_.back().costs = unused++;

    const StoredCost* next_costs = table_.layers_.back().costs;
    for (int cell = instance_.size() - 1; cell >= first_cell; --cell) {
      Layer& layer = table_.layers_[cell];
      layer.cells = frontier_before(cell, table_.layers_[cell + 1].cells);
      const std::size_t states = count_states(layer.cells);
      const Cells better_order = order_for_runs(layer.cells, cell - 1);
      const bool is_reordered = better_order != layer.cells;
      const bool is_kept = keeps_layer[cell];

      StoredCost* costs = is_kept && !is_reordered ? unused : scratch(states, next_costs);
      run_vectorised([&] { fill_layer(cell, next_costs, costs); });
      if (is_reordered) {
        StoredCost* reordered = is_kept ? unused : scratch(states, costs);
        reorder(layer.cells, costs, better_order, reordered);
        layer.cells = better_order;
        costs = reordered;
      }
      if (is_kept) {
        layer.costs = costs;
        unused += states;
      }
      next_costs = costs;
    }
  }

 private:
  // Describes one way to decide a cell. `next` is what it and its neighbours add to the next state's number.
  struct Choice {
    State next;
    StoredCost cost;
  };
  // Describes one setting of the digits of the cell's decided neighbours.
  struct Setting {
    State offset;              // what they add to the state's number
    std::uint32_t choice_end;  // in `choices_`, where its choices start at the end of the previous setting's
  };
  struct Scratch {
    std::unique_ptr<StoredCost[]> costs;
    std::size_t capacity = 0;
  };

  std::size_t count_states(const Cells& cells) const {
    std::uint64_t states = 1;
    for (const int cell : cells) {
      states *= kDigitCount[rules_[cell]];
      if (states > std::numeric_limits<State>::max()) throw std::length_error("the frontier is too wide");
    }
    return static_cast<std::size_t>(states);
  }

  // Returns the frontier before `cell` is decided, given the one after. The cells of both keep their order.
  Cells frontier_before(int cell, Cells frontier) const {
    for (const int closed : table_.cells_closed_by(cell)) frontier.push_back(closed);
    frontier.erase(std::find(frontier.begin(), frontier.end(), cell));
    return frontier;
  }

  std::size_t count_kept_states(const std::vector<int>& keeps_layer) const {
    std::size_t states = 0;
    Cells frontier;
    for (int cell = instance_.size() - 1; cell >= 0; --cell) {
      frontier = frontier_before(cell, std::move(frontier));
      if (keeps_layer[cell]) states += count_states(frontier);
    }
    return states;
  }

  // Returns the place value of a cell's digit in a frontier's states, or 0 if it is not in that frontier.
  State place_value(const Cells& frontier, int cell) const {
    State value = 1;
    for (const int other : frontier) {
      if (other == cell) return value;
      value *= kDigitCount[rules_[other]];
    }
    return 0;
  }

  // Returns the offset of every setting of the digits of `cells`, with the first cell changing fastest.
  std::vector<Offset> list_offsets(const Cells& cells, const Cells& to_order, const Cells& from_order) const {
    std::vector<Offset> offsets{{0, 0}};
    offsets.reserve(count_states(cells));
    for (const int cell : cells) {
      const Offset step{place_value(to_order, cell), place_value(from_order, cell)};
      const std::size_t new_offsets = (kDigitCount[rules_[cell]] - 1) * offsets.size();
      for (std::size_t i = 0; i < new_offsets; ++i) {
        offsets.push_back({offsets[i].to + step.to, offsets[i].from + step.from});
      }
    }
    return offsets;
  }

  std::unique_ptr<StoredCost[]> allocate(std::size_t states) {
    terminator_.before_allocating(states);
    std::unique_ptr<StoredCost[]> costs(new StoredCost[states]);
    prefer_huge_pages(costs.get(), states);
    return costs;
  }

  // Returns room for a layer that is not kept, other than `in_use`.
  StoredCost* scratch(std::size_t states, const StoredCost* in_use) {
    Scratch& free = scratch_[0].costs.get() == in_use ? scratch_[1] : scratch_[0];
    if (free.capacity < states) {
      free.costs.reset();  // so that old and new are never both held
      free.costs = allocate(states);
      free.capacity = states;
    }
    return free.costs.get();
  }

  // Returns the cells whose digits make up a run when `cell` is decided. `order` is that of the next layer.
  Cells run_cells(const Cells& order, int cell) const {
    Cells cells;
    std::size_t length = 1;
    for (const int other : order) {
      length *= kDigitCount[rules_[other]];
      if (other == cell || contains(instance_.neighbours[cell], other) || length > kLongestRun) break;
      cells.push_back(other);
    }
    return cells;
  }

  // Returns `order` if it gives good runs when `cell` is decided, or if no order does. Otherwise it puts
  // those cells first that will stay bystanders for the longest as the filling goes on towards cell 0.
  Cells order_for_runs(const Cells& order, int cell) const {
    if (count_states(order) < kShortestGoodRun) return order;
    const std::size_t run_length = count_states(run_cells(order, cell));
    if (run_length >= kShortestGoodRun) return order;
    const auto last_change = [&](int frontier_cell) {
      int latest = frontier_cell;
      for (const int neighbour : instance_.neighbours[frontier_cell]) {
        if (neighbour <= cell) latest = std::max(latest, neighbour);
      }
      return latest;
    };
    Cells sorted = order;
    std::stable_sort(sorted.begin(), sorted.end(),
                     [&](int a, int b) { return last_change(a) < last_change(b); });
    return count_states(run_cells(sorted, cell)) > run_length ? sorted : order;
  }

  // Copies a layer to another order of its digits. The digits that are low in either order change in the
  // inner loops, so that both what is read and what is written stay in the cache.
  void reorder(const Cells& from_order, const StoredCost* from, const Cells& to_order, StoredCost* to) {
    Cells low, middle, high;
    for (const int cell : to_order) {
      if (place_value(to_order, cell) < 2 * kShortestGoodRun) low.push_back(cell);
    }
    for (const int cell : from_order) {
      if (contains(low, cell)) continue;
      (count_states(middle) < kLongestRun ? middle : high).push_back(cell);
    }
    const std::vector<Offset> low_offsets = list_offsets(low, to_order, from_order);
    const std::vector<Offset> middle_offsets = list_offsets(middle, to_order, from_order);
    for (const Offset outer : list_offsets(high, to_order, from_order)) {
      for (const Offset inner : middle_offsets) {
        terminator_.tick(static_cast<std::int64_t>(low_offsets.size()) / 16 + 1);
        const StoredCost* input = from + outer.from + inner.from;
        StoredCost* output = to + outer.to + inner.to;
        for (const Offset offset : low_offsets) *output++ = input[offset.from];
      }
    }
  }

  // Fills `settings_` and `choices_`. `cells` has the decided neighbours of a cell, and then the cell itself.
  void list_choices(const Cells& cells) {
    const int cell = cells.back();
    std::vector<Offset> place_values;
    for (const int other : cells) {
      place_values.push_back({place_value(table_.layers_[cell].cells, other),
                              place_value(table_.layers_[cell + 1].cells, other)});
    }
    const std::size_t setting_count = count_states(cells) / kDigitCount[rules_[cell]];
    terminator_.before_allocating(setting_count * (sizeof(Setting) + 2 * sizeof(Choice)));
    settings_.clear();
    settings_.reserve(setting_count);
    choices_.clear();
    choices_.reserve(2 * setting_count);
    std::vector<int> before(cells.size()), after(cells.size());
    std::vector<int> digits(cells.size());
    State offset = 0;
    for (std::size_t setting = 0; setting < setting_count; ++setting) {
      const std::size_t first_choice = choices_.size();
      table_.for_each_choice(cells, before, after, [&](int /*clicks*/, int cost) {
        terminator_.tick(2);
        State next = 0;
        for (std::size_t i = 0; i < cells.size(); ++i) {
          next += kDigitOf[rules_[cells[i]]][after[i]] * place_values[i].from;
        }
        add_choice({next, static_cast<StoredCost>(std::min<int>(cost, kMostChoiceCost))}, first_choice);
      });
      settings_.push_back({offset, static_cast<std::uint32_t>(choices_.size())});
      // The next setting: add 1 to the lowest digit, and carry.
      for (std::size_t i = 0; i + 1 < cells.size(); ++i) {
        const Rule rule = rules_[cells[i]];
        offset -= digits[i] * place_values[i].to;
        digits[i] = digits[i] + 1 < kDigitCount[rule] ? digits[i] + 1 : 0;
        offset += digits[i] * place_values[i].to;
        before[i] = kStatusOf[rule][digits[i]];
        if (digits[i] != 0) break;
      }
    }
  }

  // Adds a choice to those from `first_choice` on. Of two that lead to the same state, it keeps the cheaper.
  void add_choice(Choice choice, std::size_t first_choice) {
    for (std::size_t i = first_choice; i < choices_.size(); ++i) {
      if (choices_[i].next != choice.next) continue;
      choices_[i].cost = std::min(choices_[i].cost, choice.cost);
      return;
    }
    choices_.push_back(choice);
  }

  // Computes the layer of `cell` from the next layer.
  void fill_layer(int cell, const StoredCost* next_costs, StoredCost* costs) {
    Layer& layer = table_.layers_[cell];
    const Layer& next_layer = table_.layers_[cell + 1];
    const Cells low = run_cells(next_layer.cells, cell);
    Cells affected, high;
    for (const int other : layer.cells) {
      if (contains(low, other)) continue;
      (contains(instance_.neighbours[cell], other) ? affected : high).push_back(other);
    }
    affected.push_back(cell);
    list_choices(affected);

    // The next layer's least cost becomes the base, which keeps the stored costs small.
    const bool has_solution = next_layer.least_cost != kImpossible;
    layer.base = has_solution ? next_layer.least_cost : next_layer.base;
    const auto rebase = static_cast<StoredCost>(layer.base - next_layer.base);
    const std::vector<Offset> offsets = list_offsets(high, layer.cells, next_layer.cells);
    const std::size_t length = count_states(low);
    const StoredCost least = length >= kBlockLength
                                 ? fill_runs<kBlockLength>(offsets, length, next_costs, rebase, costs)
                                 : fill_runs<1>(offsets, length, next_costs, rebase, costs);
    layer.least_cost = least == kStoredImpossible ? kImpossible : layer.base + least;
  }

  // Fills a run for each offset and setting, and returns the least cost that it stored. It subtracts `rebase`
  // from the costs that it reads. A run's last block may overlap the one before it.
  template <std::size_t kBlock>
  StoredCost fill_runs(const std::vector<Offset>& offsets, std::size_t length, const StoredCost* next_costs,
                       StoredCost rebase, StoredCost* costs) {
    using Block = Vector<StoredCost, kBlock>;
    const auto lesser = [](const Block& a, const Block& b) { return choose(a > b, b, a); };
    const Block impossible = Block{} + kStoredImpossible;
    const Block most_stored = Block{} + kMostStoredCost;
    Block least = impossible;
    for (const Offset offset : offsets) {
      const Choice* first_choice = choices_.data();
      for (const Setting setting : settings_) {
        terminator_.tick(static_cast<std::int64_t>(length) / 64 + 1);
        const Choice* const choice_end = choices_.data() + setting.choice_end;
        for (std::size_t start = 0; start < length; start += kBlock) {
          const std::size_t position = std::min(start, length - kBlock);
          Block block = impossible;
          for (const Choice* choice = first_choice; choice != choice_end; ++choice) {
            Block next;
            std::memcpy(&next, next_costs + offset.from + choice->next + position, kBlock);
            block = lesser(block, next + choice->cost);
          }
          block = choose(impossible > block, lesser(block - rebase, most_stored), impossible);
          least = lesser(least, block);
          std::memcpy(costs + offset.to + setting.offset + position, &block, kBlock);
        }
        first_choice = choice_end;
      }
    }
    StoredCost least_cost = kStoredImpossible;
    for (int lane = 0; lane < static_cast<int>(kBlock); ++lane) {
      least_cost = std::min<StoredCost>(least_cost, least[lane]);
    }
    return least_cost;
  }

  ParityTable& table_;
  const MudcraftInstance& instance_;
  const std::vector<Rule>& rules_;
  Terminator& terminator_;
  Scratch scratch_[2];
  std::vector<Setting> settings_;  // these two are for the layer that is being filled
  std::vector<Choice> choices_;
};

ParityTable::ParityTable(const MudcraftInstance& instance, std::vector<Rule> rules,
                         std::vector<ClickCosts> click_costs, const std::vector<int>& keeps_layer,
                         int first_cell, Terminator& terminator)
    : instance_(instance),
      rules_(std::move(rules)),
      click_costs_(std::move(click_costs)),
      cells_closed_by_(instance.size()),
      layers_(instance.size() + 1) {
  for (int cell = 0; cell < instance.size(); ++cell) {
    int closing_cell = cell;
    for (const int neighbour : instance.neighbours[cell]) closing_cell = std::max(closing_cell, neighbour);
    closing_cell_of_.push_back(closing_cell);
    cells_closed_by_.at(closing_cell).push_back(cell);
  }
  Filler(*this, terminator).fill(keeps_layer, first_cell);
}

std::vector<int> ParityTable::cheapest_clicks() const {
  std::vector<int> clicks_on(instance_.size());
  std::vector<int> status(instance_.size());
  const auto digit_of = [&](int cell) { return kDigitOf[rules_[cell]][status[cell]]; };
  for (int cell = 0; cell < instance_.size(); ++cell) {
    Cells cells;
    std::vector<int> before;
    for (const int neighbour : instance_.neighbours[cell]) {
      if (neighbour > cell) continue;
      cells.push_back(neighbour);
      before.push_back(status[neighbour]);
    }
    cells.push_back(cell);
    const auto set_statuses = [&](const std::vector<int>& statuses) {
      for (std::size_t i = 0; i < cells.size(); ++i) status[cells[i]] = statuses[i];
    };
    std::vector<int> after(cells.size()), best(cells.size());
    int least_cost = kImpossible;
    for_each_choice(cells, before, after, [&](int clicks, int cost) {
      set_statuses(after);
      const int total = cost + remaining_cost(cell + 1, digit_of);
      if (total >= least_cost) return;
      least_cost = total;
      best = after;
      clicks_on[cell] = clicks;
    });
    set_statuses(best);
  }
  return clicks_on;
}

BandSolution solve_band(const MudcraftInstance& instance, const std::vector<int>& is_inside,
                        const std::vector<ClickCosts>& click_costs, bool wants_clicks,
                        Terminator& terminator) {
  std::vector<Rule> rules;
  for (const int inside : is_inside) rules.push_back(inside ? kFlipRule : kNoRule);
  const ParityTable table(instance, rules, click_costs, std::vector<int>(instance.size(), wants_clicks),
                          /*first_cell=*/0, terminator);
  if (!wants_clicks || table.minimum() == ParityTable::kImpossible) return {table.minimum(), {}};
  return {table.minimum(), table.cheapest_clicks()};
}

}  // namespace gridproof
