// A conflict-driven clause-learning (CDCL) SAT solver, for formulas of mostly two and three literals a
// clause.
//
// It exists beside python-sat because a nonogram's search is often over in less time than Python needs to
// hand over the clauses, and because it must be steered between short slices. The techniques are those of
// MiniSat (Een and Sorensson), Glucose (Audemard and Simon) and CaDiCaL (Biere), and so are the terms:
//
//   trail      the true literals, in the order in which they were assigned
//   level      the number of decisions on the trail up to a literal; level 0 follows from the formula alone
//   reason     the clause that forced a literal
//   first UIP  the latest single literal of a level from which a conflict follows (unique implication point)
//   glue       the number of different levels in a clause, also known as LBD; a low glue marks a good clause
//   phase      the value that a variable gets when it is decided
//   reduction  a round in which learned clauses that are seldom used are deleted
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "sat/activity.hpp"
#include "sat/literal.hpp"
#include "terminator.hpp"

namespace gridproof {

enum class Outcome {
  kFound,       // there is a model
  kExhausted,   // there is none, apart from those that were excluded
  kUnfinished,  // the limit on conflicts was reached
};

// Searches for models incrementally: clauses may be added between calls, and what was learned is kept.
class CdclSolver {
 public:
  CdclSolver();

  // Adds a variable, and returns its positive literal.
  Literal new_variable();

  // Adds a clause, in which no literal may be repeated. It may contain kTrue and kFalse. Adding it
  // undoes all decisions, so read any model first.
  void add_clause(LiteralSpan literals);
  void add_clause(std::initializer_list<Literal> literals) { add_clause({literals.begin(), literals.end()}); }

  // Goes on searching for about `max_conflicts` more conflicts. After kFound, `is_true` reads the model.
  Outcome solve(std::int64_t max_conflicts, Terminator& terminator);
  bool is_true(Literal literal) const { return value_[literal] > 0; }

  // Forbids the model that was just found. Its decisions imply the rest, so only they go into the clause.
  // Call it after kFound, and before any other call that changes the solver.
  void exclude_model();

  // Steers the search to start from these literals, as far as they are consistent. With `force_phases` it
  // keeps returning to them, which finds the models that lie close by.
  void set_phases(const std::vector<Literal>& literals, bool force_phases);

  // Steers the search by giving each variable a small random activity.
  void shuffle_order(std::uint32_t seed);

  // These return totals so far. Work is the number of literals propagated and of long clauses read.
  std::int64_t conflicts() const { return conflicts_; }
  std::int64_t restarts() const { return restarts_; }
  std::int64_t work() const { return reported_work_ + unreported_work_; }

 private:
  using ClauseRef = std::uint32_t;  // an index into `arena_`

  // Heads a clause of more than three literals, which follow it in `arena_`. The first two are
  // watched. While the clause is a reason, the literal that it forced comes first.
  struct LongClause {
    std::uint32_t size;
    std::uint32_t glue : 28;     // 0 if it is not learned, so that only being satisfied deletes it
    std::uint32_t lifetime : 4;  // how many more reductions it is sure to survive without being used
    Literal* literals() { return reinterpret_cast<Literal*>(this + 1); }
    LiteralSpan span() { return {literals(), literals() + size}; }
  };
  static constexpr std::uint32_t kHeaderWords = sizeof(LongClause) / sizeof(Literal);

  struct Watch {
    Literal blocker;  // a literal of the clause; while it is true, the clause need not be read
    ClauseRef clause;
  };

  // Says why a literal was assigned. It has one of three forms:
  //   {a, b}                    a short clause, by its other two literals; kFalse pads a binary clause
  //   {ClauseRef, kLongTag}     a long clause
  //   {kNoLiteral, kNoLiteral}  no clause: the literal is a decision or a unit
  struct Reason {
    Literal literals[2];
    bool is_long() const { return literals[1] == kLongTag; }
    ClauseRef long_clause() const { return literals[0]; }  // only if `is_long`
  };
  static constexpr Literal kNoLiteral = -1;
  static constexpr Literal kLongTag = -2;
  // The arena stays below this size, so that a ClauseRef in a Reason never looks like one of those two
  // values.
  static constexpr std::size_t kMaxArenaWords = kLongTag;
  static constexpr Reason kNoReason{{kNoLiteral, kNoLiteral}};

