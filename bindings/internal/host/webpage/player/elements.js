/* global cssColor */
/* exported part, fromTemplate, element, legendOf */
// Finds and makes the elements of a page.

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function part(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} id */
function fromTemplate(id) {
  return part(document.importNode(part(document, `#${id}`, HTMLTemplateElement).content, true), "div", HTMLElement);
}

/**
 * @param {string} tag
 * @param {string} className
 */
function element(tag, className) {
  return Object.assign(document.createElement(tag), {className});
}

/** @param {Style[][]} entries */
function legendOf(entries) {
  const list = element("ul", "legend");
  for (const styles of entries) {
    const colors = styles.map(style => cssColor(style.color));
    const swatch = element("span", colors[0] === colors.at(-1) ? "swatch" : "swatch ramp");
    swatch.style.background = `linear-gradient(to right, ${colors[0]}, ${colors.join(", ")})`;
    list.appendChild(element("li", "")).append(swatch, styles[0].name ?? "");
  }
  return list;
}
