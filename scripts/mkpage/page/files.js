// The list of the user's files, and what can be done to them.

import {capacity, folderOf, home, nameOf, resolve} from "./disk.js";
import {element, luaString, say} from "./elements.js";
import {Pane, isLua, isPicture} from "./pane.js";

/**
 * @import {Change} from "./disk.js"
 * @import {Store} from "./store.js"
 */

/** @param {string} path */
const shortName = path => path.slice(home.length + 1);

/** @param {string} path */
const isListed = path => path.startsWith(home + "/") && !shortName(path).startsWith(".gridsh") && !nameOf(path).startsWith(".gridsh-");

/** @param {number} bytes */
const sizeText = bytes => bytes < 1e3 ? `${bytes} B` : bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

export class Files {
  /** @param {Store} store @param {(line: string) => void} enter  runs a line at the prompt */
  constructor(store, enter) {
    this.store = store;
    this.enter = enter;
    this.pane = new Pane(store, () => this.run());
    /** The file to open at the next drawing, which may be the open one afresh. */
    this.wanted = "";
    this.drawingDue = false;
    store.listeners.push((change, author) => this.notice(change, author));

    element("new").onclick = () => this.create();
    element("rename").onclick = () => this.rename();
    element("delete").onclick = () => this.remove();
    element("download").onclick = () => this.download();
    element("run").onclick = () => this.run();
    element("arguments").onkeyup = event => event.key === "Enter" && this.run();
    /** @type {HTMLInputElement} */
    const chooser = element("chooser");
    element("add").onclick = () => chooser.click();
    chooser.onchange = () => this.add([...chooser.files ?? []]).finally(() => chooser.value = "");
    addEventListener("dragover", event => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", event => {
      if (event.dataTransfer?.files.length) {
        event.preventDefault();
        event.stopPropagation(); // or the editor would paste them as well
        void this.add([...event.dataTransfer.files]);
      }
    }, {capture: true});
    this.open("");
  }

  /** @param {Change} change @param {object} author */
  notice(change, author) {
    const path = change.kind === "rename" ? change.to : change.path, shown = this.pane.path;
    const savedPicture = author !== this.store && isPicture(path) && isListed(path) && change.kind !== "remove";
    if (savedPicture && !this.pane.editor.hasFocus || change.kind === "rename" && change.path === shown) {
      this.wanted = path;
    } else if (author !== this.pane && path === shown) {
      this.wanted ||= path;
    }
    if (!this.drawingDue) {
      this.drawingDue = true;
      setTimeout(() => {
        this.drawingDue = false;
        if (this.wanted) {
          this.open(this.wanted);
        } else {
          this.draw();
        }
      }, 50);
    }
  }

  /** @param {string} path */
  open(path) {
    this.wanted = "";
    this.pane.open(path);
    element("name").textContent = this.pane.picture.alt = shortName(path);
    this.draw();
  }

  /** Keeps the rows that there are, so that a click or the focus is not lost while a program writes. */
  draw() {
    const list = element("list"), rows = new Map([...list.querySelectorAll("li")].map(row => [row.dataset.path, row]));
    const files = this.store.disk.under(home).filter(entry => !entry.isFolder && isListed(entry.path));
    files.sort((a, b) => a.path.localeCompare(b.path, "en", {numeric: true}));
    let next = list.firstChild;
    for (const {path, size} of files) {
      const row = rows.get(path) ?? this.makeRow(path), button = row.children[0];
      rows.delete(path);
      button.ariaCurrent = String(path === this.pane.path);
      button.children[1].textContent = sizeText(size);
      if (row === next) {
        next = row.nextSibling;
      } else {
        list.insertBefore(row, next);
      }
    }
    rows.forEach(row => row.remove());
  }

  /** @param {string} path */
  makeRow(path) {
    const [row, button, name, size] = ["li", "button", "bdi", "small"].map(tag => document.createElement(tag));
    row.dataset.path = path;
    name.textContent = shortName(path);
    button.onclick = () => this.open(path);
    button.append(name, size);
    row.append(button);
    return row;
  }

  /** Asks for a name that no file has, and gives its path, or "". @param {string} question @param {string} suggestion */
  askPath(question, suggestion) {
    const name = prompt(question, suggestion)?.trim();
    if (!name) {
      return "";
    }
    const path = resolve(nameOf(name).includes(".") ? name : name + ".lua"), {entries} = this.store.disk;
    let folder = folderOf(path);
    while (!entries.has(folder)) {
      folder = folderOf(folder);
    }
    let refusal = "";
    if (entries.has(path)) {
      refusal = `There is already a ${shortName(path) || name}.`;
    } else if (!isListed(path) || !entries.get(folder)?.isFolder || /\p{Cc}/u.test(path)) {
      refusal = `${name} cannot be the name of a file here.`;
    }
    say("files", refusal);
    return refusal ? "" : path;
  }

  create() {
    const path = this.askPath("The new file's name", shortName(this.store.freePath(`${home}/mine.lua`)));
    if (path) {
      this.store.apply({kind: "put", path, bytes: new Uint8Array(0)}, this);
      this.open(path);
      this.pane.editor.focus();
    }
  }

  rename() {
    const {path} = this.pane, to = this.askPath("The file's new name", shortName(path));
    if (to) {
      this.store.apply({kind: "rename", path, to}, this);
      this.open(to);
    }
  }

  remove() {
    const {path} = this.pane;
    if (confirm(`Delete ${shortName(path)}?`)) {
      this.store.apply({kind: "remove", path}, this);
      this.open("");
    }
  }

  download() {
    const link = document.createElement("a"), bytes = this.store.disk.entries.get(this.pane.path)?.bytes ?? "";
    link.href = URL.createObjectURL(new Blob([bytes], {type: "application/octet-stream"}));
    link.download = nameOf(this.pane.path);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60e3);
  }

  run() {
    const name = shortName(this.pane.path), isPlain = /^[\p{L}\p{N}_][\p{L}\p{N}_ ./-]*$/u.test(name);
    if (!element("options").hidden) {
      this.enter(`arg = {[0] = ${[name, ...this.pane.arguments].map(luaString).join(", ")}}; assert(loadfile(arg[0]))(unpack(arg))`);
    } else if (isLua(name)) {
      this.enter(isPlain ? `.load ${name}` : `dofile(${luaString(name)})`);
    }
  }

  /** Takes in files from the user's computer. @param {File[]} files */
  async add(files) {
    const refusals = [], {disk} = this.store;
    for (const file of files) {
      const fits = disk.used + file.size <= capacity;
      const buffer = fits ? await file.arrayBuffer().catch(() => undefined) : undefined;
      if (!buffer) {
        refusals.push(fits ? `${file.name} cannot be read. If it is a folder, add the files in it.` : `${file.name} does not fit: all files together may hold 256 MiB.`);
        continue;
      }
      let path = resolve(file.name);
      const old = disk.entries.get(path);
      if (old && (old.isFolder || !confirm(`Replace your ${file.name}? Cancel keeps both.`))) {
        path = this.store.freePath(path);
      }
      this.store.apply({kind: "put", path, bytes: new Uint8Array(buffer)}, this);
      this.open(path);
    }
    say("files", refusals.join(" "));
  }
}
