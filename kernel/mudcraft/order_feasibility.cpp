// order_feasibility.hpp defines "pending" cells and "spare" clicks.
#include "mudcraft/order_feasibility.hpp"

#include <algorithm>

namespace gridproof {
namespace {

constexpr int kMaxNodes = 5000;      // of the search for one group
constexpr int kMaxClicksOnCell = 3;  // a State has room for a last click and two spares

}  // namespace

bool OrderFeasibility::may_have_order(const std::vector<int>& group, const std::vector<int>& clicks_on) {
  if (group.size() == 1) return instance_.target_is_forest[group[0]];  // nothing flips it after its click
  if (group.size() > kWordBits) return true;                           // a State needs a bit for each cell
  const auto has_too_many_clicks = [&](int cell) { return clicks_on[cell] > kMaxClicksOnCell; };
  if (std::any_of(group.begin(), group.end(), has_too_many_clicks)) return true;

  State state{};
  for (std::size_t index = 0; index < group.size(); ++index) {
    const int cell = group[index];
    const Word bit = single_bit(static_cast<int>(index));
    bit_of_cell_[cell] = bit;
    state.pending |= bit;
    state.mud |= instance_.target_is_forest[cell] ? 0 : bit;
    state.has_spare |= clicks_on[cell] >= 2 ? bit : 0;
    state.has_two_spares |= clicks_on[cell] >= 3 ? bit : 0;
  }
  for (std::size_t index = 0; index < group.size(); ++index) {
    neighbours_[index] = 0;
    for (const int neighbour : instance_.neighbours[group[index]]) {
      neighbours_[index] |= bit_of_cell_[neighbour];
    }
  }
  for (const int cell : group) bit_of_cell_[cell] = 0;
  nodes_left_ = kMaxNodes;
  return can_undo_all(state);
}

// Returns the cells of the group that touch any of `cells`. Bit i of a set stands for the group's cell i.
inline Word OrderFeasibility::neighbours_of(Word cells) const {
  Word neighbours = 0;
  for_each_bit(cells, [&](int cell) { neighbours |= neighbours_[cell]; });
  return neighbours;
}

// Returns the component of the lowest pending cell, with the spare clicks that touch it. Two pending cells
// are connected if they touch, or if one spare click touches both.
inline Word OrderFeasibility::first_component(const State& state) const {
  Word component = only_lowest_bit(state.pending);
  Word newest = component;
  while (newest != 0) {
    const Word pending_neighbours = neighbours_of(newest) & state.pending;
    const Word spare_neighbours = neighbours_of(newest & state.pending) & state.has_spare;
    newest = (pending_neighbours | spare_neighbours) & ~component;
    component |= newest;
  }
  return component;
}

// Tests a condition that is necessary where there are no spare clicks. Of two single clicks that touch, the
// later flips the earlier. So there is one flip for each such pair, and those flips must make just the mud
// cells mud: the number of pairs and the number of mud cells must be equal modulo 2.
inline bool OrderFeasibility::flip_parity_matches(Word pending, Word mud) const {
  int degree_sum = 0;
  for_each_bit(pending, [&](int cell) { degree_sum += bit_count(neighbours_[cell] & pending); });
  const int touching_pairs = degree_sum / 2;
  return (touching_pairs + bit_count(mud)) % 2 == 0;
}

// Splits the pending cells into components, and returns whether each of them can be undone.
bool OrderFeasibility::can_undo_all(State state) {
  while (state.pending != 0) {
    const Word component = first_component(state);
    const State restricted{state.pending & component, state.mud & component, state.has_spare & component,
                           state.has_two_spares & component};
    if (!can_undo_component(restricted)) return false;
    state.pending &= ~component;
    state.has_spare &= ~component;
  }
  return true;
}

// Branches on which click of a component to undo next. Returns true also once the search is out of nodes.
// A result of false therefore proves that the component cannot be undone.
bool OrderFeasibility::can_undo_component(const State& state) {
  const auto [pending, mud, has_spare, has_two_spares] = state;
  --nodes_left_;
  if (nodes_left_ < 0) return true;
  if (has_spare == 0 && !flip_parity_matches(pending, mud)) return false;

  const Word last_clicks = pending & ~mud;  // a last click can be undone only while its cell is forest
  const Word spare_clicks = has_spare & ~pending;
  for (Word moves = last_clicks | spare_clicks; moves != 0; moves = without_lowest_bit(moves)) {
    const Word cell = only_lowest_bit(moves);
    const Word flipped = neighbours_[lowest_bit(moves)] & pending;
    const Word used_spare = cell & ~pending;  // 0 if the move is a last click
    const Word used_only_spare = used_spare & ~has_two_spares;
    const State next{pending & ~cell, mud ^ flipped, has_spare & ~used_only_spare,
                     has_two_spares & ~used_spare};
    if (can_undo_all(next)) return true;
  }
  return false;
}

}  // namespace gridproof
