// The controls that all kinds of puzzle share.
import { server } from "./channel.js";
import { ClickEditor } from "./clicks.js";
import { exportPuzzle, Opener, offerFormats } from "./files.js";
import { NonogramEditor } from "./nonogram.js";
import { byId, CREDITS, listen, say } from "./page.js";
import { recall, remember } from "./storage.js";

const KIND_KEY = "gridproof.1.kind";
const LETTERS_KEY = "gridproof.2.letters";
const tabs = document.querySelectorAll("[data-kind]");
const nonograms = new NonogramEditor(refresh);
const clickPuzzles = new ClickEditor(refresh);
const opener = new Opener(() => editor.puzzle.kind, open);
let editor = nonograms;

function refresh() {
  say("");
  byId("undo").disabled = !editor.undoable.canUndo;
  byId("redo").disabled = !editor.undoable.canRedo;
  for (const [id, field] of Object.entries(CREDITS)) {
    const text = editor.puzzle[field] ?? "";
    if (byId(id).value !== text) byId(id).value = text;
  }
  opener.show(editor.history.now);
  editor.refresh();
}

function choose(kind) {
  editor.stop();
  editor = kind === "nonogram" ? nonograms : clickPuzzles;
  if (editor === clickPuzzles) editor.choose(kind);
  for (const { section } of [nonograms, clickPuzzles]) section.hidden = section !== editor.section;
  for (const part of document.querySelectorAll("[data-for]"))
    part.hidden = part.dataset.for !== editor.section.id;
  for (const tab of tabs) tab.ariaPressed = tab.dataset.kind === kind;
  remember(KIND_KEY, kind);
  offerFormats(kind);
  refresh();
}

function open(step, remarks) {
  if (step.puzzle.kind !== editor.puzzle.kind) {
    choose(step.puzzle.kind);
    const undo = editor.undoable === editor.history ? "Undo" : "Undo under “Draw”";
    remarks.push(
      `It is another kind of puzzle, so it opened on this tab. ${undo} brings back what was here.`,
    );
  }
  editor.open(step);
  editor.section.scrollIntoView();
  say(remarks.join(" "));
}

function showLetters(wanted) {
  byId("letters").checked = wanted;
  document.body.classList.toggle("letters", wanted);
  remember(LETTERS_KEY, wanted);
}

function onShortcut(event) {
  const key = event.key?.toLowerCase();
  const isShortcut = (event.ctrlKey || event.metaKey) && ["y", "z"].includes(key);
  if (!isShortcut || event.target.matches("input, textarea")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) editor.undoable.redo();
  else editor.undoable.undo();
}

for (const tab of tabs) tab.addEventListener("click", () => choose(tab.dataset.kind));
for (const [id, field] of Object.entries(CREDITS))
  byId(id).addEventListener("input", ({ target }) => editor.history.credit(field, target.value));
listen("click", {
  undo: () => editor.undoable.undo(),
  redo: () => editor.undoable.redo(),
  clear: () => editor.clear(),
  afresh: () => editor.startAfresh(),
  letters: ({ target }) => showLetters(target.checked),
  export: () => {
    const isPreview = editor.shown !== editor.puzzle;
    exportPuzzle(
      editor.shown,
      isPreview ? "The file has what the grid shows now, and not your own drawing." : "",
    );
  },
});
document.addEventListener("keydown", onShortcut);
server.addEventListener("back", () => {
  editor.stop();
  refresh();
});
showLetters(Boolean(recall(LETTERS_KEY)));
choose(recall(KIND_KEY) ?? "nonogram");
