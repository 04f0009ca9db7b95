// A clause-learning SAT solver for formulas of mostly two and three literals a clause.
//
// It exists beside python-sat because a nonogram's search is often over in less time than Python needs to
// hand over the clauses, and because it must be steered between short slices. The techniques are those of
// MiniSat (Een and Sorensson), Glucose (Audemard and Simon) and CaDiCaL (Biere).
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "sat/activity.hpp"
#include "sat/literal.hpp"
#include "terminator.hpp"

namespace gridproof {

enum class Outcome { kFound, kExhausted, kUnfinished };

class CdclSolver {
 public:
  CdclSolver();

  Literal new_variable();
  void add_clause(std::initializer_list<Literal> literals) { add_clause({literals.begin(), literals.end()}); }
  void add_clause(Literals literals);

  // Goes on searching for at most so many conflicts. After kFound, `holds` reads the model.
  Outcome solve(std::int64_t conflicts, Terminator& terminator);
  std::int64_t conflicts() const { return conflicts_; }
  std::int64_t work() const { return earlier_work_ + work_; }  // literals and long clauses propagated
  std::int64_t restarts() const { return restarts_; }
  bool holds(Literal literal) const { return value_[literal] > 0; }

  // Forbids the model that was just found. Its decisions imply the rest, so they make a short clause.
  void exclude_model();

  // These only steer the search. `aim_at` starts it from these literals, as far as they are consistent;
  // with `force_phases` it keeps returning to them, which finds the models that lie close by.
  void aim_at(const std::vector<Literal>& literals, bool force_phases);
  void shuffle(std::uint32_t seed);

 private:
  using ClauseRef = std::uint32_t;

  // A clause of over three literals, in `arena_`. The first two are watched.
  struct LongClause {
    std::uint32_t size;
    std::uint32_t glue : 28;  // the decision levels that it spans; 0 for a clause of the problem
    std::uint32_t used : 4;   // how many more reductions it survives without use; this depends on its tier
    Literal* literals() { return reinterpret_cast<Literal*>(this + 1); }
  };
  static constexpr std::uint32_t kHeaderWords = sizeof(LongClause) / sizeof(Literal);

  struct Watch {
    Literal blocker;  // if this holds, the clause need not be read
    ClauseRef clause;
  };

  // The false literals that forced an assignment: one, two, or those of a long clause.
  struct Reason {
    Literal literals[2];
  };
  static constexpr Literal kNone = -1, kLong = -2;
  static constexpr Reason kDecided{{kNone, kNone}};

  // What to look at when a literal becomes false.
  struct Occurrences {
    std::vector<Reason> short_clauses;  // the other two literals; kFalse pads a binary clause
    std::vector<Watch> watches;
  };

  static constexpr int kForgettingInterval = 500;  // conflicts; it grows slowly

  enum Mark : char { kUnmarked, kInClause, kImplied, kNotImplied };

  // solver.cpp
  int level() const { return static_cast<int>(level_starts_.size()); }
  LongClause& clause_at(ClauseRef ref) { return *reinterpret_cast<LongClause*>(&arena_[ref]); }
  Reason attach(const std::vector<Literal>& literals, int glue);
  void watch(ClauseRef ref);
  void assign(Literal literal, Reason reason);
  void open_level(Literal decision);
  bool propagate();
  bool propagate_long(Literal falsified);
  bool decide();
  void backtrack(int to_level);
  bool wants_restart() const;
  void remember_target();

  // learning.cpp
  Literals literals_of(const Reason& reason);
  void learn();
  void resolve_to_first_uip();
  void minimize();
  void shrink();
  Literal first_uip(Literals literals);
  bool is_implied(Variable variable, int depth);
  int glue_of(Literals literals);
  void note_use(const Reason& reason);
  void forget_clauses();

  std::vector<signed char> value_;  // for each literal: 1, -1 or 0
  std::vector<Occurrences> occurrences_;
  std::vector<Literal> arena_;
  std::vector<Literal> trail_;
  std::vector<std::uint32_t> level_starts_;
  std::size_t propagated_ = 0;
  bool refuted_ = false;

  std::vector<int> level_of_;
  std::vector<std::uint32_t> place_of_;  // on the trail
  std::vector<Reason> reason_of_;
  std::vector<Literal> phase_;   // each variable's latest value
  std::vector<Literal> target_;  // and its value in the longest trail without a conflict
  std::size_t target_size_ = 0;
  bool forces_phases_ = false;
  ActivityHeap activity_;

  Literal conflict_literal_ = kNone;  // the conflict is this false literal and the reason that wanted it true
  Reason conflict_reason_ = kDecided;
  std::vector<Literal> clause_;
  std::vector<Mark> mark_;
  std::vector<Variable> marked_;
  std::vector<std::int64_t> level_stamp_;
  std::int64_t stamp_ = 0;
  std::vector<std::int64_t> visited_;
  std::int64_t visits_ = 0;

  std::int64_t conflicts_ = 0;
  std::int64_t last_restart_ = 0;
  std::int64_t restarts_ = 0;
  std::int64_t next_forgetting_ = kForgettingInterval;
  std::int64_t work_ = 0, earlier_work_ = 0;
  double recent_glue_ = 0;
  double usual_glue_ = 0;
};

}  // namespace gridproof
