// The dialog in which the GM lists a shop: things from the catalogue, or any name, each with a price and a stock.

import { get, put, refusal } from "../api.js";
import { dialog, tryWithin } from "../site/dialogs.js";
import { el, replace } from "../site/dom.js";
import { spelling } from "../site/values.js";
import { path } from "./common.js";
import { matches } from "./goods.js";

const MOST_SHOWN = 60;

export async function stockShop() {
  const [wares, { shop }] = await Promise.all([get(`${path}/wares`), get(path)]);
  /** The row and the fields of each thing on the list, by name. */
  const listed = new Map();
  const title = el("input", { value: shop?.name, maxlength: 80, placeholder: "The shop", autocomplete: "off" });
  const search = el("input", { type: "search", maxlength: 80, autocomplete: "off", autofocus: true, oninput: showFound, onkeydown: addByKey });
  const found = el("ul.plain-list.rows.long", { tabindex: 0, "aria-label": "The catalogue" });
  const shelf = el("ul.plain-list.rows.long.shelf", { tabindex: 0, "aria-label": "For sale" });
  const heading = el("h3", {});
  const addAll = el("button.button.small", { onclick: () => add(unlisted().filter(({ price }) => price)) });
  const unlisted = () => wares.filter((ware) => !listed.has(ware.name) && matches(search.value, `${ware.name} ${ware.kind} ${ware.summary}`));

  function add(things) {
    for (const { name, price, stock } of things) {
      const number = (label, attributes) => el("input", { type: "number", min: 0, "aria-label": `${label} of ${name}`, ...attributes });
      const fields = { price: number("Price", { value: price, required: true, placeholder: "Price" }), stock: number("Stock", { value: stock, placeholder: "∞" }) };
      const row = el("li", {}, el("b.grow.about", {}, name), fields.price, fields.stock, el("button.close", { "aria-label": `Remove ${name}`, onclick: () => drop(name) }, "×"));
      listed.set(name, { row, ...fields });
      shelf.append(row);
    }
    showFound();
  }

  function addOne({ name, price }) {
    add([{ name, price: price || null }]);
    listed.get(name).row.scrollIntoView({ block: "nearest" });
    if (!price) listed.get(name).price.focus();
  }

  function drop(name) {
    listed.get(name).row.remove();
    listed.delete(name);
    showFound();
  }

  function addByKey(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    found.querySelector("button")?.click();
  }

  function showFound() {
    const [hits, typed] = [unlisted(), search.value.trim()];
    const isNew = typed && ![...wares.map(({ name }) => name), ...listed.keys()].some((name) => spelling(name) === spelling(typed));
    const row = (ware) => el("li", {},
      el("div.grow.about", {}, el("b", {}, ware.name), el("p.muted.small", {}, [ware.kind, ware.price, ware.summary].filter(Boolean).join(" · "))),
      el("button.button.small", { "aria-label": `Add ${ware.name}`, onclick: () => addOne(ware) }, "Add"));
    replace(found, hits.slice(0, MOST_SHOWN).map(row),
      hits.length > MOST_SHOWN && el("li.muted.small", {}, `${hits.length - MOST_SHOWN} more. Search to narrow them down.`),
      isNew && row({ name: typed, kind: "Only a name, with no rules" }));
    const priced = hits.filter(({ price }) => price).length;
    Object.assign(addAll, { hidden: priced < 2, textContent: `Add all ${priced}` });
    heading.textContent = `For sale: ${listed.size}`;
  }

  async function save() {
    if (!listed.size) throw refusal("Add something to sell.");
    // Players may have been buying, so a stock that the GM left alone is taken as it now stands.
    const now = (await get(path)).shop?.offers ?? [];
    const listings = [...listed].map(([name, { price, stock }]) => {
      const typed = stock.value === "" ? null : Number(stock.value);
      const kept = stock.value === stock.defaultValue && typed !== null && now.find((offer) => offer.name === name);
      return { name, price: Number(price.value), stock: kept ? kept.stock : typed };
    });
    await put(`${path}/shop`, { name: title.value, listings });
    box.close();
  }

  const onsubmit = (event) => {
    event.preventDefault();
    tryWithin(form, save);
  };
  const form = el("form.stack", { onsubmit, "data-bound": true },
    el("label.field", {}, el("span", {}, "Its name"), title),
    el("div.pair", {},
      el("div.stack.tight", {}, el("div.row.bottom", {}, el("label.field.grow", {}, el("span", {}, "Search the catalogue, or type any name"), search), addAll), found),
      el("div.stack.tight", {}, el("div.row.spread", {}, heading, el("span.hint", {}, "Price, and stock if it is limited")), shelf)),
    el("div.trouble", { role: "alert" }),
    el("footer", {}, el("button.button.primary", { type: "submit" }, shop ? "Save the shop" : "Open the shop")));
  add(shop?.offers ?? []);
  const box = dialog("dialog.wide", shop ? `Restock ${shop.name}` : "Open a shop", form);
}
