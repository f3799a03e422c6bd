// The open file: in the editor if it is text, or shown if it is a picture.

import {indentWithTab} from "@codemirror/commands";
import {StreamLanguage} from "@codemirror/language";
import {lua} from "@codemirror/legacy-modes/mode/lua";
import {EditorState, Prec} from "@codemirror/state";
import {oneDark} from "@codemirror/theme-one-dark";
import {EditorView, keymap} from "@codemirror/view";
import {basicSetup} from "codemirror";
import {element} from "./elements.js";

/**
 * @import {Bytes} from "./disk.js"
 * @import {Store} from "./store.js"
 */

const pictureTypes = new Map([
  ["png", "image/png"], ["gif", "image/gif"], ["svg", "image/svg+xml"], ["bmp", "image/bmp"], ["jpg", "image/jpeg"], ["jpeg", "image/jpeg"],
]);

const largestText = 2 << 20;

/** @param {string} path */
const extensionOf = path => path.slice(path.lastIndexOf(".") + 1).toLowerCase();

/** @param {string} path */
export const isPicture = path => pictureTypes.has(extensionOf(path));

/** @param {string} path */
export const isLua = path => extensionOf(path) === "lua";

/** Gives undefined for what the editor could not save again unharmed. @param {Bytes} bytes */
function textOf(bytes) {
  try {
    return bytes.length > largestText || bytes.includes(0) ? undefined : new TextDecoder("utf-8", {fatal: true}).decode(bytes);
  } catch {
    return undefined;
  }
}

export class Pane {
  /** @param {Store} store @param {() => void} run */
  constructor(store, run) {
    this.store = store;
    this.path = "";
    this.editor = new EditorView({parent: element("editor")});
    /** @type {HTMLImageElement} */
    this.picture = element("picture");
    const runKey = () => {
      run();
      return true;
    };
    this.extensions = [
      basicSetup, oneDark, EditorView.lineWrapping, keymap.of([indentWithTab]),
      Prec.highest(keymap.of([{key: "Mod-Enter", run: runKey}, {key: "Mod-s", run: () => true}])),
      EditorView.contentAttributes.of({"aria-label": "The open file"}),
      EditorView.updateListener.of(update => update.docChanged && this.save()),
    ];
  }

  save() {
    const text = this.editor.state.doc.toString();
    this.store.apply({kind: "put", path: this.path, bytes: new TextEncoder().encode(text)}, this);
    this.offerArguments(text);
  }

  /** Only a script that seems to read arguments has a box for them. @param {string} text */
  offerArguments(text) {
    element("options").hidden = !isLua(this.path) || !/\bcli\.parse\b|\barg\b/.test(text);
  }

  /** The words in that box, of which one with spaces stands in double quotes. */
  get arguments() {
    const line = element("options").hidden ? "" : /** @type {HTMLInputElement} */ (element("arguments")).value;
    return [...line.matchAll(/"([^"]*)"|\S+/g)].map(word => word[1] ?? word[0]);
  }

  /** @param {string} path  "" for none */
  open(path) {
    const bytes = this.store.disk.entries.get(path)?.bytes, type = pictureTypes.get(extensionOf(path));
    const text = bytes && !type ? textOf(bytes) : undefined;
    this.path = bytes ? path : "";
    this.picture.removeAttribute("src");
    if (bytes && type) { // as a data address, an SVG opened in a tab of its own is not of this page's origin
      const reader = new FileReader();
      reader.onload = () => this.path === path && (this.picture.src = String(reader.result));
      reader.readAsDataURL(new Blob([bytes], {type}));
    }
    const language = isLua(path) ? StreamLanguage.define(lua) : [];
    this.editor.setState(EditorState.create({doc: text, extensions: [this.extensions, language]}));
    element("open").hidden = !bytes;
    element("welcome").hidden = Boolean(bytes);
    element("editor").hidden = text === undefined;
    element("frame").hidden = !type;
    element("opaque").hidden = Boolean(type) || text !== undefined;
    element("run").hidden = !isLua(path);
    this.offerArguments(text ?? "");
  }
}
