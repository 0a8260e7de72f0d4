// Starts the page: one comparison, or an index that opens each of many.

import { connect } from "./controls.js";
import { every, one } from "./dom.js";
import { PairIndex } from "./index.js";
import { connectRedline } from "./redline.js";

/** @param {HTMLElement} pair */
const start = (pair) => (pair.matches(".versions") ? connectRedline(pair) : connect(pair));

/**
 * Shows the pair that the address names, or else the index, as it was left.
 * @param {HTMLElement} element
 * @param {HTMLElement[]} pairs
 */
function route(element, pairs) {
  const index = new PairIndex(element);
  /** @type {Map<HTMLElement, import("./history.js").PlaceHistory>} */
  const connected = new Map();
  /** @type {HTMLElement | undefined} */
  let current;
  let indexTop = 0;
  const follow = () => {
    const previous = current;
    current = pairs.find((pair) => `#${pair.id}` === location.hash);
    for (const pair of pairs) pair.classList.toggle("current", pair === current);
    element.hidden = Boolean(current);
    document.title = `${(current ?? element).dataset.title} · predalign`;
    if (current) {
      if (!connected.has(current)) connected.set(current, start(current));
      one(current, "h1").focus({ preventScroll: true });
    } else {
      index.address = location.hash;
      if (previous) one(element, `a[href="#${previous.id}"]`).focus({ preventScroll: true });
    }
    if (!current || !connected.get(current)?.restore()) scrollTo(0, current ? 0 : indexTop);
  };
  history.scrollRestoration = "manual";
  element.addEventListener("click", () => (indexTop = scrollY));
  addEventListener("hashchange", follow);
  index.arrange();
  follow();
}

const [indexElement] = every(document, "#index");
const allPairs = every(document, ".pair");
if (!indexElement) {
  for (const pair of allPairs) start(pair).restore();
} else if (allPairs.length) {
  // The index is written last, when all the counts are known, but it is read first.
  one(document, "main").prepend(indexElement);
  route(indexElement, allPairs);
}
