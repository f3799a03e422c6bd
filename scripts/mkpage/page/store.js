// The page's Disk, kept in the browser's IndexedDB.

import {openDB} from "idb";
import {Disk, home, nameOf, numbered} from "./disk.js";
import {say} from "./elements.js";

/**
 * @import {Bytes, Change} from "./disk.js"
 * @typedef {{path: string, stamp: number, bytes: Bytes | null}} Stored  the stamp tells one save from another
 */

/** @param {string} path */
const isKept = path => path.startsWith(home + "/") && !/^\.gridsh-\w+\.tmp$/.test(nameOf(path));

export class Store {
  constructor() {
    this.disk = new Disk();
    /** Paths that are yet to be stored. @type {Set<string>} */
    this.unsaved = new Set();
    this.saving = false;
    /** Of each path, as this page last read or wrote it. @type {Map<string, number>} */
    this.stamps = new Map();
    /** Unset if the stored files could not be read, since saving might then replace them. @type {import("idb").IDBPDatabase | undefined} */
    this.database = undefined;
    /** @type {((change: Change, author: object) => void)[]} */
    this.listeners = [];
  }

  async open() {
    try {
      this.database = await openDB("gridsh", 1, {upgrade: database => database.createObjectStore("files", {keyPath: "path"})});
      await this.reload();
    } catch {
      this.database = undefined;
      this.warn();
    }
    addEventListener("focus", () => this.reload().catch(() => this.warn()));
    addEventListener("beforeunload", event => {
      if (this.saving || [...this.unsaved].some(path => !path.startsWith(`${home}/.gridsh`))) {
        event.preventDefault();
      }
    });
  }

  warn() {
    say("storage", "This browser is not storing your files or history. Download your work before you close or reload the page.");
  }

  /** Takes in what is stored, by an earlier visit or another tab. */
  async reload() {
    if (!this.database) {
      return;
    }
    const before = new Map(this.stamps);
    /** @type {Stored[]} */
    const files = await this.database.getAll("files");
    const stored = new Map(files.map(file => [file.path, file]));
    for (const path of new Set([...stored.keys(), ...before.keys()])) {
      const file = stored.get(path), known = this.stamps.get(path);
      if (file?.stamp !== known && known === before.get(path) && !this.unsaved.has(path)) {
        this.note(path, file);
        this.apply(file ? {kind: "put", path, bytes: file.bytes} : {kind: "remove", path}, this);
      }
    }
  }

  /** @param {string} path @param {Stored | undefined} file */
  note(path, file) {
    if (file) {
      this.stamps.set(path, file.stamp);
    } else {
      this.stamps.delete(path);
    }
  }

  /** @param {Change} change @param {object} author  lets a listener know its own changes */
  apply(change, author) {
    const touched = this.disk.apply(change);
    if (author !== this) {
      touched.filter(isKept).forEach(path => this.unsaved.add(path));
      void this.save();
    }
    this.listeners.forEach(listener => listener(change, author));
  }

  async save() {
    if (!this.database || this.saving || this.unsaved.size === 0) {
      return;
    }
    this.saving = true;
    let paths = [...this.unsaved];
    try {
      while (paths.length > 0) {
        this.unsaved.clear();
        const transaction = this.database.transaction("files", "readwrite");
        await Promise.all([transaction.done, ...paths.map(path => this.put(transaction.store, path))]);
        paths = [...this.unsaved];
      }
      say("storage", "");
    } catch {
      paths.forEach(path => this.unsaved.add(path));
      this.warn();
    }
    this.saving = false;
  }

  /** @param {import("idb").IDBPObjectStore<unknown, ["files"], "files", "readwrite">} table @param {string} path */
  async put(table, path) {
    const entry = this.disk.entries.get(path);
    /** @type {Stored | undefined} */
    const file = entry && {path, stamp: Math.random(), bytes: entry.isFolder ? null : entry.bytes.slice()};
    this.note(path, file);
    await (file ? table.put(file) : table.delete(path));
  }

  /** Numbers a file's name, if need be, to make it unlike any other. @param {string} path */
  freePath(path) {
    return numbered(path, free => !this.disk.entries.has(free));
  }
}
