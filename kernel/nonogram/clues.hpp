// A nonogram as the kernel sees it.
//
// A line is a row or a column. Lines are numbered from 0: first the rows, then the columns. A line's clue
// lists its blocks, which are runs of one ink. A placement gives each block a position in the line.
#pragma once

#include <vector>

namespace gridproof {

constexpr int kBlank = 0;      // the other colours, 1, 2, ..., are the inks
constexpr int kBlotted = 0;    // stands for a block's length where that is unknown, and so is 1 or more
constexpr int kAnyColor = -1;  // a missing clue is one blotted block of this colour, and any line fits it
constexpr int kMaxLineLength = 1023;

struct Block {
  int length;
  int color;
};

using Clue = std::vector<Block>;

inline bool is_missing(const Clue& clue) { return clue.size() == 1 && clue[0].color == kAnyColor; }

// Returns whether a blank cell must separate block j from the one before. It is false if either is absent.
inline bool needs_gap_before(const Clue& clue, int j) {
  return j > 0 && j < static_cast<int>(clue.size()) && clue[j - 1].color == clue[j].color;
}

// Holds the size of a puzzle and the clue of every line.
struct Clues {
  int width;
  int height;
  int colors;  // the number of colours, including blank
  std::vector<Clue> of_line;
  bool is_exact = true;  // whether no block is blotted and no clue is missing

  int lines() const { return height + width; }
  int cells() const { return height * width; }
  bool is_row(int line) const { return line < height; }
  int length(int line) const { return is_row(line) ? width : height; }

  // Returns the line that crosses `line` at `position`.
  int crossing_line(int line, int position) const { return is_row(line) ? height + position : position; }

  // Returns the position at which `line` meets each line that crosses it.
  int crossing_position(int line) const { return is_row(line) ? line : line - height; }

  // Returns the number of a cell. Cells are numbered from 0 in reading order.
  int cell(int line, int position) const {
    return is_row(line) ? line * width + position : position * width + line - height;
  }
};

}  // namespace gridproof
