// The JSON that lies beside each comparison, in the shapes of `detail.rs`.

import { one } from "./dom.js";

/**
 * @typedef {{text: number, sentence: number, word?: number}} Choice A sentence, and perhaps an event word in it.
 * @typedef {{text: number, word: number}} WordPlace
 * @typedef {{description: string, label: string, cells: {text: string, note?: string}[]}} RoleRow
 * @typedef {{text: number, verdict: string | null, support: number | null, differs: string | null, evidence: number[]}} Against
 * @typedef {{text: string, sentence: number, event: number | null, telling: string, roles: RoleRow[]}} Word
 * @typedef {Record<"raw" | "normalised" | "weights", Record<string, number>>} Explanation
 * @typedef {{ends: WordPlace[], score: number | null, differs: string | null, roles: RoleRow[], explanation: Explanation | null}} Tie
 * @typedef {{status: string, score: number | null, leads: WordPlace[]}} EventDetail
 * @typedef {{sentences: (number | null)[], texts: string[], relation: string | null}} Phrases
 * @typedef {{label: string, against: Against[][], words: Word[]}} TextDetail
 */

export class Detail {
  /** Weaker links count as none. */
  leastScore = 0;

  /** @param {HTMLElement} pair */
  constructor(pair) {
    /** @type {{mode: string, texts: TextDetail[], ties: Tie[], events: EventDetail[], support: string | null, fragments: Phrases[]}} */
    this.record = JSON.parse(one(pair, "script.detail").textContent);
    this.texts = this.record.texts;
    /** @type {Tie[][][]} */
    this.tiesByWord = this.texts.map((text) => text.words.map(() => []));
    for (const tie of this.record.ties) {
      for (const end of tie.ends) this.tiesByWord[end.text][end.word].push(tie);
    }
  }

  /** @param {WordPlace} place */
  word(place) {
    return this.texts[place.text].words[place.word];
  }

  /**
   * @param {WordPlace} place
   * @returns {Choice}
   */
  choiceOf(place) {
    return { ...place, sentence: this.word(place).sentence };
  }

  /**
   * The event words of a sentence.
   * @param {Choice} choice
   * @returns {WordPlace[]}
   */
  wordsIn({ text, sentence }) {
    return this.texts[text].words.flatMap((own, word) =>
      own.sentence === sentence && own.event !== null ? [{ text, word }] : [],
    );
  }

  /**
   * A word's own links with their other ends: its conflicts, and then the surest first.
   * @param {WordPlace} place
   */
  linksOf(place) {
    /** @param {Tie} tie */
    const rank = (tie) => (tie.differs ? Number.MAX_VALUE : (tie.score ?? 0));
    return this.tiesByWord[place.text][place.word]
      .filter((tie) => rank(tie) >= this.leastScore)
      .sort((first, second) => rank(second) - rank(first))
      .map((tie) => ({ tie, other: tie.ends[tie.ends[0].text === place.text ? 1 : 0] }));
  }

  /**
   * The same event where the other texts tell it, if a link that is strong enough says so.
   * @param {WordPlace} place
   */
  toldElsewhere(place) {
    const event = this.record.events[this.word(place).event ?? -1];
    return event && this.isShared(event) ? event.leads.filter((lead) => lead.text !== place.text) : [];
  }

  /** @param {EventDetail} event */
  isShared(event) {
    return event.status === "conflict" || (event.status === "shared" && (event.score ?? 0) >= this.leastScore);
  }
}
