// Puts the page together, and starts the program.

import {decompress} from "fzstd";
import {resolve} from "./disk.js";
import {element, luaString, say} from "./elements.js";
import {Files} from "./files.js";
import {fromBase64, handOut} from "./handout.js";
import {isLua} from "./pane.js";
import {Shell} from "./shell.js";
import {Store} from "./store.js";

async function compile() {
  const packed = fromBase64(element("program").textContent);
  element("program").remove();
  return WebAssembly.compile(/** @type {import("./disk.js").Bytes} */ (decompress(packed)));
}

/** @param {Shell} shell @param {Files} files */
function connectControls(shell, files) {
  /** @param {HTMLElement} button @param {() => void} act */
  const onPress = (button, act) => button.addEventListener("click", () => {
    act();
    shell.terminal.focus();
  });
  onPress(element("stop"), () => shell.type("\x03"));
  onPress(element("restart"), () => void shell.start([]));
  for (const button of element("keys").querySelectorAll("button")) {
    button.onpointerdown = event => event.preventDefault(); // the keyboard on the screen stays open
    onPress(button, () => shell.type(JSON.parse(`"${button.value}"`)));
  }
  for (const button of element("lessons").querySelectorAll("button")) {
    button.onclick = () => {
      element("lessons").hidePopover();
      shell.enter(button.value);
    };
  }
  element("toggle").onclick = () => {
    element("side").hidden = !element("side").hidden;
    element("toggle").ariaExpanded = String(!element("side").hidden);
  };
  addEventListener("keydown", event => {
    if (event.key !== "F6") { // the terminal and the editor both use Tab
      return;
    }
    event.preventDefault();
    if (element("terminal").contains(document.activeElement) && element("editor").checkVisibility()) {
      files.pane.editor.focus();
    } else if (document.activeElement?.closest("#terminal, #editor")) {
      element("offer").focus();
    } else {
      shell.terminal.focus();
    }
  });
}

/** Gives the code that plays the page's own lesson. @param {import("./handout.js").Handout} handout @param {Store} store @param {Files} files */
function prepareLesson(handout, store, files) {
  const lesson = luaString(handOut(handout, store));
  document.title = `${handout.title} · gridsh`;
  const button = document.createElement("button");
  button.textContent = handout.title;
  button.value = `demo(${lesson})`;
  element("lessons").prepend(button);
  const first = handout.files.find(file => file.name !== handout.lesson && isLua(file.name));
  files.open(first ? resolve(first.name) : "");
  return `demo(${lesson}, {step = ${handout.step}})`;
}

async function main() {
  const program = compile(), store = new Store(), shell = new Shell(store, program);
  shell.terminal.focus();
  await store.open();
  const files = new Files(store, line => shell.enter(line));
  const handout = JSON.parse(element("handout").textContent);
  const args = handout ? ["-i", "-e", prepareLesson(handout, store, files)] : [];
  connectControls(shell, files);
  await shell.start(args);
}

main().catch(error => say("program", `gridsh cannot start in this browser: ${error}`));
