// What a system's terminal driver does: whole lines or raw keys, echo, and Ctrl-C.
// The program's side of it is interp/term/device_js.go.

/** @import {Bytes} from "./disk.js" */

const encoder = new TextEncoder();

/** The program waits once this many bytes are queued, so that the screen is never far behind it. */
const backlog = 16 << 10;

export class Tty {
  /** @param {(chunks: Bytes[]) => void} show  draws output, and then calls shown */
  constructor(show) {
    this.show = show;
    this.columns = 80;
    this.rows = 24;
    this.raw = false;
    this.echo = true;
    this.onReadable = () => {};
    this.onInterrupt = () => {};
    /** The line being typed, outside raw mode. @type {string[]} */
    this.line = [];
    /** What the program has yet to read. An empty piece is the end of the input. @type {Bytes[]} */
    this.input = [];
    /** @type {Bytes[]} */
    this.output = [];
    this.queued = 0;
    this.showing = false;
    /** @type {(() => void)[]} */
    this.writers = [];
  }

  get readable() {
    return this.input.length > 0;
  }

  /** @param {boolean} raw */
  setRaw(raw) {
    this.raw = raw;
    if (this.line.length > 0) {
      this.endLine("");
    }
  }

  /** @param {string} keys */
  type(keys) {
    if (!this.raw) {
      [...keys].forEach(key => this.typeInLine(key));
    } else if (keys !== "") {
      this.input.push(encoder.encode(keys));
    }
    if (this.readable) {
      this.onReadable();
    }
  }

  /** @param {string} key */
  typeInLine(key) {
    if (key === "\x03") {
      this.line = [];
      this.input = [];
      this.reflect("^C");
      this.onInterrupt();
    } else if (key === "\r" || key === "\n") {
      this.reflect("\n");
      this.endLine("\n");
    } else if (key === "\x04") {
      this.endLine("");
    } else if (key === "\x7f" || key === "\x15") {
      const erased = this.line.splice(key === "\x7f" ? -1 : 0);
      this.reflect("\b \b".repeat(erased.map(visible).join("").length));
    } else {
      this.line.push(key);
      this.reflect(visible(key));
    }
  }

  /** @param {string} end */
  endLine(end) {
    this.input.push(encoder.encode(this.line.splice(0).join("") + end));
  }

  /** @param {string} text */
  reflect(text) {
    if (this.echo) {
      this.write(encoder.encode(text), () => {});
    }
  }

  /** @param {Bytes} to */
  read(to) {
    const next = this.input.shift() ?? new Uint8Array(0);
    to.set(next.subarray(0, to.length));
    if (next.length > to.length) {
      this.input.unshift(next.subarray(to.length));
    }
    return Math.min(next.length, to.length);
  }

  /** @param {Bytes} bytes @param {() => void} done  is called when there is room for more */
  write(bytes, done) {
    this.output.push(bytes);
    this.queued += bytes.length + 16;
    if (!this.showing) {
      this.flush();
    }
    if (this.queued > backlog) {
      this.writers.push(done);
    } else {
      done();
    }
  }

  flush() {
    this.showing = this.output.length > 0;
    this.queued = 0;
    if (this.showing) {
      this.show(this.output.splice(0));
    }
  }

  shown() {
    this.flush();
    this.writers.splice(0).forEach(done => done());
  }
}

/** Spells a control character as ^X. @param {string} key */
const visible = key => key < " " ? "^" + String.fromCharCode(key.charCodeAt(0) + 64) : key;
