// The lesson and files that `gridsh demo --live` puts in a page.

import {home, resolve} from "./disk.js";
import {say} from "./elements.js";

/**
 * @import {Store} from "./store.js"
 * @typedef {object} Handout
 * @property {string} title
 * @property {string} lesson  a bundled one's name, or that of one of the files
 * @property {number} step
 * @property {{name: string, data: string, digest: string}[]} files  with their data in base64
 */

/** Where each version of each handed-out file was put. */
const recordPath = `${home}/.gridsh/handouts.json`;

/** @param {string} base64 */
export function fromBase64(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return bytes;
}

/**
 * Adds the files that the student does not have, and replaces none: if a name is taken by anything but a
 * copy of this same file, edited or not, the file gets another. It gives the lesson to play.
 * @param {Handout} handout
 * @param {Store} store
 */
export function handOut(handout, store) {
  const {entries} = store.disk, record = readRecord(store), moved = [];
  let lesson = handout.lesson;
  for (const {name, data, digest} of handout.files) {
    const bytes = fromBase64(data), key = `${digest} ${name}`;
    let path = record.get(key) ?? resolve(name);
    const old = entries.get(path)?.bytes;
    if (old && !record.has(key) && (old.length !== bytes.length || old.some((byte, i) => byte !== bytes[i]))) {
      path = store.freePath(path);
      moved.push(`You already have a ${name}, so this lesson's is ${path.slice(home.length + 1)}.`);
    }
    if (!entries.has(path)) {
      store.apply({kind: "put", path, bytes}, handout);
    }
    record.set(key, path);
    lesson = name === handout.lesson ? path.slice(home.length + 1) : lesson;
  }
  store.apply({kind: "put", path: recordPath, bytes: new TextEncoder().encode(JSON.stringify([...record]))}, handout);
  say("handout", moved.join(" "));
  return lesson;
}

/** @param {Store} store @returns {Map<string, string>} */
function readRecord(store) {
  try {
    return new Map(JSON.parse(new TextDecoder().decode(store.disk.entries.get(recordPath)?.bytes)));
  } catch {
    return new Map();
  }
}
