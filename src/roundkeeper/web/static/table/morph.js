// Brings an element up to date in place, so that focus, scrolling and half-made choices survive.
// Attributes named data-ui-*, and the children of a data-ui-owned element, belong to the page's scripts.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

const keyOf = (node) => node.nodeType === Node.ELEMENT_NODE && (node.getAttribute("id") ?? node.dataset.key ?? false);
const isOurs = (name) => name.startsWith("data-ui-") || name === "open" || name === "style";

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const changedValue = old.tagName === "INPUT" && old.getAttribute("value") !== fresh.getAttribute("value");
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (changedValue && old !== document.activeElement && !old.form?.dataset.uiEditing) old.value = fresh.value;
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
