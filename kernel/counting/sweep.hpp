// Counts a group's solutions by filling it in cell by cell. Partial solutions that leave every segment in
// the same state have the same completions, so they are merged, and only their number is kept.
#pragma once

#include <cstdint>
#include <vector>

#include "counting/segments.hpp"
#include "counting/tally.hpp"

namespace gridproof {

class Sweep {
 public:
  Sweep(const Group& group, Terminator& terminator);

  // Goes on for about `effort` table entries, or until the tables would pass `most_bytes`.
  // True once `count` is ready.
  bool advance(std::int64_t effort, std::size_t most_bytes, Terminator& terminator);
  bool is_out_of_room() const { return out_of_room_; }
  std::int64_t last_effort() const { return last_effort_; }  // a cell is never left half done
  double progress() const { return static_cast<double>(done_) / static_cast<double>(steps_.size()); }
  std::vector<int> order() const;   // of the cells
  std::vector<Word> count() const;  // lowest word first

 private:
  // A segment at one of its cells. While it is under way, its state is some bits of the key.
  struct Crossing {
    Transition transition;
    int word, shift;
    Word mask;

    int state_in(const Word* key) const { return static_cast<int>(key[word] >> shift & mask); }
    void put(int state, Word* key) const {
      key[word] = (key[word] & ~(mask << shift)) | static_cast<Word>(state) << shift;
    }
  };
  struct Step {
    Crossing row, column;
  };

  template <class Visit>
  void for_each_move(const Step& step, Terminator& terminator, Visit visit) const;

  int colors_;
  int key_words_ = 1;
  std::vector<Step> steps_;
  std::size_t done_ = 0;
  std::int64_t last_effort_ = 0;
  bool out_of_room_ = false;
  Tally current_, next_;
};

}  // namespace gridproof
