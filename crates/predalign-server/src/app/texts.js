// The panels that hold the texts, and the ways in which texts get into them.

import { read } from "./api.js";
import { find } from "./dom.js";

/** @import { Command, Text } from "./api.js" */

let panelsMade = 0;

class Panel {
  /**
   * What a file told of its text, such as its name and date.
   * @type {Omit<Text, "text">}
   */
  about = {};

  constructor() {
    const copy = document.importNode(find("#panel", HTMLTemplateElement).content, true);
    this.element = find(".panel", HTMLElement, copy);
    this.title = find(".title", HTMLLabelElement, copy);
    this.name = find(".name", HTMLElement, copy);
    this.box = find("textarea", HTMLTextAreaElement, copy);
    this.note = find(".note", HTMLElement, copy);
    this.chooser = find("input", HTMLInputElement, copy);
    this.remover = find(".remove", HTMLButtonElement, copy);
    this.title.htmlFor = this.box.id = `text-${++panelsMade}`;
    this.title.id = `title-${panelsMade}`;
    this.element.setAttribute("aria-labelledby", this.title.id);
    find(".open", HTMLButtonElement, copy).addEventListener("click", () => this.chooser.click());
    this.box.addEventListener("beforeinput", () => {
      // A text that replaces the whole of another is no longer that file's.
      if (this.box.selectionEnd - this.box.selectionStart === this.box.value.length) this.describe({});
    });
    this.box.addEventListener("input", () => this.isEmpty && this.describe({}));
  }

  get isEmpty() {
    return !/\S/.test(this.box.value);
  }

  /** @returns {Text} */
  get text() {
    return { ...this.about, text: this.box.value };
  }

  /**
   * @param {Omit<Text, "text">} about
   * @param {string} [note]
   */
  describe(about, note = "") {
    this.about = about;
    this.name.textContent = String(about.id ?? "");
    this.note.textContent = note;
  }

  /**
   * @param {Text} text
   * @param {string} [note]
   */
  fill({ text, ...about }, note) {
    this.box.value = text;
    this.box.scrollTop = 0;
    this.describe(about, note);
  }
}

export class Texts {
  /** @type {Panel[]} */
  panels = [];
  /** @type {Command} */
  command = "diff";
  /** Ends when every file that was given so far has been read. */
  reading = Promise.resolve();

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
    // A file that misses every panel would otherwise replace the page, and lose what was typed.
    addEventListener("dragover", (event) => this.aim(event));
    addEventListener("dragleave", () => this.mark(undefined));
    addEventListener("drop", (event) => {
      const panel = this.aim(event);
      this.mark(undefined);
      if (panel) this.open([...(event.dataTransfer?.files ?? [])], panel);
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

  /** @param {Text[]} texts Two of them. */
  replaceAll(texts) {
    for (const panel of this.panels.slice(texts.length)) this.remove(panel);
    texts.forEach((text, at) => this.panels[at].fill(text));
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
      this.remove(panel);
      this.panels[Math.max(place - 1, 0)].box.focus();
      this.listeners.onChange();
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
  }

  /**
   * The panel that dragged files would go to: the one under the pointer, or else the first empty one.
   * @param {DragEvent} event
   */
  aim(event) {
    if (!event.dataTransfer?.types.includes("Files")) return undefined;
    event.preventDefault();
    const under = this.panels.find((panel) => event.composedPath().includes(panel.element));
    const panel = under ?? this.panels.find((each) => each.isEmpty) ?? (event.type === "drop" ? this.add() : undefined);
    this.mark(panel);
    return panel;
  }

  /** @param {Panel | undefined} target */
  mark(target) {
    for (const panel of this.panels) panel.element.classList.toggle("is-target", panel === target);
  }

  /**
   * Reads the first file into a panel, and the others into empty or new ones. Several files that are given as a source
   * are all sources.
   * @param {File[]} files
   * @param {Panel} first
   */
  open(files, first) {
    const nextPanel = () => this.panels.slice(0, this.command === "check" ? -1 : undefined).find((panel) => panel.isEmpty) ?? this.add();
    this.reading = this.reading.then(async () => {
      const problems = [];
      for (const [at, file] of files.entries()) {
        const panel = at === 0 ? first : nextPanel();
        panel.note.textContent = `Reading ${file.name}…`;
        try {
          const { warnings, ...text } = await read(file);
          const words = text.text.match(/\S+/g)?.length ?? 0;
          panel.fill(text, [`Read ${words.toLocaleString("en")} ${words === 1 ? "word" : "words"}.`, ...warnings].join("\n"));
          this.listeners.onChange();
        } catch (error) {
          panel.note.textContent = "";
          problems.push(error instanceof Error ? error.message : String(error));
        }
      }
      this.listeners.onProblem(problems.join("\n"));
    });
  }
}
