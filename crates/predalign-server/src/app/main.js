// Starts the app, and runs a comparison from its form.

import { compare } from "./api.js";
import { find } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { Result } from "./result.js";
import { Texts } from "./texts.js";

const form = find("#form", HTMLFormElement);
const runButton = find("#run", HTMLButtonElement);
const stopButton = find("#stop", HTMLButtonElement);
const addButton = find("#add", HTMLButtonElement);
const effort = find("#effort", HTMLSelectElement);
const progress = find("#progress", HTMLProgressElement);
const statusLine = find("#status", HTMLElement);
const problem = find("#problem", HTMLElement);
const result = new Result();
const texts = new Texts(find("#texts", HTMLElement), { onChange: noteChange, onProblem: showProblem });

/** @type {AbortController | undefined} */
let running;
/** Whether the form has changed since the latest run began. */
let hasChanged = false;

function noteChange() {
  hasChanged = true;
  result.markOutdated();
}

/** @param {string} message */
function showProblem(message) {
  problem.textContent = message;
  if (message) problem.scrollIntoView({ block: "nearest" });
}

/**
 * @param {AbortController | undefined} controller The run that is now going, if any.
 * @param {string} message
 */
function setRunning(controller, message) {
  running?.abort();
  running = controller;
  if (!controller && document.activeElement === stopButton) runButton.focus();
  stopButton.hidden = progress.hidden = !controller;
  progress.removeAttribute("value");
  statusLine.textContent = message;
}

async function run() {
  await texts.reading;
  const { lacking, command } = texts;
  if (lacking) {
    showProblem(`“${lacking.title.textContent}” is empty. Paste a text, or open a file.`);
    lacking.box.focus();
    return;
  }
  texts.dropEmpty();
  showProblem("");
  hasChanged = false;
  const controller = new AbortController();
  setRunning(controller, "Waiting for its turn…");
  try {
    const job = { command, texts: texts.filled.map((panel) => panel.text), effort: effort.value };
    const answer = await compare(job, controller.signal, (share) => {
      const message = command === "diff" ? "Comparing…" : "Checking…";
      if (statusLine.textContent !== message) statusLine.textContent = message;
      progress.value = share;
    });
    if (controller.signal.aborted) return;
    setRunning(undefined, "The report is below.");
    result.show(command, answer);
    // Someone who has gone on typing keeps their place.
    if (hasChanged) result.markOutdated();
    else result.reveal();
  } catch (error) {
    if (controller.signal.aborted) return;
    setRunning(undefined, "");
    showProblem(error instanceof Error ? error.message : String(error));
  }
}

function followCommand() {
  const isCheck = new FormData(form).get("command") === "check";
  texts.setCommand(isCheck ? "check" : "diff");
  runButton.textContent = isCheck ? "Check" : "Compare";
  addButton.textContent = isCheck ? "Add a source" : "Add a text";
}

function tryExample() {
  const known = Object.values(EXAMPLES).flat();
  const isOwn = texts.filled.some((panel) => !known.some(({ text }) => text === panel.box.value));
  if (isOwn && !confirm("Replace your texts with the example?")) return;
  texts.replaceAll(EXAMPLES[texts.command]);
  run();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  run();
});
find(".modes", HTMLElement).addEventListener("change", () => {
  followCommand();
  noteChange();
});
effort.addEventListener("change", noteChange);
addButton.addEventListener("click", () => texts.add().box.focus());
stopButton.addEventListener("click", () => setRunning(undefined, "Stopped."));
find("#example", HTMLButtonElement).addEventListener("click", tryExample);
find("#back", HTMLButtonElement).addEventListener("click", () => {
  texts.panels[0].box.focus({ preventScroll: true });
  scrollTo(0, 0);
});
// A browser may bring back the chosen command when the page is reloaded.
followCommand();
