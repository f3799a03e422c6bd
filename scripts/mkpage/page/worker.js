// The Web Worker in which the program runs. Go's wasm_exec.js comes before it.

import {Disk, home} from "./disk.js";
import {makeSystem} from "./fs.js";
import {Tty} from "./tty.js";

/**
 * @import {Bytes, Change} from "./disk.js"
 * @typedef {{kind: "start", module: WebAssembly.Module, args: string[]}
 *   | {kind: "keys", keys: string}
 *   | {kind: "size", columns: number, rows: number}
 *   | {kind: "shown"}
 *   | {kind: "change", change: Change}} ToWorker
 * @typedef {{kind: "output", chunks: Bytes[]}
 *   | {kind: "change", change: Change}
 *   | {kind: "end", died: boolean}} FromWorker
 */

/** @param {FromWorker} message */
const send = message => postMessage(message);

const disk = new Disk();
const tty = new Tty(chunks => send({kind: "output", chunks}));
const {fs, process, path} = makeSystem(disk, tty, change => send({kind: "change", change}));
Object.assign(Reflect.get(globalThis, "process"), process);
Object.assign(globalThis, {tty, fs, path});

/** Closing the worker also clears the timers that would call into a program that has ended. @param {boolean} died */
function end(died) {
  tty.flush();
  send({kind: "end", died});
  close();
}

/** @param {WebAssembly.Module} module @param {string[]} args */
async function run(module, args) {
  let runtimeSpoke = false;
  fs.writeSync = () => {
    runtimeSpoke = true;
    return 0;
  };
  const go = new Go();
  go.argv = ["gridsh", ...args];
  go.env = {HOME: home, GRIDSH_HOME: `${home}/.gridsh`, TMPDIR: "/tmp", TERM: "xterm-256color", COLORTERM: "truecolor"};
  go.exit = status => end(status !== 0 && runtimeSpoke);
  await go.run(await WebAssembly.instantiate(module, go.importObject));
}

addEventListener("error", event => {
  event.preventDefault();
  end(true);
});

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ {data}) => {
  switch (data.kind) {
  case "start":
    run(data.module, data.args).catch(() => end(true));
    break;
  case "keys":
    tty.type(data.keys);
    break;
  case "size":
    tty.columns = data.columns;
    tty.rows = data.rows;
    break;
  case "shown":
    tty.shown();
    break;
  case "change":
    disk.apply(data.change);
  }
});
