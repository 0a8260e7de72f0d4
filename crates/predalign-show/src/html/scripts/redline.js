// The redline of two versions: its two views, the edits on show, and the way from one change to the next.

import { every, make, one, onKeys, rove, within } from "./dom.js";
import { foldable } from "./filters.js";
import { Folds } from "./folds.js";
import { PlaceHistory } from "./history.js";

/**
 * @typedef {object} Reading All that the reader has set, and how far they have come.
 * @property {boolean} isApart
 * @property {boolean[]} ticks
 * @property {number[]} opened
 * @property {boolean} isListOpen
 * @property {string | undefined} chosen
 * @property {number} pageTop
 */

class Redline {
  /** @type {string | undefined} The number of the chosen change. */
  chosen;

  /** @param {HTMLElement} pair */
  constructor(pair) {
    this.pair = pair;
    this.element = one(pair, ".redline");
    this.toolbar = one(pair, ".toolbar");
    this.sheet = one(pair, ".sheet");
    this.boxes = /** @type {HTMLInputElement[]} */ (every(pair, ".keys input"));
    this.notes = every(pair, ".notes li[id]");
    this.folds = new Folds(this.sheet);
    this.arrange();
  }

  /** The notes of the changes that are on show, in the order of the document. */
  get shownNotes() {
    return this.notes.filter((note) => !this.element.classList.contains(`no-${note.classList[0]}`));
  }

  /** How far down the window the toolbar reaches once it has stuck. */
  get ceiling() {
    return this.toolbar.offsetHeight;
  }

  arrange() {
    const [wording, form, unchanged] = this.boxes.map((box) => box.checked);
    this.element.classList.toggle("no-wording", !wording);
    this.element.classList.toggle("no-form", !form);
    this.folds.shown = unchanged ? null : ["substance", ...(wording ? ["wording"] : []), ...(form ? ["form"] : [])];
    this.folds.arrange();
    this.mark();
  }

  /** @param {boolean} isApart Whether the versions stand side by side. */
  setView(isApart) {
    // A stretch with no edit is in the page only once.
    for (const both of isApart ? every(this.sheet, ".both:only-child") : []) {
      const copy = (/** @type {string} */ side) => make("div", { class: side }, [...both.cloneNode(true).childNodes]);
      both.after(copy("old"), copy("new"));
    }
    this.element.classList.toggle("apart", isApart);
    for (const button of every(this.toolbar, "[data-view]")) {
      button.setAttribute("aria-pressed", String(isApart === (button.dataset.view === "apart")));
    }
  }

  /**
   * Rearranges the page, and keeps the first stretch that is in view where it was.
   * @param {() => void} rearrange
   */
  holdingPlace(rearrange) {
    const tops = this.folds.stretches.map((stretch) => (stretch.hidden ? -Infinity : stretch.getBoundingClientRect().top));
    const isReading = this.sheet.getBoundingClientRect().top < this.ceiling;
    rearrange();
    const at = this.folds.stretches.findIndex((stretch, own) => !stretch.hidden && tops[own] >= this.ceiling);
    if (isReading && at >= 0) scrollBy(0, this.folds.stretches[at].getBoundingClientRect().top - tops[at]);
  }

  /**
   * How far down the window a change starts: its first marked word, or else its note.
   * @param {HTMLElement} note
   */
  heightOf(note) {
    const marks = every(note.closest(".stretch") ?? note, `:is(del, ins)[data-change="${note.dataset.change}"]`);
    return (marks.find((mark) => mark.offsetParent) ?? note).getBoundingClientRect().top;
  }

  mark() {
    for (const element of every(this.sheet, ".chosen")) element.classList.remove("chosen");
    for (const element of every(this.sheet, `[data-change="${this.chosen}"]`)) element.classList.add("chosen");
    const notes = this.shownNotes;
    const at = notes.findIndex((note) => note.dataset.change === this.chosen);
    one(this.toolbar, ".position").textContent = at < 0 ? "" : `${at + 1} of ${notes.length}`;
  }

