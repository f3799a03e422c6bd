// The elements of page.html.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 */
export const element = id => /** @type {T} */ (document.getElementById(id));

/** Shows a message above the terminal, or with "" takes it away. @param {string} topic  has one at a time @param {string} text */
export function say(topic, text) {
  const notices = element("notices");
  notices.querySelector(`[data-topic=${topic}]`)?.remove();
  if (text === "") {
    return;
  }
  const notice = document.createElement("p"), close = document.createElement("button");
  notice.dataset.topic = topic;
  close.textContent = "OK";
  close.onclick = () => notice.remove();
  notice.append(text, close);
  notices.append(notice);
}

/** Writes text as a Lua string. @param {string} text */
export const luaString = text => `"${text.replace(/["\\]|\p{C}/gu, found =>
  [...new TextEncoder().encode(found)].map(byte => "\\" + String(byte).padStart(3, "0")).join(""))}"`;
