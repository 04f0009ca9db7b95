// partial_grid.hpp defines "open", "settled", "revise" and "broken", and line_logic.hpp the bit planes.
#include "nonogram/partial_grid.hpp"

#include <stdexcept>
#include <utility>

namespace gridproof {

PartialGrid::PartialGrid(Clues clues)
    : clues_(std::make_shared<const Clues>(std::move(clues))),
      words_per_plane_(plane_words(std::max(clues_->width, clues_->height))),
      planes_(static_cast<std::size_t>(clues_->lines()) * clues_->colors * words_per_plane_),
      narrowed_(static_cast<std::size_t>(clues_->colors) * words_per_plane_),
      is_queued_(clues_->lines()) {
  if (std::max(clues_->width, clues_->height) > kMaxLineLength) throw std::length_error("a line is too long");
  for (int line = 0; line < clues_->lines(); ++line) {
    for (int color = 0; color < clues_->colors; ++color) {
      Word* word = &planes_[plane_start(line, color)];
      for (int cells_left = clues_->length(line); cells_left > 0; cells_left -= kWordBits) {
        *word++ = cells_left >= kWordBits ? ~Word{0} : low_bits(cells_left);
      }
    }
    enqueue(line);
  }
}

int PartialGrid::color_at(int line, int position) const {
  int only_color = kOpen;
  for (int color = 0; color < clues_->colors; ++color) {
    if (!may_be(line, position, color)) continue;
    if (only_color != kOpen) return kOpen;  // this is a second colour
    only_color = color;
  }
  return only_color;
}

std::vector<std::vector<int>> PartialGrid::domains(int line) const {
  std::vector<std::vector<int>> colors_left(clues_->length(line));
  for (int position = 0; position < clues_->length(line); ++position) {
    for (int color = 0; color < clues_->colors; ++color) {
      if (may_be(line, position, color)) colors_left[position].push_back(color);
    }
  }
  return colors_left;
}

std::vector<PartialGrid::BlockPositions> PartialGrid::block_positions(int line) const {
  const Clue& clue = clues_->of_line[line];
  std::vector<BlockPositions> positions(is_missing(clue) ? 0 : clue.size());
  const auto collect = [&](int block, const Word* starts, const Word* ends) {
    for (int w = 0; w < words_per_plane_; ++w) {
      for_each_bit(starts[w], [&](int bit) { positions[block].starts.push_back(w * kWordBits + bit); });
      for_each_bit(ends[w], [&](int bit) { positions[block].ends.push_back(w * kWordBits + bit); });
    }
  };
  std::vector<Word> unused_planes(narrowed_.size());
  if (!narrow_line(*clues_, line, words_per_plane_, plane(line, /*color=*/0), unused_planes.data(),
                   collect)) {
    throw std::logic_error("the line has no placement");
  }
  return positions;
}

Picture PartialGrid::line_picture(int line) const {
  Picture cells(clues_->length(line));
  for (int position = 0; position < clues_->length(line); ++position) {
    cells[position] = static_cast<signed char>(color_at(line, position));
  }
  return cells;
}

Picture PartialGrid::picture() const {
  Picture cells;
  cells.reserve(clues_->cells());
  for (int row = 0; row < clues_->height; ++row) {
    for (int column = 0; column < clues_->width; ++column) {
      cells.push_back(static_cast<signed char>(color_at(row, column)));
    }
  }
  return cells;
}

bool PartialGrid::is_settled(int line) const {
  for (int w = 0; w < words_per_plane_; ++w) {
    Word has_earlier_color = 0;
    for (int color = 0; color < clues_->colors; ++color) {
      const Word has_this_color = plane(line, color)[w];
      if (has_earlier_color & has_this_color) return false;
      has_earlier_color |= has_this_color;
    }
  }
  return true;
}

bool PartialGrid::is_solved() const {
  if (broken_line_ != kNoLine || !queue_.empty()) return false;
  for (int row = 0; row < clues_->height; ++row) {
    if (!is_settled(row)) return false;
  }
  return true;
}

void PartialGrid::forbid(int line, int position, int color) {
  if (!may_be(line, position, color)) return;
  flip_bit(&planes_[plane_start(line, color)], position);
  enqueue(line);
  record_elimination(line, position, color);
}

void PartialGrid::assign(int line, int position, int color) {
  for (int other = 0; other < clues_->colors; ++other) {
    if (other != color) forbid(line, position, other);
  }
}

void PartialGrid::assign(const Picture& picture) {
  if (static_cast<int>(picture.size()) != clues_->cells()) {
    throw std::invalid_argument("wrong size of picture");
  }
  for (int cell = 0; cell < clues_->cells(); ++cell) {
    if (picture[cell] != kOpen) assign(cell / clues_->width, cell % clues_->width, picture[cell]);
  }
}

bool PartialGrid::propagate(Terminator& terminator) {
  while (broken_line_ == kNoLine && !queue_.empty()) {
    const int line = queue_.front();
    queue_.pop_front();
    is_queued_[line] = false;
    const std::size_t blocks = clues_->of_line[line].size();
    terminator.tick(static_cast<std::int64_t>(blocks + clues_->colors) * words_per_plane_);
    if (!revise(line)) broken_line_ = line;
  }
  return broken_line_ == kNoLine;
}

void PartialGrid::roll_back() {
  for_each_elimination([&](int line, int position, int color) {
    flip_bit(&planes_[plane_start(line, color)], position);
    flip_in_crossing_line(line, position, color);
  });
  trail_.resize(checkpoints_.back());
  checkpoints_.pop_back();
  for (const int line : queue_) is_queued_[line] = false;
  queue_.clear();
  broken_line_ = kNoLine;
}

// Runs line logic on one line, and applies what it eliminates. Returns false if the line is broken.
bool PartialGrid::revise(int line) {
  ++revisions_;
  Word* planes = &planes_[plane_start(line, /*color=*/0)];
  const auto ignore_block = [](int, const Word*, const Word*) {};
  if (!narrow_line(*clues_, line, words_per_plane_, planes, narrowed_.data(), ignore_block)) return false;
  int index = 0;  // into the planes of all colours
  for (int color = 0; color < clues_->colors; ++color) {
    for (int w = 0; w < words_per_plane_; ++w, ++index) {
      const Word eliminated = planes[index] & ~narrowed_[index];
      for_each_bit(eliminated, [&](int bit) { record_elimination(line, w * kWordBits + bit, color); });
      planes[index] = narrowed_[index];
    }
  }
  return true;
}

// Passes an elimination in `line` on to the crossing line and to the trail.
void PartialGrid::record_elimination(int line, int position, int color) {
  const int crossing_line = clues_->crossing_line(line, position);
  flip_in_crossing_line(line, position, color);
  enqueue(crossing_line);
  if (checkpoints_.empty()) return;
  trail_.push_back({static_cast<short>(line), static_cast<short>(position), static_cast<short>(color)});
}

// Flips the bit for a cell's colour in the other line that holds the cell.
inline void PartialGrid::flip_in_crossing_line(int line, int position, int color) {
  const int crossing_line = clues_->crossing_line(line, position);
  flip_bit(&planes_[plane_start(crossing_line, color)], clues_->crossing_position(line));
}

void PartialGrid::enqueue(int line) {
  if (is_queued_[line]) return;
  is_queued_[line] = true;
  queue_.push_back(line);
}

}  // namespace gridproof
