// The vectors of least sum among `offset + any combination of generators`, modulo k, by branch and bound.
//
// The generators' multiples are chosen one by one. Places on which the remaining generators all agree will
// move together, so they form a class, with one table of what it costs to move them by 0, 1, ... k - 1.
// Classes merge as the search goes deeper. That makes the many deep nodes cheap, as in a fast Fourier
// transform, and the sum of the tables' least entries is a lower bound.
#pragma once

#include <cstdint>
#include <vector>

#include "lightsout/howell.hpp"
#include "terminator.hpp"

namespace gridproof {

class CosetSearch {
 public:
  struct Found {
    bool is_complete;  // if not, the effort ran out, and the rest tells only of what was seen
    int weight;
    std::uint64_t count;
    std::vector<Residues> vectors;  // the first few
  };

  // The generators are rows of a Howell form, the last pivot first. No place may hold more than `cap`.
  CosetSearch(int modulus, int cap, Residues offset, std::vector<Residues> generators,
              Terminator& terminator);

  // The lightest among the vectors that weigh at most `heaviest`. Effort is counted in entries of tables.
  Found lightest(int heaviest, std::size_t most_listed, double effort, Terminator& terminator);

 private:
  struct Class {
    int parent;  // on the next level
    int step;    // what this level's generator has at its places
    int stride;  // the remaining generators can move it only by multiples of this
  };
  struct Level {
    std::vector<Class> classes;
    std::vector<int> tables;
    int multiples = 0;  // of its generator that differ
    int chosen = -1;
  };

  void descend(int depth);
  int bound_at(int depth) const;
  Residues chosen_vector() const;

  int modulus_;
  Residues offset_;
  std::vector<Residues> generators_;
  std::vector<Level> levels_;
};

}  // namespace gridproof
