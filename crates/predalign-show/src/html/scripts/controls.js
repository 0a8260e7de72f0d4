// Clicks and keys in one comparison. Moving the pointer does nothing.

import { Bar } from "./bars.js";
import { onKeys, one, rove, within } from "./dom.js";
import { filterByScore, filterByWeight } from "./filters.js";
import { PlaceHistory } from "./history.js";
import { Viewer } from "./viewer.js";

/**
 * What a click chooses: the place that a quotation names, a sentence, or while events are shown, a word.
 * @param {MouseEvent} event
 * @param {Viewer} viewer
 * @returns {import("./detail.js").Choice | null}
 */
function clicked(event, viewer) {
  const place = within(event, "[data-go]")?.dataset.go?.split(":").map(Number);
  if (place) return { text: place[0], sentence: place[1], word: place[2] };
  const [sentence, word] = [within(event, ".text .s"), within(event, ".with-events [data-word]")];
  if (!sentence) return null;
  return {
    text: viewer.panes.all.findIndex((pane) => pane.text.contains(sentence)),
    sentence: Number(sentence.dataset.n) - 1,
    word: word ? Number(word.dataset.word) : undefined,
  };
}

/**
 * Brings a comparison to life. It must be on show, since its texts are measured.
 * @param {HTMLElement} pair
 */
export function connect(pair) {
  const viewer = new Viewer(pair);
  const places = new PlaceHistory(pair, viewer);
  const bars = viewer.panes.all.map((pane, text) => new Bar(pane, (sentence) => viewer.choose({ text, sentence })));
  filterByWeight(pair, () => bars.forEach((bar) => bar.draw()));
  filterByScore(pair, viewer.detail, () => viewer.mark());
  rove(one(pair, ".tabs"), "button");

  /** @type {Record<string, (() => void) | undefined>} */
  const buttons = {
    next: () => viewer.stepToChange(1),
    previous: () => viewer.stepToChange(-1),
    back: () => viewer.back(),
  };
  pair.addEventListener("click", (event) => {
    const [choice, tab] = [clicked(event, viewer), within(event, ".tabs button")];
    buttons[within(event, "[data-do]")?.dataset.do ?? ""]?.();
    if (tab) {
      viewer.panes.want([Number(tab.dataset.text)]);
      const counterpart =
        viewer.choice && viewer.counterparts(viewer.choice).find((own) => String(own.text) === tab.dataset.text);
      if (counterpart) viewer.panes.all[counterpart.text].reveal(viewer.elementOf(counterpart));
      if (viewer.choice) viewer.level(viewer.choice);
    }
    // A drag that selects words to copy ends in a click too.
    if (choice && (within(event, "a, button") || getSelection()?.isCollapsed !== false)) {
      event.preventDefault();
      if (within(event, ".desk")) viewer.choose(choice);
      else places.jump(() => viewer.choose(choice));
    }
  });

  onKeys(pair, {
    n: buttons.next,
    p: buttons.previous,
    b: buttons.back,
    e: () => viewer.stepToEvent(),
    Escape: () => viewer.clear(),
    ArrowRight: () => viewer.step(1, () => true),
    ArrowLeft: () => viewer.step(-1, () => true),
  });
  return places;
}
