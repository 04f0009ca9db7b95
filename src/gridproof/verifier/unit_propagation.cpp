// Checks the steps of a SAT refutation. It is a module of its own, and shares no code with the kernel.
//
// A step is accepted only by reverse unit propagation (Goldberg and Novikov, 2003): with every literal of the
// new clause false, unit propagation over the clauses so far must reach a conflict. So each clause that is
// held here, and each value that is fixed, follows from the formula. Deleting a clause only saves time.
#include <nanobind/nanobind.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <unordered_map>
#include <vector>

namespace {

using DimacsClause = std::vector<std::int64_t>;  // v is variable v, and -v its negation
using Literal = std::uint32_t;                   // 2v is variable v, and 2v + 1 its negation
using Clause = std::vector<Literal>;
using ClauseId = std::uint32_t;

constexpr std::int64_t kMaxVariables = 1 << 30;  // so that every literal fits in a `Literal`

Literal negated(Literal literal) { return literal ^ 1; }

// Hashes a clause, so that `forget` can find it. The multiplier is 2^64 divided by the golden ratio.
std::uint64_t hash_of(const Clause& sorted_clause) {
  std::uint64_t hash = 0;
  for (const Literal literal : sorted_clause) hash = (hash + literal) * 0x9E3779B97F4A7C15;
  return hash;
}

// Holds a formula and the clauses that have been derived from it, and propagates with two watched literals.
//
// Invariant, between calls: either the formula is refuted, or the trail holds the literals that unit
// propagation has forced, and none of them is left to propagate.
class Checker {
 public:
  // Adds a clause of the formula. Only such a clause can bring in new variables.
  // The formula is refuted once `derive` accepts the empty clause.
  void assume(const DimacsClause& dimacs) {
    for (const std::int64_t number : dimacs) {
      // A number that is out of range is left for `to_clause` to refuse.
      const bool is_in_range = -kMaxVariables <= number && number <= kMaxVariables;
      if (is_in_range) variables_ = std::max(variables_, std::abs(number));
    }
    const std::size_t literals = 2 * (variables_ + 1);
    is_true_.resize(literals);
    watches_.resize(literals);
    add(to_clause(dimacs));
  }

  // Adds a clause of the proof if it follows by reverse unit propagation, and returns whether it does.
  bool derive(const DimacsClause& dimacs) {
    const Clause clause = to_clause(dimacs);
    const std::size_t fixed_literals = trail_.size();
    const bool follows = is_refuted_ || negation_leads_to_conflict(clause);
    backtrack(fixed_literals);
    if (follows) add(clause);
    return follows;
  }

  // Deletes one copy of a clause, if there is one. The values that it has fixed stay fixed.
  void forget(const DimacsClause& dimacs) {
    const Clause clause = to_clause(dimacs);
    const auto [first, end] = ids_by_hash_.equal_range(hash_of(clause));
    for (auto entry = first; entry != end; ++entry) {
      const ClauseId id = entry->second;
      Clause stored = clauses_[id];
      std::sort(stored.begin(), stored.end());  // propagation has reordered it
      if (stored == clause) {
        clauses_[id] = Clause();  // its watches are dropped when propagation next meets them
        ids_by_hash_.erase(entry);
        return;
      }
    }
  }

 private:
  // A clause is watched by its first two literals. While `blocker` is true, the clause need not be read.
  struct Watch {
    Literal blocker;
    ClauseId clause;
  };

  bool is_false(Literal literal) const { return is_true_[negated(literal)]; }

  // Converts a clause, sorts it, and removes repeated literals. Throws if it has an unknown variable.
  Clause to_clause(const DimacsClause& dimacs) const {
    Clause clause;
    for (const std::int64_t number : dimacs) {
      if (number == 0 || number > variables_ || number < -variables_) {
        throw std::invalid_argument("it names a variable that the formula does not have");
      }
      const auto positive = static_cast<Literal>(2 * std::abs(number));
      clause.push_back(number < 0 ? negated(positive) : positive);
    }
    std::sort(clause.begin(), clause.end());
    clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
    return clause;
  }

  // Makes every literal of a clause false, propagates, and returns whether that gives a conflict. The caller
  // must backtrack afterwards.
  bool negation_leads_to_conflict(const Clause& clause) {
    const std::size_t first_new = trail_.size();
    for (const Literal literal : clause) {
      if (!assign(negated(literal))) return true;
    }
    return !propagate(first_new);
  }

