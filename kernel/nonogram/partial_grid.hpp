// A partly solved nonogram: the colours that each cell may still have, and line logic over all its lines.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <vector>

#include "nonogram/line_logic.hpp"
#include "terminator.hpp"

namespace gridproof {

constexpr int kOpen = -1;
using Picture = std::vector<signed char>;  // a colour, or kOpen, for each cell

class PartialGrid {
 public:
  explicit PartialGrid(Clues clues);

  const Clues& clues() const { return *clues_; }
  int words() const { return words_; }
  const Word* plane(int line, int color) const { return &planes_[index_of(line, color)]; }
  bool may_be(int line, int position, int color) const { return test_bit(plane(line, color), position); }

  // The one colour that the cell has left, or kOpen.
  int color_at(int line, int position) const;
  std::vector<std::vector<int>> options(int line) const;  // for each cell, the colours that it has left
  Picture cells_of(int line) const;
  Picture picture() const;
  bool is_settled(int line) const;
  bool is_solved() const;

  // These leave the consequences to `propagate`.
  void forbid(int line, int position, int color);
  void assign(int line, int position, int color);
  void assign(const Picture& cells);

  // Runs line logic until nothing changes. False means that `broken_line` has no placement left.
  bool propagate(Terminator& terminator);
  int broken_line() const { return broken_line_; }
  std::int64_t revisions() const { return revisions_; }  // of single lines, so far

  // Changes made after `mark` can be taken back. Marks nest, and are made while line logic is at a
  // standstill.
  void mark() { marks_.push_back(trail_.size()); }
  void undo();

  // Calls `visit(line, position, color)` for each option that a cell has lost since the last mark.
  template <class Visit>
  void for_each_loss(Visit visit) const {
    for (std::size_t at = marks_.back(); at < trail_.size(); ++at)
      visit(trail_[at].line, trail_[at].position, trail_[at].color);
  }

  // For each block of a line, the positions where it can still start and end, rising.
  struct Places {
    std::vector<int> starts, ends;
  };
  std::vector<Places> block_places(int line) const;

 private:
  struct Loss {
    short line, position, color;
  };

  std::size_t index_of(int line, int color) const {
    return (static_cast<std::size_t>(line) * clues_->colors + color) * words_;
  }
  bool revise(int line);
  void spread_loss(int line, int position, int color);
  void enqueue(int line);

  std::shared_ptr<const Clues> clues_;
  int words_;
  std::vector<Word> planes_;  // each cell stands twice: in its row and in its column
  std::vector<Word> narrowed_;
  std::deque<int> queue_;
  std::vector<char> queued_;
  int broken_line_ = -1;
  std::int64_t revisions_ = 0;
  std::vector<Loss> trail_;
  std::vector<std::size_t> marks_;
};

}  // namespace gridproof
