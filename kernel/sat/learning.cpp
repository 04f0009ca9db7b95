// Learning a clause from each conflict, and deleting the learned clauses that are seldom used.
#include <algorithm>
#include <cmath>

#include "sat/solver.hpp"

namespace gridproof {

Literals CdclSolver::literals_of(const Reason& reason) {
  if (reason.literals[1] != kLong) return {reason.literals, reason.literals + 2};
  LongClause& clause = clause_at(reason.literals[0]);
  return {clause.literals() + 1, clause.literals() + clause.size};
}

void CdclSolver::learn() {
  ++conflicts_;
  resolve_to_first_uip();
  minimize();
  shrink();
  for (const Variable variable : marked_) mark_[variable] = kUnmarked;
  marked_.clear();
  activity_.decay(0.85);

  const int glue = glue_of({clause_.data(), clause_.data() + clause_.size()});
  recent_glue_ += (glue - recent_glue_) / std::min<double>(conflicts_, 32);
  usual_glue_ += (glue - usual_glue_) / std::min<double>(conflicts_, 8192);

  if (clause_.size() == 1) {
    backtrack(0);
    assign(clause_[0], kDecided);
    return;
  }
  const auto earlier = [&](Literal a, Literal b) {
    return level_of_[variable_of(a)] < level_of_[variable_of(b)];
  };
  std::iter_swap(clause_.begin() + 1, std::max_element(clause_.begin() + 1, clause_.end(), earlier));
  backtrack(level_of_[variable_of(clause_[1])]);
  assign(clause_[0], attach(clause_, glue));
}

// Resolves until one literal of the current level is left (the first UIP), and puts that one first.
void CdclSolver::resolve_to_first_uip() {
  clause_.assign(1, kNone);
  int unresolved = 0;
  const auto visit = [&](Literal literal) {
    const Variable variable = variable_of(literal);
    if (mark_[variable] != kUnmarked || level_of_[variable] == 0) return;
    mark_[variable] = kInClause;
    marked_.push_back(variable);
    activity_.bump(variable);
    if (level_of_[variable] == level()) {
      ++unresolved;
    } else {
      clause_.push_back(literal);
    }
  };
  visit(conflict_literal_);
  const Reason* reason = &conflict_reason_;
  for (auto latest = trail_.rbegin();; ++latest) {
    note_use(*reason);
    for (const Literal literal : literals_of(*reason)) visit(literal);
    while (mark_[variable_of(*latest)] == kUnmarked) ++latest;
    if (--unresolved == 0) {
      clause_[0] = negated(*latest);
      return;
    }
    reason = &reason_of_[variable_of(*latest)];
  }
}

// Drops the literals that the others imply.
void CdclSolver::minimize() {
  glue_of({clause_.data(), clause_.data() + clause_.size()});  // stamps the clause's levels
  const auto redundant = [&](Literal literal) { return is_implied(variable_of(literal), 0); };
  clause_.erase(std::remove_if(clause_.begin() + 1, clause_.end(), redundant), clause_.end());
}

// Replaces the literals of each earlier level by that level's first UIP, where that brings in no literal
// of another level (Fleury and Biere, 2021).
void CdclSolver::shrink() {
  const auto later = [&](Literal a, Literal b) {
    return place_of_[variable_of(a)] > place_of_[variable_of(b)];
  };
  std::sort(clause_.begin() + 1, clause_.end(), later);
  auto kept = clause_.begin() + 1;
  for (auto first = kept, last = kept; first != clause_.end(); first = last) {
    while (last != clause_.end() && level_of_[variable_of(*last)] == level_of_[variable_of(*first)]) ++last;
    if (const Literal uip = first_uip({&*first, &*first + (last - first)}); uip != kNone) {
      *kept++ = uip;
    } else {
      while (first != last) *kept++ = *first++;
    }
  }
  clause_.erase(kept, clause_.end());
}

// `literals` are of one level, latest first.
Literal CdclSolver::first_uip(Literals literals) {
  const Variable latest = variable_of(*literals.first);
  const std::int64_t visit = ++visits_;
  int unresolved = 0;
  for (const Literal literal : literals) {
    visited_[variable_of(literal)] = visit;
    ++unresolved;
  }
  for (std::size_t at = place_of_[latest];; --at) {
    const Variable variable = variable_of(trail_[at]);
    if (visited_[variable] != visit) continue;
    if (--unresolved == 0) return negated(trail_[at]);
    for (const Literal literal : literals_of(reason_of_[variable])) {
      const Variable cause = variable_of(literal);
      if (level_of_[cause] == level_of_[latest]) {
        unresolved += std::exchange(visited_[cause], visit) != visit;
      } else if (!is_implied(cause, 1)) {
        return kNone;
      }
    }
  }
}

bool CdclSolver::is_implied(Variable variable, int depth) {
  if (level_of_[variable] == 0) return true;
  if (depth > 0 && mark_[variable] != kUnmarked) return mark_[variable] != kNotImplied;
  const Reason& reason = reason_of_[variable];
  if (reason.literals[0] == kNone || level_stamp_[level_of_[variable]] != stamp_ || depth > 200) return false;
  const Literals causes = literals_of(reason);
  const bool implied = std::all_of(causes.begin(), causes.end(),
                                   [&](Literal cause) { return is_implied(variable_of(cause), depth + 1); });
  if (depth > 0) {
    mark_[variable] = implied ? kImplied : kNotImplied;
    marked_.push_back(variable);
  }
  return implied;
}

int CdclSolver::glue_of(Literals literals) {
  int glue = 0;
  ++stamp_;
  for (const Literal literal : literals) {
    glue += std::exchange(level_stamp_[level_of_[variable_of(literal)]], stamp_) != stamp_;
  }
  return glue;
}

void CdclSolver::note_use(const Reason& reason) {
  if (reason.literals[1] != kLong) return;
  LongClause& clause = clause_at(reason.literals[0]);
  if (clause.glue > 2) {
    clause.glue = std::min<int>(clause.glue, glue_of({clause.literals(), clause.literals() + clause.size}));
  }
  // Clauses are kept in three tiers (Oh, 2015): for good up to a glue of 2, and longer up to a glue of 4.
  clause.used = clause.glue <= 4 ? 2 : 1;
}

// Runs at level 0, where no clause is needed as a reason, so that the arena can be compacted freely.
void CdclSolver::forget_clauses() {
  backtrack(0);
  next_forgetting_ = conflicts_ + kForgettingInterval + static_cast<std::int64_t>(5 * std::sqrt(conflicts_));

  std::vector<ClauseRef> kept, idle;
  for (ClauseRef ref = 0; ref < arena_.size(); ref += kHeaderWords + clause_at(ref).size) {
    LongClause& clause = clause_at(ref);
    if (std::any_of(clause.literals(), clause.literals() + clause.size, [&](Literal l) { return holds(l); }))
      continue;
    (clause.glue <= 2 || clause.used > 0 ? kept : idle).push_back(ref);
    if (clause.used > 0) --clause.used;
  }
  const auto cost = [&](ClauseRef ref) {
    return std::pair<int, int>(+clause_at(ref).glue, clause_at(ref).size);
  };
  std::stable_sort(idle.begin(), idle.end(), [&](ClauseRef a, ClauseRef b) { return cost(a) < cost(b); });
  kept.insert(kept.end(), idle.begin(), idle.begin() + idle.size() / 4);
  std::sort(kept.begin(), kept.end());

  for (Occurrences& occurrences : occurrences_) occurrences.watches.clear();
  ClauseRef end = 0;
  for (const ClauseRef ref : kept) {
    const std::uint32_t words = kHeaderWords + clause_at(ref).size;
    if (ref != end) std::copy_n(&arena_[ref], words, &arena_[end]);
    watch(end);
    end += words;
  }
  arena_.resize(end);
}

}  // namespace gridproof
