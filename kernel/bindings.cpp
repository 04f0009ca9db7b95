// The only file that knows about Python. It converts and forwards; src/gridproof/_kernel.pyi describes it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <stdexcept>

#include "counting/sweep.hpp"
#include "lightsout/lightest.hpp"
#include "memory.hpp"
#include "mudcraft/annealing.hpp"
#include "mudcraft/multisets.hpp"
#include "nonogram/beliefs.hpp"
#include "nonogram/by_hand.hpp"
#include "nonogram/clause_search.hpp"
#include "nonogram/grid.hpp"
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
        const auto color =
            PyUnicode_FindChar(keys.ptr(), PyUnicode_ReadChar(block[1].ptr(), 0), 1, colors, 1);
        if (length < 1 || color < 1)
          throw std::invalid_argument("a block needs a length and one of the inks");
        clue.push_back({length, static_cast<int>(color)});
      }
    }
  }
  return clues;
}

nb::bytes to_bytes(const Picture& picture) { return nb::bytes(picture.data(), picture.size()); }

nb::object to_integer(const std::vector<Word>& words) {
  nb::object number = nb::int_(0);
  for (auto word = words.rbegin(); word != words.rend(); ++word)
    number = number << nb::int_(kWordBits) | nb::int_(*word);
  return number;
}

Picture to_picture(const nb::bytes& bytes) { return Picture(bytes.c_str(), bytes.c_str() + bytes.size()); }

int probe_grid(Grid& grid, std::int64_t patience, Pulse& pulse, const nb::bytes& solution) {
  const Picture known = to_picture(solution);
  const nb::gil_scoped_release without_gil;
  return probe(grid, patience, known, pulse);
}

void bind_nonograms(nb::module_& m) {
  nb::class_<Grid>(m, "Grid")
      .def("__init__", [](Grid* self, const nb::tuple& rows, const nb::tuple& columns,
                          const nb::str& keys) { new (self) Grid(clues_from(rows, columns, keys)); })
      .def("assign", [](Grid& grid, const nb::bytes& cells) { grid.assign(to_picture(cells)); })
      .def("copy", [](const Grid& grid) { return grid; })
      .def("forbid", &Grid::forbid)
      .def("options", &Grid::options)
      .def("propagate", &Grid::propagate, WithoutGil())
      .def("probe", &probe_grid, "patience"_a, "pulse"_a, "solution"_a = nb::bytes(""))
      .def("broken_line", &Grid::broken_line)
      .def("revisions", &Grid::revisions)
      .def("colors", [](const Grid& grid) { return grid.clues().colors; })
      .def("line", [](const Grid& grid, int line) { return to_bytes(grid.cells_of(line)); })
      .def("is_solved", &Grid::is_solved)
      .def("picture", [](const Grid& grid) { return to_bytes(grid.picture()); });

  m.def("losses_in", &losses_in);
  m.def("narrow_in_rounds", &narrow_in_rounds, WithoutGil());
  m.def("quickest_contradiction", &quickest_contradiction, WithoutGil());

  nb::enum_<Outcome>(m, "Outcome")
      .value("FOUND", Outcome::kFound)
      .value("EXHAUSTED", Outcome::kExhausted)
      .value("UNFINISHED", Outcome::kUnfinished);

  nb::class_<ClauseSearch>(m, "ClauseSearch")
      .def(nb::init<const Grid&, std::uint32_t, Pulse&>(), WithoutGil())
      .def("enumerate", &ClauseSearch::enumerate, WithoutGil())
      .def("tally", &ClauseSearch::tally)
      .def("conflicts", &ClauseSearch::conflicts)
      .def("search", &ClauseSearch::search, WithoutGil())
      .def("picture", [](const ClauseSearch& search) { return to_bytes(search.picture()); })
      .def("exclude", [](ClauseSearch& search, const nb::bytes& cells) { search.exclude(to_picture(cells)); })
      .def(
          "aim_at",
          [](ClauseSearch& search, const nb::bytes& cells, bool cling) {
            search.aim_at(to_picture(cells), cling);
          },
          "cells"_a, "cling"_a);

  nb::class_<Beliefs>(m, "Beliefs")
      .def(nb::init<const Grid&, std::uint32_t>(), WithoutGil())
      .def("run", &Beliefs::run, WithoutGil())
      .def("picture", [](const Beliefs& beliefs) { return to_bytes(beliefs.picture()); });
}

void bind_counting(nb::module_& m) {
  nb::class_<Group>(m, "Group").def_ro("cells", &Group::cells);
  m.def("independent_groups", &independent_groups, WithoutGil());

  nb::class_<Sweep>(m, "Sweep")
      .def(nb::init<const Group&, Pulse&>(), WithoutGil())
      .def("advance", &Sweep::advance, WithoutGil())
      .def("is_out_of_room", &Sweep::is_out_of_room)
      .def("last_effort", &Sweep::last_effort)
      .def("progress", &Sweep::progress)
      .def("count", [](const Sweep& sweep) { return to_integer(sweep.count()); });
}

bool enumerate_multisets(MultisetSearch& search, int clicks, const nb::callable& visit, Pulse& pulse) {
  const auto forward = [&](const std::vector<int>& times, const MultisetSearch::Groups& groups) {
    const nb::gil_scoped_acquire with_gil;
    nb::list converted;
    for (const auto& [length, orders] : groups) converted.append(nb::make_tuple(length, to_integer(orders)));
    return nb::cast<bool>(visit(times, converted));
  };
  return search.enumerate(clicks, forward, pulse);
}

void bind_click_puzzles(nb::module_& m) {
  using Numbers = std::vector<int>;
  nb::class_<MudcraftTask>(m, "MudcraftTask").def(nb::init<Neighbours, Numbers, Numbers, Numbers>());
  m.def("anneal", &anneal, WithoutGil());
  m.attr("IMPOSSIBLE") = ParityTable::kImpossible;

  nb::class_<ParityTable>(m, "ParityTable")
      .def(nb::init<const Neighbours&, const Numbers&, const Numbers&, const Numbers&, Pulse&>(),
           WithoutGil())
      .def("minimum", &ParityTable::minimum);

  nb::class_<MultisetSearch>(m, "MultisetSearch")
      .def(nb::init<MudcraftTask, Pulse&>(), WithoutGil())
      .def("parity_minimum", &MultisetSearch::parity_minimum)
      .def("enumerate", &enumerate_multisets, WithoutGil());

  nb::class_<Lightest>(m, "Lightest")
      .def_ro("weight", &Lightest::weight)
      .def_ro("count", &Lightest::count)
      .def_ro("sums", &Lightest::sums);
  m.def("lightest_sums", &lightest_sums, WithoutGil());
}

}  // namespace

NB_MODULE(_kernel, m) {
  nb::set_leak_warnings(false);  // a traceback that is alive at exit holds objects, and that is no leak
  m.attr("SOURCE_HASH") = SOURCE_HASH;
  nb::class_<Pulse>(m, "Pulse").def(nb::init<std::function<void(std::size_t)>>());
  // The watchdog calls these two, and must keep the GIL: a busy thread may be slow to give it back.
  m.def("resident_bytes", &resident_bytes);
  m.def("raise_in_thread", [](unsigned long thread, nb::handle exception) {
    PyThreadState_SetAsyncExc(thread, exception.ptr());
  });
  bind_nonograms(m);
  bind_counting(m);
  bind_click_puzzles(m);
}
