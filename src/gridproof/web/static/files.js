// Opening and exporting. Only a file's content goes to the server, and never its name.
import { Channel } from "./channel.js";
import { byId, element, say } from "./page.js";

const FOR_ALL = {
  "gridproof JSON": { format: "json", extension: "json" },
  "Print: puzzle (SVG)": { format: "svg", show: "puzzle", extension: "svg" },
  "Print: puzzle (PNG)": { format: "png", show: "puzzle", extension: "png" },
  "Print: solution (SVG)": { format: "svg", show: "solution", extension: "svg" },
};
const FOR_NONOGRAMS = {
  ...FOR_ALL,
  ".non": { format: "non", extension: "non" },
  "webpbn XML": { format: "xml", extension: "xml" },
  ".g": { format: "g", extension: "g" },
  ".nin": { format: "nin", extension: "nin" },
  "Pattern game ID": { format: "pattern", extension: "txt" },
  "puzz.link URL": { format: "puzzlink", extension: "txt" },
  "PNG, a pixel a cell": { format: "png", extension: "png" },
};

const channel = new Channel();

export function offerFormats(kind) {
  const names = Object.keys(kind === "nonogram" ? FOR_NONOGRAMS : FOR_ALL);
  byId("format").replaceChildren(...names.map((name) => element("option", {}, name)));
}

export async function exportPuzzle(puzzle) {
  const { extension, ...request } = FOR_NONOGRAMS[byId("format").value];
  const answer = await channel.ask("export", { puzzle, ...request });
  if (!answer) return;
  const href = URL.createObjectURL(
    new Blob([Uint8Array.from(atob(answer.content), (byte) => byte.charCodeAt(0))]),
  );
  element("a", { href, download: `${puzzle.name || puzzle.kind}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(answer.warnings.join(" "));
}

// Resolves to the puzzle and its warnings, or to null.
export async function readPuzzle(blob) {
  const url = await new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onloadend: () => resolve(reader.result ?? "") });
    reader.readAsDataURL(blob.slice(0, blob.size, "application/octet-stream"));
  });
  const number = byId("number").valueAsNumber || 1;
  return channel.ask("open", { content: url.split(",")[1] ?? "", number, format: byId("reading").value });
}
