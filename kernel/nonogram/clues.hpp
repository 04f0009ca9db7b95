// A nonogram as the kernel sees it. Lines are numbered from 0: the rows, then the columns.
#pragma once

#include <vector>

namespace gridproof {

constexpr int kBlank = 0;      // the inks are colours 1, 2, ...
constexpr int kBlotted = 0;    // in place of a block's length, which is then 1 or more
constexpr int kAnyColor = -1;  // a line without a clue has one blotted block of this, and anything goes
constexpr int kMaxLineLength = 1023;

struct Block {
  int length;
  int color;
};

using Clue = std::vector<Block>;

inline bool is_missing(const Clue& clue) { return clue.size() == 1 && clue[0].color == kAnyColor; }

// Whether a blank cell must separate block j from the one before.
inline bool needs_gap_before(const Clue& clue, int j) {
  return j > 0 && j < static_cast<int>(clue.size()) && clue[j - 1].color == clue[j].color;
}

struct Clues {
  int width;
  int height;
  int colors;  // blank included
  std::vector<Clue> of_line;
  bool is_exact = true;  // no block is blotted, and no clue is missing

  int lines() const { return height + width; }
  int cells() const { return height * width; }
  bool is_row(int line) const { return line < height; }
  int length(int line) const { return is_row(line) ? width : height; }

  // The line that crosses `line` at `position`, and where `line` lies along that one.
  int crossing(int line, int position) const { return is_row(line) ? height + position : position; }
  int offset(int line) const { return is_row(line) ? line : line - height; }

  // Cells are numbered from 0 in reading order.
  int cell(int line, int position) const {
    return is_row(line) ? line * width + position : position * width + line - height;
  }
};

}  // namespace gridproof
