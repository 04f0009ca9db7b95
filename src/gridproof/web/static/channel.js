// Questions to the server, of which only the newest counts.
import { withoutSpareInks } from "./inks.js";
import { say, sentence } from "./page.js";
import { inPageWords } from "./words.js";

const RETRY_TIME = 1000; // ms

// It fires "back" when the server answers again after a failure.
export const server = new EventTarget();
let retry;

function awaitServer() {
  clearTimeout(retry);
  const ask = () => fetch(".", { method: "HEAD", cache: "no-store" });
  retry = setTimeout(
    () => ask().then(() => server.dispatchEvent(new Event("back")), awaitServer),
    RETRY_TIME,
  );
}

// For JSON.parse: it rewords each sentence of an answer about the puzzle.
const rewording = (puzzle) => (key, value) => {
  if (!puzzle || !value) return value;
  if (key === "warnings") return value.map((warning) => inPageWords(warning, puzzle));
  return key === "reason" || key === "error" ? inPageWords(value, puzzle) : value;
};

export class Channel {
  #controller = new AbortController();

  // The server stops work when its request is dropped.
  cancel() {
    this.#controller.abort();
  }

  // Resolves to null if the question failed, or was cancelled before its answer could be used.
  // `onError(error, verdict)` gets "invalid" if the question is at fault, and otherwise "undecided".
  async ask(operation, request, onError = (error) => say(sentence(error))) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const { puzzle } = request;
    try {
      const headers = { "Content-Type": "application/json" };
      const body = JSON.stringify({ ...request, puzzle: puzzle && withoutSpareInks(puzzle) });
      const response = await fetch(`api/${operation}`, { method: "POST", headers, body, signal });
      const answer = JSON.parse(await response.text(), rewording(puzzle));
      if (signal.aborted) return null;
      if (response.ok) return answer;
      onError(answer.error, response.status === 400 ? "invalid" : "undecided");
    } catch {
      if (signal.aborted) return null;
      onError("the server does not answer. The page goes on when gridproof serve runs again", "undecided");
      awaitServer();
    }
    return null;
  }
}
