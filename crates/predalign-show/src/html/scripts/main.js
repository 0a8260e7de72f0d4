// Starts the page: one comparison, or an index that opens each of many.

import { connect } from "./controls.js";
import { every, one } from "./dom.js";
import { PairIndex } from "./index.js";

/**
 * Shows the pair that the address names, or else the index, as it was left.
 * @param {HTMLElement} element
 * @param {HTMLElement[]} pairs
 */
function route(element, pairs) {
  const index = new PairIndex(element);
  const connected = new Set();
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
      if (!connected.has(current)) connect(current);
      connected.add(current);
      one(current, "h1").focus({ preventScroll: true });
    } else {
      index.address = location.hash;
      if (previous) one(element, `a[href="#${previous.id}"]`).focus({ preventScroll: true });
    }
    scrollTo(0, current ? 0 : indexTop);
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
  allPairs.forEach(connect);
} else if (allPairs.length) {
  // The index is written last, when all the counts are known, but it is read first.
  one(document, "main").prepend(indexElement);
  route(indexElement, allPairs);
}
