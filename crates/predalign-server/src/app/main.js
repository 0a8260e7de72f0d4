// Starts the app, and runs a comparison from its form.

import { compare } from "./api.js";
import { find, spelled } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { Result } from "./result.js";
import { Texts } from "./texts.js";

const form = find("#form", HTMLFormElement);
const runButton = find("#run", HTMLButtonElement);
const stopButton = find("#stop", HTMLButtonElement);
const addButton = find("#add", HTMLButtonElement);
const effort = find("#effort", HTMLSelectElement);
const job = find("#job", HTMLSelectElement);
const question = find("#question", HTMLInputElement);
const progress = find("#progress", HTMLProgressElement);
const statusLine = find("#status", HTMLElement);
const problem = find("#problem", HTMLElement);
const result = new Result(takeDropped);
const texts = new Texts(find("#texts", HTMLElement), { onChange: noteChange, onProblem: showProblem });

/** @type {AbortController | undefined} */
let running;
/** Whether the form has changed since the latest run began. */
let hasChanged = false;

function noteChange() {
  hasChanged = true;
  problem.textContent = "";
  result.markOutdated();
}

/** @param {File[]} files Those that were dropped on the report. */
function takeDropped(files) {
  scrollTo(0, 0);
  texts.open(files);
}

/** Whether any text is the user's own, and no example. */
function hasOwnText() {
  const known = Object.values(EXAMPLES).flat();
  return texts.filled.some((panel) => !known.some(({ text }) => text === panel.box.value));
}

/** @param {string} message */
function showProblem(message) {
  problem.textContent = spelled(message);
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
  const isRead = (await Promise.all(texts.reading)).every(Boolean);
  if (!isRead || (running && !hasChanged)) return;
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
    const asked = {
      command,
      texts: texts.filled.map((panel) => panel.text),
      effort: effort.value,
      as: job.offsetParent ? job.value : "",
      question: command === "check" ? question.value.trim() : "",
    };
    const answer = await compare(asked, controller.signal, (share) => {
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
  find("#asked", HTMLElement).hidden = !isCheck;
}

function tryExample() {
  const boxes = EXAMPLES[texts.command].map((text) => ({ text, note: "" }));
  if (hasOwnText()) texts.change(boxes, "The example replaced your texts.");
  else texts.boxes = boxes;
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
for (const option of [effort, job, question]) option.addEventListener("input", noteChange);
find("#swap", HTMLButtonElement).addEventListener("click", () => (texts.boxes = texts.boxes.reverse()));
addButton.addEventListener("click", () => texts.add().box.focus());
stopButton.addEventListener("click", () => setRunning(undefined, "Stopped."));
find("#example", HTMLButtonElement).addEventListener("click", tryExample);
find("#back", HTMLButtonElement).addEventListener("click", () => {
  texts.panels[0].box.focus({ preventScroll: true });
  scrollTo(0, 0);
});
// Nothing is stored, so the browser asks before the texts are lost.
addEventListener("beforeunload", (event) => hasOwnText() && event.preventDefault());
// A browser may bring back the chosen command when the page is reloaded.
followCommand();
