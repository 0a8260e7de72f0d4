// The panels that hold the texts, and the ways in which texts get into them.

import { read } from "./api.js";
import { find, spelled } from "./dom.js";
import { Panel } from "./panel.js";
import { placed } from "./placing.js";

/**
 * @import { Command } from "./api.js"
 * @import { Content } from "./panel.js"
 * @import { Box } from "./placing.js"
 */

/** @type {Content} */
const NOTHING = { text: { text: "" }, note: "" };

/**
 * A file's text, with a note of what was read.
 * @param {File} file
 * @returns {Promise<Content>}
 */
async function contentOf(file) {
  const { warnings, ...text } = await read(file);
  const words = text.text.match(/\S+/g)?.length ?? 0;
  const unread = text.unread?.length ? [`Not read: ${text.unread.join("; ")}.`] : [];
  const count = `Read ${words.toLocaleString("en")} ${words === 1 ? "word" : "words"}.`;
  return { text, note: [count, ...unread, ...warnings].join("\n") };
}

export class Texts {
  /** @type {Panel[]} */
  panels = [];
  /** @type {Command} */
  command = "diff";
  /**
   * The files that are being read, each batch with whether all of it could be.
   * @type {Set<Promise<boolean>>}
   */
  reading = new Set();
  /**
   * What the boxes held before each step that took a text away, the latest last.
   * @type {{boxes: Box[], message: string}[]}
   */
  earlier = [];

  /**
   * @param {HTMLElement} element
   * @param {{onChange: () => void, onProblem: (message: string) => void}} listeners
   */
  constructor(element, listeners) {
    this.element = element;
    this.listeners = listeners;
    this.insert(0);
    this.insert(1);
    element.addEventListener("input", (event) => event.target instanceof HTMLTextAreaElement && listeners.onChange());
    find("#undo button", HTMLButtonElement).addEventListener("click", () => this.undo());
    // A file that misses every panel would otherwise replace the page, and lose what was typed.
    addEventListener("dragover", (event) => this.mark(this.aim(event)));
    addEventListener("dragleave", () => this.mark(undefined));
    addEventListener("drop", (event) => {
      this.mark(undefined);
      this.open([...(event.dataTransfer?.files ?? [])], this.aim(event));
    });
  }

  /** The panels that have a text. */
  get filled() {
    return this.panels.filter((panel) => !panel.isEmpty);
  }

  /** An empty panel that must be filled before the texts can be compared, if there is one. */
  get lacking() {
    const last = this.panels[this.panels.length - 1];
    if (this.filled.length < 2) return this.panels.find((panel) => panel.isEmpty);
    return this.command === "check" && last.isEmpty ? last : undefined;
  }

  /** @returns {Box[]} */
  get boxes() {
    return this.panels.map((panel) => (panel.isEmpty ? undefined : panel.content));
  }

  set boxes(boxes) {
    for (const panel of this.panels.slice(boxes.length)) this.remove(panel);
    boxes.forEach((box, at) => {
      const panel = this.panels[at] ?? this.insert(at);
      // A box that keeps its text also keeps its place in it.
      if (JSON.stringify(panel.content) !== JSON.stringify(box)) panel.content = box ?? NOTHING;
    });
    this.listeners.onChange();
  }

  /**
   * Gives the boxes other texts. If that takes a text away, it can be undone.
   * @param {Box[]} boxes
   * @param {string} message What to say of it then.
   */
  change(boxes, message) {
    const before = this.boxes;
    const isLost = before.some((old) => old && !boxes.some((box) => box?.text.text === old.text.text));
    if (isLost) this.earlier.push({ boxes: before, message });
    this.boxes = boxes;
    this.offerUndo();
  }

  undo() {
    const step = this.earlier.pop();
    if (step) this.boxes = step.boxes;
    if (!this.earlier.length) this.panels[0].box.focus();
    this.offerUndo();
  }

