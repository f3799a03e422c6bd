"use strict";
/* exported Reel, Track */
// Reads a reel. engine/picture/reel.go describes the format.

/**
 * @typedef {{color: number, mark?: string, markColor?: number, ground?: number, name?: string}} Style
 * @typedef {{color: number, dotted?: boolean, x: number, y: number, moves: string}} Line
 * @typedef {{caption: string, labels?: Record<string, string>, lines?: Line[]}} Frame
 * @typedef {{label?: string, width: number, height: number, shrink: number, scale?: number, depth: number,
 *   rule?: string, labelWidth: number, styles: Style[]}} Panel
 * @typedef {{frames: number, fps: number, columns: number, panels: Panel[], legend?: Style[][]}} Header
 */

/** Reads varints and chunks from the front of some bytes. */
class Cursor {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  varint() {
    for (let value = 0, weight = 1; ; weight *= 128) {
      const byte = this.bytes[this.at++];
      if (byte === undefined) throw new Error("the frames are cut short");
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  chunk() {
    const length = this.varint();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  text() {
    return new TextDecoder().decode(this.chunk());
  }
}

/** The frames of one panel, and its blocks and labels at one of them. */
class Track {
  /** @param {Panel} panel */
  constructor(panel) {
    this.panel = panel;
    /** @type {(Frame & {changes: Uint8Array})[]} */
    this.frames = [];
    this.position = -1;
    this.blocks = new Uint8Array(Math.ceil(panel.width * panel.height * panel.depth / 8));
    /** @type {Map<number, string>} */
    this.labels = new Map();
  }

  /** @param {number} position */
  seek(position) {
    while (this.position < position) this.flip(++this.position);
    while (this.position > position) this.flip(this.position--);
  }

  /**
   * Makes a frame's changes, or undoes them: blocks change by XOR, and labels swap places with those they replace.
   * @param {number} position
   */
  flip(position) {
    const {changes, labels = {}} = this.frames[position];
    const runs = new Cursor(changes);
    for (let at = 0; runs.at < changes.length;) {
      at += runs.varint();
      for (const byte of runs.chunk()) this.blocks[at++] ^= byte;
    }
    for (const [block, label] of Object.entries(labels)) {
      labels[block] = this.labels.get(Number(block)) ?? "";
      this.labels.set(Number(block), label);
    }
  }

  /**
   * Gives the index of a block's style.
   * @param {number} block
   */
  ink(block) {
    const depth = this.panel.depth;
    if (depth === 16) return this.blocks[2 * block] | this.blocks[2 * block + 1] << 8;
    return this.blocks[block * depth >>> 3] >> (block * depth & 7) & (1 << depth) - 1;
  }
}

class Reel {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const cursor = new Cursor(bytes);
    /** @type {Header} */
    this.header = JSON.parse(cursor.text());
    this.tracks = this.header.panels.map(panel => new Track(panel));
    for (let frame = 0; frame < this.header.frames; frame++) {
      for (const track of this.tracks) track.frames.push({...JSON.parse(cursor.text()), changes: cursor.chunk()});
    }
  }

  /** @param {string} base64 */
  static async load(base64) {
    const text = atob(base64);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Reel(new Uint8Array(await new Response(unpacked).arrayBuffer()));
  }
}
