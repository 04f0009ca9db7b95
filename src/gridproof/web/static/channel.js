// Questions to the server, of which only the newest counts.
import { say, sentence } from "./page.js";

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

export class Channel {
  #controller = new AbortController();

  // The server stops work when its request is dropped.
  cancel() {
    this.#controller.abort();
  }

  // Resolves to null if the question failed, or was cancelled before its answer could be used.
  async ask(operation, request, onError = (error) => say(sentence(error))) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      const headers = { "Content-Type": "application/json" };
      const body = JSON.stringify(request);
      const response = await fetch(`api/${operation}`, { method: "POST", headers, body, signal });
      const answer = await response.json();
      if (signal.aborted) return null;
      if (response.ok) return answer;
      onError(answer.error);
    } catch {
      if (signal.aborted) return null;
      onError("the server does not answer. The page goes on when gridproof serve runs again");
      awaitServer();
    }
    return null;
  }
}