  offerUndo() {
    find("#undo", HTMLElement).hidden = !this.earlier.length;
    find("#undo span", HTMLElement).textContent = spelled(this.earlier.at(-1)?.message ?? "");
  }

  /** @param {Command} command */
  setCommand(command) {
    this.command = command;
    this.relabel();
  }

  /** Adds a text to compare, or a source. The text to check stays last. */
  add() {
    return this.insert(this.panels.length - Number(this.command === "check"));
  }

  /** Empty panels would leave a gap between the page's letters and the report's. */
  dropEmpty() {
    for (const panel of this.panels.filter((each) => each.isEmpty)) this.remove(panel);
  }

  /** @param {number} at */
  insert(at) {
    const panel = new Panel();
    panel.chooser.addEventListener("change", () => {
      this.open([...(panel.chooser.files ?? [])], panel);
      panel.chooser.value = "";
    });
    panel.remover.addEventListener("click", () => {
      const place = this.panels.indexOf(panel);
      this.change(this.boxes.filter((_, other) => other !== place), `${panel.title.textContent} was removed.`);
      this.panels[Math.max(place - 1, 0)].box.focus();
    });
    this.element.insertBefore(panel.element, this.panels[at]?.element ?? null);
    this.panels.splice(at, 0, panel);
    this.relabel();
    return panel;
  }

  /** @param {Panel} panel */
  remove(panel) {
    this.panels = this.panels.filter((other) => other !== panel);
    panel.element.remove();
    this.relabel();
  }

  relabel() {
    const count = this.panels.length;
    this.panels.forEach((panel, at) => {
      const isChecked = this.command === "check" && at === count - 1;
      const compared = `Text ${at < 26 ? String.fromCharCode(65 + at) : at + 1}`;
      const source = count > 2 ? `Source ${at + 1}` : "Source";
      panel.title.textContent = isChecked ? "Text to check" : this.command === "diff" ? compared : source;
      panel.remover.hidden = count <= 2 || isChecked;
    });
    for (const id of ["#swap", "#job-choice"]) find(id, HTMLElement).hidden = count > 2 || this.command === "check";
  }

  /**
   * The panel under dragged files, if any.
   * @param {DragEvent} event
   */
  aim(event) {
    if (!event.dataTransfer?.types.includes("Files")) return undefined;
    event.preventDefault();
    return this.panels.find((panel) => event.composedPath().includes(panel.element));
  }

  /** @param {Panel | undefined} target */
  mark(target) {
    for (const panel of this.panels) panel.element.classList.toggle("is-target", panel === target);
  }

  /**
   * Reads files, after any that were given before, and puts them in the boxes.
   * @param {File[]} files
   * @param {Panel} [panel] The one that they were given to.
   */
  open(files, panel) {
    if (!files.length) return;
    const batch = Promise.all(this.reading).then(() => this.fill(files, panel));
    this.reading.add(batch);
    batch.then(() => this.reading.delete(batch));
  }

  /**
   * If any file cannot be read, no box changes, since the others would then land in the wrong ones.
   * @param {File[]} files
   * @param {Panel} [panel]
   */
  async fill(files, panel) {
    const [status, contents, problems] = [find("#reading", HTMLElement), /** @type {Content[]} */ ([]), /** @type {string[]} */ ([])];
    for (const file of files) {
      status.textContent = spelled(`Reading ${file.name}…`);
      await contentOf(file).then(
        (content) => contents.push(content),
        (error) => problems.push(error.message),
      );
    }
    status.textContent = "";
    if (problems.length) {
      this.listeners.onProblem([...problems, ...(contents.length ? ["None of the files was opened."] : [])].join("\n"));
      return false;
    }
    const target = panel && this.panels.includes(panel) ? this.panels.indexOf(panel) : undefined;
    const message = `${files.map((file) => file.name).join(" and ")} replaced what was there.`;
    this.change(placed(contents, this.boxes, { command: this.command, target }), message);
    return true;
  }
}
