// Opening and exporting. Only a file's content goes to the server, and never its name.
import { Channel } from "./channel.js";
import { firstStep } from "./history.js";
import { keepingItsInks } from "./inks.js";
import { Pack } from "./pack.js";
import { byId, element, listen, say, sentence } from "./page.js";
import { isPictureFor } from "./picture.js";
import { withInkNames } from "./words.js";

const FOR_ALL = {
  "gridproof JSON": { format: "json", extension: "json" },
  "Print: puzzle and answer (PDF)": { format: "pdf", show: "puzzle", extension: "pdf" },
  "Print: puzzle (SVG)": { format: "svg", show: "puzzle", extension: "svg" },
  "Print: puzzle (PNG)": { format: "png", show: "puzzle", extension: "png" },
  "Print: solution (SVG)": { format: "svg", show: "solution", extension: "svg" },
  "Print: solution (PNG)": { format: "png", show: "solution", extension: "png" },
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

// The readers suggest options of the command line, for which the page has a list and a field.
const FORMAT = /--format (picture|grid|clues|\w+-first|lightsout)/g;
const LAYOUT = /--layout "([^"]+)"/g;
const SUGGESTION = new RegExp(`(?:${FORMAT.source} ?|${LAYOUT.source} ?)+`, "g"); // one, or both together

const inThePagesTerms = (text) =>
  text
    .replace(FORMAT, "“Read it as: $1”")
    .replace(LAYOUT, "“Layout: $1”")
    .replaceAll("--format", "“Read it as”")
    .replaceAll("--layout", "“Layout”");

const forThePage = (text) => inThePagesTerms(sentence(text));

// The settings that some messages suggest, each once, by their names on the page.
function suggestionsIn(messages) {
  const suggestions = new Map();
  for (const options of messages.join("\n").match(SUGGESTION) ?? []) {
    const argumentOf = (option) => [...options.matchAll(option)][0]?.[1] ?? "";
    const settings = { format: argumentOf(FORMAT), layout: argumentOf(LAYOUT) };
    suggestions.set(inThePagesTerms(options.trim()), settings);
  }
  return suggestions;
}

export function offerFormats(kind) {
  const names = Object.keys(kind === "nonogram" ? FOR_NONOGRAMS : FOR_ALL);
  byId("format").replaceChildren(...names.map((name) => element("option", {}, name)));
}

