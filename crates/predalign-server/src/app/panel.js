// One box for a text, with what is known of the file that filled it.

import { find, spelled } from "./dom.js";

/**
 * @import { Text } from "./api.js"
 * @typedef {{text: Text, note: string}} Content All that a panel holds.
 */

let panelsMade = 0;

export class Panel {
  /**
   * What was put in the box, such as a file's text with its name and its blocks.
   * @type {Text}
   */
  given = { text: "" };
  /** That text as the box holds it, which spells each line break in one way. */
  unedited = "";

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
      if (this.box.selectionEnd - this.box.selectionStart === this.box.value.length) this.forgetFile();
    });
    this.box.addEventListener("input", () => !/\S/.test(this.box.value) && this.forgetFile());
  }

  /** A file with nothing but pictures has no text, but its panel is not empty. */
  get isEmpty() {
    return !/\S/.test(this.box.value) && !this.given.unread?.length;
  }

  /**
   * A file's blocks fit only the text that was read, so an edited text goes without them.
   * @returns {Text}
   */
  get text() {
    return this.box.value === this.unedited ? this.given : { ...this.given, text: this.box.value, blocks: undefined };
  }

  /** @returns {Content} */
  get content() {
    return { text: this.text, note: this.note.textContent };
  }

  set content({ text, note }) {
    this.given = text;
    this.box.value = text.text;
    this.unedited = this.box.value;
    this.box.scrollTop = 0;
    this.name.textContent = spelled(String(text.id ?? ""));
    this.note.textContent = spelled(note);
  }

  forgetFile() {
    this.given = { text: "" };
    this.unedited = this.name.textContent = this.note.textContent = "";
  }
}
