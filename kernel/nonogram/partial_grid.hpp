// A partly solved nonogram: the colours that each cell may still have, and line logic over all its lines.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <vector>

#include "nonogram/line_logic.hpp"
#include "terminator.hpp"

namespace gridproof {

// A cell is settled if it has one colour left, and open otherwise. A line is settled if all its cells are.
constexpr int kOpen = -1;
using Picture = std::vector<signed char>;  // a colour, or kOpen, for each cell

// Keeps each cell's domain (the colours that it has left), and makes the lines arc consistent, as in AC-3.
//
// To revise a line is to run line logic on it. Invariant: a cell has the same domain in its row and in its
// column, and every line whose revision might eliminate a colour is in the queue. Line logic is at its fixed
// point when the queue is empty. A line is broken if it has no placement.
class PartialGrid {
 public:
  static constexpr int kNoLine = -1;

  // Lists the positions where one block can still start and end, in rising order. An end is the
  // position just past the block's last cell.
  struct BlockPositions {
    std::vector<int> starts, ends;
  };

  // Allows every colour in every cell, and queues every line.
  explicit PartialGrid(Clues clues);

  const Clues& clues() const { return *clues_; }
  int words_per_plane() const { return words_per_plane_; }

  // Returns a line's bit plane for one colour. The planes of one line follow each other in memory.
  const Word* plane(int line, int color) const { return &planes_[plane_start(line, color)]; }
  bool may_be(int line, int position, int color) const { return test_bit(plane(line, color), position); }

  // Returns the one colour that the cell has left, or kOpen.
  int color_at(int line, int position) const;
  // Returns, for each cell of a line, the colours that it has left.
  std::vector<std::vector<int>> domains(int line) const;
  // Returns the positions of each block of a line, which must not be broken. A missing clue gives an empty
  // list.
  std::vector<BlockPositions> block_positions(int line) const;
  // These return the cells of one line, and those of the whole grid in reading order.
  Picture line_picture(int line) const;
  Picture picture() const;
  bool is_settled(int line) const;
  // Returns whether every cell is settled, and propagation has confirmed every line.
  bool is_solved() const;

  // These remove colours from cells, and leave the consequences to `propagate`.
  void forbid(int line, int position, int color);
  void assign(int line, int position, int color);
  void assign(const Picture& picture);  // leaves alone the cells that are kOpen in it

  // Revises lines until the fixed point. Returns false if a line is broken, and `broken_line` then names it.
  bool propagate(Terminator& terminator);
  int broken_line() const { return broken_line_; }       // or kNoLine
  std::int64_t revisions() const { return revisions_; }  // so far; a measure of work

  // Makes a checkpoint, to which `roll_back` returns. Checkpoints nest, and are made only at a fixed point.
  void checkpoint() { checkpoints_.push_back(trail_.size()); }
  // Undoes all changes since the last checkpoint, and removes that checkpoint.
  void roll_back();

  // Calls `visit(line, position, color)` for each colour that a cell has lost since the last checkpoint.
  // There must be a checkpoint. Each loss is reported once, in either the cell's row or its column.
  template <class Visit>
  void for_each_elimination(Visit visit) const {
    for (std::size_t i = checkpoints_.back(); i < trail_.size(); ++i) {
      visit(trail_[i].line, trail_[i].position, trail_[i].color);
    }
  }

 private:
  // Records that a cell has lost a colour.
  struct TrailEntry {
    short line, position, color;
  };

  std::size_t plane_start(int line, int color) const {
    return (static_cast<std::size_t>(line) * clues_->colors + color) * words_per_plane_;
  }
  bool revise(int line);
  void record_elimination(int line, int position, int color);
  void flip_in_crossing_line(int line, int position, int color);
  void enqueue(int line);

  std::shared_ptr<const Clues> clues_;  // shared by the copies of a grid
  int words_per_plane_;
  std::vector<Word> planes_;    // each cell appears twice: in its row and in its column
  std::vector<Word> narrowed_;  // scratch space for the planes of one line
  std::deque<int> queue_;
  std::vector<char> is_queued_;
  int broken_line_ = kNoLine;
  std::int64_t revisions_ = 0;
  std::vector<TrailEntry> trail_;         // kept only while there is a checkpoint
  std::vector<std::size_t> checkpoints_;  // the length of the trail at each
};

}  // namespace gridproof
