// Counts the solutions of a group of nonogram cells by dynamic programming (the transfer-matrix method).
// segments.hpp defines "group" and "segment".
#pragma once

#include <cstdint>
#include <vector>

#include "count_table.hpp"
#include "counting/segments.hpp"

namespace gridproof {

// Sweeps over a group, colouring one cell in each step. Partial solutions that leave every segment in the
// same state have the same completions, so they are merged, and only their number is kept.
//
// Invariant: the table maps each key to the number of colourings of the cells so far that lead to it. A key
// packs the states of the active segments, which are those that the sweep has entered and not yet left.
class SweepCounter {
 public:
  SweepCounter(const Group& group, Terminator& terminator);

  // Goes on for about `effort` table updates, and returns true once `count` is ready. If the tables would
  // pass `max_bytes`, it frees them and gives up for good: `is_out_of_memory` is then true, and every call
  // returns false.
  bool advance(std::int64_t effort, std::size_t max_bytes, Terminator& terminator);
  bool is_out_of_memory() const { return is_out_of_memory_; }

  // Returns the effort that the last `advance` spent. That may exceed what it was given, because a cell is
  // never left half done.
  std::int64_t last_effort() const { return last_effort_; }

  // Returns the fraction of the cells that have been swept.
  double progress() const { return static_cast<double>(steps_done_) / static_cast<double>(steps_.size()); }

  // Returns the cells in the order in which they are swept.
  std::vector<int> cell_order() const;

  // Returns the number of solutions. The sweep must have finished.
  BigCount count() const;

 private:
  // Describes one segment at one of its cells.
  struct SegmentStep {
    Transition transition;
    BitField state;  // where the segment's state lies in a key
  };
  // Describes one cell, by the two segments that cross there.
  struct Step {
    SegmentStep row, column;
  };

  template <class Visit>
  void for_each_extension(const Step& step, Terminator& terminator, Visit visit) const;

  int colors_;
  int key_words_ = 1;
  std::vector<Step> steps_;
  std::size_t steps_done_ = 0;
  std::int64_t last_effort_ = 0;
  bool is_out_of_memory_ = false;
  CountTable current_, next_;
};

}  // namespace gridproof
