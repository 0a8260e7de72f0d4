// Folds the stretches of a redline in which no change is on show.

import { every, make } from "./dom.js";

/** Fewer stretches are not worth a fold. */
const LEAST_FOLDED = 2;

export class Folds {
  /** @type {Set<number>} The stretches that the reader has unfolded. */
  opened = new Set();
  /** @type {string[] | null} How much an edit must matter to be on show; null if nothing folds. */
  shown = [];

  /** @param {HTMLElement} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    this.stretches = every(sheet, ".stretch");
    // The browser's own search looks inside folds too.
    this.stretches.forEach((stretch, at) => stretch.addEventListener("beforematch", () => this.open(at)));
  }

  /** Each stretch with a change stays, with the one before it, its heading, and its table's header. */
  wanted() {
    const wanted = new Set(this.opened);
    let [heading, header] = [-1, -1];
    this.stretches.forEach((stretch, at) => {
      const block = stretch.firstElementChild?.firstElementChild;
      if (block?.matches(".heading")) heading = at;
      if (!block?.matches("table")) header = -1;
      else if (block.querySelector("th")) header = at;
      if (!this.shown || this.shown.includes(stretch.dataset.matters ?? "")) {
        for (const own of [at, heading === at ? at : at - 1, heading, header]) wanted.add(own);
      }
    });
    return wanted;
  }

  /** The runs of stretches to fold, by their places. */
  runs() {
    const wanted = this.wanted();
    /** @type {number[][]} */
    const runs = [];
    for (const at of this.stretches.keys()) {
      if (wanted.has(at)) continue;
      if (runs.at(-1)?.at(-1) === at - 1) runs.at(-1)?.push(at);
      else runs.push([at]);
    }
    return runs.filter((run) => run.length >= LEAST_FOLDED);
  }

  arrange() {
    for (const button of every(this.sheet, ".fold")) button.remove();
    const runs = this.runs();
    const folded = new Set(runs.flat());
    this.stretches.forEach((stretch, at) => {
      if (folded.has(at)) stretch.setAttribute("hidden", "until-found");
      else stretch.removeAttribute("hidden");
    });
    for (const run of runs) {
      const hidesEdits = run.some((at) => this.stretches[at].dataset.matters);
      const words = hidesEdits ? `${run.length} paragraphs with only hidden edits` : `${run.length} unchanged paragraphs`;
      const button = make("button", { class: "fold" }, [`Show ${words}`]);
      button.addEventListener("click", () => {
        this.open(run[0]);
        this.stretches[run[0]].tabIndex = -1;
        this.stretches[run[0]].focus({ preventScroll: true });
      });
      this.stretches[run[0]].before(button);
    }
  }

  /**
   * Opens the fold that a stretch is in, if it is in one.
   * @param {number} at
   */
  open(at) {
    for (const own of this.runs().find((run) => run.includes(at)) ?? []) this.opened.add(own);
    this.arrange();
  }
}