  /** @param {string | undefined} change */
  choose(change) {
    this.chosen = change;
    this.mark();
  }

  /**
   * Chooses a change, and brings it into view.
   * @param {string | undefined} change
   */
  goTo(change) {
    const note = this.notes.find((own) => own.dataset.change === change);
    if (!note) return;
    this.choose(change);
    const [height, room] = [this.heightOf(note), innerHeight - this.ceiling];
    if (height < this.ceiling || height > this.ceiling + 0.6 * room) scrollBy(0, height - this.ceiling - room / 4);
    if (!this.toolbar.contains(document.activeElement)) note.focus({ preventScroll: true });
  }

  /** @param {number} at */
  goToStretch(at) {
    this.folds.open(at);
    this.choose(undefined);
    scrollBy(0, this.folds.stretches[at].getBoundingClientRect().top - this.ceiling - 8);
  }

  /**
   * Goes on from the chosen change if that is in view, and otherwise from what is.
   * @param {1 | -1} direction
   */
  stepToChange(direction) {
    const notes = direction > 0 ? this.shownNotes : this.shownNotes.reverse();
    const at = notes.findIndex((note) => note.dataset.change === this.chosen);
    /** @param {HTMLElement} note */
    const isAhead = (note) => this.heightOf(note) >= this.ceiling === direction > 0;
    const isInView = at >= 0 && this.heightOf(notes[at]) >= this.ceiling && this.heightOf(notes[at]) < innerHeight;
    this.goTo(((isInView ? notes[at + 1] : notes.find(isAhead)) ?? notes[0])?.dataset.change);
  }

  /** @returns {Reading} */
  save() {
    return {
      isApart: this.element.classList.contains("apart"),
      ticks: this.boxes.map((box) => box.checked),
      opened: [...this.folds.opened],
      isListOpen: every(this.pair, ".list.open").length > 0,
      chosen: this.chosen,
      pageTop: scrollY,
    };
  }

  /** @param {Reading} reading */
  restore({ isApart, ticks, opened, isListOpen, chosen, pageTop }) {
    if (!ticks) return;
    this.boxes.forEach((box, at) => (box.checked = ticks[at]));
    this.folds.opened = new Set(opened);
    this.chosen = chosen;
    this.setView(isApart);
    this.arrange();
    if (isListOpen) every(this.pair, ".list:not(.open) .more").forEach((button) => button.click());
    scrollTo(0, pageTop);
  }
}

/**
 * Brings the redline of two versions to life.
 * @param {HTMLElement} pair
 */
export function connectRedline(pair) {
  const redline = new Redline(pair);
  const places = new PlaceHistory(pair, redline);
  every(pair, ".list").forEach(foldable);
  for (const outline of every(pair, ".outline")) {
    // Above the document, an open outline would push it out of sight.
    outline.toggleAttribute("open", getComputedStyle(outline).position === "sticky");
    rove(outline, "a");
  }
  const [next, previous] = [() => redline.stepToChange(1), () => redline.stepToChange(-1)];
  one(pair, "[data-do=next]").addEventListener("click", next);
  one(pair, "[data-do=previous]").addEventListener("click", previous);
  one(pair, ".keys").addEventListener("change", () => redline.holdingPlace(() => redline.arrange()));
  pair.addEventListener("click", (event) => {
    const [view, part] = [within(event, "[data-view]"), within(event, "[data-stretch]")];
    const pointer = within(event, ".findings li, .departure");
    // A drag that selects words to copy ends in a click too.
    if (!within(event, "a, button") && getSelection()?.isCollapsed === false) return;
    if (part || pointer) event.preventDefault();
    if (view) redline.holdingPlace(() => redline.setView(view.dataset.view === "apart"));
    else if (part) places.jump(() => redline.goToStretch(Number(part.dataset.stretch)));
    else if (pointer) places.jump(() => redline.goTo(pointer.dataset.change));
    else if (within(event, ".stretch")) redline.choose(within(event, "[data-change]")?.dataset.change);
  });
  onKeys(pair, { n: next, p: previous, Escape: () => redline.choose(undefined) });
  return places;
}
