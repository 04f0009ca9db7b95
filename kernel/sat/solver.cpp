// The SAT solver's clauses, unit propagation and search loop.
// solver.hpp defines "trail", "level", "reason", "glue" and "phase".
// A short clause has two or three literals, and a long clause has more.
#include "sat/solver.hpp"

#include <algorithm>
#include <new>
#include <random>
#include <utility>

#include "compiler.hpp"

namespace gridproof {
namespace {

// A restart comes when the recent clauses have a much higher glue than usual, as in Glucose, within these
// bounds on the conflicts since the last one.
constexpr double kRestartMargin = 1.4;
constexpr int kMinRestartInterval = 10;
constexpr int kMaxRestartInterval = 200;

}  // namespace

CdclSolver::CdclSolver() { assign(new_variable(), kNoReason); }  // that is the literal kTrue

Literal CdclSolver::new_variable() {
  const auto literal = static_cast<Literal>(value_.size());
  value_.resize(literal + 2);
  occurrences_.resize(literal + 2);
  level_of_.push_back(0);
  trail_index_of_.push_back(0);
  variable_stamps_.push_back(0);
  reason_of_.push_back(kNoReason);
  saved_phase_.push_back(negated(literal));
  target_phase_.push_back(negated(literal));
  mark_.push_back(kUnmarked);
  level_stamps_.push_back(0);
  activity_.add_variable();
  return literal;
}

void CdclSolver::add_clause(LiteralSpan literals) {
  backtrack(0);
  clause_.clear();
  for (const Literal literal : literals) {
    if (value_[literal] > 0) return;
    if (value_[literal] == 0) clause_.push_back(literal);
  }
  if (clause_.empty()) {
    is_unsatisfiable_ = true;
  } else if (clause_.size() == 1) {
    assign(clause_[0], kNoReason);
  } else {
    attach(clause_, /*glue=*/0);
  }
}

void CdclSolver::exclude_model() {
  std::vector<Literal> clause;
  for (int decision = level() - 1; decision >= 0; --decision) {
    clause.push_back(negated(trail_[level_starts_[decision]]));
  }
  // `attach` needs two literals, whereas `add_clause` also takes a unit or the empty clause.
  if (clause.size() < 2) return add_clause(span_of(clause));
  backtrack(level() - 1);  // here the clause forces the opposite of the last decision
  assign(clause[0], attach(clause, /*glue=*/0));
}

// Stores a clause of two or more literals, and returns it as the reason for its first.
CdclSolver::Reason CdclSolver::attach(const std::vector<Literal>& literals, int glue) {
  if (literals.size() <= 3) {
    const Literal a = literals[0];
    const Literal b = literals[1];
    const Literal c = literals.size() == 3 ? literals[2] : kFalse;
    occurrences_[a].short_clauses.push_back({{b, c}});
    occurrences_[b].short_clauses.push_back({{a, c}});
    if (c != kFalse) occurrences_[c].short_clauses.push_back({{a, b}});
    return {{b, c}};
  }
  if (arena_.size() + literals.size() + kHeaderWords >= kMaxArenaWords) throw std::bad_alloc();
  const auto ref = static_cast<ClauseRef>(arena_.size());
  arena_.resize(ref + kHeaderWords);
  arena_.insert(arena_.end(), literals.begin(), literals.end());
  LongClause& clause = clause_at(ref);
  clause.size = static_cast<std::uint32_t>(literals.size());
  clause.glue = glue;
  clause.lifetime = 0;
  watch_clause(ref);
  return {{ref, kLongTag}};
}

// Adds a long clause to the watch lists of its first two literals.
void CdclSolver::watch_clause(ClauseRef ref) {
  const Literal* literals = clause_at(ref).literals();
  occurrences_[literals[0]].watches.push_back({literals[1], ref});
  occurrences_[literals[1]].watches.push_back({literals[0], ref});
}

// Makes a literal true on the current level, and leaves its consequences to `propagate`.
void CdclSolver::assign(Literal literal, Reason reason) {
  value_[literal] = 1;
  value_[negated(literal)] = -1;
  level_of_[variable_of(literal)] = level();
  reason_of_[variable_of(literal)] = reason;
  trail_index_of_[variable_of(literal)] = static_cast<std::uint32_t>(trail_.size());
  trail_.push_back(literal);
  // Propagation would otherwise spend much of its time waiting for these lists.
  prefetch(occurrences_[negated(literal)].short_clauses.data());
  prefetch(occurrences_[negated(literal)].watches.data());
}

// Begins a new level, with a decision.
void CdclSolver::open_level(Literal decision) {
  level_starts_.push_back(static_cast<std::uint32_t>(trail_.size()));
  assign(decision, kNoReason);
}

// Runs unit propagation on the rest of the trail. At a conflict, it records that and returns false.
// Short clauses are cheap and give short reasons, so they run to a fixed point before each long watch list.
bool CdclSolver::propagate() {
  const signed char* value = value_.data();
  // Two indices move along the trail: this one for the short clauses, and `propagated_` for the long ones.
  std::size_t short_propagated = propagated_;
  for (; propagated_ < trail_.size(); ++propagated_) {
    for (; short_propagated < trail_.size(); ++short_propagated) {
      const Literal falsified = negated(trail_[short_propagated]);
      ++unreported_work_;
      for (const auto& [others] : occurrences_[falsified].short_clauses) {
        // The sum is -1 if one literal is false and the other unassigned, and -2 if both are false.
        const int sum = value[others[0]] + value[others[1]];
        if (sum >= 0) continue;
        const int forced = value[others[1]] == 0;  // the index of the literal that must be true
        const Reason reason{{falsified, others[1 - forced]}};
        if (sum == -2) {
          conflict_literal_ = others[forced];
          conflict_reason_ = reason;
          return false;
        }
        assign(others[forced], reason);
      }
    }
    if (!propagate_long(negated(trail_[propagated_]))) return false;
  }
  return true;
}

// Visits the long clauses that watch a literal which has become false (the two-watched-literal scheme). Each
// is satisfied, or finds another literal to watch, or forces its other watched literal, or is a conflict.
// Returns false at a conflict.
bool CdclSolver::propagate_long(Literal falsified) {
  const signed char* value = value_.data();
  std::vector<Watch>& watches = occurrences_[falsified].watches;
  // The list is compacted in place. Each watch is copied first, so kept[-1] is the one at hand.
  Watch* kept = watches.data();
  Watch* next = kept;
  Watch* const end = kept + watches.size();
  bool consistent = true;
  while (next != end && consistent) {
    const Watch watch = *kept++ = *next++;
    if (value[watch.blocker] > 0) continue;
    ++unreported_work_;
    LongClause& clause = clause_at(watch.clause);
    Literal* literals = clause.literals();
    Literal* const clause_end = literals + clause.size;
    const Literal other = literals[0] ^ literals[1] ^ falsified;  // the other watched literal
    kept[-1].blocker = other;
    if (value[other] > 0) continue;
    Literal* replacement = literals + 2;
    while (replacement != clause_end && value[*replacement] < 0) ++replacement;
    if (replacement != clause_end && value[*replacement] > 0) {
      kept[-1].blocker = *replacement;
      continue;
    }
    literals[0] = other;
    literals[1] = falsified;
    if (replacement != clause_end) {
      std::swap(literals[1], *replacement);
      occurrences_[literals[1]].watches.push_back(*--kept);  // moves the watch to that list
    } else if (value[other] == 0) {
      assign(other, {{watch.clause, kLongTag}});
    } else {
      conflict_literal_ = other;
      conflict_reason_ = {{watch.clause, kLongTag}};
      consistent = false;
    }
  }
  while (next != end) *kept++ = *next++;  // after a conflict, the rest stay as they are
  watches.resize(kept - watches.data());
  return consistent;
}

// Decides the most active unassigned variable. Returns false if every variable is assigned.
bool CdclSolver::decide() {
  while (trail_.size() < variable_count()) {
    const Variable variable = activity_.pop();
    if (is_assigned(saved_phase_[variable])) continue;  // either literal of the variable would tell
    // The target phase finds models sooner and the saved phase refutes sooner, so they take turns.
    const bool uses_target = forces_phases_ || restarts_ % 2 == 0;
    open_level(uses_target ? target_phase_[variable] : saved_phase_[variable]);
    return true;
  }
  return false;
}

// Undoes the levels above `to_level`, and saves the phases of their variables.
void CdclSolver::backtrack(int to_level) {
  if (level() <= to_level) return;
  propagated_ = level_starts_[to_level];
  for (std::size_t index = propagated_; index < trail_.size(); ++index) {
    const Literal literal = trail_[index];
    value_[literal] = value_[negated(literal)] = 0;
    saved_phase_[variable_of(literal)] = literal;
    activity_.insert(variable_of(literal));
  }
  trail_.resize(propagated_);
  level_starts_.resize(to_level);
}

bool CdclSolver::should_restart() const {
  const std::int64_t interval = conflicts_ - last_restart_;
  return interval >= kMaxRestartInterval ||
         (interval >= kMinRestartInterval && fast_glue_average_ > kRestartMargin * slow_glue_average_);
}

// Takes the trail below the conflict's level as the target phases, if it is the longest such trail so far.
void CdclSolver::update_target_phases() {
  if (forces_phases_ || level_starts_.back() <= target_trail_size_) return;
  target_trail_size_ = level_starts_.back();
  for (std::size_t index = 0; index < target_trail_size_; ++index) {
    target_phase_[variable_of(trail_[index])] = trail_[index];
  }
}

void CdclSolver::shuffle_order(std::uint32_t seed) {
  std::minstd_rand random(seed);
  for (Variable variable = 0; variable < variable_count(); ++variable) {
    activity_.bump(variable, static_cast<double>(random()) / std::minstd_rand::max());
  }
}

void CdclSolver::set_phases(const std::vector<Literal>& literals, bool force_phases) {
  forces_phases_ = force_phases;
  backtrack(0);
  if (!is_unsatisfiable_) is_unsatisfiable_ = !propagate();
  if (is_unsatisfiable_) return;
  // Deciding the literals and backtracking saves phases for the variables that they imply, too.
  for (const Literal literal : literals) {
    if (is_assigned(literal)) continue;
    open_level(literal);
    if (!propagate()) backtrack(level() - 1);
  }
  backtrack(0);
  for (const Literal literal : literals) saved_phase_[variable_of(literal)] = literal;
  target_phase_ = saved_phase_;
  target_trail_size_ = 0;
}

Outcome CdclSolver::solve(std::int64_t max_conflicts, Terminator& terminator) {
  const std::int64_t limit = conflicts_ + max_conflicts;
  while (!is_unsatisfiable_) {
    reported_work_ += unreported_work_;
    terminator.tick(std::exchange(unreported_work_, 1));  // each round counts as some work
    if (!propagate()) {
      if (level() == 0) break;  // a conflict without any decision refutes the formula
      update_target_phases();
      learn_from_conflict();
    } else if (conflicts_ >= limit) {
      return Outcome::kUnfinished;
    } else if (conflicts_ >= next_reduction_) {
      reduce_clauses();
    } else if (should_restart()) {
      backtrack(0);
      last_restart_ = conflicts_;
      ++restarts_;
    } else if (!decide()) {
      return Outcome::kFound;
    }
  }
  is_unsatisfiable_ = true;
  return Outcome::kExhausted;
}

}  // namespace gridproof
