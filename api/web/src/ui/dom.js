// The page is a function of the state. After any event it is described anew with `h`, and only the
// differences reach the DOM, so focus and running animations survive. A string is always text.

/** @import { Props } from "#types" */
/** @typedef {Tag | Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {() => Child} View */

const SVG = "http://www.w3.org/2000/svg";

export class Tag {
  /** @param {string} selector @param {Props} props @param {Child[]} children */
  constructor(selector, props, children) {
    this.selector = selector;
    this.props = props;
    this.children = children;
  }
}

/**
 * Describes an element, as in `h("a.button", { href }, "Play")`. Props are attributes, except:
 * `on…` handlers; `style`, an object; `key`, whose change makes a new element; and `onmount`.
 * @param {string} selector A tag and its classes.
 * @param {Props | Child} [first]
 * @param {...Child} rest
 */
export function h(selector, first, ...rest) {
  return first?.constructor === Object
    ? new Tag(selector, /** @type {Props} */ (first), rest)
    : new Tag(selector, {}, [/** @type {Child} */ (first), ...rest]);
}

/** What each element was last drawn from. @type {WeakMap<Node, Tag>} */
const drawnFrom = new WeakMap();
/** @type {(() => void)[]} */
const afterDrawing = [];
let draw = () => {};
let isScheduled = false;

/** @param {Element} root @param {View} view */
export function mount(root, view) {
  draw = () => {
    isScheduled = false;
    patchChildren(root, [view()]);
    for (const task of afterDrawing.splice(0)) task();
  };
  draw();
}

/** Draws the page again before the next repaint. Handlers given to `h` need not ask. */
export function redraw() {
  if (!isScheduled) requestAnimationFrame(draw);
  isScheduled = true;
}

/** @param {Element} parent @param {Child[]} children */
function patchChildren(parent, children) {
  const wanted = children.flat(2);
  /** @type {Node[]} */
  const old = [...parent.childNodes];
  wanted.forEach((child, index) => {
    const before = old[index];
    const node = patch(parent, before, child);
    if (!before) parent.append(node);
    else if (node !== before) parent.replaceChild(node, before);
  });
  for (const node of old.slice(wanted.length)) parent.removeChild(node);
}

/** @param {Element} parent @param {Node | undefined} node @param {Leaf} child @returns {Node} */
function patch(parent, node, child) {
  if (child instanceof Node) return child;
  if (child instanceof Tag) return patchElement(parent, node, child);
  // A child that is left out keeps its place, so that those after it keep their elements.
  const text = child === false ? "" : String(child ?? "");
  if (!(node instanceof Text)) return new Text(text);
  if (node.data !== text) node.data = text;
  return node;
}

/** @param {Element} parent @param {Node | undefined} node @param {Tag} tag */
function patchElement(parent, node, tag) {
  const before = node && drawnFrom.get(node);
  const isSame = before?.selector === tag.selector && before.props.key === tag.props.key;
  const element = isSame ? /** @type {HTMLElement} */ (node) : create(parent, tag);
  const old = isSame ? before.props : {};
  drawnFrom.set(element, tag);
  patchChildren(element, tag.children);
  for (const name of Object.keys({ ...old, ...tag.props }))
    setProp(element, name, tag.props[name], old[name]);
  return element;
}

/** @param {Element} parent @param {Tag} tag */
function create(parent, { selector, props }) {
  const [name = "", ...classes] = selector.split(".");
  const namespace = name === "svg" ? SVG : parent.namespaceURI;
  const element = /** @type {HTMLElement} */ (document.createElementNS(namespace, name));
  if (classes.length > 0) element.classList.add(...classes);
  if (name === "button") element.setAttribute("type", "button");
  if (props.onmount) afterDrawing.push(() => props.onmount?.(element));
  return element;
}

/** @param {HTMLElement} element @param {string} name @param {unknown} value @param {unknown} old */
function setProp(element, name, value, old) {
  if (name === "checked") Object.assign(element, { checked: value });
  else if (value === old || name === "key" || name === "onmount") return;
  else if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
  else if (name === "value") Object.assign(element, { value: value ?? "" });
  else if (name === "style")
    for (const [key, part] of Object.entries(value ?? {})) element.style.setProperty(key, part);
  else if (value === false || value == null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/**
 * Runs an element's handler. While one that returns a promise is at work the element takes no more
 * events, so a double click starts one match.
 * @param {Event} event
 */
async function dispatch(event) {
  const element = /** @type {Element} */ (event.currentTarget);
  const handler = drawnFrom.get(element)?.props[`on${event.type}`];
  if (event.type === "submit") event.preventDefault();
  if (typeof handler !== "function" || element.hasAttribute("aria-busy")) return;
  const work = handler(event);
  redraw();
  if (!(work instanceof Promise)) return;
  element.setAttribute("aria-busy", "true");
  await work.finally(() => {
    element.removeAttribute("aria-busy");
    redraw();
  });
}

/**
 * For `onmount`.
 * @param {HTMLElement} element
 */
export const takeFocus = (element) => element.focus();
