const PAGE = 100;
// What people call a verdict, which is not always among its details.
const OTHER_WORDS = { multiple: "ambiguous", none: "impossible unsolvable", invalid: "unreadable" };
const byId = (id) => document.getElementById(id);
const rows = JSON.parse(byId("rows").textContent);
const [filters, search, verdict, kind] = ["filters", "search", "verdict", "kind"].map(byId);
const [back, next, range] = ["back", "next", "range"].map(byId);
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

const textOf = (row) =>
  [row.puzzle, row.kind, row.verdict, OTHER_WORDS[row.verdict], row.details].join(" ").toLowerCase();

function turnTo(from) {
  show(from);
  filters.scrollIntoView();
}

function show(from) {
  const words = search.value.toLowerCase().split(" ");
  const chosen = rows.filter(
    (row) =>
      (verdict.value === "problem" ? row.problem : !verdict.value || row.verdict === verdict.value) &&
      (!kind.value || row.kind === kind.value) &&
      words.every((word) => textOf(row).includes(word)),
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
filters.addEventListener("input", () => show(0));
filters.addEventListener("submit", (event) => event.preventDefault());
back.addEventListener("click", () => turnTo(first - PAGE));
next.addEventListener("click", () => turnTo(first + PAGE));
// On the way back to this page, the browser restores the filters after the script has run.
window.addEventListener("pageshow", () => setTimeout(() => show(first)));
sortBy("urgency", 1);
show(0);