export async function exportPuzzle(puzzle, remark) {
  const { extension, ...request } = FOR_NONOGRAMS[byId("format").value];
  const answer = await channel.ask("export", { puzzle, ...request });
  if (!answer) return;
  const bytes = Uint8Array.from(atob(answer.content), (byte) => byte.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  element("a", { href, download: `${puzzle.name || puzzle.kind}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say([remark, ...answer.warnings.map(sentence)].join(" ").trim());
}

function base64Of(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(blob.slice(0, blob.size, "application/octet-stream"));
  });
}

// A stored picture that does not fit the clues is put aside, since it tells which clue was mistyped.
function stepOf({ puzzle, unfit_picture: picture }) {
  const aside = picture && isPictureFor(puzzle, picture) ? picture : undefined;
  return { ...firstStep(keepingItsInks(puzzle)), aside };
}

export class Opener {
  #source = new Blob();
  #settingsAreUsed = false;
  #pack = null;
  #shown; // the number of the pack's puzzle that is on the page, if one is
  #kind;
  #onStep;

  // `kind()` gives the kind whose tab is open. `onStep(step, remarks)` gets what was read.
  constructor(kind, onStep) {
    [this.#kind, this.#onStep] = [kind, onStep];
    const unused = () => {
      this.#settingsAreUsed = false;
    };
    listen("input", {
      pasted: ({ target }) => this.#take(new Blob([target.value])),
      number: unused,
      reading: unused,
      layout: unused,
    });
    listen("keydown", {
      layout: ({ key }) => {
        if (key === "Enter") this.#open();
      },
    });
    listen("change", {
      file: ({ target }) => {
        if (target.files[0]) this.#openNew(target.files[0]);
        target.value = ""; // or choosing the same file again would be no change
      },
    });
    listen("click", {
      open: () => this.#open(),
      "earlier-puzzle": () => this.#step(-1),
      "later-puzzle": () => this.#step(1),
    });
    document.addEventListener("paste", ({ target, clipboardData }) => {
      if (!target.matches("input, textarea"))
        this.#openNew(clipboardData.files[0] ?? new Blob([clipboardData.getData("text")]));
    });
  }

  // Says which puzzle of the file this step of the history shows, and keeps its edits.
  show(step) {
    const pack = this.#pack;
    const number = pack?.note(step);
    if (number && number !== this.#shown) byId("number").value = number;
    this.#shown = number;
    byId("opened").hidden = !number;
    if (!number) return;
    const which = `${this.#which(number)}${pack.isEdited(number) ? ", edited" : ""}`;
    byId("which").textContent = `${pack.source.name ?? "Pasted text"}: ${which}`;
    byId("earlier-puzzle").disabled = number === 1;
    byId("later-puzzle").disabled = number === pack.total;
  }

  #which(number) {
    return `puzzle ${number} of ${this.#pack.total.toLocaleString("en")}`;
  }

  // A format, a layout or a number that served one source is not carried over to the next.
  #take(source) {
    [this.#source, this.#pack, this.#shown] = [source, null, undefined];
    if (this.#settingsAreUsed) {
      byId("number").value = 1;
      byId("reading").value = "";
      byId("layout").value = "";
    }
    byId("opened").hidden = true;
    this.#suggest([]);
  }

  // Offers a button for each other reading that the messages name.
  #suggest(messages) {
    const buttons = [...suggestionsIn(messages)].map(([name, settings]) =>
      element("button", { type: "button", onclick: () => this.#reopen(settings) }, `Try ${name}`),
    );
    byId("suggestions").replaceChildren(...buttons);
    byId("suggestions").hidden = buttons.length === 0;
  }

  #reopen({ format, layout }) {
    // A layout for a board is suggested without repeating the format that it goes with.
    const staysABoard = byId("reading").value === "lightsout" && layout && !layout.includes("rows");
    byId("reading").value = format || (staysABoard ? "lightsout" : "");
    byId("layout").value = layout;
    byId("number").value = 1; // another reading may divide the file differently
    this.#open();
  }

  #step(by) {
    byId("number").stepUp(by);
    this.#open(this.#pack.settings);
  }

  #openNew(source) {
    byId("pasted").value = "";
    this.#take(source);
    this.#open();
  }

  // The tab says what a bare grid is, unless it is this file's own puzzle that has brought the tab up.
  #settings() {
    const byTab = this.#kind() === "lightsout" ? "lightsout" : null;
    const pictureAs = this.#shown ? this.#pack.settings.picture_as : byTab;
    return { format: byId("reading").value, layout: byId("layout").value, picture_as: pictureAs };
  }

  async #open(settings = this.#settings()) {
    this.#settingsAreUsed = true;
    const [source, number] = [this.#source, byId("number").valueAsNumber || 1];
    const request = { content: await base64Of(source), number, ...settings };
    const advice = this.#kind() === "nonogram" ? " To enter clues by hand, press “Type clues”." : "";
    const answer = await channel.ask("open", request, (error) => {
      say(forThePage(error) + advice);
      this.#suggest([error]);
    });
    if (!answer) return;
    this.#suggest(answer.warnings);
    if (!this.#pack?.isOf(source, settings)) this.#pack = new Pack(source, settings, answer.total);
    this.#goTo(number, answer);
  }

  // A puzzle of a pack comes back as it was left. Opening the one that is shown reads it anew.
  #goTo(number, answer) {
    const [pack, left] = [this.#pack, this.#shown];
    const remarks = pack.total > 1 ? [`This is ${this.#which(number)}.`] : [];
    let step = pack.total > 1 && number !== left && pack.latest(number);
    if (!step) {
      step = stepOf(answer);
      pack.add(number, step);
      if (answer.read_as) remarks.push(sentence(answer.read_as));
      remarks.push(...answer.warnings.map((warning) => forThePage(withInkNames(warning, answer.puzzle))));
    }
    if (number !== left && pack.isEdited(left))
      remarks.push(`Your edits to puzzle ${left} are kept until you reload or open another file.`);
    this.#onStep(step, remarks);
  }
}
