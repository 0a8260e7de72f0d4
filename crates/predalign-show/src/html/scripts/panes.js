// The texts' panes: which are on show, and how far each is scrolled.

import { every, one } from "./dom.js";

/** @typedef {{top: number, lead: number, tail: number}} Position A scroll offset, and the blank space at each end. */

/** A pane is at least this wide, in pixels. */
const NARROWEST = 310;

export class Pane {
  /** @param {HTMLElement} article */
  constructor(article) {
    this.article = article;
    this.scroller = one(article, ".scroll");
    this.text = one(article, ".text");
    this.sentences = every(article, ".s");
    this.blanks = { lead: 0, tail: 0 };
  }

  /** @returns {Position} */
  get position() {
    return { top: this.scroller.scrollTop, ...this.blanks };
  }

  set position({ top, lead, tail }) {
    this.blanks = { lead, tail };
    this.text.style.marginBlock = `${lead}px ${tail}px`;
    this.scroller.scrollTop = top;
  }

  /**
   * How far a sentence or word lies below the top of the pane.
   * @param {HTMLElement} element
   */
  heightOf(element) {
    return element.getBoundingClientRect().top - this.scroller.getBoundingClientRect().top;
  }

  /**
   * How far a sentence or word lies below the top of the text.
   * @param {HTMLElement} element
   */
  topOf(element) {
    return element.getBoundingClientRect().top - this.text.getBoundingClientRect().top;
  }

  /**
   * Whether any of a sentence or word is in view.
   * @param {HTMLElement} element
   */
  shows(element) {
    const height = this.heightOf(element);
    return height + element.offsetHeight > 0 && height < this.scroller.clientHeight;
  }

  /**
   * Scrolls only if a sentence or word is not wholly in view.
   * @param {HTMLElement} element
   */
  reveal(element) {
    const [height, room] = [this.heightOf(element), this.scroller.clientHeight - element.offsetHeight];
    if (height >= 0 && height <= room) return;
    this.position = { top: this.topOf(element) - Math.max(room, 0) / 3, lead: 0, tail: 0 };
  }

  /**
   * Puts a sentence or word at a height in the pane. Near an end of the text, that takes blank space.
   * @param {HTMLElement} element
   * @param {number} height
   */
  place(element, height) {
    const top = this.topOf(element) - height;
    const tail = top > 0 ? top + this.scroller.clientHeight - this.text.offsetHeight : 0;
    this.position = { top: Math.max(top, 0), lead: Math.max(-top, 0), tail: Math.max(tail, 0) };
  }
}

export class Panes {
  /** @param {HTMLElement} pair */
  constructor(pair) {
    this.row = one(pair, ".texts");
    this.tabs = one(pair, ".tabs");
    this.all = every(pair, "article").map((article) => new Pane(article));
    /** The texts, from the one that was wanted last. As many as fit are on show. */
    this.wanted = this.all.map((_, text) => text);
    if (pair.classList.contains("check")) this.wanted.reverse();
    new ResizeObserver(() => requestAnimationFrame(() => this.arrange())).observe(this.row);
    this.arrange();
  }

  get shown() {
    return this.wanted.slice(0, Math.max(1, Math.floor(this.row.clientWidth / NARROWEST)));
  }

  /**
   * Brings some texts on show, as far as they fit; the first is surest of a place.
   * @param {number[]} texts
   */
  want(texts) {
    this.wanted = [...new Set([...texts, ...this.wanted])];
    this.arrange();
  }

  arrange() {
    const shown = this.shown;
    this.tabs.hidden = shown.length === this.all.length;
    this.all.forEach((pane, text) => {
      pane.article.classList.toggle("away", !shown.includes(text));
      this.tabs.children[text].setAttribute("aria-pressed", String(shown.includes(text)));
    });
  }
}
