#include "lightsout/howell.hpp"

#include <algorithm>
#include <stdexcept>

#include "cpu.hpp"

namespace gridproof {
namespace {

GRIDPROOF_PER_CPU void subtract(std::uint8_t* __restrict row, const std::uint8_t* __restrict other,
                                std::size_t size, int times, int modulus) {
  // Sums stay below 100, where this multiplication divides exactly, and in vector registers.
  const std::uint16_t k = modulus, factor = modulus - times, reciprocal = 1024 / modulus + 1;
  for (std::size_t at = 0; at < size; ++at) {
    const std::uint16_t sum = row[at] + factor * other[at];
    row[at] = sum - k * (static_cast<std::uint16_t>(sum * reciprocal) >> 10);
  }
}

}  // namespace

HowellForm::HowellForm(int modulus, int places) : modulus_(modulus), rows_(places) {
  if (modulus < 2 || modulus > kLargestModulus) throw std::invalid_argument("the modulus is out of range");
}

void HowellForm::require_fit(const Residues& row) const {
  const auto is_residue = [&](int number) { return number < modulus_; };
  if (row.size() > rows_.size() || !std::all_of(row.begin(), row.end(), is_residue))
    throw std::invalid_argument("the row does not fit");
}

void HowellForm::add(Residues row, Terminator& terminator) {
  require_fit(row);
  while (!row.empty()) {
    const int pivot = static_cast<int>(row.size()) - 1;
    // Euclid's algorithm leaves the greatest common divisor in the stored row, and zero in this one.
    for (int lead = lead_at(pivot), rest = row.back(); rest;) {
      Residues& stored = rows_[pivot];
      terminator.tick(pivot / 64 + 1);
      if (rest >= lead) subtract(row.data(), stored.data(), stored.size(), rest / lead, modulus_);
      if ((rest %= lead) == 0) break;
      stored.resize(row.size());
      std::swap(row, stored);
      std::swap(rest, lead);
    }
    row.erase(std::find_if(row.rbegin(), row.rend(), [](int number) { return number; }).base(), row.end());
  }
}

Residues HowellForm::reduced(Residues row, int first, Terminator& terminator) const {
  require_fit(row);
  for (int pivot = static_cast<int>(row.size()) - 1; pivot >= std::max(first, 0); --pivot) {
    if (row[pivot] % lead_at(pivot)) break;
    terminator.tick(pivot / 64 + 1);
    if (row[pivot])
      subtract(row.data(), rows_[pivot].data(), pivot + 1, row[pivot] / lead_at(pivot), modulus_);
  }
  return row;
}

}  // namespace gridproof
