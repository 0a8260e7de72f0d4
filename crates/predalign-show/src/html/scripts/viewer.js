// What is chosen in one comparison, and the way back from it.

import { CHANGE } from "./bars.js";
import { Card } from "./card.js";
import { Detail } from "./detail.js";
import { every, one } from "./dom.js";
import { Panes } from "./panes.js";

/**
 * @import { Choice } from "./detail.js"
 * @typedef {object} Visit All that a choice changes.
 * @property {Choice | null} choice
 * @property {number[]} wanted
 * @property {import("./panes.js").Position[]} positions
 * @property {number} pageTop
 * @property {Element | null} focus
 */

export class Viewer {
  /** @type {Choice | null} */
  choice = null;
  /** @type {Visit[]} */
  trail = [];

  /** @param {HTMLElement} pair */
  constructor(pair) {
    this.element = one(pair, ".viewer");
    this.detail = new Detail(pair);
    this.panes = new Panes(pair);
    this.card = new Card(pair, this.detail, this.panes);
  }

  /**
   * The element of a choice's word, or else of its sentence.
   * @param {Choice} choice
   */
  elementOf({ text, sentence, word }) {
    const element = this.panes.all[text].sentences[sentence];
    return every(element, `[data-word="${word}"]`)[0] ?? element;
  }

  /**
   * What answers to a choice in the other texts, the best first: a word's links, or a sentence's evidence.
   * @param {Choice} choice
   * @returns {Choice[]}
   */
  counterparts({ text, sentence, word }) {
    if (word !== undefined) {
      const others = this.detail.linksOf({ text, word }).map((link) => link.other);
      const best = others.filter((other, at) => others.findIndex((first) => first.text === other.text) === at);
      return best.map((other) => this.detail.choiceOf(other));
    }
    /** @param {import("./detail.js").Against} own */
    const rank = (own) => (own.differs ? 0 : own.verdict === "unsupported" ? 2 : 1);
    return [...this.detail.texts[text].against[sentence]]
      .sort((first, second) => rank(first) - rank(second))
      .flatMap((own) => own.evidence.map((evidence) => ({ text: own.text, sentence: evidence })));
  }

  /** Marks the choice and its counterparts, and fills the card. Nothing scrolls. */
  mark() {
    for (const element of every(this.panes.row, ".chosen, .evidence, .active")) {
      element.classList.remove("chosen", "evidence", "active");
    }
    for (const own of this.choice ? [this.choice, ...this.counterparts(this.choice)] : []) {
      this.panes.all[own.text].sentences[own.sentence].classList.add(own === this.choice ? "chosen" : "evidence");
      if (own.word !== undefined) this.elementOf(own).classList.add("active");
    }
    this.card.show(this.choice);
    one(this.element, "[data-do=back]").setAttribute("aria-disabled", String(this.trail.length === 0));
  }

  /**
   * Brings the best counterpart in each other pane level with the choice.
   * @param {Choice} choice
   */
  level(choice) {
    const [counterparts, shown] = [this.counterparts(choice), this.panes.shown];
    if (!shown.includes(choice.text)) return;
    const height = this.panes.all[choice.text].heightOf(this.elementOf(choice));
    for (const text of shown) {
      const best = counterparts.find((other) => other.text === text);
      if (best) this.panes.all[text].place(this.elementOf(best), height);
    }
  }

  /** @param {Choice} choice */
  choose(choice) {
    this.trail.push({
      choice: this.choice,
      wanted: this.panes.wanted,
      positions: this.panes.all.map((pane) => pane.position),
      pageTop: scrollY,
      focus: document.activeElement,
    });
    this.choice = choice;
    this.panes.want([choice, ...this.counterparts(choice).slice(0, 1)].map((own) => own.text));
    this.mark();
    this.element.scrollIntoView({ block: "nearest" });
    const pane = this.panes.all[choice.text];
    pane.reveal(this.elementOf(choice));
    this.level(choice);
    if (!document.activeElement?.closest(".toolbar, .card")) pane.scroller.focus({ preventScroll: true });
  }

  clear() {
    this.choice = null;
    this.mark();
  }

  back() {
    const visit = this.trail.pop();
    if (!visit) return;
    this.choice = visit.choice;
    this.panes.want(visit.wanted);
    this.mark();
    this.panes.all.forEach((pane, text) => (pane.position = visit.positions[text]));
    if (visit.focus instanceof HTMLElement) visit.focus.focus({ preventScroll: true });
    scrollTo(0, visit.pageTop);
  }

  /**
   * Chooses the next or previous sentence that matches. After the end of one text comes the start of the next.
   * @param {1 | -1} direction
   * @param {string} selector
   */
  step(direction, selector) {
    const all = this.panes.all.flatMap((pane, text) => pane.sentences.map((_, sentence) => ({ text, sentence })));
    const focused = this.panes.all.findIndex((pane) => pane.scroller === document.activeElement);
    const chosen = focused < 0 || focused === this.choice?.text ? this.choice : null;
    const first = chosen ?? { text: focused < 0 ? this.panes.wanted[0] : focused, sentence: 0 };
    const at = all.findIndex((own) => own.text === first.text && own.sentence === first.sentence);
    const cut = Math.max(at, 0) + (chosen && direction > 0 ? 1 : 0);
    const order = [...all.slice(cut), ...all.slice(0, cut)];
    const next = (direction > 0 ? order : order.reverse()).find((own) => this.elementOf(own).matches(selector));
    if (next) this.choose(next);
  }

  /** @param {1 | -1} direction */
  stepToChange(direction) {
    // The source of a check shows its conflicts too, but each is met in the checked text.
    this.step(direction, this.detail.record.mode === "check" ? `article + article ${CHANGE}` : CHANGE);
  }

  /** Chooses the next event word of the chosen sentence, and after the last one the sentence again. */
  stepToEvent() {
    if (!this.choice) return;
    const { text, sentence, word = -1 } = this.choice;
    this.choose({ text, sentence, word: this.detail.wordsIn(this.choice).find((own) => own.word > word)?.word });
  }
}
