// The card: a sentence with its evidence, or one step below that, a word with its link.

import { every, make, one, rove } from "./dom.js";

/** @import { Against, Choice, Detail, Explanation, RoleRow, WordPlace } from "./detail.js" */

/** @type {Record<string, string>} */
const RELATIONS = {
  paraphrase: "means the same as",
  containment: "says more than",
  "backwards-containment": "says less than",
};

/**
 * What a click on an element goes to, as `controls.js` reads it.
 * @param {Choice} choice
 */
export function goTo({ text, sentence, word }) {
  return { "data-go": [text, sentence, word].filter((part) => part !== undefined).join(":") };
}

/** @param {HTMLElement[]} buttons */
export function chips(buttons) {
  const list = make("div", { class: "chips" }, buttons);
  rove(list, "button");
  return list;
}

/** @param {string} words */
const note = (words) => make("p", { class: "quiet" }, [words]);

/**
 * @param {string[]} headings
 * @param {{name: (Node | string)[], cells: (Node | string)[][]}[]} rows
 */
function table(headings, rows) {
  const head = make("tr", {}, [make("td"), ...headings.map((heading) => make("th", { scope: "col" }, [heading]))]);
  const body = rows.map(({ name, cells }) =>
    make("tr", {}, [make("th", { scope: "row" }, name), ...cells.map((cell) => make("td", {}, cell))]),
  );
  return make("table", {}, [make("thead", {}, [head]), make("tbody", {}, body)]);
}

/** @param {Explanation} explanation */
function measures({ raw, normalised, weights }) {
  const rows = Object.keys(raw).map((measure) => ({
    name: [measure],
    cells: [raw, normalised, weights].map((figures) => [figures[measure].toFixed(2)]),
  }));
  return table(["measured", "normalised", "weight"], rows);
}

export class Card {
  /**
   * @param {HTMLElement} pair
   * @param {Detail} detail
   * @param {import("./panes.js").Panes} panes
   */
  constructor(pair, detail, panes) {
    this.element = one(pair, ".card");
    this.hint = one(this.element, ".hint");
    this.detail = detail;
    this.panes = panes;
    this.isCheck = detail.record.mode === "check";
  }

  /** @param {Choice | null} choice */
  show(choice) {
    const hadFocus = this.element.contains(document.activeElement);
    if (!choice) this.element.replaceChildren(this.hint);
    else if (choice.word === undefined) this.element.replaceChildren(...this.ofSentence(choice));
    else this.element.replaceChildren(...this.ofWord({ text: choice.text, word: choice.word }));
    this.element.scrollTop = 0;
    if (hadFocus) this.element.focus({ preventScroll: true });
  }

  /**
   * A text's name inside a sentence.
   * @param {number} text
   */
  name(text) {
    const { label } = this.detail.texts[text];
    return this.isCheck ? `the ${label.toLowerCase()}` : label;
  }

  /**
   * A sentence as its pane shows it, with the chosen word marked.
   * @param {Choice} choice
   */
  quote(choice) {
    const original = this.panes.all[choice.text].sentences[choice.sentence];
    const copies = [...original.cloneNode(true).childNodes];
    const cells = () => copies.flatMap((cell, at) => [...(at ? [" | "] : []), ...cell.childNodes]);
    const words = make("span", { class: "words" }, original.matches("tr") ? cells() : copies);
    for (const word of every(words, "[data-word]")) {
      word.classList.toggle("active", word.dataset.word === String(choice.word));
    }
    const label = `${this.detail.texts[choice.text].label}${this.isCheck ? " " : ""}${choice.sentence + 1}`;
    const where = make("a", { class: "where", href: `#${original.id}` }, [label]);
    return make("p", { class: "quote", ...goTo(choice) }, [where, " ", words]);
  }

  /**
   * A sentence's verdict in plain words.
   * @param {Choice} choice
   * @param {string} look The class that the sentence has.
   */
  title({ text }, look) {
    const others = this.detail.texts.length > 2 ? "another text" : this.name(1 - text);
    const titles = {
      conflict: `≠ Conflicts with ${others}`,
      unsupported: this.isCheck ? "+ Not in the source" : `+ Only in ${this.name(text)}`,
      partial: this.isCheck ? "± Partly supported" : `± Partly in ${others}`,
      supported: this.isCheck ? "= Supported" : `= Also in ${others}`,
      boilerplate: "Boilerplate, which is not compared",
    };
    const isJudged = this.detail.record.mode === "diff" || (this.isCheck && text === 1);
    return new Map(Object.entries(titles)).get(look) ?? (isJudged ? "It claims nothing to compare" : "A sentence");
  }

