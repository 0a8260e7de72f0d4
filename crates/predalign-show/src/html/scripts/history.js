// The reader's place in a comparison, kept in the browser's history so that Back and a reload return to it.

/**
 * @typedef {object} Keeper A view of one comparison.
 * @property {() => unknown} save Its place, as plain data.
 * @property {(place: any) => void} restore
 */

/** Browsers limit how often a page may write to its history. */
const PAUSE_MS = 120;
/** Two clicks on one spot within this time are a double click, though the system may have a shorter limit. */
const SLOW_DOUBLE_CLICK_MS = 1000;

export class PlaceHistory {
  timer = 0;
  /** Whether the last click moved the page under the pointer. */
  hasJumped = false;
  /** @type {MouseEvent | undefined} */
  lastClick;

  /**
   * @param {HTMLElement} pair
   * @param {Keeper} view
   */
  constructor(pair, view) {
    this.pair = pair;
    this.view = view;
    history.scrollRestoration = "manual";
    for (const type of ["scroll", "click", "keydown", "change"]) {
      addEventListener(type, () => this.noteSoon(), { capture: true, passive: true });
    }
    addEventListener("beforeunload", () => this.note());
    addEventListener("popstate", () => this.restore());
    for (const type of ["mousedown", "click"]) {
      addEventListener(type, (event) => this.ignoreSecondClick(/** @type {MouseEvent} */ (event)), { capture: true });
    }
  }

  /**
   * After a jump, the second click of a double click would land on something that the reader never aimed at.
   * @param {MouseEvent} event
   */
  ignoreSecondClick(event) {
    const last = this.lastClick;
    const isOnSpot = event.detail > 0 && last?.x === event.x && last.y === event.y;
    const isSecond = event.detail > 1 || (isOnSpot && event.timeStamp - last.timeStamp < SLOW_DOUBLE_CLICK_MS);
    if (event.type === "click") this.lastClick = event;
    if (!isSecond) this.hasJumped = false;
    if (!this.hasJumped) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  get state() {
    return { pair: this.pair.id, place: this.view.save() };
  }

  note() {
    clearTimeout(this.timer);
    if (this.pair.offsetParent) history.replaceState(this.state, "");
  }

  noteSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.note(), PAUSE_MS);
  }

  /**
   * Goes somewhere, in such a way that Back returns here.
   * @param {() => void} go
   */
  jump(go) {
    this.note();
    go();
    this.hasJumped = true;
    history.pushState(this.state, "");
  }

  /** Returns to the place that the history holds, if that is in this comparison. */
  restore() {
    const isOwn = history.state?.pair === this.pair.id && Boolean(this.pair.offsetParent);
    if (isOwn) this.view.restore(history.state.place);
    return isOwn;
  }
}
