// Small helpers for the document. Text is only ever set as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// `actions` has a function for each element's id.
export function listen(event, actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener(event, action);
}

// For a group of buttons with `data-mode`, of which one is pressed.
export function onMode(group, choose) {
  for (const button of group.querySelectorAll("[data-mode]"))
    button.addEventListener("click", () => choose(button.dataset.mode));
}

export function showMode(group, mode) {
  for (const button of group.querySelectorAll("[data-mode]"))
    button.ariaPressed = button.dataset.mode === mode;
}

export function say(message) {
  byId("message").textContent = message;
}

export function showVerdict(box, verdict, text) {
  box.dataset.verdict = verdict;
  box.textContent = text;
}

// The words for a verdict that comes with its reason.
export const withReason = (verdict, reason) =>
  `${{ none: "Impossible", invalid: "Invalid", undecided: "Undecided" }[verdict]}: ${reason}.`;

export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

// Counts come as strings, since they outgrow a number.
export const plural = (number, noun) =>
  `${BigInt(number).toLocaleString("en")} ${noun}${String(number) === "1" ? "" : "s"}`;

// A long list is cut short, so that it does not push the grid down.
export const someOf = (names) =>
  names.length > 4 ? `${names.slice(0, 3).join(", ")} and ${names.length - 3} more` : names.join(", ");

export const CREDITS = { title: "name", author: "author", copyright: "copyright" }; // by their inputs' ids

export const creditsOf = ({ name, author, copyright }) => ({ name, author, copyright });

// All of a puzzle that its verdict depends on, in a form that can be compared.
export const questionOf = ({ name, author, copyright, ...rest }) => JSON.stringify(rest);

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
