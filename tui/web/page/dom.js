// Making elements, and bringing the document up to date with them. Text is only ever set as text.

/** @typedef {Node | string | number | false | null | undefined} Part */
/** @typedef {Part | (Part | Part[])[]} Child */
/**
 * Attributes by name, of which false, null and undefined are left out. `key` tells an element from
 * its siblings, a name such as "--share" is a CSS property, and those of HANDLERS are functions.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes
 */

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "path", "g", "line", "polyline", "circle", "rect", "text"]);
const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onanimationend"];

/**
 * Makes an element.
 * @param {string} name its tag and its classes, as in "p.quiet.small"
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(name, attributes = {}, ...children) {
  const [tag = "", ...classes] = name.split(".");
  const element = /** @type {HTMLElement} */ (
    SVG_TAGS.has(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag)
  );
  for (const [key, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (HANDLERS.includes(key)) Reflect.set(element, key, value);
    else if (key.startsWith("--")) element.style.setProperty(key, String(value));
    else element.setAttribute(key === "key" ? "data-key" : key, String(value));
  }
  element.classList.add(...classes.filter(Boolean));
  element.append(...nodesOf(children));
  return element;
}

/**
 * Makes an element's children like these. One that has the same tag, first class and `key` as before
 * is kept and changed, so it keeps the focus, what was typed, its scrolling and its animation.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const unused = [...parent.childNodes];
  const nodes = nodesOf(children).map((wanted) => {
    const at = unused.findIndex((old) => identity(old) === identity(wanted));
    const [old] = at < 0 ? [] : unused.splice(at, 1);
    return old ? updated(old, wanted) : wanted;
  });
  for (const old of unused) old.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children.flat(2).flatMap((child) => {
    if (child instanceof Node) return [child];
    return child || child === 0 ? [document.createTextNode(String(child))] : [];
  });
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.classList[0]} ${node.getAttribute("data-key")}`;
}

/**
 * @param {Node} node
 * @param {Node} wanted
 */
function updated(node, wanted) {
  if (!(node instanceof HTMLElement || node instanceof SVGElement)) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return node;
  }
  const like = /** @type {HTMLElement} */ (wanted);
  for (const name of new Set([...node.getAttributeNames(), ...like.getAttributeNames()])) {
    const value = like.getAttribute(name);
    const holdsFocus = name === "tabindex" && value === null && node === document.activeElement;
    if (holdsFocus || value === node.getAttribute(name)) continue;
    // The content security policy forbids setting a style as an attribute.
    if (name === "style") node.style.cssText = like.style.cssText;
    else if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  if (node instanceof HTMLInputElement && node.type === "range") node.value = node.defaultValue;
  for (const handler of HANDLERS) Reflect.set(node, handler, Reflect.get(like, handler));
  patch(node, [...like.childNodes]);
  return node;
}
