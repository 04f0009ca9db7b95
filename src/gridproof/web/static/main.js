// The controls that all kinds of puzzle share.
import { ClickEditor } from "./clicks.js";
import { exportPuzzle, offerFormats, readPuzzle } from "./files.js";
import { recall, remember } from "./history.js";
import { NonogramEditor } from "./nonogram.js";
import { byId, say } from "./page.js";

const KIND_KEY = "gridproof.1.kind";
const nonograms = new NonogramEditor(refresh);
const clickPuzzles = new ClickEditor(refresh);
let editor = nonograms;

function refresh() {
  say("");
  byId("undo").disabled = !editor.history.canUndo;
  byId("redo").disabled = !editor.history.canRedo;
  if (byId("title").value !== (editor.puzzle.name ?? "")) byId("title").value = editor.puzzle.name ?? "";
  editor.refresh();
}

function choose(kind) {
  editor.stop();
  editor = kind === "nonogram" ? nonograms : clickPuzzles;
  if (editor === clickPuzzles) editor.choose(kind);
  for (const { section } of [nonograms, clickPuzzles]) section.hidden = section !== editor.section;
  for (const part of document.querySelectorAll("[data-for]"))
    part.hidden = part.dataset.for !== editor.section.id;
  for (const button of document.querySelectorAll("[data-kind]"))
    button.ariaPressed = button.dataset.kind === kind;
  remember(KIND_KEY, kind);
  offerFormats(kind);
  refresh();
}

async function open(blob) {
  const opened = await readPuzzle(blob);
  if (!opened) return;
  choose(opened.puzzle.kind);
  editor.open(opened.puzzle);
  say(opened.warnings.join(" "));
}

function onShortcut(event) {
  const key = event.key.toLowerCase();
  if (
    !(event.ctrlKey || event.metaKey) ||
    !["y", "z"].includes(key) ||
    event.target.matches("input, textarea")
  )
    return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) editor.history.redo();
  else editor.history.undo();
}

for (const button of document.querySelectorAll("[data-kind]"))
  button.addEventListener("click", () => choose(button.dataset.kind));
byId("undo").addEventListener("click", () => editor.history.undo());
byId("redo").addEventListener("click", () => editor.history.redo());
byId("clear").addEventListener("click", () => editor.clear());
byId("title").addEventListener("input", ({ target }) =>
  editor.open({ ...editor.puzzle, name: target.value }, true),
);
byId("export").addEventListener("click", () => exportPuzzle(editor.puzzle));
byId("open").addEventListener("click", () => open(byId("file").files[0] ?? new Blob([byId("pasted").value])));
byId("file").addEventListener("change", ({ target }) => target.files[0] && open(target.files[0]));
byId("pasted").addEventListener("input", () => (byId("file").value = ""));
document.addEventListener("keydown", onShortcut);
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (!target.matches("input, textarea"))
    open(clipboardData.files[0] ?? new Blob([clipboardData.getData("text")]));
});
choose(recall(KIND_KEY) ?? "nonogram");
