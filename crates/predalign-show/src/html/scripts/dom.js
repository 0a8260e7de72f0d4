// Small means of finding and making elements.

/**
 * The first element that matches, which the page is known to have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T}
 */
export function one(parent, selector) {
  return /** @type {T} */ (parent.querySelector(selector));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function every(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * The nearest element that matches, from where an event happened.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function within(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * A new element. Strings among its children stay text.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, children = []) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) element.append(child);
  return element;
}

/**
 * Makes a list one tab stop, inside which the arrow keys move. Call the result again after the list changes.
 * @param {HTMLElement} list
 * @param {string} selector What can be focused in it.
 */
export function rove(list, selector) {
  /** @param {Element | undefined} stop */
  const setStop = (stop) => {
    for (const item of every(list, selector)) item.tabIndex = item === stop ? 0 : -1;
  };
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    const from = within(event, selector);
    if (!step || !from || event.altKey) return;
    const items = every(list, selector).filter((item) => item.offsetParent);
    const next = items[items.indexOf(from) + step] ?? from;
    event.preventDefault();
    setStop(next);
    next.focus();
  });
  const reset = () => setStop(every(list, selector).find((item) => !item.closest(".minor")));
  reset();
  return reset;
}

/**
 * Acts on keys while a comparison is on show.
 * @param {HTMLElement} pair
 * @param {Record<string, (() => void) | undefined>} keys
 */
export function onKeys(pair, keys) {
  addEventListener("keydown", (event) => {
    const isTaken = event.defaultPrevented || (event.key.startsWith("Arrow") && within(event, "input"));
    const act = keys[event.key];
    if (!act || isTaken || !pair.offsetParent || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });
}
