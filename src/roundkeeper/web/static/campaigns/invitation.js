// The invitation: one gives a name, and gets a link of one's own. The browser remembers it, so nobody asks twice.

import { link, post, randomKey } from "../api.js";
import { onSubmit } from "../site/dialogs.js";
import { withStorage } from "../typing.js";
import { path } from "./common.js";

const MEMORY = `roundkeeper-knock ${link("/join")}`;
const [form, known] = ["knocking", "known"].map((id) => document.getElementById(id));
const recall = () => JSON.parse(withStorage(() => localStorage.getItem(MEMORY)) ?? "{}");
const remember = (what) => withStorage(() => localStorage.setItem(MEMORY, JSON.stringify(what)));
const withToken = (address, token) => `${address}?${new URLSearchParams({ token })}`;

onSubmit(form, async (fields) => {
  const [name, before] = [fields.get("name"), recall()];
  // A knock whose reply was lost to a reload goes again under its key, and gets the same link.
  const key = (before.name === name && before.key) || randomKey();
  remember({ name, key });
  const { token } = await post(`${path}/knock`, { name }, { key });
  remember({ name, token });
  location.replace(withToken("/join", token));
});

function showKnown(isKnown) {
  known.hidden = !isKnown;
  form.hidden = isKnown;
}

known.querySelector("button").addEventListener("click", () => showKnown(false));

const { name, token } = recall();
if (token) {
  Object.assign(known.querySelector("a"), { href: withToken("/join", token), textContent: `Go on as ${name}` });
  showKnown(true);
  fetch(withToken("/api/me", token)).then(({ status }) => status === 401 && showKnown(false), () => {});
} else if (name) form.elements.name.value = name;
