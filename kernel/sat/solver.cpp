// Clauses, unit propagation, and the search loop.
#include "sat/solver.hpp"

#include <algorithm>
#include <new>
#include <random>

namespace gridproof {

CdclSolver::CdclSolver() { assign(new_variable(), kDecided); }

Literal CdclSolver::new_variable() {
  const auto literal = static_cast<Literal>(value_.size());
  value_.resize(literal + 2);
  occurrences_.resize(literal + 2);
  level_of_.push_back(0);
  place_of_.push_back(0);
  visited_.push_back(0);
  reason_of_.push_back(kDecided);
  phase_.push_back(negated(literal));
  target_.push_back(negated(literal));
  mark_.push_back(kUnmarked);
  level_stamp_.push_back(0);
  activity_.add_variable();
  return literal;
}

void CdclSolver::add_clause(Literals literals) {
  backtrack(0);
  clause_.clear();
  for (const Literal literal : literals) {
    if (value_[literal] > 0) return;
    if (value_[literal] == 0) clause_.push_back(literal);
  }
  if (clause_.empty()) {
    refuted_ = true;
  } else if (clause_.size() == 1) {
    assign(clause_[0], kDecided);
  } else {
    attach(clause_, 0);
  }
}

void CdclSolver::exclude_model() {
  std::vector<Literal> clause;
  for (int earlier = level() - 1; earlier >= 0; --earlier)
    clause.push_back(negated(trail_[level_starts_[earlier]]));
  if (clause.size() < 2) return add_clause(Literals{clause.data(), clause.data() + clause.size()});
  backtrack(level() - 1);
  assign(clause[0], attach(clause, 0));
}

// Stores a clause of two or more literals, and returns it as the reason for its first.
CdclSolver::Reason CdclSolver::attach(const std::vector<Literal>& literals, int glue) {
  if (literals.size() <= 3) {
    const Literal a = literals[0], b = literals[1], c = literals.size() == 3 ? literals[2] : kFalse;
    occurrences_[a].short_clauses.push_back({{b, c}});
    occurrences_[b].short_clauses.push_back({{a, c}});
    if (c != kFalse) occurrences_[c].short_clauses.push_back({{a, b}});
    return {{b, c}};
  }
  if (arena_.size() + literals.size() + kHeaderWords >= kLong) throw std::bad_alloc();
  const auto ref = static_cast<ClauseRef>(arena_.size());
  arena_.resize(ref + kHeaderWords);
  arena_.insert(arena_.end(), literals.begin(), literals.end());
  LongClause& clause = clause_at(ref);
  clause.size = static_cast<std::uint32_t>(literals.size());
  clause.glue = glue;
  clause.used = 0;
  watch(ref);
  return {{ref, kLong}};
}

void CdclSolver::watch(ClauseRef ref) {
  const Literal* literals = clause_at(ref).literals();
  occurrences_[literals[0]].watches.push_back({literals[1], ref});
  occurrences_[literals[1]].watches.push_back({literals[0], ref});
}

void CdclSolver::assign(Literal literal, Reason reason) {
  value_[literal] = 1;
  value_[negated(literal)] = -1;
  level_of_[variable_of(literal)] = level();
  reason_of_[variable_of(literal)] = reason;
  place_of_[variable_of(literal)] = static_cast<std::uint32_t>(trail_.size());
  trail_.push_back(literal);
  // Propagation would otherwise spend much of its time waiting for these lists.
  __builtin_prefetch(occurrences_[negated(literal)].short_clauses.data());
  __builtin_prefetch(occurrences_[negated(literal)].watches.data());
}

void CdclSolver::open_level(Literal decision) {
  level_starts_.push_back(static_cast<std::uint32_t>(trail_.size()));
  assign(decision, kDecided);
}

// Short clauses are cheap and give short reasons, so they run to a standstill before each long watch list.
bool CdclSolver::propagate() {
  const signed char* value = value_.data();
  for (std::size_t next = propagated_; propagated_ < trail_.size(); ++propagated_) {
    for (; next < trail_.size(); ++next) {
      const Literal falsified = negated(trail_[next]);
      ++work_;
      for (const auto& [others] : occurrences_[falsified].short_clauses) {
        const int sum = value[others[0]] + value[others[1]];
        if (sum >= 0) continue;
        const int open = value[others[1]] == 0;
        const Reason reason{{falsified, others[1 - open]}};
        if (sum == -2) {
          conflict_literal_ = others[open];
          conflict_reason_ = reason;
          return false;
        }
        assign(others[open], reason);
      }
    }
    if (!propagate_long(negated(trail_[propagated_]))) return false;
  }
  return true;
}

bool CdclSolver::propagate_long(Literal falsified) {
  const signed char* value = value_.data();
  std::vector<Watch>& watches = occurrences_[falsified].watches;
  Watch *kept = watches.data(), *next = kept, *const end = kept + watches.size();
  bool consistent = true;
  while (next != end && consistent) {
    const Watch watch = *kept++ = *next++;
    if (value[watch.blocker] > 0) continue;
    ++work_;
    LongClause& clause = clause_at(watch.clause);
    Literal *literals = clause.literals(), *const last = literals + clause.size;
    const Literal other = literals[0] ^ literals[1] ^ falsified;
    kept[-1].blocker = other;
    if (value[other] > 0) continue;
    Literal* spare = literals + 2;
    while (spare != last && value[*spare] < 0) ++spare;
    if (spare != last && value[*spare] > 0) {
      kept[-1].blocker = *spare;
      continue;
    }
    literals[0] = other;
    literals[1] = falsified;
    if (spare != last) {
      std::swap(literals[1], *spare);
      occurrences_[literals[1]].watches.push_back(*--kept);
    } else if (value[other] == 0) {
      assign(other, {{watch.clause, kLong}});
    } else {
      conflict_literal_ = other;
      conflict_reason_ = {{watch.clause, kLong}};
      consistent = false;
    }
  }
  while (next != end) *kept++ = *next++;
  watches.resize(kept - watches.data());
  return consistent;
}

bool CdclSolver::decide() {
  while (trail_.size() < phase_.size()) {
    const Variable variable = activity_.pop();
    if (value_[phase_[variable]] != 0) continue;
    // The target finds models sooner and the latest value refutes sooner, so they take turns.
    open_level(forces_phases_ || restarts_ % 2 == 0 ? target_[variable] : phase_[variable]);
    return true;
  }
  return false;
}

void CdclSolver::backtrack(int to_level) {
  if (level() <= to_level) return;
  propagated_ = level_starts_[to_level];
  for (std::size_t at = propagated_; at < trail_.size(); ++at) {
    const Literal literal = trail_[at];
    value_[literal] = value_[negated(literal)] = 0;
    phase_[variable_of(literal)] = literal;
    activity_.restore(variable_of(literal));
  }
  trail_.resize(propagated_);
  level_starts_.resize(to_level);
}

bool CdclSolver::wants_restart() const {
  const std::int64_t since = conflicts_ - last_restart_;
  return since >= 200 || (since >= 10 && recent_glue_ > 1.4 * usual_glue_);
}

void CdclSolver::remember_target() {
  if (forces_phases_ || level_starts_.back() <= target_size_) return;
  target_size_ = level_starts_.back();
  for (std::size_t at = 0; at < target_size_; ++at) target_[variable_of(trail_[at])] = trail_[at];
}

void CdclSolver::shuffle(std::uint32_t seed) {
  std::minstd_rand random(seed);
  for (Variable variable = 0; variable < phase_.size(); ++variable) {
    activity_.bump(variable, static_cast<double>(random()) / std::minstd_rand::max());
  }
}

void CdclSolver::aim_at(const std::vector<Literal>& literals, bool force_phases) {
  forces_phases_ = force_phases;
  backtrack(0);
  if (refuted_ || (refuted_ = !propagate())) return;
  for (const Literal literal : literals) {
    if (value_[literal] != 0) continue;
    open_level(literal);
    if (!propagate()) backtrack(level() - 1);
  }
  backtrack(0);
  for (const Literal literal : literals) phase_[variable_of(literal)] = literal;
  target_ = phase_;
  target_size_ = 0;
}

Outcome CdclSolver::solve(std::int64_t conflicts, Terminator& terminator) {
  const std::int64_t limit = conflicts_ + conflicts;
  while (!refuted_) {
    earlier_work_ += work_;
    terminator.tick(std::exchange(work_, 1));
    if (!propagate()) {
      if (level() == 0) break;
      remember_target();
      learn();
    } else if (conflicts_ >= limit) {
      return Outcome::kUnfinished;
    } else if (conflicts_ >= next_forgetting_) {
      forget_clauses();
    } else if (wants_restart()) {
      backtrack(0);
      last_restart_ = conflicts_;
      ++restarts_;
    } else if (!decide()) {
      return Outcome::kFound;
    }
  }
  refuted_ = true;
  return Outcome::kExhausted;
}

}  // namespace gridproof
