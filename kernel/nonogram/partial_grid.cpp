#include "nonogram/partial_grid.hpp"

#include <stdexcept>
#include <utility>

namespace gridproof {

PartialGrid::PartialGrid(Clues clues)
    : clues_(std::make_shared<const Clues>(std::move(clues))),
      words_(plane_words(std::max(clues_->width, clues_->height))),
      planes_(index_of(clues_->lines(), 0)),
      narrowed_(index_of(1, 0)),
      queued_(clues_->lines()) {
  if (std::max(clues_->width, clues_->height) > kMaxLineLength) throw std::length_error("a line is too long");
  for (int line = 0; line < clues_->lines(); ++line) {
    for (int color = 0; color < clues_->colors; ++color) {
      Word* word = &planes_[index_of(line, color)];
      for (int left = clues_->length(line); left > 0; left -= kWordBits) {
        *word++ = left >= kWordBits ? ~Word{0} : (Word{1} << left) - 1;
      }
    }
    enqueue(line);
  }
}

int PartialGrid::color_at(int line, int position) const {
  int found = kOpen;
  for (int color = 0; color < clues_->colors; ++color) {
    if (!may_be(line, position, color)) continue;
    if (found != kOpen) return kOpen;
    found = color;
  }
  return found;
}

std::vector<std::vector<int>> PartialGrid::options(int line) const {
  std::vector<std::vector<int>> left(clues_->length(line));
  for (int position = 0; position < clues_->length(line); ++position) {
    for (int color = 0; color < clues_->colors; ++color) {
      if (may_be(line, position, color)) left[position].push_back(color);
    }
  }
  return left;
}

Picture PartialGrid::cells_of(int line) const {
  Picture cells(clues_->length(line));
  for (int at = 0; at < clues_->length(line); ++at) cells[at] = static_cast<signed char>(color_at(line, at));
  return cells;
}

Picture PartialGrid::picture() const {
  Picture cells;
  cells.reserve(clues_->cells());
  for (int row = 0; row < clues_->height; ++row) {
    for (int x = 0; x < clues_->width; ++x) cells.push_back(static_cast<signed char>(color_at(row, x)));
  }
  return cells;
}

bool PartialGrid::is_settled(int line) const {
  for (int w = 0; w < words_; ++w) {
    Word seen = 0;
    for (int color = 0; color < clues_->colors; ++color) {
      if (seen & plane(line, color)[w]) return false;
      seen |= plane(line, color)[w];
    }
  }
  return true;
}

bool PartialGrid::is_solved() const {
  if (broken_line_ >= 0 || !queue_.empty()) return false;
  for (int row = 0; row < clues_->height; ++row) {
    if (!is_settled(row)) return false;
  }
  return true;
}

std::vector<PartialGrid::Places> PartialGrid::block_places(int line) const {
  const Clue& clue = clues_->of_line[line];
  std::vector<Places> places(is_missing(clue) ? 0 : clue.size());
  std::vector<Word> unused(narrowed_.size());
  const auto collect = [&](int block, const Word* starts, const Word* ends) {
    for (int w = 0; w < words_; ++w) {
      for_each_bit(starts[w], [&](int bit) { places[block].starts.push_back(w * kWordBits + bit); });
      for_each_bit(ends[w], [&](int bit) { places[block].ends.push_back(w * kWordBits + bit); });
    }
  };
  if (!narrow_line(*clues_, line, words_, plane(line, 0), unused.data(), collect)) {
    throw std::logic_error("the line has no placement");
  }
  return places;
}

void PartialGrid::forbid(int line, int position, int color) {
  if (!may_be(line, position, color)) return;
  flip_bit(&planes_[index_of(line, color)], position);
  enqueue(line);
  spread_loss(line, position, color);
}

void PartialGrid::assign(int line, int position, int color) {
  for (int other = 0; other < clues_->colors; ++other) {
    if (other != color) forbid(line, position, other);
  }
}

void PartialGrid::assign(const Picture& cells) {
  if (static_cast<int>(cells.size()) != clues_->cells()) throw std::invalid_argument("wrong size of picture");
  for (int cell = 0; cell < clues_->cells(); ++cell) {
    if (cells[cell] != kOpen) assign(cell / clues_->width, cell % clues_->width, cells[cell]);
  }
}

bool PartialGrid::propagate(Terminator& terminator) {
  while (broken_line_ < 0 && !queue_.empty()) {
    const int line = queue_.front();
    queue_.pop_front();
    queued_[line] = false;
    terminator.tick(static_cast<std::int64_t>(clues_->of_line[line].size() + clues_->colors) * words_);
    if (!revise(line)) broken_line_ = line;
  }
  return broken_line_ < 0;
}

void PartialGrid::undo() {
  for_each_loss([&](int line, int position, int color) {
    flip_bit(&planes_[index_of(line, color)], position);
    flip_bit(&planes_[index_of(clues_->crossing(line, position), color)], clues_->offset(line));
  });
  trail_.resize(marks_.back());
  marks_.pop_back();
  for (const int line : queue_) queued_[line] = false;
  queue_.clear();
  broken_line_ = -1;
}

bool PartialGrid::revise(int line) {
  ++revisions_;
  Word* planes = &planes_[index_of(line, 0)];
  if (!narrow_line(*clues_, line, words_, planes, narrowed_.data(), [](int, const Word*, const Word*) {})) {
    return false;
  }
  for (int color = 0, at = 0; color < clues_->colors; ++color) {
    for (int w = 0; w < words_; ++w, ++at) {
      for_each_bit(planes[at] & ~narrowed_[at],
                   [&](int bit) { spread_loss(line, w * kWordBits + bit, color); });
      planes[at] = narrowed_[at];
    }
  }
  return true;
}

// Tells the crossing line and the trail of an option that `line` has lost.
void PartialGrid::spread_loss(int line, int position, int color) {
  const int crossing = clues_->crossing(line, position);
  flip_bit(&planes_[index_of(crossing, color)], clues_->offset(line));
  enqueue(crossing);
  if (!marks_.empty())
    trail_.push_back({static_cast<short>(line), static_cast<short>(position), static_cast<short>(color)});
}

void PartialGrid::enqueue(int line) {
  if (queued_[line]) return;
  queued_[line] = true;
  queue_.push_back(line);
}

}  // namespace gridproof
