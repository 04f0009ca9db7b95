// Questions to the server, of which only the newest counts.
import { say } from "./page.js";

export class Channel {
  #controller = new AbortController();

  // The server stops work when its request is dropped.
  cancel() {
    this.#controller.abort();
  }

  // Resolves to null if the question failed, or was cancelled before its answer could be used.
  async ask(operation, request, onError = say) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(`api/${operation}`, {
        method: "POST",
        headers,
        body: JSON.stringify(request),
        signal,
      });
      const answer = await response.json();
      if (signal.aborted) return null;
      if (response.ok) return answer;
      onError(answer.error);
    } catch {
      if (!signal.aborted) onError("The server does not answer. Is gridproof serve still running?");
    }
    return null;
  }
}
