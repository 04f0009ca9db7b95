// The checker of refutations. It is a module of its own, and shares no code with the kernel.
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

using Literal = std::uint32_t;  // variable v is 2v, and its negation 2v + 1
using Clause = std::vector<Literal>;

constexpr std::int64_t kMostVariables = 1 << 30;

class Checker {
 public:
  // Adds a clause of the formula. Only that can bring in new variables.
  void assume(const std::vector<std::int64_t>& dimacs) {
    for (const std::int64_t number : dimacs) {
      if (-kMostVariables <= number && number <= kMostVariables)
        variables_ = std::max(variables_, std::abs(number));
    }
    is_true_.resize(2 * variables_ + 2);
    watches_.resize(is_true_.size());
    add(clause_of(dimacs));
  }

  // Adds a clause of the proof, if it follows by unit propagation.
  bool derive(const std::vector<std::int64_t>& dimacs) {
    const Clause clause = clause_of(dimacs);
    const std::size_t fixed = trail_.size();
    const auto can_be_false = [&](Literal literal) { return assign(literal ^ 1); };
    const bool follows =
        refuted_ || !std::all_of(clause.begin(), clause.end(), can_be_false) || !propagate(fixed);
    for (; trail_.size() > fixed; trail_.pop_back()) is_true_[trail_.back()] = false;
    if (follows) add(clause);
    return follows;
  }

  void forget(const std::vector<std::int64_t>& dimacs) {
    const Clause clause = clause_of(dimacs);
    for (auto [entry, end] = by_hash_.equal_range(hash_of(clause)); entry != end; ++entry) {
      Clause stored = clauses_[entry->second];
      std::sort(stored.begin(), stored.end());
      if (stored == clause) {
        Clause().swap(clauses_[entry->second]);
        by_hash_.erase(entry);
        return;
      }
    }
  }

 private:
  // A clause is watched by its first two literals. While `blocker` is true, it need not be read.
  struct Watch {
    Literal blocker;
    std::uint32_t clause;
  };

  bool is_false(Literal literal) const { return is_true_[literal ^ 1]; }

  // Sorted, and without repeats.
  Clause clause_of(const std::vector<std::int64_t>& dimacs) const {
    Clause clause;
    for (const std::int64_t number : dimacs) {
      if (number == 0 || number > variables_ || number < -variables_)
        throw std::invalid_argument("it names a variable that the formula does not have");
      clause.push_back(static_cast<Literal>(2 * std::abs(number) + (number < 0)));
    }
    std::sort(clause.begin(), clause.end());
    clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
    return clause;
  }

  static std::uint64_t hash_of(const Clause& sorted) {
    std::uint64_t hash = 0;
    for (const Literal literal : sorted) hash = (hash + literal) * 0x9E3779B97F4A7C15;
    return hash;
  }

  void add(Clause clause) {
    const std::uint64_t hash = hash_of(clause);
    const auto not_false = [&](Literal literal) { return !is_false(literal); };
    const auto open = std::partition(clause.begin(), clause.end(), not_false) - clause.begin();
    if (open < 2) {
      const std::size_t fixed = trail_.size();
      refuted_ = refuted_ || open == 0 || !assign(clause[0]) || !propagate(fixed);
      return;
    }
    const auto number = static_cast<std::uint32_t>(clauses_.size());
    watches_[clause[0]].push_back({clause[1], number});
    watches_[clause[1]].push_back({clause[0], number});
    by_hash_.emplace(hash, number);
    clauses_.push_back(std::move(clause));
    last_found_.push_back(1);
  }

  // False if the literal is false already.
  bool assign(Literal literal) {
    if (is_false(literal)) return false;
    if (!is_true_[literal]) trail_.push_back(literal);
    is_true_[literal] = true;
    return true;
  }

  // Draws the consequences of the trail from `next` on. False at a conflict.
  bool propagate(std::size_t next) {
    for (; next < trail_.size(); ++next) {
      const Literal falsified = trail_[next] ^ 1;
      std::vector<Watch>& watches = watches_[falsified];
      for (std::size_t at = 0; at < watches.size();) {
        Watch& watch = watches[at];
        if (is_true_[watch.blocker]) {
          ++at;
        } else if (!keeps_watch(watch, falsified)) {
          watch = watches.back();
          watches.pop_back();
        } else if (!assign(watches[at++].blocker)) {
          return false;
        }
      }
    }
    return true;
  }

  // False if the clause is deleted, or has found another literal to watch. Otherwise the blocker is now a
  // literal that is true, or the only one in the clause that may not be false.
  bool keeps_watch(Watch& watch, Literal falsified) {
    Clause& clause = clauses_[watch.clause];
    if (clause.empty()) return false;
    if (clause[0] == falsified) std::swap(clause[0], clause[1]);
    watch.blocker = clause[0];
    if (is_true_[clause[0]]) return true;
    std::uint32_t& at = last_found_[watch.clause];  // going on from there keeps a long clause cheap
    for (std::size_t tries = clause.size() - 2; tries > 0; --tries) {
      if (++at >= clause.size()) at = 2;
      if (is_false(clause[at])) continue;
      std::swap(clause[1], clause[at]);
      watches_[clause[1]].push_back(watch);
      return false;
    }
    return true;
  }

  std::int64_t variables_ = 0;
  std::vector<char> is_true_;
  std::vector<std::vector<Watch>> watches_;
  std::vector<Clause> clauses_;
  std::vector<std::uint32_t> last_found_;
  std::unordered_multimap<std::uint64_t, std::uint32_t> by_hash_;
  std::vector<Literal> trail_;
  bool refuted_ = false;
};

}  // namespace

NB_MODULE(_unit_propagation, m) {
  nanobind::set_leak_warnings(false);
  nanobind::class_<Checker>(m, "Checker")
      .def(nanobind::init<>())
      .def("assume", &Checker::assume)
      .def("derive", &Checker::derive)
      .def("forget", &Checker::forget);
}
