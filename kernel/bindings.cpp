// The only file that knows about Python. It converts and forwards; src/gridproof/_kernel.pyi describes it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <stdexcept>

#include "census.hpp"
#include "counting/sweep.hpp"
#include "lightsout/coset_search.hpp"
#include "lightsout/lightest.hpp"
#include "memory.hpp"
#include "mudcraft/annealing.hpp"
#include "mudcraft/beam.hpp"
#include "mudcraft/multisets.hpp"
#include "nonogram/beliefs.hpp"
#include "nonogram/by_hand.hpp"
#include "nonogram/clause_search.hpp"
#include "nonogram/partial_grid.hpp"
#include "nonogram/probing.hpp"

namespace nb = nanobind;
using namespace gridproof;
using namespace nb::literals;

namespace {

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

// Walks the tuples in place: nanobind's own conversion copies each named tuple, which triples the cost.
Clues clues_from(const nb::tuple& rows, const nb::tuple& columns, const nb::str& keys) {
  const auto colors = static_cast<int>(nb::len(keys));
  Clues clues{static_cast<int>(columns.size()), static_cast<int>(rows.size()), colors, {}};
  for (const nb::tuple& side : {rows, columns}) {
    for (const nb::handle line : side) {
      const auto written = nb::cast<nb::tuple>(line);
      Clue& clue = clues.of_line.emplace_back();
      clue.reserve(written.size());
      for (const nb::handle entry : written) {
        const auto block = nb::cast<nb::tuple>(entry);
        if (block.size() != 2) throw std::invalid_argument("a block is a length and a colour");
        const int length = nb::cast<int>(block[0]);
        const Py_UCS4 key = PyUnicode_ReadChar(block[1].ptr(), 0);
        const bool is_missing = key == '?' && length == kBlotted && written.size() == 1;
        const auto color = is_missing ? kAnyColor : PyUnicode_FindChar(keys.ptr(), key, 1, colors, 1);
        if (length < 0 || (color < 1 && !is_missing))
          throw std::invalid_argument("a block needs a length and one of the inks");
        clues.is_exact &= length != kBlotted;
        clue.push_back({length, static_cast<int>(color)});
      }
    }
  }
  return clues;
}

template <class Byte>
nb::bytes to_bytes(const std::vector<Byte>& bytes) {
  return nb::bytes(bytes.data(), bytes.size());
}

nb::object to_integer(const std::vector<Word>& words) {
  nb::object number = nb::int_(0);
  for (auto word = words.rbegin(); word != words.rend(); ++word)
    number = number << nb::int_(kWordBits) | nb::int_(*word);
  return number;
}

Picture to_picture(const nb::bytes& bytes) { return Picture(bytes.c_str(), bytes.c_str() + bytes.size()); }

Residues to_residues(const nb::bytes& bytes) { return Residues(bytes.c_str(), bytes.c_str() + bytes.size()); }

int probe_grid(PartialGrid& grid, std::int64_t patience, Terminator& terminator, const nb::bytes& solution) {
  const Picture known = to_picture(solution);
  const nb::gil_scoped_release without_gil;
  return probe(grid, patience, known, terminator);
}

void bind_nonograms(nb::module_& m) {
  nb::class_<PartialGrid>(m, "PartialGrid")
      .def("__init__", [](PartialGrid* self, const nb::tuple& rows, const nb::tuple& columns,
                          const nb::str& keys) { new (self) PartialGrid(clues_from(rows, columns, keys)); })
      .def("assign", [](PartialGrid& grid, const nb::bytes& cells) { grid.assign(to_picture(cells)); })
      .def("copy", [](const PartialGrid& grid) { return grid; })
      .def("forbid", &PartialGrid::forbid)
      .def("options", &PartialGrid::options)
      .def("propagate", &PartialGrid::propagate, WithoutGil())
      .def("probe", &probe_grid, "patience"_a, "terminator"_a, "solution"_a = nb::bytes(""))
      .def("broken_line", &PartialGrid::broken_line)
      .def("revisions", &PartialGrid::revisions)
      .def("colors", [](const PartialGrid& grid) { return grid.clues().colors; })
      .def("is_exact", [](const PartialGrid& grid) { return grid.clues().is_exact; })
      .def("line", [](const PartialGrid& grid, int line) { return to_bytes(grid.cells_of(line)); })
      .def("is_solved", &PartialGrid::is_solved)
      .def("picture", [](const PartialGrid& grid) { return to_bytes(grid.picture()); });

  m.def("losses_in", &losses_in);
  m.def("narrow_in_rounds", &narrow_in_rounds, WithoutGil());
  nb::class_<Stage>(m, "Stage")
      .def_ro("rule", &Stage::rule)
      .def_ro("steps", &Stage::steps)
      .def_ro("blocks", &Stage::blocks)
      .def_ro("open_lines", &Stage::open_lines);
  m.def("narrow_easiest_first", &narrow_easiest_first, WithoutGil());
  m.def("quickest_contradiction", &quickest_contradiction, WithoutGil());

  nb::enum_<Outcome>(m, "Outcome")
      .value("FOUND", Outcome::kFound)
      .value("EXHAUSTED", Outcome::kExhausted)
      .value("UNFINISHED", Outcome::kUnfinished);

  nb::class_<ClauseSearch>(m, "ClauseSearch")
      .def(nb::init<const PartialGrid&, std::uint32_t, Terminator&>(), WithoutGil())
      .def("enumerate", &ClauseSearch::enumerate, WithoutGil())
      .def("tally", &ClauseSearch::tally)
      .def("conflicts", &ClauseSearch::conflicts)
      .def("work", &ClauseSearch::work)
      .def("search", &ClauseSearch::search, WithoutGil())
      .def("picture", [](const ClauseSearch& search) { return to_bytes(search.picture()); })
      .def("exclude", [](ClauseSearch& search, const nb::bytes& cells) { search.exclude(to_picture(cells)); })
      .def(
          "aim_at",
          [](ClauseSearch& search, const nb::bytes& cells, bool force_phases) {
            search.aim_at(to_picture(cells), force_phases);
          },
          "cells"_a, "force_phases"_a);

  nb::class_<Beliefs>(m, "Beliefs")
      .def(nb::init<const PartialGrid&, std::uint32_t, Terminator&>(), WithoutGil())
      .def("work_per_sweep", &Beliefs::work_per_sweep)
      .def("run", &Beliefs::run, WithoutGil())
      .def("picture", [](const Beliefs& beliefs) { return to_bytes(beliefs.picture()); });
}

// For the tests, which hold the solver to python-sat's on formulas of their own.
void bind_sat(nb::module_& m) {
  const auto literal_of = [](int dimacs) {
    return static_cast<Literal>(2 * std::abs(dimacs) + (dimacs < 0));
  };
  nb::class_<CdclSolver>(m, "CdclSolver")
      .def(nb::init<>())
      .def("new_variable", [](CdclSolver& solver) { return variable_of(solver.new_variable()); })
      .def("add_clause",
           [=](CdclSolver& solver, const std::vector<int>& dimacs) {
             std::vector<Literal> clause(dimacs.size());
             std::transform(dimacs.begin(), dimacs.end(), clause.begin(), literal_of);
             solver.add_clause(Literals{clause.data(), clause.data() + clause.size()});
           })
      .def("solve", &CdclSolver::solve, WithoutGil())
      .def("holds", [=](const CdclSolver& solver, int dimacs) { return solver.holds(literal_of(dimacs)); })
      .def("exclude_model", &CdclSolver::exclude_model)
      .def("conflicts", &CdclSolver::conflicts)
      .def("restarts", &CdclSolver::restarts);
}

void bind_counting(nb::module_& m) {
  nb::class_<Group>(m, "Group").def_ro("cells", &Group::cells);
  m.def("independent_groups", &independent_groups, WithoutGil());

  nb::class_<Sweep>(m, "Sweep")
      .def(nb::init<const Group&, Terminator&>(), WithoutGil())
      .def("advance", &Sweep::advance, WithoutGil())
      .def("is_out_of_room", &Sweep::is_out_of_room)
      .def("last_effort", &Sweep::last_effort)
      .def("order", &Sweep::order)
      .def("progress", &Sweep::progress)
      .def("count", [](const Sweep& sweep) { return to_integer(sweep.count()); });
}

bool enumerate_multisets(MultisetSearch& search, int clicks, const nb::callable& visit,
                         Terminator& terminator) {
  const auto forward = [&](const std::vector<int>& times, const MultisetSearch::Groups& groups) {
    const nb::gil_scoped_acquire with_gil;
    nb::list converted;
    for (const auto& [length, orders] : groups) converted.append(nb::make_tuple(length, to_integer(orders)));
    return nb::cast<bool>(visit(times, converted));
  };
  return search.enumerate(clicks, forward, terminator);
}

void bind_click_puzzles(nb::module_& m) {
  using Numbers = std::vector<int>;
  nb::class_<MudcraftTask>(m, "MudcraftTask").def(nb::init<Neighbours, Numbers, Numbers, Numbers>());
  m.def("anneal", &anneal, WithoutGil());
  nb::class_<BeamTask>(m, "BeamTask").def(nb::init<Neighbours, Numbers, Numbers, Numbers, Numbers>());
  m.def("beam_search", &beam_search, WithoutGil());
  m.attr("BEAM_SLOTS") = kWordBits;
  m.attr("IMPOSSIBLE") = ParityTable::kImpossible;

  nb::class_<ParityTable>(m, "ParityTable")
      .def(nb::init<const Neighbours&, const Numbers&, const Numbers&, const Numbers&, bool, Terminator&>(),
           WithoutGil())
      .def("minimum", &ParityTable::minimum);

  nb::class_<MultisetSearch>(m, "MultisetSearch")
      .def(nb::init<MudcraftTask, Terminator&>(), WithoutGil())
      .def("parity_minimum", &MultisetSearch::parity_minimum)
      .def("meeting_parities", &MultisetSearch::meeting_parities, WithoutGil())
      .def("enumerate", &enumerate_multisets, WithoutGil());

  nb::class_<Lightest>(m, "Lightest")
      .def_ro("weight", &Lightest::weight)
      .def_ro("count", &Lightest::count)
      .def_ro("sums", &Lightest::sums);
  m.def("lightest_sums", &lightest_sums, WithoutGil());

  nb::class_<Census>(m, "Census")
      .def(nb::init<int, int, const std::vector<Census::Click>&, Terminator&>(), WithoutGil())
      .def("advance", &Census::advance, WithoutGil())
      .def("some_of_the_frontier", &Census::some_of_the_frontier, WithoutGil());
}

void bind_modular_algebra(nb::module_& m) {
  nb::class_<HowellForm>(m, "HowellForm")
      .def(nb::init<int, int>())
      .def("add", [](HowellForm& form, const nb::bytes& row,
                     Terminator& terminator) { form.add(to_residues(row), terminator); })
      .def("reduced",
           [](const HowellForm& form, const nb::bytes& row, int first, Terminator& terminator) {
             return to_bytes(form.reduced(to_residues(row), first, terminator));
           })
      .def("row_at", [](const HowellForm& form, int pivot) { return to_bytes(form.row_at(pivot)); });

  nb::class_<CosetSearch::Found>(m, "Found")
      .def_ro("is_complete", &CosetSearch::Found::is_complete)
      .def_ro("weight", &CosetSearch::Found::weight)
      .def_ro("count", &CosetSearch::Found::count)
      .def_ro("vectors", &CosetSearch::Found::vectors);
  nb::class_<CosetSearch>(m, "CosetSearch")
      .def(nb::init<int, int, Residues, std::vector<Residues>, Terminator&>(), WithoutGil())
      .def("lightest", &CosetSearch::lightest, WithoutGil());
}

}  // namespace

NB_MODULE(_kernel, m) {
  nb::set_leak_warnings(false);  // a traceback that is alive at exit holds objects, and that is no leak
  m.attr("SOURCE_HASH") = SOURCE_HASH;
  nb::class_<Terminator>(m, "Terminator").def(nb::init<std::function<void(std::size_t)>>());
  // The watchdog calls these two, and must keep the GIL: a busy thread may be slow to give it back.
  m.def("resident_bytes", &resident_bytes);
  m.def("raise_in_thread", [](unsigned long thread, nb::handle exception) {
    PyThreadState_SetAsyncExc(thread, exception.ptr());
  });
  bind_nonograms(m);
  bind_sat(m);
  bind_counting(m);
  bind_click_puzzles(m);
  bind_modular_algebra(m);
}
