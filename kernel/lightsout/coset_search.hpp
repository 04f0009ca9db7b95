// Finds the vectors of least weight in a coset modulo k, by branch and bound.
//
// The coset is `offset + any combination of the generators`. A vector's weight is the sum of its entries,
// each taken from 0 to k - 1. In Lights Out the coset is the set of solutions, and the weight counts clicks.
#pragma once

#include <cstdint>
#include <vector>

#include "lightsout/howell.hpp"
#include "terminator.hpp"

namespace gridproof {

// Searches depth first, choosing the multiple of one generator on each level.
//
// A column is one place in the vectors, and to shift it is to add to its entry modulo k. Two columns are in
// one class if each remaining generator has the same entry in both, so that they will be shifted alike.
//
// Invariant: each class of the current level has a cost table, whose entry s is the weight of its columns if
// they are shifted by s more, for s from 0 to k - 1. Entry s is reachable if the remaining generators can
// shift the class by s. The sum of each table's least reachable entry is then a lower bound. Classes merge as
// the search goes deeper, which makes the many deep nodes cheap, as in a fast Fourier transform.
class CosetSearch {
 public:
  struct Result {
    bool is_complete;  // if not, `effort` ran out, and the other fields describe only what was seen
    int weight;
    std::uint64_t count;            // of the vectors of that weight
    std::vector<Residues> vectors;  // the first few of them
  };

  // Prepares the search, with `modulus` as k. The generators are rows of a Howell form (howell.hpp), in
  // order of falling pivot column. A row is zero after its pivot, and must be given without those zeros. A
  // vector with an entry above `max_entry` is left out.
  CosetSearch(int modulus, int max_entry, Residues offset, std::vector<Residues> generators,
              Terminator& terminator);

  // Counts the vectors of least weight among those that weigh at most `max_weight`, and lists up to
  // `max_listed` of them. `effort` limits how many entries of cost tables it may compute. The result's
  // `count` is 0 if no vector within `max_weight` was found, and its `weight` then means nothing.
  Result find_minimum(int max_weight, std::size_t max_listed, double effort, Terminator& terminator);

 private:
  struct ColumnClass {
    int parent;           // the class of the next level that it merges into
    int generator_entry;  // what this level's generator has in these columns
    int stride;           // the remaining generators can shift it only by multiples of this
  };
  // Level d chooses the multiple of generator d. The last level has no generator, and a single class.
  struct Level {
    std::vector<ColumnClass> classes;
    std::vector<int> costs;  // at [class * modulus + shift]
    int multiples = 0;       // how many multiples of the generator the search must try
    int chosen_multiple = -1;
  };

  // Builds the classes of every level, and returns the index of each column's class on level 0.
  std::vector<int> build_classes(Terminator& terminator);
  void fill_next_costs(int depth);
  int lower_bound_at(int depth) const;
  Residues chosen_vector() const;

  int modulus_;
  Residues offset_;
  std::vector<Residues> generators_;
  std::vector<Level> levels_;
};

}  // namespace gridproof
