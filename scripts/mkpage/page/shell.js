// The terminal, and the worker behind it.

import {CanvasAddon} from "@xterm/addon-canvas";
import {FitAddon} from "@xterm/addon-fit";
import {Unicode11Addon} from "@xterm/addon-unicode11";
import {Terminal} from "@xterm/xterm";
import {element, say} from "./elements.js";
import {fromBase64} from "./handout.js";

/**
 * @import {Store} from "./store.js"
 * @import {FromWorker, ToWorker} from "./worker.js"
 */

const theme = {
  background: "#14171c", foreground: "#dfe3ea", cursor: "#dfe3ea", selectionBackground: "#3b4a63",
  red: "#ff7b72", green: "#7ee787", yellow: "#e3c36b", blue: "#79b8ff", magenta: "#d2a8ff", cyan: "#66d9e8",
};

/** Undoes the modes that a program which has died may have left on. */
const plainModes = "\x1b[?1047l\x1b[?1003l\x1b[?1002l\x1b[?1006l\x1b[?2004l\x1b[?25h\x1b[0m";

export class Shell {
  /** @param {Store} store @param {Promise<WebAssembly.Module>} program */
  constructor(store, program) {
    this.store = store;
    this.program = program;
    this.script = URL.createObjectURL(new Blob([element("worker").textContent], {type: "text/javascript"}));
    /** @type {Worker | undefined} */
    this.worker = undefined;
    /** An entry that waits for the prompt. */
    this.pending = "";
    this.terminal = new Terminal({
      theme, fontFamily: "Menlo, Consolas, 'DejaVu Sans Mono', monospace", scrollback: 5000,
      convertEol: true, screenReaderMode: true, macOptionIsMeta: false, allowProposedApi: true,
    });
    this.openTerminal();
    store.listeners.push((change, author) => author !== this && this.send({kind: "change", change}));
  }

  openTerminal() {
    const {terminal} = this, fit = new FitAddon(), box = element("terminal");
    terminal.loadAddon(fit);
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    terminal.open(box);
    terminal.loadAddon(new CanvasAddon()); // which draws half blocks itself, with no seams
    const resize = () => {
      const columnWidth = 0.62; // in ems; the lessons need 80 by 24
      terminal.options.fontSize = Math.floor(Math.max(11, Math.min(16, box.clientWidth / 83 / columnWidth, box.clientHeight / 30)));
      fit.fit();
    };
    resize();
    new ResizeObserver(resize).observe(box);
    terminal.onResize(() => this.sendSize());
    terminal.onData(keys => this.type(keys));
    terminal.attachCustomKeyEventHandler(event => {
      const control = event.ctrlKey && !event.altKey, key = event.key.toLowerCase();
      const isBrowsers = control && (key === "v" || key === "c" && terminal.hasSelection()) || /^F\d+$/.test(event.key);
      return !isBrowsers;
    });
    box.addEventListener("copy", () => setTimeout(() => terminal.clearSelection())); // so that the next Ctrl-C stops
    terminal.parser.registerOscHandler(52, data => {
      copy(data.slice(data.indexOf(";") + 1)).catch(() => say("copy", "The browser did not let the page copy."));
      return true;
    });
  }

  /** @param {ToWorker} message */
  send(message) {
    this.worker?.postMessage(message);
  }

  sendSize() {
    this.send({kind: "size", columns: this.terminal.cols, rows: this.terminal.rows});
  }

  /** @param {string} keys */
  type(keys) {
    this.send({kind: "keys", keys});
  }

  /** Starts the program, in place of any that is running. @param {string[]} args */
  async start(args) {
    const module = await this.program;
    this.worker?.terminate();
    const worker = this.worker = new Worker(this.script);
    worker.onmessage = event => worker === this.worker && this.receive(event.data);
    worker.onerror = event => {
      event.preventDefault();
      this.receive({kind: "end", died: true});
    };
    say("program", "");
    this.terminal.write("\x1bc");
    this.sendSize();
    this.store.disk.contents().forEach(change => this.send({kind: "change", change}));
    this.send({kind: "start", module, args});
  }

  /** @param {FromWorker} message */
  receive(message) {
    const {worker, terminal} = this;
    if (message.kind === "change") {
      this.store.apply(message.change, this);
    } else if (message.kind === "output") {
      message.chunks.forEach(chunk => terminal.write(chunk));
      terminal.write("", () => {
        worker?.postMessage({kind: "shown"});
        this.enterPending();
      });
    } else {
      worker?.terminate();
      this.worker = undefined;
      terminal.write(plainModes);
      say("program", `gridsh has ${message.died ? "crashed" : "ended"}. Your files are safe. Press Restart to go on.`);
    }
  }

  /** Only the prompt turns on bracketed paste. */
  get atPrompt() {
    return this.terminal.modes.bracketedPasteMode;
  }

  /** Runs a line at the prompt, after stopping whatever is running. @param {string} line */
  enter(line) {
    this.pending = line;
    if (!this.worker) {
      void this.start([]);
    } else if (this.atPrompt) {
      this.enterPending();
    } else {
      this.type("\x03");
    }
    this.terminal.focus();
  }

  enterPending() {
    if (this.pending !== "" && this.atPrompt) {
      const wipeEntry = "\x1br";
      this.type(`${wipeEntry}\x1b[200~${this.pending}\x1b[201~\r`);
      this.pending = "";
    }
  }
}

/** @param {string} base64 */
async function copy(base64) {
  await navigator.clipboard.writeText(new TextDecoder().decode(fromBase64(base64)));
}
