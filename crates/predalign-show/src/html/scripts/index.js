// The index of many pairs. Its filter and order are kept in the address, so they outlast going back and reloading.

import { every, one, rove } from "./dom.js";

const COLLATOR = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

export class PairIndex {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {HTMLInputElement} */
    this.find = one(element, "#find");
    /** @type {HTMLInputElement} */
    this.disputed = one(element, "#disputed");
    this.headings = every(element, "thead th");
    this.rows = every(element, "tbody tr");
    this.resetStop = rove(one(element, "tbody"), "tr:not([hidden]) a");
    this.order = { column: 0, isDescending: false };
    element.addEventListener("input", () => this.change());
    this.headings.forEach((heading, column) => {
      heading.addEventListener("click", () => {
        const isDescending = column === this.order.column ? !this.order.isDescending : heading.matches(".number");
        this.order = { column, isDescending };
        this.change();
      });
    });
  }

  get address() {
    const query = new URLSearchParams();
    if (this.find.value) query.set("find", this.find.value);
    if (this.disputed.checked) query.set("conflicts", "1");
    if (this.order.column) query.set("sort", String(this.order.column));
    if (this.order.isDescending) query.set("down", "1");
    return query.size ? `#index?${query}` : "#index";
  }

  set address(address) {
    const query = new URLSearchParams(address.replace(/^[^?]*/, ""));
    const column = Number(query.get("sort"));
    this.find.value = query.get("find") ?? "";
    this.disputed.checked = query.has("conflicts");
    this.order = { column: column in this.headings ? column : 0, isDescending: query.has("down") };
    this.arrange();
  }

  change() {
    this.arrange();
    history.replaceState(null, "", this.address);
  }

  arrange() {
    const { column, isDescending } = this.order;
    const wanted = this.find.value.toLowerCase().split(/\s+/);
    for (const row of this.rows) {
      const words = row.children[1].textContent.toLowerCase();
      row.hidden =
        !wanted.every((word) => words.includes(word)) || (this.disputed.checked && row.dataset.conflicts === "0");
      // Printing the index prints the pairs that it lists.
      document.querySelector(one(row, "a").getAttribute("href") ?? "")?.classList.toggle("unlisted", row.hidden);
    }
    /** @param {HTMLElement} row */
    const key = (row) => row.children[column].getAttribute("data-key") ?? "";
    const sorted = [...this.rows].sort((a, b) => (isDescending ? -1 : 1) * COLLATOR.compare(key(a), key(b)));
    one(this.element, "tbody").append(...sorted);
    this.headings.forEach((heading, at) => {
      if (at === column) heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
      else heading.removeAttribute("aria-sort");
    });
    const found = this.rows.filter((row) => !row.hidden).length;
    one(this.element, "#found").textContent = `${found} of ${this.rows.length} shown`;
    for (const link of every(document, ".up a")) link.setAttribute("href", this.address);
    this.resetStop();
  }
}
