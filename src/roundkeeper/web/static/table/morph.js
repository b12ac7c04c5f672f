// Brings an element up to date in place, so that focus, scrolling and half-made choices survive.
// Attributes named data-ui-*, and the children of a data-ui-owned element, belong to the page's scripts.

import { isTyped } from "../typing.js";

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

const keyOf = (node) => node.nodeType === Node.ELEMENT_NODE && (node.getAttribute("id") ?? node.dataset.key ?? (node.nodeName === "OPTION" && node.value));
const isOurs = (name) => name.startsWith("data-ui-") || name === "open" || name === "style";

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const isOutdated = old.tagName === "INPUT" && !isTyped(old) && (old.defaultValue !== fresh.defaultValue || old.defaultChecked !== fresh.defaultChecked);
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (isOutdated) Object.assign(old, { value: fresh.value, checked: fresh.checked });
  if (!fresh.hasAttribute("data-ui-owned")) morphChildren(old, fresh);
}

export function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  const keys = new Set(wanted.map(keyOf));
  const keyed = new Map();
  for (const node of [...old.childNodes]) {
    const key = keyOf(node);
    if (key === false) continue;
    if (keys.has(key)) keyed.set(key, node);
    else node.remove();
  }
  let place = old.firstChild;
  for (const node of wanted) {
    const key = keyOf(node);
    const match = key === false ? nextOfKind(place, node) : keyed.get(key);
    keyed.delete(key);
    if (match?.nodeName !== node.nodeName) {
      old.insertBefore(node, place);
      continue;
    }
    // Moving a node would take its focus, so the blanks and labels before it give way instead.
    while (place !== match && keyOf(place) === false) place = drop(place);
    if (place === match) place = place.nextSibling;
    else old.insertBefore(match, place);
    morph(match, node);
  }
  while (place) place = drop(place);
}

function nextOfKind(place, node) {
  return place && keyOf(place) === false && place.nodeName === node.nodeName ? place : null;
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