  /** @param {Against} against */
  evidence({ text, verdict, differs, evidence }) {
    const name = this.name(text);
    const headings = {
      conflict: `${name} says it differently`,
      unsupported: `${name} does not say it${evidence.length ? ". The closest" : ""}`,
      partial: `${name} says part of it`,
      supported: `${name} says it`,
    };
    const unjudged = this.isCheck ? "evidence for" : `shares events with ${name}`;
    const heading = differs
      ? `${headings.conflict}${differs.startsWith("Says it") ? "" : `: ${differs.toLowerCase()}`}`
      : (new Map(Object.entries(headings)).get(verdict ?? "") ?? unjudged);
    const quotes = evidence.map((sentence) => this.quote({ text, sentence }));
    return [make("h4", {}, [heading[0].toUpperCase() + heading.slice(1)]), ...quotes];
  }

  /**
   * The phrases of a sentence that the other text words in another way.
   * @param {Choice} choice
   */
  phrases({ text, sentence }) {
    const own = this.detail.record.fragments.filter((fragment) => fragment.sentences[text] === sentence);
    const lines = own.map(({ texts: [a, b], relation }) => {
      const between = make("span", { class: "quiet" }, [` ${RELATIONS[relation ?? ""] ?? "goes with"} `]);
      return make("p", {}, [make("bdi", {}, [`“${a}”`]), between, make("bdi", {}, [`“${b}”`])]);
    });
    return lines.length ? [make("h4", {}, ["In other words"]), ...lines] : [];
  }

  /** @param {Choice} choice */
  ofSentence(choice) {
    const element = this.panes.all[choice.text].sentences[choice.sentence];
    const against = this.detail.texts[choice.text].against[choice.sentence];
    const events = this.detail.wordsIn(choice).map((place) => {
      const other = this.detail.linksOf(place)[0]?.other;
      const words = [place, ...(other ? [other] : [])].map((own) => this.detail.word(own).text);
      return make("button", goTo(this.detail.choiceOf(place)), [words.join(" ↔ ")]);
    });
    const chances = against.flatMap(({ text, support }) =>
      support === null ? [] : [`The chance that ${this.name(text)} bears out all of it is ${Math.round(100 * support)}%.`],
    );
    const weight = `Its weight in its own text is ${Number(element.dataset.weight).toFixed(2)}.`;
    // Several texts' chances would crowd the card, and each text's verdict is already on it.
    const figures = chances.length === 1 ? `${chances[0]} ${weight}` : weight;
    const look = element.classList[1];
    return [
      make("h3", { class: look }, [this.title(choice, look)]),
      this.quote(choice),
      ...against.flatMap((own) => this.evidence(own)),
      ...(events.length ? [make("h4", {}, ["Its events"]), chips(events)] : []),
      ...this.phrases(choice),
      ...(chances.length ? [note(figures)] : []),
    ];
  }

  /**
   * How each word is told, and who takes part.
   * @param {WordPlace[]} places
   * @param {RoleRow[]} roles
   */
  participants(places, roles) {
    const tellings = places.map((place) => [this.detail.word(place).telling || "a fact"]);
    const rows = roles.map(({ description, label, cells }) => ({
      name: [description, make("small", {}, [label])],
      cells: cells.map((cell) => [cell.text, " ", make("i", { class: "quiet" }, [cell.note ?? ""])]),
    }));
    const labels = places.map((place) => this.detail.texts[place.text].label);
    return table(labels, [{ name: ["told as"], cells: tellings }, ...rows]);
  }

  /** @param {WordPlace} place */
  ofWord(place) {
    const [best, ...rest] = this.detail.linksOf(place);
    const ends = best?.tie.ends ?? [place];
    const others = best ? rest.map((link) => link.other) : this.detail.toldElsewhere(place);
    const { sentence } = this.detail.word(place);
    const buttons = others.map((other) => {
      const label = `${this.detail.word(other).text} in ${this.name(other.text)}, sentence ${this.detail.word(other).sentence + 1}`;
      return make("button", goTo(this.detail.choiceOf(other)), [label]);
    });
    const alone = others.length
      ? "This word has no link of its own."
      : `Only ${this.name(place.text)} tells this event.`;
    const score =
      typeof best?.tie.score === "number" ? `One event, with a link score of ${best.tie.score.toFixed(2)}.` : "";
    return [
      make("h3", {}, [ends.map((end) => this.detail.word(end).text).join(" ↔ ")]),
      note(best ? `${best.tie.differs ? `≠ ${best.tie.differs}. ` : ""}${score}` : alone),
      ...ends.map((end) => this.quote(this.detail.choiceOf(end))),
      this.participants(ends, best?.tie.roles ?? this.detail.word(place).roles),
      ...(best?.tie.explanation ? [measures(best.tie.explanation)] : []),
      ...(buttons.length ? [make("h4", {}, ["The same event elsewhere"]), chips(buttons)] : []),
      make("button", goTo({ text: place.text, sentence }), ["↑ The whole sentence"]),
    ];
  }
}
