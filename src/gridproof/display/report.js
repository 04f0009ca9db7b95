"use strict";
const PAGE = 100;
const rows = JSON.parse(document.getElementById("rows").textContent);
const [search, verdict, back, next, range] = ["search", "verdict", "back", "next", "range"].map((id) =>
  document.getElementById(id),
);
const headings = document.querySelectorAll("th[data-key]");
const collator = new Intl.Collator(undefined, { numeric: true });
let first = 0;

function sortBy(key, direction) {
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  rows.sort((a, b) => direction * compare(a[key], b[key]) || a.number - b.number);
}

function tableRow(row) {
  const element = document.createElement("tr");
  element.classList.toggle("problem", row.problem);
  const picture = row.picture
    ? Object.assign(new Image(), { src: `data:image/png;base64,${row.picture}`, alt: "a solution" })
    : "";
  for (const content of [row.number, picture, row.puzzle, row.verdict, row.details, row.seconds.toFixed(4)]) {
    element.insertCell().append(content);
  }
  return element;
}

function show(from) {
  const words = search.value.toLowerCase();
  const chosen = rows.filter(
    (row) =>
      (verdict.value === "problem" ? row.problem : !verdict.value || row.verdict === verdict.value) &&
      `${row.puzzle} ${row.verdict} ${row.details}`.toLowerCase().includes(words),
  );
  first = from;
  const last = Math.min(first + PAGE, chosen.length);
  document.querySelector("tbody").replaceChildren(...chosen.slice(first, last).map(tableRow));
  range.textContent = chosen.length ? `${first + 1} to ${last} of ${chosen.length}` : "Nothing matches.";
  back.disabled = first === 0;
  next.disabled = last === chosen.length;
}

for (const heading of headings) {
  heading.addEventListener("click", () => {
    const ascending = heading.ariaSort !== "ascending";
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = ascending ? "ascending" : "descending";
    sortBy(heading.dataset.key, ascending ? 1 : -1);
    show(0);
  });
}
search.addEventListener("input", () => show(0));
verdict.addEventListener("change", () => show(0));
back.addEventListener("click", () => show(first - PAGE));
next.addEventListener("click", () => show(first + PAGE));
sortBy("urgency", 1);
show(0);
