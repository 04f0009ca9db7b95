// Small helpers for the document. Text is only ever set as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function say(message) {
  byId("message").textContent = message;
}

export function showVerdict(box, verdict, text) {
  box.dataset.verdict = verdict;
  box.textContent = text;
}

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

// Counts come as strings, since they outgrow a number.
export const plural = (number, noun) =>
  `${BigInt(number).toLocaleString("en")} ${noun}${String(number) === "1" ? "" : "s"}`;

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
