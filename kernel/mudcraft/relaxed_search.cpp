#include "mudcraft/relaxed_search.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "bits.hpp"
#include "huge_pages.hpp"

namespace gridproof {
namespace {

using Frontier = RelaxedSearch::Frontier;
using Mask = std::uint32_t;

// The flags of a group, above its slots.
constexpr Mask kHasForest = 1u << 29;  // one of its cells is to be forest
constexpr Mask kHasRepeat = 1u << 30;  // one of its cells is clicked twice or more
constexpr Mask kHasOddSum = 1u << 31;  // of touching pairs and mud cells; never set together with kHasRepeat
constexpr Mask kSlots = kHasForest - 1;

constexpr int kMostClicksTried = 3;  // on one cell; two further clicks would lead to the same frontier
// A look into the cache costs more than a step, and branches that have met stay together.
constexpr int kCellsPerCachedCell = 4;
constexpr std::size_t kFirstCacheEntries = 256;
constexpr std::size_t kCacheGrowth = 4;

bool operator==(const Frontier& a, const Frontier& b) {
  return a.odd == b.odd && a.wrong == b.wrong && a.free == b.free && a.groups == b.groups;
}

// Adds a newly clicked cell to the groups, and joins those that it touches. `group` has its slot and flags.
void join_groups(Mask group, Mask neighbours, Frontier& frontier) {
  if (neighbours & frontier.free) group |= kHasForest | kHasRepeat;
  for (Mask& other : frontier.groups) {
    if (!(other & neighbours)) continue;
    group = (group | (other & ~kHasOddSum)) ^ (other & kHasOddSum);
    other = 0;
  }
  if (group & kHasRepeat) group &= ~kHasOddSum;
  const auto room = std::find(frontier.groups.begin(), frontier.groups.end(), Mask{0});
  if (((group & kHasRepeat) && (group & kHasForest)) || room == frontier.groups.end()) {
    frontier.free |= group & kSlots;
  } else {
    *room = group;
  }
}

// Returns a table that serves the layers from `first` to `last`.
ParityTable make_table(const MudcraftInstance& instance, const std::vector<int>& has_flip_rule,
                       std::vector<int> keeps_layer, int first, int last, Terminator& terminator) {
  std::vector<Rule> rules;
  for (int cell = 0; cell < instance.size(); ++cell) {
    rules.push_back(has_flip_rule[cell] ? kFlipRule : kParityRule);
    if (cell < first || cell > last) keeps_layer[cell] = 0;
  }
  const std::vector<ClickCosts> costs(instance.size(), {0, 1, 2, 3});
  return ParityTable(instance, rules, costs, keeps_layer, first, terminator);
}

int index_of_first_one(const std::vector<int>& flags) {
  return static_cast<int>(std::find(flags.begin(), flags.end(), 1) - flags.begin());
}

}  // namespace

RelaxedSearch::RelaxedSearch(const MudcraftInstance& instance, const SearchPlan& plan, Terminator& terminator)
    : instance_(instance),
      last_early_layer_(index_of_first_one(plan.has_flip_rule)),
      early_table_(
          make_table(instance, plan.has_flip_rule, plan.keeps_layer, 0, last_early_layer_, terminator)),
      late_table_(make_table(instance, std::vector<int>(instance.size()), plan.keeps_layer,
                             last_early_layer_ + 1, instance.size(), terminator)),
      cache_(kFirstCacheEntries),
      most_cache_entries_(plan.cache_bytes / sizeof(Entry)),
      entries_until_growth_(kFirstCacheEntries / 2) {
  Mask in_use = 0;  // the table has refused any frontier that would need more slots than kSlots has
  for (int cell = 0; cell < instance.size(); ++cell) {
    steps_.push_back({lowest_bit(~in_use), 0, 0});
    Step& step = steps_.back();
    for (const int neighbour : instance.neighbours[cell]) {
      if (neighbour < cell) step.neighbours |= Mask{1} << steps_[neighbour].slot;
    }
    for (const int closed : early_table_.cells_closed_by(cell)) step.closed |= Mask{1} << steps_[closed].slot;
    in_use = (in_use | Mask{1} << step.slot) & ~step.closed;
  }
}

// Returns the three ways in which `cell` can change the parities: with 0, 2, 4, ... clicks, with an odd
// number, or with 2, 4, ... clicks as if it had started in the other state (see ParityTable::ParityDigit).
std::array<RelaxedSearch::Parities, 3> RelaxedSearch::parities_after(int cell,
                                                                     const Frontier& frontier) const {
  const Step& step = steps_[cell];
  const ParityTable& table = cell + 1 <= last_early_layer_ ? early_table_ : late_table_;
  const auto with_cost = [&](int fewest_clicks, Mask odd, Mask wrong) {
    const auto digit_of = [&](int frontier_cell) {
      const int slot = steps_[frontier_cell].slot;
      return ParityTable::kOdd * (odd >> slot & 1) + ParityTable::kWrong * (wrong >> slot & 1);
    };
    const int cost =
        wrong & step.closed ? ParityTable::kImpossible : table.remaining_cost(cell + 1, digit_of);
    return Parities{fewest_clicks, odd & ~step.closed, wrong, cost};
  };
  const Mask slot = Mask{1} << step.slot;
  const bool is_wrong = instance_.differs[cell] != parity(frontier.odd & step.neighbours);
  const Mask wrong_if_even = frontier.wrong | (is_wrong ? slot : 0);
  return {with_cost(0, frontier.odd, wrong_if_even),
          with_cost(1, frontier.odd | slot, frontier.wrong ^ (step.neighbours & ~frontier.odd)),
          with_cost(2, frontier.odd, wrong_if_even ^ slot)};
}

// Updates the groups for so many clicks on `cell`. Returns false if it completes one that breaks a rule.
bool RelaxedSearch::update_groups(int cell, int clicks, Mask odd_before, Frontier& frontier) const {
  const Step& step = steps_[cell];
  if (clicks > 0) {
    const int is_forest = instance_.target_is_forest[cell];
    Mask group = Mask{1} << step.slot;
    if (is_forest) group |= kHasForest;
    if (clicks > 1) group |= kHasRepeat;
    if (parity(odd_before & step.neighbours) ^ !is_forest) group |= kHasOddSum;
    join_groups(group, step.neighbours, frontier);
  }
  frontier.free &= ~step.closed;
  for (Mask& group : frontier.groups) {
    if (!(group & step.closed)) continue;
    group &= ~step.closed;
    if (group & kSlots) continue;
    if (group != kHasForest) return false;  // the group is complete, and has no forest or an odd sum
    group = 0;
  }
  std::sort(frontier.groups.begin(), frontier.groups.end(), std::greater<>());
  return true;
}

// The nodes on the stack that have branched are the path to the top one. The others are still to be tried.
bool RelaxedSearch::can_finish(int cell, const Frontier& frontier, int clicks, Terminator& terminator) {
  stack_.assign(1, {{frontier, cell}, clicks});
  while (!stack_.empty()) {
    Node& node = stack_.back();
    if (node.has_branched) {  // and every branch has failed
      remember(node, /*finishes=*/false);
      stack_.pop_back();
      continue;
    }
    recall(node.known, terminator);
    if (node.clicks >= node.known.at_most) break;
    if (node.clicks < node.known.at_least) {
      stack_.pop_back();
    } else {
      branch(terminator);
    }
  }
  for (Node& node : stack_) {
    if (node.has_branched) remember(node, /*finishes=*/true);
  }
  return !stack_.empty();
}

// Fills in the bounds that are known for an entry's cell and frontier.
inline void RelaxedSearch::recall(Entry& entry, Terminator& terminator) {
  if (entry.cell == instance_.size()) {
    entry.at_most = 0;
  } else if (entry.cell % kCellsPerCachedCell == 0) {
    const Entry& cached = cache_entry(entry.cell, entry.frontier);
    if (cached.cell == entry.cell && cached.frontier == entry.frontier) {
      entry = cached;
    } else if (--entries_until_growth_ == 0) {
      grow_cache(terminator);
    }
  }
}

// Caches the answer to a node's question.
inline void RelaxedSearch::remember(Node& node, bool finishes) {
  Entry& entry = node.known;
  if (entry.cell % kCellsPerCachedCell != 0) return;
  if (finishes) {
    entry.at_most = node.clicks;
  } else {
    entry.at_least = node.clicks + 1;
  }
  cache_entry(entry.cell, entry.frontier) = entry;
}

// Pushes a node for each step from the top node, so that the first step is on top.
inline void RelaxedSearch::branch(Terminator& terminator) {
  constexpr int kWorkPerCall = 20;  // in the units of `Terminator::tick`
  terminator.tick(kWorkPerCall);
  ++branchings_;
  stack_.back().has_branched = true;
  const Node node = stack_.back();
  const int cell = node.known.cell;
  const auto first_step = static_cast<std::ptrdiff_t>(stack_.size());
  const auto push = [&](int used, const Frontier& next) {
    stack_.push_back({{next, cell + 1}, node.clicks - used});
  };
  const int most_clicks_on_cell = std::min(instance_.max_clicks[cell], kMostClicksTried);
  for_each_step(cell, node.known.frontier, node.clicks, most_clicks_on_cell, /*checks_groups=*/true, push);
  std::reverse(stack_.begin() + first_step, stack_.end());
}

// Returns the one place where the cache can hold this frontier.
RelaxedSearch::Entry& RelaxedSearch::cache_entry(int cell, const Frontier& frontier) {
  Word hash = static_cast<Word>(cell);
  const auto mix = [&](Mask mask) { hash = (hash ^ hash >> 32 ^ Word{mask} << 16) * 0x9E3779B97F4A7C15; };
  for (const Mask mask : {frontier.odd, frontier.wrong, frontier.free}) mix(mask);
  for (const Mask group : frontier.groups) mix(group);
  return cache_[multiply_high(hash, cache_.size())];
}

void RelaxedSearch::grow_cache(Terminator& terminator) {
  // The old cache is held too while its entries are moved, so doubling it takes three times its size.
  if (3 * cache_.size() > most_cache_entries_) return;
  const std::size_t size = std::min(cache_.size() * kCacheGrowth, most_cache_entries_ - cache_.size());
  terminator.before_allocating(size * sizeof(Entry));
  std::vector<Entry> larger;
  larger.reserve(size);
  prefer_huge_pages(larger.data(), size * sizeof(Entry));
  larger.resize(size);
  const std::vector<Entry> old = std::exchange(cache_, std::move(larger));
  for (const Entry& entry : old) {
    if (entry.cell >= 0) cache_entry(entry.cell, entry.frontier) = entry;
  }
  entries_until_growth_ = size / 2;
}

}  // namespace gridproof
