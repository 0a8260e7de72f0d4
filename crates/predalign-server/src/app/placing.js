// Which box each of several files goes to.

/**
 * @import { Command } from "./api.js"
 * @import { Content } from "./panel.js"
 * @typedef {Content | undefined} Box What a box holds, if anything.
 */

/** Words in a file's name that mark it as the earlier version, and as the later. */
const AGES = [/(^|[^a-z])(old|before|original|previous)([^a-z]|$)/i, /(^|[^a-z])(new|after|revised|final)([^a-z]|$)/i];

/** @param {Content} file */
function age({ text }) {
  const [isOld, isNew] = AGES.map((words) => words.test(String(text.id)));
  return Number(isNew) - Number(isOld);
}

/**
 * One file replaces the box that it is given to. Several take the empty boxes too, and then new ones; but as many files
 * as there are full boxes replace them all.
 * @param {Content[]} files
 * @param {Box[]} boxes
 * @param {number | undefined} target
 */
function spread(files, boxes, target) {
  if (files.length >= boxes.length && (files.length > 1 || target !== undefined)) return files;
  const result = boxes.map((box, at) => (at === target ? undefined : box));
  const free = [...result.keys()].filter((at) => !result[at] && at !== target);
  const places = target === undefined ? free : [target, ...free];
  files.forEach((file, at) => (result[places[at] ?? result.length] = file));
  return result;
}

/**
 * The text to check is last. Of several files it is the shortest, unless they are given to a source while a text waits
 * for its sources.
 * @param {Content[]} files
 * @param {Box[]} boxes
 * @param {number | undefined} target
 */
function forCheck(files, boxes, target) {
  const [sources, text] = [boxes.slice(0, -1), boxes.at(-1)];
  const source = target === sources.length ? undefined : target;
  const isForText = target === sources.length || (target === undefined && !text && sources.every(Boolean));
  const wantsSources = text && !isForText && !sources.every(Boolean);
  if (files.length === 1 ? !isForText : wantsSources) return [...spread(files, sources, source), text];
  const shortest = files.reduce((one, next) => (next.text.text.length <= one.text.text.length ? next : one));
  const rest = files.filter((file) => file !== shortest);
  return [...(rest.length ? spread(rest, sources, source ?? (sources.length === 1 ? 0 : undefined)) : sources), shortest];
}

/**
 * What each box holds once some files are given.
 * @param {Content[]} files
 * @param {Box[]} boxes
 * @param {{command: Command, target: number | undefined}} aim The box that they were dropped on or opened from, if any.
 * @returns {Box[]}
 */
export function placed(files, boxes, { command, target }) {
  if (command === "check") return forCheck(files, boxes, target);
  return spread([...files].sort((one, other) => age(one) - age(other)), boxes, target);
}
