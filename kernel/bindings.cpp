// The kernel's Python module. This is the only file of the kernel that knows about Python: it converts values
// and forwards calls. src/gridproof/_kernel.pyi describes each entry.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "census.hpp"
#include "counting/sweep.hpp"
#include "lightsout/coset_search.hpp"
#include "lightsout/min_weight.hpp"
#include "lightsout/patterns.hpp"
#include "mudcraft/annealing.hpp"
#include "mudcraft/beam.hpp"
#include "mudcraft/multisets.hpp"
#include "nonogram/belief_propagation.hpp"
#include "nonogram/clause_search.hpp"
#include "nonogram/deductions.hpp"
#include "nonogram/partial_grid.hpp"
#include "nonogram/probing.hpp"

namespace nb = nanobind;
using namespace gridproof;
using namespace nb::literals;

namespace {

// Releases the GIL during a call. The arguments have been converted to C++ values by then.
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

// Converts a Python block, which is a length and a colour's character. `color_keys` has the character of each
// colour, blank first, and `colors` is their number. A length of 0, which is kBlotted, means that the length
// is unknown. A missing clue is written as the single block (0, "?").
Block to_block(nb::handle python_block, const nb::str& color_keys, int colors, bool is_only_block) {
  const auto fields = nb::cast<nb::tuple>(python_block);
  if (fields.size() != 2) throw std::invalid_argument("a block is a length and a colour");
  const int length = nb::cast<int>(fields[0]);
  const Py_UCS4 key = PyUnicode_ReadChar(fields[1].ptr(), 0);
  if (key == '?' && length == kBlotted && is_only_block) return {kBlotted, kAnyColor};
  const auto color = PyUnicode_FindChar(color_keys.ptr(), key, /*start=*/1, /*end=*/colors, /*direction=*/1);
  if (length < 0 || color < 1) throw std::invalid_argument("a block needs a length and one of the inks");
  return {length, static_cast<int>(color)};
}

// Converts a nonogram's clues. It walks the tuples in place, because nanobind's own conversion copies each
// named tuple, which triples the cost.
Clues to_clues(const nb::tuple& rows, const nb::tuple& columns, const nb::str& color_keys) {
  const auto colors = static_cast<int>(nb::len(color_keys));
  Clues clues{static_cast<int>(columns.size()), static_cast<int>(rows.size()), colors, {}};
  for (const nb::tuple& lines : {rows, columns}) {
    for (const nb::handle line : lines) {
      const auto python_clue = nb::cast<nb::tuple>(line);
      const std::size_t blocks = python_clue.size();
      Clue& clue = clues.of_line.emplace_back();
      clue.reserve(blocks);
      for (const nb::handle python_block : python_clue) {
        const Block block = to_block(python_block, color_keys, colors, /*is_only_block=*/blocks == 1);
        if (block.length == kBlotted) clues.is_exact = false;
        clue.push_back(block);
      }
    }
  }
  return clues;
}

Picture to_picture(const nb::bytes& bytes) { return Picture(bytes.c_str(), bytes.c_str() + bytes.size()); }

Residues to_residues(const nb::bytes& bytes) { return Residues(bytes.c_str(), bytes.c_str() + bytes.size()); }

// Converts a DIMACS literal, in which -v is the negation of variable v.
Literal to_literal(int dimacs) {
  const auto positive = static_cast<Literal>(2 * std::abs(dimacs));
  return dimacs < 0 ? negated(positive) : positive;
}

template <class Byte>
nb::bytes to_bytes(const std::vector<Byte>& bytes) {
  return nb::bytes(bytes.data(), bytes.size());
}

nb::object to_python_int(const BigCount& count) {
  nb::object number = nb::int_(0);
  for (auto word = count.rbegin(); word != count.rend(); ++word) {
    number = (number << nb::int_(kWordBits)) | nb::int_(*word);
  }
  return number;
}

// Forwards to `probe`. It releases the GIL itself, since it must first read the bytes.
int probe_grid(PartialGrid& grid, std::int64_t max_idle_revisions, Terminator& terminator,
               const nb::bytes& solution) {
  const Picture known_solution = to_picture(solution);
  const nb::gil_scoped_release without_gil;
  return probe(grid, max_idle_revisions, known_solution, terminator);
}

void bind_partial_grid(nb::module_& m) {
  nb::class_<PartialGrid>(m, "PartialGrid")
      .def("__init__",
           [](PartialGrid* self, const nb::tuple& rows, const nb::tuple& columns, const nb::str& color_keys) {
             new (self) PartialGrid(to_clues(rows, columns, color_keys));
           })
      .def("assign", [](PartialGrid& grid, const nb::bytes& cells) { grid.assign(to_picture(cells)); })
      .def("copy", [](const PartialGrid& grid) { return grid; })
      .def("forbid", &PartialGrid::forbid)
      .def("domains", &PartialGrid::domains)
      .def("propagate", &PartialGrid::propagate, WithoutGil())
      .def("probe", &probe_grid, "max_idle_revisions"_a, "terminator"_a, "known_solution"_a = nb::bytes(""))
      .def("broken_line", &PartialGrid::broken_line)
      .def("revisions", &PartialGrid::revisions)
      .def("line_picture",
           [](const PartialGrid& grid, int line) { return to_bytes(grid.line_picture(line)); })
      .def("is_solved", &PartialGrid::is_solved)
      .def("picture", [](const PartialGrid& grid) { return to_bytes(grid.picture()); });
}

// Forwards to `line_eliminations`, and gives each elimination as a (position, colour) pair.
std::optional<std::vector<std::pair<int, int>>> eliminations_as_pairs(const PartialGrid& grid, int line,
                                                                      bool overlap_only) {
  const std::optional<Eliminations> eliminations = line_eliminations(grid, line, overlap_only);
  if (!eliminations) return std::nullopt;
  std::vector<std::pair<int, int>> pairs;
  pairs.reserve(eliminations->size());
  for (const auto [position, color] : *eliminations) pairs.emplace_back(position, color);
  return pairs;
}

// Forwards to `quickest_contradiction`, and gives the result as a (cell, colour, broken line) tuple.
std::optional<std::tuple<int, int, int>> contradiction_as_tuple(PartialGrid& grid, Terminator& terminator) {
  const std::optional<Contradiction> contradiction = quickest_contradiction(grid, terminator);
  if (!contradiction) return std::nullopt;
  return std::tuple(contradiction->cell, contradiction->color, contradiction->broken_line);
}

void bind_deductions(nb::module_& m) {
  m.def("line_eliminations", &eliminations_as_pairs);
  m.def("narrow_in_rounds", &narrow_in_rounds, WithoutGil());
  nb::class_<Stage>(m, "Stage")
      .def_ro("rule", &Stage::rule)
      .def_ro("steps", &Stage::steps)
      .def_ro("blocks", &Stage::blocks)
      .def_ro("open_lines", &Stage::open_lines);
  m.def("narrow_easiest_first", &narrow_easiest_first, WithoutGil());
  m.def("quickest_contradiction", &contradiction_as_tuple, WithoutGil());
}

void bind_sat(nb::module_& m) {
  nb::enum_<Outcome>(m, "Outcome")
      .value("FOUND", Outcome::kFound)
      .value("EXHAUSTED", Outcome::kExhausted)
      .value("UNFINISHED", Outcome::kUnfinished);

  // The bare solver is bound for the tests, which compare it with python-sat on formulas of their own.
  nb::class_<CdclSolver>(m, "CdclSolver")
      .def(nb::init<>())
      .def("new_variable", [](CdclSolver& solver) { return variable_of(solver.new_variable()); })
      .def("add_clause",
           [](CdclSolver& solver, const std::vector<int>& dimacs) {
             std::vector<Literal> clause;
             for (const int number : dimacs) clause.push_back(to_literal(number));
             solver.add_clause(span_of(clause));
           })
      .def("solve", &CdclSolver::solve, WithoutGil())
      .def("is_true", [](const CdclSolver& solver, int dimacs) { return solver.is_true(to_literal(dimacs)); })
      .def("exclude_model", &CdclSolver::exclude_model)
      .def("conflicts", &CdclSolver::conflicts)
      .def("restarts", &CdclSolver::restarts);
}

void bind_nonogram_search(nb::module_& m) {
  nb::class_<ClauseSearch>(m, "ClauseSearch")
      .def(nb::init<const PartialGrid&, std::uint32_t, Terminator&>(), WithoutGil())
      .def("enumerate", &ClauseSearch::enumerate, WithoutGil())
      .def("solutions_counted", &ClauseSearch::solutions_counted)
      .def("conflicts", &ClauseSearch::conflicts)
      .def("work", &ClauseSearch::work)
      .def("search", &ClauseSearch::search, WithoutGil())
      .def("picture", [](const ClauseSearch& search) { return to_bytes(search.picture()); })
      .def("exclude", [](ClauseSearch& search, const nb::bytes& cells) { search.exclude(to_picture(cells)); })
      .def(
          "set_phases",
          [](ClauseSearch& search, const nb::bytes& cells, bool force_phases) {
            search.set_phases(to_picture(cells), force_phases);
          },
          "cells"_a, "force_phases"_a);

  nb::class_<BeliefPropagation>(m, "BeliefPropagation")
      .def(nb::init<const PartialGrid&, std::uint32_t, Terminator&>(), WithoutGil())
      .def("work_per_iteration", &BeliefPropagation::work_per_iteration)
      .def("run", &BeliefPropagation::run, WithoutGil())
      .def("picture", [](const BeliefPropagation& propagation) { return to_bytes(propagation.picture()); });
}

void bind_nonogram_counting(nb::module_& m) {
  nb::class_<Group>(m, "Group").def_ro("cells", &Group::cells);
  m.def("independent_groups", &independent_groups, WithoutGil());

  nb::class_<SweepCounter>(m, "SweepCounter")
      .def(nb::init<const Group&, Terminator&>(), WithoutGil())
      .def("advance", &SweepCounter::advance, WithoutGil())
      .def("is_out_of_memory", &SweepCounter::is_out_of_memory)
      .def("last_effort", &SweepCounter::last_effort)
      .def("cell_order", &SweepCounter::cell_order)
      .def("progress", &SweepCounter::progress)
      .def("count", [](const SweepCounter& sweep) { return to_python_int(sweep.count()); });
}

// Forwards to `MultisetSearch::enumerate`. It runs without the GIL, and takes it for each call of `visit`.
bool enumerate_multisets(MultisetSearch& search, int total_clicks, const nb::callable& visit,
                         Terminator& terminator) {
  const auto visit_in_python = [&](const std::vector<int>& clicks_on,
                                   const std::vector<MultisetSearch::GroupOrders>& groups) {
    const nb::gil_scoped_acquire with_gil;
    nb::list python_groups;
    for (const auto& [clicks, orders] : groups) {
      python_groups.append(nb::make_tuple(clicks, to_python_int(orders)));
    }
    return nb::cast<bool>(visit(clicks_on, python_groups));
  };
  return search.enumerate(total_clicks, visit_in_python, terminator);
}

void bind_mudcraft(nb::module_& m) {
  using Ints = std::vector<int>;
  nb::class_<MudcraftInstance>(m, "MudcraftInstance").def(nb::init<Neighbours, Ints, Ints, Ints>());
  m.def("anneal", &anneal, WithoutGil());

  nb::class_<BeamInstance>(m, "BeamInstance").def(nb::init<Neighbours, Ints, Ints, Ints, Ints>());
  m.def("beam_search", &beam_search, WithoutGil());
  m.attr("BEAM_SLOTS") = kWordBits;

  nb::class_<BandSolution>(m, "BandSolution")
      .def_ro("cost", &BandSolution::cost)
      .def_ro("clicks", &BandSolution::clicks);
  m.def("solve_band", &solve_band, WithoutGil());
  m.attr("IMPOSSIBLE") = ParityTable::kImpossible;

  nb::class_<SearchPlan>(m, "SearchPlan").def(nb::init<Ints, Ints, std::size_t>());
  nb::class_<MultisetSearch>(m, "MultisetSearch")
      .def(nb::init<MudcraftInstance, const SearchPlan&, Terminator&>(), WithoutGil())
      .def("parity_minimum", &MultisetSearch::parity_minimum)
      .def("branchings", &MultisetSearch::branchings)
      .def("parity_solutions", &MultisetSearch::parity_solutions, WithoutGil())
      .def("enumerate", &enumerate_multisets, WithoutGil());
}

void bind_lights_out(nb::module_& m) {
  nb::class_<MinWeightSums>(m, "MinWeightSums")
      .def_ro("weight", &MinWeightSums::weight)
      .def_ro("count", &MinWeightSums::count)
      .def_ro("sums", &MinWeightSums::sums);
  m.def("min_weight_sums", &min_weight_sums, WithoutGil());

  nb::class_<Patterns>(m, "Patterns")
      .def(nb::init<const std::vector<Word>&, const std::vector<int>&, std::vector<Word>, int, std::size_t,
                    Terminator&>(),
           WithoutGil())
      .def("counts", &Patterns::counts);
  m.def("lightest_pairs", &lightest_pairs, WithoutGil());

  nb::class_<HowellForm>(m, "HowellForm")
      .def(nb::init<int, int>())
      .def("add", [](HowellForm& form, const nb::bytes& row,
                     Terminator& terminator) { form.add(to_residues(row), terminator); })
      .def("reduce",
           [](const HowellForm& form, const nb::bytes& row, int first_column, Terminator& terminator) {
             return to_bytes(form.reduce(to_residues(row), first_column, terminator));
           })
      .def("row_at", [](const HowellForm& form, int pivot) { return to_bytes(form.row_at(pivot)); });

  nb::class_<CosetSearch::Result>(m, "CosetSearchResult")
      .def_ro("is_complete", &CosetSearch::Result::is_complete)
      .def_ro("weight", &CosetSearch::Result::weight)
      .def_ro("count", &CosetSearch::Result::count)
      .def_ro("vectors", &CosetSearch::Result::vectors);
  nb::class_<CosetSearch>(m, "CosetSearch")
      .def(nb::init<int, int, Residues, std::vector<Residues>, Terminator&>(), WithoutGil())
      .def("find_minimum", &CosetSearch::find_minimum, WithoutGil());
}

void bind_census(nb::module_& m) {
  nb::class_<Census>(m, "Census")
      .def(nb::init<int, int, const std::vector<Census::Click>&, Terminator&>(), WithoutGil())
      .def("advance", &Census::advance, WithoutGil())
      .def("sample_frontier", &Census::sample_frontier, WithoutGil());
}

}  // namespace

NB_MODULE(_kernel, m) {
  nb::set_leak_warnings(false);  // a traceback that is alive at exit holds objects, and that is not a leak
  m.attr("SOURCE_HASH") = SOURCE_HASH;
  nb::class_<Terminator>(m, "Terminator").def(nb::init<std::function<void(std::size_t)>>());
  bind_partial_grid(m);
  bind_deductions(m);
  bind_sat(m);
  bind_nonogram_search(m);
  bind_nonogram_counting(m);
  bind_mudcraft(m);
  bind_lights_out(m);
  bind_census(m);
}
