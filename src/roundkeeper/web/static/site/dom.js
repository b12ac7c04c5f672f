// Making elements and dialogs. Everything goes in as text, never as HTML.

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

export const counted = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

/** Shows a dialog, which is gone once it is closed. */
export function dialog(selector, title, ...content) {
  const id = newId();
  const close = el("button.close", { "aria-label": "Close", onclick: () => box.close() }, "×");
  const box = el(selector, { "aria-labelledby": id, onclose: () => box.remove() }, el("header", {}, el("h2", { id }, title), close), content);
  document.body.append(box);
  box.showModal();
  return box;
}

/** Resolves to whether the user said yes to something that cannot be undone. */
export function confirmed(title, text, yes) {
  const footer = el("footer", {},
    el("button.button", { autofocus: true, onclick: () => box.close() }, "Keep it"),
    el("button.button.danger", { onclick: () => box.close("yes") }, yes));
  const box = dialog("dialog", title, el("p", {}, text), footer);
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue === "yes")));
}

/** Wraps a listener, so that a refusal is shown. */
export function showingErrors(title, listener) {
  return async (...given) => {
    try {
      await listener(...given);
    } catch (error) {
      if (error.kind === undefined) throw error;
      dialog("dialog", title, el("p", { role: "alert" }, error.message));
    }
  };
}

/** Menus are <details class="menu">, which close on Escape, on a choice and on a click elsewhere. */
export function closeMenusByThemselves() {
  const open = () => document.querySelectorAll("details.menu[open]");
  document.addEventListener("click", ({ target }) => {
    for (const menu of open()) menu.open = menu.firstElementChild.contains(target);
  });
  document.addEventListener("keydown", ({ key }) => {
    for (const menu of key === "Escape" ? open() : []) {
      menu.open = false;
      menu.firstElementChild.focus();
    }
  });
}
