// Shows the report, and offers it and its record for saving.

import { find } from "./dom.js";

/** @import { Answer, Command } from "./api.js" */

const OUTDATED = "The texts or settings have changed since this report was made. Run it again to bring it up to date.";

export class Result {
  element = find("#result", HTMLElement);
  notice = find("#notice", HTMLElement);
  report = find("#save-report", HTMLAnchorElement);
  record = find("#save-json", HTMLAnchorElement);

  /**
   * @param {Command} command
   * @param {Answer} answer
   */
  show(command, { html, json, warnings }) {
    offer(this.report, `predalign-${command}.html`, new Blob([html], { type: "text/html;charset=utf-8" }));
    offer(this.record, `predalign-${command}.json`, new Blob([json], { type: "application/json" }));
    // A new frame adds nothing to the browser's history. With no allow-same-origin, the report's script can reach
    // neither this page nor the server.
    const frame = document.createElement("iframe");
    frame.title = "The report";
    frame.sandbox.add("allow-scripts");
    frame.src = this.report.href;
    find("#frame", HTMLElement).replaceChildren(frame);
    this.notice.textContent = warnings.join("\n");
    this.element.hidden = false;
  }

  reveal() {
    find("#result-title", HTMLElement).focus({ preventScroll: true });
    this.element.scrollIntoView();
  }

  markOutdated() {
    this.notice.textContent = OUTDATED;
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
