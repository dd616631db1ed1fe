// Builds elements. Strings become text nodes, so no text can turn into markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement)
    ? document.activeElement?.getAttribute("data-key")
    : undefined;
  parent.replaceChildren(
    ...children.filter((child) => child !== false && child !== undefined),
  );
  // A redrawn control keeps the keyboard's place.
  for (const node of focused ? parent.querySelectorAll("button") : []) {
    if (node.dataset.key === focused) node.focus({ preventScroll: true });
  }
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} node
 * @param {Attributes} attributes Names that start with `--` are CSS variables.
 * @param {Child[]} children
 * @returns {T}
 */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (name.startsWith("--")) node.style.setProperty(name, String(value));
    else node.setAttribute(name, value === true ? "" : String(value));
  }
  fill(node, ...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return build(node, attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} onClick
 * @param {Child[]} children
 */
export function button(attributes, onClick, ...children) {
  const node = html("button", attributes, ...children);
  node.addEventListener("click", onClick);
  return node;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function control(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new TypeError(`no ${type.name} #${id}`);
  return node;
}

/** @param {string} id */
export function part(id) {
  return control(id, HTMLElement);
}

/** @param {Record<string, boolean | undefined>} names */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}
