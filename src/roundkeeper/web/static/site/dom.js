// Making elements. Everything goes in as text, never as HTML.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return replace(node, children);
}

/** Replaces a node's children. Lists are flattened, and what is false or empty is left out. */
export function replace(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** `replace`, unless nothing would change: a click is lost if its button is replaced while it is down. */
export function update(node, ...children) {
  const fresh = replace(node.cloneNode(), children);
  if (!fresh.isEqualNode(node)) node.replaceChildren(...fresh.childNodes);
}

/** `el("p.muted.small", {title}, "text")`. An attribute like `onclick` is a listener. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = fill(document.createElement(tag), attributes, children);
  node.classList.add(...classes);
  if (tag === "button" && !attributes.type) node.type = "button";
  return node;
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

let lastId = 0;
export const newId = () => `made-${++lastId}`;

/** A game's own sentence, with what is between backticks set as code. */
export const prose = (text) => text.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
