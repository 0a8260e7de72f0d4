// The two sliders, and the counts and lists that follow them. Neither hides a conflict.

import { chips, goTo } from "./card.js";
import { every, make, one, rove } from "./dom.js";

/** @import { Detail, WordPlace } from "./detail.js" */

/**
 * @param {HTMLElement} label
 * @param {(least: number) => void} follow
 */
function onSlide(label, follow) {
  /** @type {HTMLInputElement} */
  const input = one(label, "input");
  input.addEventListener("input", () => {
    one(label, ".value").textContent = input.valueAsNumber.toFixed(2);
    label.classList.toggle("is-set", input.valueAsNumber > 0);
    follow(input.valueAsNumber);
  });
}

/**
 * Sets each count but that of the conflicts.
 * @param {HTMLElement} pair
 * @param {(verdict: string, text: number | null) => number} count
 */
function recount(pair, count) {
  for (const tile of every(pair, ".counts li:not(.conflict)")) {
    const number = count(tile.dataset.verdict ?? "", tile.dataset.text ? Number(tile.dataset.text) : null);
    one(tile, "b").textContent = String(number);
    tile.lastChild?.replaceWith(
      tile.lastChild.textContent?.replace(/events?$/, number === 1 ? "event" : "events") ?? "",
    );
    tile.classList.toggle("none", number === 0);
  }
}

/**
 * Folds a list after its first rows, and returns the function that does so again once rows are filtered.
 * @param {HTMLElement} list
 */
export function foldable(list) {
  const [button, resetStop] = [one(list, ".more"), rove(list, ".where")];
  const fold = () => {
    const [rows, shown] = [every(list, ".rows > :not(.minor)"), Number(list.dataset.shown)];
    const isOpen = list.classList.contains("open");
    rows.forEach((row, at) => row.classList.toggle("extra", at >= shown));
    list.hidden = rows.length === 0;
    button.hidden = rows.length <= shown;
    button.textContent = isOpen ? "Show fewer" : `Show ${rows.length - shown}${shown ? " more" : ""}`;
    button.setAttribute("aria-expanded", String(isOpen));
    resetStop();
  };
  button.addEventListener("click", () => {
    if (!list.classList.toggle("open")) list.scrollIntoView({ block: "nearest" });
    fold();
  });
  fold();
  return fold;
}

/**
 * Folds the lists, and lets the slider of weights set aside the sentences that matter less.
 * @param {HTMLElement} pair
 * @param {() => void} changed
 */
export function filterByWeight(pair, changed) {
  const folds = every(pair, ".list").map(foldable);
  for (const label of every(pair, ".slider.weight")) {
    onSlide(label, (least) => {
      for (const element of every(pair, "[data-weight]:not(.conflict, .plain, .boilerplate)")) {
        element.classList.toggle("minor", Number(element.dataset.weight) < least);
      }
      recount(pair, (verdict, text) => {
        const scope = text === null ? pair : every(pair, "article")[text];
        return every(scope, `.text .s.${verdict}:not(.minor)`).length;
      });
      for (const fold of folds) fold();
      changed();
    });
  }
}

/**
 * The events that the texts share at the least score, and those that each then has alone.
 * @param {Detail} detail
 */
function sortedEvents(detail) {
  const { events } = detail.record;
  const unshared = events.filter((event) => !detail.isShared(event)).flatMap((event) => event.leads);
  return {
    disputed: events.filter((event) => event.status === "conflict").map((event) => event.leads),
    shared: events.filter((event) => event.status === "shared" && detail.isShared(event)).map((event) => event.leads),
    alone: detail.texts.map((_, text) => unshared.filter((lead) => lead.text === text).map((lead) => [lead])),
  };
}

/**
 * @param {Detail} detail
 * @param {string} heading
 * @param {WordPlace[][]} events
 */
function eventList(detail, heading, events) {
  const buttons = events.map((leads) => {
    const words = new Set(leads.map((lead) => detail.word(lead).text));
    return make("button", goTo(detail.choiceOf(leads[0])), [[...words].join(" ↔ ")]);
  });
  return events.length ? [make("h2", {}, [heading]), chips(buttons)] : [];
}

/**
 * @param {HTMLElement} pair
 * @param {Detail} detail
 */
function showEvents(pair, detail) {
  const { disputed, shared, alone } = sortedEvents(detail);
  const labels = detail.texts.map((text) => text.label);
  const counts = [`${shared.length} shared`, ...alone.map((own, text) => `${own.length} only in ${labels[text]}`)];
  one(pair, ".event-counts").textContent = `Events: ${counts.join(" · ")}. Shared ones have a solid underline.`;
  one(pair, ".event-lists").replaceChildren(
    make("p", { class: "quiet" }, [detail.record.support ?? ""]),
    ...eventList(detail, "Events in conflict", disputed),
    ...eventList(detail, "Shared events", shared),
    ...alone.flatMap((own, text) => eventList(detail, `Events only in ${labels[text]}`, own)),
  );
  every(pair, ".text").forEach((prose, text) => {
    for (const element of every(prose, "[data-word]")) {
      element.classList.toggle("linked", detail.toldElsewhere({ text, word: Number(element.dataset.word) }).length > 0);
    }
  });
  if (detail.record.mode === "unjudged") recount(pair, (_, text) => (text === null ? shared : alone[text]).length);
}

/**
 * Shows the events while their box is ticked, and lets the slider of scores drop the weaker links.
 * @param {HTMLElement} pair
 * @param {Detail} detail
 * @param {() => void} changed
 */
export function filterByScore(pair, detail, changed) {
  /** @type {HTMLInputElement} */
  const box = one(pair, ".show-events");
  const toggle = () => {
    pair.classList.toggle("with-events", box.checked);
    for (const part of every(pair, ".event-tools, .event-lists")) part.hidden = !box.checked;
    if (box.checked) showEvents(pair, detail);
  };
  box.addEventListener("change", toggle);
  toggle();
  // Only the learned method's scores are probabilities. The others' can pass 1.
  const topScore = detail.record.ties.reduce((top, tie) => Math.max(top, tie.score ?? 0), 1);
  one(pair, ".score input").setAttribute("max", String(Math.ceil(topScore)));
  onSlide(one(pair, ".score"), (least) => {
    detail.leastScore = least;
    showEvents(pair, detail);
    changed();
  });
}
