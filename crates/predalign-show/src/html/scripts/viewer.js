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
 * @property {HTMLElement | null} [focus]
 */

export class Viewer {
  /** @type {Choice | null} */
  choice = null;
  /** @type {Visit[]} */
  trail = [];
  /** @type {number[]} How far each pane was scrolled after the last choice, which tells if the reader has moved on. */
  settled = [];
  /** The text in which the present walk through the changes began. */
  home = 0;

  /** @param {HTMLElement} pair */
  constructor(pair) {
    this.element = one(pair, ".viewer");
    this.detail = new Detail(pair);
    this.panes = new Panes(pair);
    this.card = new Card(pair, this.detail, this.panes);
    this.settle();
  }

  settle() {
    this.settled = this.panes.all.map((pane) => pane.scroller.scrollTop);
  }

  /** @returns {Visit} */
  save() {
    const positions = this.panes.all.map((pane) => pane.position);
    return { choice: this.choice, wanted: this.panes.wanted, positions, pageTop: scrollY };
  }

  /** @param {Visit} visit */
  restore(visit) {
    // The page may have been made anew, from other texts, since the browser kept this place.
    const { choice } = visit;
    if (visit.positions?.length !== this.panes.all.length) return;
    this.choice = choice && this.panes.all[choice.text].sentences[choice.sentence] ? choice : null;
    this.panes.want(visit.wanted);
    this.mark();
    this.panes.all.forEach((pane, text) => (pane.position = visit.positions[text]));
    visit.focus?.focus({ preventScroll: true });
    scrollTo(0, visit.pageTop);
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
    this.trail.push({ ...this.save(), focus: /** @type {HTMLElement | null} */ (document.activeElement) });
    this.home = choice.text;
    this.choice = choice;
    this.panes.want([choice, ...this.counterparts(choice).slice(0, 1)].map((own) => own.text));
    this.mark();
    this.element.scrollIntoView({ block: "nearest" });
    const pane = this.panes.all[choice.text];
    pane.reveal(this.elementOf(choice));
    this.level(choice);
    this.settle();
    if (!document.activeElement?.closest(".toolbar, .card")) pane.scroller.focus({ preventScroll: true });
  }

  clear() {
    this.choice = null;
    this.mark();
  }

  back() {
    const visit = this.trail.pop();
    if (visit) this.restore(visit);
  }

  /**
   * Where a step starts: at the choice, or else at the edge of what is in view in the pane that the reader has scrolled
   * or focused.
   * @param {1 | -1} direction
   * @returns {Choice}
   */
  origin(direction) {
    const { all, shown } = this.panes;
    const scrolled = shown.filter((text) => Math.abs(all[text].scroller.scrollTop - this.settled[text]) > 1);
    const focused = shown.filter((text) => all[text].scroller === document.activeElement);
    const isChoiceInView = this.choice && all[this.choice.text].shows(this.elementOf(this.choice));
    const text = [...focused.filter((own) => scrolled.includes(own)), ...scrolled, ...focused, shown[0]][0];
    if (this.choice && ((!scrolled.length && !focused.length) || (text === this.choice.text && isChoiceInView))) return this.choice;
    const inView = all[text].sentences.map((element) => all[text].shows(element));
    const isAtTop = all[text].scroller.scrollTop === 0;
    this.home = text;
    if (direction > 0) return { text, sentence: Math.max(inView.indexOf(true), 0) - 1 };
    return { text, sentence: isAtTop ? 0 : inView.lastIndexOf(true) + 1 };
  }

  /**
   * Chooses the next or previous sentence that is wanted. After the end of one text comes the start of the next.
   * @param {1 | -1} direction
   * @param {(choice: Choice) => boolean} isWanted
   */
  step(direction, isWanted) {
    const all = this.panes.all.flatMap((pane, text) => pane.sentences.map((_, sentence) => ({ text, sentence })));
    const [from, home] = [this.origin(direction), this.home];
    const least = from.sentence + (direction > 0 ? 1 : 0);
    const cut = all.filter((own) => own.text < from.text || (own.text === from.text && own.sentence < least)).length;
    const order = [...all.slice(cut), ...all.slice(0, cut)];
    const next = (direction > 0 ? order : order.reverse()).find(isWanted);
    if (next) this.choose(next);
    this.home = home;
  }

  /**
   * Whether a walk through the changes meets a sentence's conflict in another text first.
   * @param {Choice} choice
   */
  isMetElsewhere({ text, sentence }) {
    const count = this.panes.all.length;
    /** @param {number} own */
    const turn = (own) => (this.detail.record.mode === "check" ? 1 - own : (own - this.home + count) % count);
    return this.detail.texts[text].against[sentence].some((own) => own.differs && turn(own.text) < turn(text));
  }

  /** @param {1 | -1} direction */
  stepToChange(direction) {
    this.step(direction, (own) => this.elementOf(own).matches(CHANGE) && !this.isMetElsewhere(own));
  }

  /** Chooses the next event word of the chosen sentence, and after the last one the sentence again. */
  stepToEvent() {
    if (!this.choice) return;
    const { text, sentence, word = -1 } = this.choice;
    this.choose({ text, sentence, word: this.detail.wordsIn(this.choice).find((own) => own.word > word)?.word });
  }
}
