// A partly solved nonogram: the colours that each cell may still have, and line logic over all its lines.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <vector>

#include "nonogram/line_logic.hpp"
#include "pulse.hpp"

namespace gridproof {

constexpr int kOpen = -1;
using Picture = std::vector<signed char>;  // a colour, or kOpen, for each cell

class Grid {
 public:
  explicit Grid(Clues clues);

  const Clues& clues() const { return *clues_; }
  int words() const { return words_; }
  const Word* plane(int line, int color) const { return &planes_[index_of(line, color)]; }
  bool may_be(int line, int position, int color) const { return test_bit(plane(line, color), position); }

  // The one colour that the cell has left, or kOpen.
  int color_at(int line, int position) const;
  Picture picture() const;
  bool is_solved() const;

  // These leave the consequences to `propagate`.
  void forbid(int line, int position, int color);
  void assign(int line, int position, int color);
  void assign(const Picture& cells);

  // Runs line logic until nothing changes. False means that `broken_line` has no placement left.
  bool propagate(Pulse& pulse);
  int broken_line() const { return broken_line_; }

  // Calls `on_starts(j, plane)` with the places where each block of the line can still start.
  template <class OnStarts>
  void block_starts(int line, OnStarts on_starts) const {
    std::vector<Word> unused(narrowed_.size());
    narrow_line(clues_->of_line[line], clues_->length(line), clues_->colors, words_, plane(line, 0),
                unused.data(), on_starts);
  }

 private:
  std::size_t index_of(int line, int color) const {
    return (static_cast<std::size_t>(line) * clues_->colors + color) * words_;
  }
  bool revise(int line);
  void tell_crossing_line(int line, int position, int color);
  void enqueue(int line);

  std::shared_ptr<const Clues> clues_;
  int words_;
  std::vector<Word> planes_;  // each cell stands twice: in its row and in its column
  std::vector<Word> narrowed_;
  std::deque<int> queue_;
  std::vector<char> queued_;
  int broken_line_ = -1;
};

}  // namespace gridproof