  // Lists the clauses to visit when one literal becomes false.
  struct Occurrences {
    std::vector<Reason> short_clauses;  // all those of two or three literals, each by its other two
    std::vector<Watch> watches;         // the long clauses that watch it
  };

  // Says what conflict analysis knows of a variable. It is implied if the learned clause's literals imply it.
  enum Mark : char { kUnmarked, kInClause, kImplied, kNotImplied };

  static constexpr int kReductionInterval = 500;  // conflicts, at first; it grows slowly

  // solver.cpp
  int level() const { return static_cast<int>(level_starts_.size()); }
  std::size_t variable_count() const { return level_of_.size(); }
  bool is_assigned(Literal literal) const { return value_[literal] != 0; }
  LongClause& clause_at(ClauseRef ref) { return *reinterpret_cast<LongClause*>(&arena_[ref]); }
  Reason attach(const std::vector<Literal>& literals, int glue);
  void watch_clause(ClauseRef ref);
  void assign(Literal literal, Reason reason);
  void open_level(Literal decision);
  bool propagate();
  bool propagate_long(Literal falsified);
  bool decide();
  void backtrack(int to_level);
  bool should_restart() const;
  void update_target_phases();

  // learning.cpp
  LiteralSpan antecedents_of(const Reason& reason);
  void learn_from_conflict();
  void resolve_to_first_uip();
  void minimize_clause();
  void shrink_clause();
  Literal first_uip_of_level(LiteralSpan literals);
  bool is_implied(Variable variable, int depth);
  int stamp_levels(LiteralSpan literals);
  bool is_stamped(int decision_level) const { return level_stamps_[decision_level] == current_level_stamp_; }
  void bump_clause(const Reason& reason);
  void reduce_clauses();

  // The clauses and the assignment.
  std::vector<signed char> value_;        // for each literal: 1 if true, -1 if false, 0 if unassigned
  std::vector<Occurrences> occurrences_;  // for each literal
  std::vector<Literal> arena_;            // the long clauses, one after another
  std::vector<Literal> trail_;
  std::vector<std::uint32_t> level_starts_;  // the index of each decision on the trail
  std::size_t propagated_ = 0;               // how much of the trail has been propagated
  bool is_unsatisfiable_ = false;

  // For each variable. A phase is stored as the literal that it makes true.
  std::vector<int> level_of_;
  std::vector<std::uint32_t> trail_index_of_;
  std::vector<Reason> reason_of_;
  std::vector<Literal> saved_phase_;   // its latest value
  std::vector<Literal> target_phase_;  // its value in the longest trail without a conflict
  std::size_t target_trail_size_ = 0;  // the length of that trail
  bool forces_phases_ = false;
  ActivityHeap activity_;

  // Conflict analysis. The conflict is a false literal, with the reason that would have made it true.
  Literal conflict_literal_ = kNoLiteral;
  Reason conflict_reason_ = kNoReason;
  std::vector<Literal> clause_;  // the clause that is being built
  std::vector<Mark> mark_;       // for each variable
  std::vector<Variable> marked_variables_;
  // A level or a variable is in the current set if it has the current stamp, so no set is ever cleared.
  std::vector<std::int64_t> level_stamps_;
  std::int64_t current_level_stamp_ = 0;
  std::vector<std::int64_t> variable_stamps_;
  std::int64_t current_variable_stamp_ = 0;

  // Statistics and schedules, with time measured in conflicts.
  std::int64_t conflicts_ = 0;
  std::int64_t last_restart_ = 0;
  std::int64_t restarts_ = 0;
  std::int64_t next_reduction_ = kReductionInterval;
  std::int64_t unreported_work_ = 0;  // of which the terminator has not been told yet
  std::int64_t reported_work_ = 0;
  // These are moving averages of the learned clauses' glue, over a short and over a long window.
  double fast_glue_average_ = 0;
  double slow_glue_average_ = 0;
};

}  // namespace gridproof
