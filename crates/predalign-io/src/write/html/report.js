"use strict";

const index = document.getElementById("index");
const pairs = [...document.querySelectorAll(".pair")];

/** Marks an event in every text, shows its card, and brings it into view in the texts that were not pointed at. */
function show(pair, target) {
  const event = target.dataset.event;
  for (const mark of pair.querySelectorAll(".active")) mark.classList.remove("active");
  for (const text of pair.querySelectorAll(".text")) {
    const marks = [...text.querySelectorAll(`[data-event="${event}"]`)];
    for (const mark of marks) mark.classList.add("active");
    const inView = (mark) =>
      mark.offsetTop >= text.scrollTop && mark.offsetTop + mark.offsetHeight <= text.scrollTop + text.clientHeight;
    if (marks.length && !text.contains(target) && !marks.some(inView)) {
      text.scrollTop = marks[0].offsetTop - text.clientHeight / 3;
    }
  }
  pair.querySelector(".card").replaceChildren(pair.querySelector(`[data-card="${event}"]`).content.cloneNode(true));
}

for (const pair of pairs) {
  // After a click the card stays, so that the pointer can cross other events on its way there.
  let pinned = null;
  const eventAt = (happening) => happening.target.closest("[data-event]");
  pair.addEventListener("mouseover", (happening) => {
    if (!pinned && eventAt(happening)) show(pair, eventAt(happening));
  });
  pair.addEventListener("focusin", (happening) => {
    if (eventAt(happening)) show(pair, eventAt(happening));
  });
  pair.addEventListener("click", (happening) => {
    if (happening.target.closest(".card")) return;
    pinned = eventAt(happening) === pinned ? null : eventAt(happening);
    if (pinned) show(pair, pinned);
    // On a phone the texts are stacked, and the card would cover the lower one.
    if (pinned && innerHeight < pair.offsetHeight) pair.querySelector(".texts").scrollIntoView();
  });
  pair.addEventListener("keydown", (happening) => {
    if (happening.key === "Escape") pinned = null;
  });
  pair.querySelector("input[type=range]").addEventListener("input", ({ target }) => {
    pair.querySelector("output").value = Number(target.value).toFixed(2);
    for (const mark of pair.querySelectorAll("[data-score]")) {
      mark.classList.toggle("weak", Number(mark.dataset.score) < Number(target.value));
    }
  });
}

if (index) {
  const route = () => {
    const chosen = pairs.find((pair) => `#${pair.id}` === location.hash);
    index.hidden = Boolean(chosen);
    for (const pair of pairs) pair.hidden = pair !== chosen;
  };
  for (const link of document.querySelectorAll(".back")) link.hidden = false;
  addEventListener("hashchange", route);
  route();
  index.addEventListener("input", () => {
    const wanted = document.getElementById("find").value.toLowerCase();
    const onlyDisputed = document.getElementById("disputed").checked;
    for (const row of index.querySelectorAll("tbody tr")) {
      row.hidden = !row.textContent.toLowerCase().includes(wanted) || (onlyDisputed && row.dataset.conflicts === "0");
    }
  });
}
