// The SAT solver's conflict analysis, and its deletion of the learned clauses that are seldom used.
// solver.hpp defines "trail", "level", "reason", "first UIP", "glue" and "reduction".
#include <algorithm>
#include <cmath>
#include <utility>

#include "sat/solver.hpp"

namespace gridproof {
namespace {

constexpr double kActivityDecay = 0.85;
constexpr int kMaxMinimizeDepth = 200;

// The glue of learned clauses has two exponential moving averages, over about this many conflicts.
constexpr int kFastGlueWindow = 32;
constexpr int kSlowGlueWindow = 8192;

// Learned clauses are kept in three tiers by their glue (Oh, 2015). Tier 1 is kept for good. After each use,
// tier 2 is sure to survive two reductions, and the rest one.
constexpr int kTier1Glue = 2;
constexpr int kTier2Glue = 4;

}  // namespace

// Returns the literals of a reason other than the one that it forced. They are all false.
LiteralSpan CdclSolver::antecedents_of(const Reason& reason) {
  if (!reason.is_long()) return {reason.literals, reason.literals + 2};
  LongClause& clause = clause_at(reason.long_clause());
  return {clause.literals() + 1, clause.literals() + clause.size};
}

// Learns a clause from the conflict, jumps back to the lowest level on which that clause forces a literal,
// and assigns that literal.
void CdclSolver::learn_from_conflict() {
  ++conflicts_;
  resolve_to_first_uip();
  minimize_clause();
  shrink_clause();
  for (const Variable variable : marked_variables_) mark_[variable] = kUnmarked;
  marked_variables_.clear();
  activity_.decay(kActivityDecay);

  const int glue = stamp_levels(span_of(clause_));
  fast_glue_average_ += (glue - fast_glue_average_) / std::min<double>(conflicts_, kFastGlueWindow);
  slow_glue_average_ += (glue - slow_glue_average_) / std::min<double>(conflicts_, kSlowGlueWindow);

  if (clause_.size() == 1) {
    backtrack(0);
    assign(clause_[0], kNoReason);
    return;
  }
  // The second literal must be the one of the highest remaining level, since it will be watched.
  const auto has_lower_level = [&](Literal a, Literal b) {
    return level_of_[variable_of(a)] < level_of_[variable_of(b)];
  };
  std::iter_swap(clause_.begin() + 1, std::max_element(clause_.begin() + 1, clause_.end(), has_lower_level));
  backtrack(level_of_[variable_of(clause_[1])]);
  assign(clause_[0], attach(clause_, glue));
}

// Builds `clause_` by resolving the conflict with reasons, latest first, until one literal of the current
// level is left (the first UIP). That literal comes first in the clause.
void CdclSolver::resolve_to_first_uip() {
  clause_.assign(1, kNoLiteral);  // reserves the place of the first UIP
  int unresolved = 0;             // the marked literals of the current level that are still to be resolved
  const auto add_literal = [&](Literal literal) {
    const Variable variable = variable_of(literal);
    if (mark_[variable] != kUnmarked || level_of_[variable] == 0) return;
    mark_[variable] = kInClause;
    marked_variables_.push_back(variable);
    activity_.bump(variable);
    if (level_of_[variable] == level()) {
      ++unresolved;
    } else {
      clause_.push_back(literal);
    }
  };
  add_literal(conflict_literal_);
  const Reason* reason = &conflict_reason_;
  for (auto latest = trail_.rbegin();; ++latest) {
    bump_clause(*reason);
    for (const Literal literal : antecedents_of(*reason)) add_literal(literal);
    while (mark_[variable_of(*latest)] == kUnmarked) ++latest;
    if (--unresolved == 0) {
      clause_[0] = negated(*latest);
      return;
    }
    reason = &reason_of_[variable_of(*latest)];
  }
}

// Drops the literals of `clause_` that the others imply (recursive minimisation).
void CdclSolver::minimize_clause() {
  stamp_levels(span_of(clause_));  // for `is_implied`
  const auto is_redundant = [&](Literal literal) { return is_implied(variable_of(literal), /*depth=*/0); };
  clause_.erase(std::remove_if(clause_.begin() + 1, clause_.end(), is_redundant), clause_.end());
}

// Replaces the literals of each earlier level by that level's first UIP, where that brings in no literal
// of another level (Fleury and Biere, 2021).
void CdclSolver::shrink_clause() {
  const auto is_later = [&](Literal a, Literal b) {
    return trail_index_of_[variable_of(a)] > trail_index_of_[variable_of(b)];
  };
  std::sort(clause_.begin() + 1, clause_.end(), is_later);
  auto kept = clause_.begin() + 1;
  // Each round handles the literals of one level, from `first` up to `last`.
  for (auto first = kept, last = kept; first != clause_.end(); first = last) {
    while (last != clause_.end() && level_of_[variable_of(*last)] == level_of_[variable_of(*first)]) ++last;
    const LiteralSpan same_level{&*first, &*first + (last - first)};
    const Literal uip = first_uip_of_level(same_level);
    if (uip != kNoLiteral) {
      *kept++ = uip;
    } else {
      while (first != last) *kept++ = *first++;
    }
  }
  clause_.erase(kept, clause_.end());
}

// Returns the one literal that can replace `literals`, which are of one level, latest first. Returns
// kNoLiteral if resolving them brings in a literal of another level that the clause does not imply.
Literal CdclSolver::first_uip_of_level(LiteralSpan literals) {
  const Variable latest = variable_of(*literals.first);
  const std::int64_t stamp = ++current_variable_stamp_;
  int unresolved = 0;
  for (const Literal literal : literals) {
    variable_stamps_[variable_of(literal)] = stamp;
    ++unresolved;
  }
  for (std::size_t index = trail_index_of_[latest];; --index) {
    const Variable variable = variable_of(trail_[index]);
    if (variable_stamps_[variable] != stamp) continue;
    if (--unresolved == 0) return negated(trail_[index]);
    for (const Literal literal : antecedents_of(reason_of_[variable])) {
      const Variable cause = variable_of(literal);
      if (level_of_[cause] == level_of_[latest]) {
        const bool is_new = std::exchange(variable_stamps_[cause], stamp) != stamp;
        unresolved += is_new;
      } else if (!is_implied(cause, /*depth=*/1)) {
        return kNoLiteral;
      }
    }
  }
}

// Returns whether a variable's value follows, by reasons, from the literals of `clause_`. At depth 0 the
// variable is itself in the clause, and must follow from the others. The clause's levels must be stamped: a
// variable of any other level cannot follow. Results are cached in `mark_`.
bool CdclSolver::is_implied(Variable variable, int depth) {
  if (level_of_[variable] == 0) return true;
  if (depth > 0 && mark_[variable] != kUnmarked) return mark_[variable] != kNotImplied;
  const Reason& reason = reason_of_[variable];
  const bool is_decision = reason.literals[0] == kNoLiteral;
  if (is_decision || !is_stamped(level_of_[variable]) || depth > kMaxMinimizeDepth) return false;
  const LiteralSpan causes = antecedents_of(reason);
  const bool implied = std::all_of(causes.begin(), causes.end(),
                                   [&](Literal cause) { return is_implied(variable_of(cause), depth + 1); });
  if (depth > 0) {
    mark_[variable] = implied ? kImplied : kNotImplied;
    marked_variables_.push_back(variable);
  }
  return implied;
}

// Stamps the levels of these literals, and returns how many there are, which is their glue.
int CdclSolver::stamp_levels(LiteralSpan literals) {
  int glue = 0;
  ++current_level_stamp_;
  for (const Literal literal : literals) {
    const int literal_level = level_of_[variable_of(literal)];
    const bool is_new = !is_stamped(literal_level);
    level_stamps_[literal_level] = current_level_stamp_;
    glue += is_new;
  }
  return glue;
}

// Records that conflict analysis has used a long clause: updates its glue, and renews its lifetime.
void CdclSolver::bump_clause(const Reason& reason) {
  if (!reason.is_long()) return;
  LongClause& clause = clause_at(reason.long_clause());
  if (clause.glue > kTier1Glue) {
    clause.glue = std::min<int>(clause.glue, stamp_levels(clause.span()));
  }
  clause.lifetime = clause.glue <= kTier2Glue ? 2 : 1;
}

// Deletes the long clauses that are satisfied, and the worse three quarters of those whose lifetime is over.
// A clause that was not learned has glue 0, so it is in tier 1, and is kept until it is satisfied.
// It runs at level 0, where no clause is needed as a reason, so that the arena can be compacted freely.
void CdclSolver::reduce_clauses() {
  backtrack(0);
  next_reduction_ = conflicts_ + kReductionInterval + static_cast<std::int64_t>(5 * std::sqrt(conflicts_));

  std::vector<ClauseRef> kept, idle;
  for (ClauseRef ref = 0; ref < arena_.size(); ref += kHeaderWords + clause_at(ref).size) {
    LongClause& clause = clause_at(ref);
    const LiteralSpan literals = clause.span();
    const bool is_satisfied =
        std::any_of(literals.begin(), literals.end(), [&](Literal literal) { return is_true(literal); });
    if (is_satisfied) continue;
    const bool is_protected = clause.glue <= kTier1Glue || clause.lifetime > 0;
    std::vector<ClauseRef>& list = is_protected ? kept : idle;
    list.push_back(ref);
    if (clause.lifetime > 0) --clause.lifetime;
  }
  const auto glue_and_size = [&](ClauseRef ref) {
    return std::pair<int, int>(static_cast<int>(clause_at(ref).glue), clause_at(ref).size);
  };
  std::stable_sort(idle.begin(), idle.end(),
                   [&](ClauseRef a, ClauseRef b) { return glue_and_size(a) < glue_and_size(b); });
  kept.insert(kept.end(), idle.begin(), idle.begin() + idle.size() / 4);
  std::sort(kept.begin(), kept.end());

  // Compact the arena, and rebuild the watch lists.
  for (Occurrences& occurrences : occurrences_) occurrences.watches.clear();
  ClauseRef end = 0;
  for (const ClauseRef ref : kept) {
    const std::uint32_t words = kHeaderWords + clause_at(ref).size;
    if (ref != end) std::copy_n(&arena_[ref], words, &arena_[end]);
    watch_clause(end);
    end += words;
  }
  arena_.resize(end);
}

}  // namespace gridproof
