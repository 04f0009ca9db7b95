// The only file that knows about Python. It converts and forwards; src/gridproof/_kernel.pyi describes it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <stdexcept>

#include "nonogram/beliefs.hpp"
#include "nonogram/clause_search.hpp"
#include "nonogram/grid.hpp"
#include "nonogram/probing.hpp"

namespace nb = nanobind;
using namespace gridproof;
using namespace nb::literals;

namespace {

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;
using WrittenClues = std::vector<std::vector<std::pair<int, std::string_view>>>;

Clues clues_from(const WrittenClues& rows, const WrittenClues& columns,
                 const std::vector<std::string_view>& keys) {
  Clues clues{
      static_cast<int>(columns.size()), static_cast<int>(rows.size()), static_cast<int>(keys.size()), {}};
  for (const WrittenClues* side : {&rows, &columns}) {
    for (const auto& written : *side) {
      Clue& clue = clues.of_line.emplace_back();
      clue.reserve(written.size());
      for (const auto& [length, key] : written) {
        const int color = static_cast<int>(std::find(keys.begin(), keys.end(), key) - keys.begin());
        if (length < 1 || color == kBlank || color == clues.colors) throw std::invalid_argument("bad block");
        clue.push_back({length, color});
      }
    }
  }
  return clues;
}

nb::bytes to_bytes(const Picture& picture) { return nb::bytes(picture.data(), picture.size()); }

Picture to_picture(const nb::bytes& bytes) { return Picture(bytes.c_str(), bytes.c_str() + bytes.size()); }

}  // namespace

NB_MODULE(_kernel, m) {
  nb::set_leak_warnings(false);  // a traceback that is alive at exit holds objects, and that is no leak

  nb::class_<Pulse>(m, "Pulse").def(nb::init<std::function<void(std::size_t)>>(), "check"_a);

  nb::class_<Grid>(m, "Grid")
      .def(
          "__init__",
          [](Grid* self, const WrittenClues& rows, const WrittenClues& columns,
             const std::vector<std::string_view>& keys) { new (self) Grid(clues_from(rows, columns, keys)); })
      .def("assign", [](Grid& grid, const nb::bytes& cells) { grid.assign(to_picture(cells)); })
      .def("propagate", &Grid::propagate, WithoutGil())
      .def("probe", &probe, WithoutGil())
      .def("broken_line", &Grid::broken_line)
      .def("colors", [](const Grid& grid) { return grid.clues().colors; })
      .def("is_solved", &Grid::is_solved)
      .def("picture", [](const Grid& grid) { return to_bytes(grid.picture()); });

  nb::enum_<Outcome>(m, "Outcome")
      .value("FOUND", Outcome::kFound)
      .value("EXHAUSTED", Outcome::kExhausted)
      .value("UNFINISHED", Outcome::kUnfinished);

  nb::class_<ClauseSearch>(m, "ClauseSearch")
      .def(nb::init<const Grid&, std::uint32_t, Pulse&>(), WithoutGil())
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
