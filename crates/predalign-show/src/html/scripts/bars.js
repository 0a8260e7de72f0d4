// The bar beside each text, which shows where its changes lie.

import { make, one } from "./dom.js";

/** The sentences that count as changes. */
export const CHANGE = ":is(.conflict, .unsupported, .partial):not(.minor)";

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(3)}%`;

export class Bar {
  /**
   * @param {import("./panes.js").Pane} pane
   * @param {(sentence: number) => void} choose Called with the change nearest to a click.
   */
  constructor(pane, choose) {
    this.pane = pane;
    this.element = one(pane.article, ".bar");
    /** @type {{sentence: number, top: number, height: number}[]} Each change's place, in shares of the bar. */
    this.ticks = [];
    const observer = new ResizeObserver(() => this.draw());
    observer.observe(pane.text);
    observer.observe(pane.scroller);
    pane.scroller.addEventListener("scroll", () => this.frame(), { passive: true });
    this.element.addEventListener("click", (event) => {
      const at = (event.clientY - this.element.getBoundingClientRect().top) / this.element.clientHeight;
      const distances = this.ticks.map(({ top, height }) => Math.max(top - at, at - top - height));
      const nearest = this.ticks[distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity))];
      if (nearest) choose(nearest.sentence);
    });
  }

  /** What the bar's length stands for. Beside a text that fits its pane, each tick is level with its sentence. */
  get extent() {
    return Math.max(this.pane.text.offsetHeight, this.pane.scroller.clientHeight, 1);
  }

  draw() {
    const [extent, sentences] = [this.extent, this.pane.sentences];
    this.ticks = sentences.flatMap((element, sentence) =>
      element.matches(CHANGE)
        ? [{ sentence, top: this.pane.topOf(element) / extent, height: element.offsetHeight / extent }]
        : [],
    );
    const marks = this.ticks.map(({ sentence, top, height }) =>
      make("i", { class: sentences[sentence].classList[1], style: `top:${percent(top)};height:${percent(height)}` }),
    );
    one(this.element, ".ticks").replaceChildren(make("div", {}, marks));
    this.frame();
  }

  /** Outlines the part of the text that is in view. */
  frame() {
    const { scroller, blanks } = this.pane;
    const top = (scroller.scrollTop - blanks.lead) / this.extent;
    const bottom = top + scroller.clientHeight / this.extent;
    const { style } = one(this.element, ".window");
    style.top = percent(Math.max(top, 0));
    style.bottom = percent(Math.max(1 - bottom, 0));
  }
}
