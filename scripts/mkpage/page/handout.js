// The lesson and files that `gridsh demo --live` puts in a page.

import {home, numbered, resolve} from "./disk.js";
import {say} from "./elements.js";

/**
 * @import {Store} from "./store.js"
 * @typedef {object} Handout
 * @property {string} title
 * @property {string} lesson  a bundled one's name, or that of one of the files
 * @property {number} step
 * @property {{name: string, data: string}[]} files  with their data in base64
 */

/** Where a copy is kept of each file as it was handed out, to tell whether it has been changed. @param {string} path */
const originalOf = path => `${home}/.gridsh/handed${path.slice(home.length)}`;

/** @param {Uint8Array | undefined} a @param {Uint8Array} b */
const same = (a, b) => a?.length === b.length && a.every((byte, i) => byte === b[i]);

/** @param {string} base64 */
export function fromBase64(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return bytes;
}

/**
 * Adds the files, and gives the lesson to play. A file that the student has changed since it was handed out stays as it is.
 * Only an unchanged one from another handout is replaced; if anything else has the name, the file takes a numbered one.
 * @param {Handout} handout
 * @param {Store} store
 */
export function handOut(handout, store) {
  /** @param {string} path */
  const read = path => store.disk.entries.get(path)?.bytes;
  const moved = [];
  let lesson = handout.lesson;
  for (const {name, data} of handout.files) {
    const bytes = fromBase64(data);
    /** @param {string} path */
    const suits = path => {
      const old = read(path), original = read(originalOf(path));
      return !old || same(original, bytes) || same(original, old) || same(old, bytes);
    };
    const path = numbered(resolve(name), suits), given = path.slice(home.length + 1);
    if (!read(path) || !same(read(originalOf(path)), bytes)) {
      store.apply({kind: "put", path, bytes}, handout);
      store.apply({kind: "put", path: originalOf(path), bytes}, handout);
      if (given !== name) {
        moved.push(`You already have a ${name}, so this lesson's is ${given}.`);
      }
    }
    lesson = name === handout.lesson ? given : lesson;
  }
  say("handout", moved.join(" "));
  return lesson;
}