  // Adds a sorted clause. If at most one of its literals is not false, it is not stored: it refutes the
  // formula, or fixes that literal.
  void add(Clause clause) {
    const std::uint64_t hash = hash_of(clause);
    const auto is_not_false = [&](Literal literal) { return !is_false(literal); };
    const auto literals_not_false =
        std::partition(clause.begin(), clause.end(), is_not_false) - clause.begin();
    if (literals_not_false == 0) {
      is_refuted_ = true;
    } else if (literals_not_false == 1) {
      fix(clause[0]);
    } else {
      const auto id = static_cast<ClauseId>(clauses_.size());
      watches_[clause[0]].push_back({clause[1], id});
      watches_[clause[1]].push_back({clause[0], id});
      ids_by_hash_.emplace(hash, id);
      clauses_.push_back(std::move(clause));
      search_positions_.push_back(1);  // just before the first literal that is not watched
    }
  }

  // Makes a literal true for good, with its consequences. A conflict refutes the formula.
  void fix(Literal literal) {
    if (is_refuted_) return;
    const std::size_t first_new = trail_.size();
    if (!assign(literal) || !propagate(first_new)) is_refuted_ = true;
  }

  // Makes a literal true. Returns false, and changes nothing, if it is false already.
  bool assign(Literal literal) {
    if (is_false(literal)) return false;
    if (!is_true_[literal]) trail_.push_back(literal);
    is_true_[literal] = true;
    return true;
  }

  // Unassigns the latest literals, until the trail has this size.
  void backtrack(std::size_t trail_size) {
    while (trail_.size() > trail_size) {
      is_true_[trail_.back()] = false;
      trail_.pop_back();
    }
  }

  // Runs unit propagation on the trail from index `next` on. Returns false at a conflict.
  bool propagate(std::size_t next) {
    for (; next < trail_.size(); ++next) {
      const Literal falsified = negated(trail_[next]);
      std::vector<Watch>& watches = watches_[falsified];
      std::size_t index = 0;
      while (index < watches.size()) {
        Watch& watch = watches[index];
        if (is_true_[watch.blocker]) {
          ++index;
        } else if (update_watch(watch, falsified)) {
          if (!assign(watch.blocker)) return false;
          ++index;
        } else {
          watch = watches.back();  // removes this watch from the list
          watches.pop_back();
        }
      }
    }
    return true;
  }

  // Looks for another literal to watch in place of `falsified`, and returns whether the watch must stay.
  //
  // It need not stay if the clause is deleted, or is now watched by another literal. If it stays, its blocker
  // is a literal that is true, or else the only one in the clause that might not be false.
  bool update_watch(Watch& watch, Literal falsified) {
    Clause& clause = clauses_[watch.clause];
    const bool is_deleted = clause.empty();
    if (is_deleted) return false;
    if (clause[0] == falsified) std::swap(clause[0], clause[1]);
    watch.blocker = clause[0];
    if (is_true_[clause[0]]) return true;
    // The search goes round the clause from where the last one ended, which keeps a long clause cheap.
    std::uint32_t& position = search_positions_[watch.clause];
    for (std::size_t candidates = clause.size() - 2; candidates > 0; --candidates) {
      ++position;
      if (position >= clause.size()) position = 2;
      if (is_false(clause[position])) continue;
      std::swap(clause[1], clause[position]);
      watches_[clause[1]].push_back(watch);
      return false;
    }
    return true;
  }

  std::int64_t variables_ = 0;                   // the highest variable of the formula
  std::vector<char> is_true_;                    // for each literal
  std::vector<std::vector<Watch>> watches_;      // for each literal
  std::vector<Clause> clauses_;                  // a deleted clause is empty
  std::vector<std::uint32_t> search_positions_;  // for each clause, where `update_watch` last looked
  std::unordered_multimap<std::uint64_t, ClauseId> ids_by_hash_;
  std::vector<Literal> trail_;  // the true literals, in the order in which they were assigned
  bool is_refuted_ = false;
};

}  // namespace

NB_MODULE(_unit_propagation, m) {
  nanobind::set_leak_warnings(false);  // a traceback that is alive at exit holds objects, and that is no leak
  nanobind::class_<Checker>(m, "Checker")
      .def(nanobind::init<>())
      .def("assume", &Checker::assume)
      .def("derive", &Checker::derive)
      .def("forget", &Checker::forget);
}
