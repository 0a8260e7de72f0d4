// Shows the report, and offers it, its record and its tracked changes for saving.

import { find, spelled } from "./dom.js";

/** @import { Answer, Command } from "./api.js" */

const OUTDATED = "The texts or settings have changed since this report was made. Run it again to bring it up to date.";
const WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

/** Runs in the report's frame, which keeps to itself the files that are dropped on it, and hears no key outside it. */
function bridge() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    parent.postMessage([...(event.dataTransfer?.files ?? [])], "*");
  });
  addEventListener("message", (event) => {
    if (event.source === parent) dispatchEvent(new KeyboardEvent("keydown", { key: event.data }));
  });
}

export class Result {
  element = find("#result", HTMLElement);
  notice = find("#notice", HTMLElement);
  report = find("#save-report", HTMLAnchorElement);
  record = find("#save-json", HTMLAnchorElement);
  changes = find("#save-word", HTMLAnchorElement);
  paper = find("#paper", HTMLElement).attachShadow({ mode: "closed" });
  frame = document.createElement("iframe");
  /** @type {Promise<unknown>} Ends when the frame has loaded. */
  loading = Promise.resolve();

  /** @param {(files: File[]) => void} onDrop Called with the files that are dropped on the report. */
  constructor(onDrop) {
    addEventListener("message", ({ source, data }) => {
      if (source === this.frame.contentWindow && Array.isArray(data)) onDrop(data.filter((own) => own instanceof File));
    });
    addEventListener("keydown", (event) => this.passOn(event));
  }

  /**
   * @param {Command} command
   * @param {Answer} answer
   */
  show(command, { html, json, docx, warnings }) {
    const type = "text/html;charset=utf-8";
    offer(this.report, `predalign-${command}.html`, new Blob([html], { type }));
    offer(this.record, `predalign-${command}.json`, new Blob([json], { type: "application/json" }));
    const bytes = Uint8Array.from(atob(docx ?? ""), (c) => c.charCodeAt(0));
    offer(this.changes, "predalign-changes.docx", new Blob([bytes], { type: WORD }));
    this.changes.hidden = !docx;
    this.copyToPaper(html);
    URL.revokeObjectURL(this.frame.src);
    // A new frame adds nothing to the browser's history. With no allow-same-origin, the report's script can reach
    // neither this page nor the server.
    this.frame = document.createElement("iframe");
    this.frame.title = "The report";
    this.frame.sandbox.add("allow-scripts");
    this.frame.src = URL.createObjectURL(new Blob([html, `<script>(${bridge})()</script>`], { type }));
    this.loading = new Promise((done) => this.frame.addEventListener("load", done));
    find("#frame", HTMLElement).replaceChildren(this.frame);
    this.notice.textContent = spelled(warnings.join("\n"));
    this.element.hidden = false;
  }

  reveal() {
    find("#result-title", HTMLElement).focus({ preventScroll: true });
    this.element.scrollIntoView();
  }

  markOutdated() {
    this.notice.textContent = OUTDATED;
  }

  /**
   * Hands the report its keys for the next and previous change, unless they are being typed.
   * @param {KeyboardEvent} event
   */
  async passOn({ key, target, ctrlKey, metaKey, altKey }) {
    const isTyped = target instanceof Element && target.closest("textarea, select, input[type=text]");
    if (!["n", "p"].includes(key) || isTyped || ctrlKey || metaKey || altKey || this.element.hidden) return;
    await this.loading;
    this.element.scrollIntoView();
    this.frame.focus();
    this.frame.contentWindow?.postMessage(key, "*");
  }

  /**
   * A browser prints only as much of a frame as is in view, so paper gets a copy of the report, with no script. The
   * copy is made at once, since a browser may count the pages before it says that it is printing.
   * @param {string} html
   */
  copyToPaper(html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const script of page.querySelectorAll("script")) script.remove();
    const style = document.createElement("style");
    style.textContent = page.querySelector("style")?.textContent.replaceAll(":root", ":host") ?? "";
    this.paper.replaceChildren(style, page.body);
  }
}

/**
 * @param {HTMLAnchorElement} link
 * @param {string} name
 * @param {Blob} content
 */
function offer(link, name, content) {
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(content);
  link.download = name;
}
