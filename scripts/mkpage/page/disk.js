// The user's files, in memory. The page keeps one Disk and the worker another, and each sends the other its changes,
// so the page has every file whatever becomes of the worker.

/** The folder that the program starts in. What is under it is stored. */
export const home = "/home";

/** The most bytes that all files together may hold. */
export const capacity = 256 << 20;

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{kind: "put", path: string, bytes: Bytes | null}} Put  a whole file, or with null a folder
 * @typedef {Put
 *   | {kind: "write", path: string, at: number, bytes: Bytes}
 *   | {kind: "resize", path: string, size: number}
 *   | {kind: "rename", path: string, to: string}
 *   | {kind: "remove", path: string}} Change
 */

let inodes = 0;

/** A file or a folder. */
export class Entry {
  /** @param {string} path  "" once it has been removed @param {boolean} isFolder */
  constructor(path, isFolder) {
    this.path = path;
    this.isFolder = isFolder;
    this.inode = ++inodes;
    this.modified = Date.now();
    this.size = 0;
    this.room = new Uint8Array(0);
  }

  get bytes() {
    return this.room.subarray(0, this.size);
  }

  /** @param {number} size */
  resize(size) {
    if (size > this.room.length || size < this.size) {
      const room = new Uint8Array(size < this.size ? size : Math.max(size, Math.min(2 * this.size, capacity)));
      room.set(this.bytes.subarray(0, size));
      this.room = room;
    }
    this.size = size;
    this.modified = Date.now();
  }

  /** @param {number} at @param {Bytes} bytes */
  write(at, bytes) {
    this.resize(Math.max(this.size, at + bytes.length));
    this.room.set(bytes, at);
  }
}

/** @param {string} path */
export const folderOf = path => path.slice(0, path.lastIndexOf("/")) || "/";

/** @param {string} path */
export const nameOf = path => path.slice(path.lastIndexOf("/") + 1);

/** Gives the absolute form of a path, with no "." or "..". @param {string} path @param {string} from */
export function resolve(path, from = home) {
  const parts = [];
  for (const part of (path.startsWith("/") ? path : `${from}/${path}`).split("/")) {
    if (part === "..") {
      parts.pop();
    } else if (part !== "" && part !== ".") {
      parts.push(part);
    }
  }
  return "/" + parts.join("/");
}

/** Gives the first that suits of a.lua, a-2.lua, a-3.lua and so on. @param {string} path @param {(path: string) => boolean} suits */
export function numbered(path, suits) {
  let found = path;
  for (let number = 2; !suits(found); number++) {
    found = path.replace(/(\.[^./]*)?$/, `-${number}$1`);
  }
  return found;
}

export class Disk {
  constructor() {
    /** @type {Map<string, Entry>} */
    this.entries = new Map(["/", home, "/tmp"].map(path => [path, new Entry(path, true)]));
    this.used = 0;
  }

  /** Lists everything below a folder. @param {string} folder */
  under(folder) {
    const prefix = folder === "/" ? "/" : folder + "/";
    return [...this.entries.values()].filter(entry => entry.path !== folder && entry.path.startsWith(prefix));
  }

  /** Gives the changes that make another Disk like this one. @returns {Put[]} */
  contents() {
    return this.under(home).map(entry => ({kind: "put", path: entry.path, bytes: entry.isFolder ? null : entry.bytes.slice()}));
  }

  /** Makes a change, and gives the paths that it touched. @param {Change} change @returns {string[]} */
  apply(change) {
    if (change.kind === "rename") {
      return this.rename(change.path, change.to);
    }
    if (change.kind === "remove") {
      this.remove(change.path);
      return [change.path];
    }
    const entry = this.make(change.path, change.kind === "put" && !change.bytes);
    this.used -= entry.size;
    if (change.kind === "resize") {
      entry.resize(change.size);
    } else if (change.kind === "write") {
      entry.write(change.at, change.bytes);
    } else if (change.bytes) {
      entry.resize(0);
      entry.write(0, change.bytes);
    }
    this.used += entry.size;
    return [change.path];
  }

  /** Finds an entry, or makes it and the folders above it. @param {string} path @param {boolean} isFolder */
  make(path, isFolder) {
    let entry = this.entries.get(path);
    if (!entry) {
      this.make(folderOf(path), true);
      entry = new Entry(path, isFolder);
      this.entries.set(path, entry);
    }
    return entry;
  }

  /** @param {string} path */
  remove(path) {
    const entry = this.entries.get(path);
    if (entry) {
      this.entries.delete(path);
      this.used -= entry.size;
      entry.path = "";
    }
  }

  /** @param {string} from @param {string} to */
  rename(from, to) {
    const top = this.entries.get(from);
    if (!top || from === to) {
      return [];
    }
    this.remove(to);
    this.make(folderOf(to), true);
    return [top, ...this.under(from)].flatMap(entry => {
      const old = entry.path;
      this.entries.delete(old);
      entry.path = to + old.slice(from.length);
      this.entries.set(entry.path, entry);
      return [old, entry.path];
    });
  }
}
