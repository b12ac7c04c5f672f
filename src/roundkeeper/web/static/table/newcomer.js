// The GM's form for bringing someone into the fight.

import { post } from "../api.js";
import { attempt, edit } from "./commands.js";
import { all, apiPath, on } from "./page.js";

on("change", "#newcomer [name=like]", (select) => {
  const fields = select.form.elements;
  fields.sheet.value = select.value;
  fields.side.value = select.selectedOptions[0].dataset.side;
});

on("submit", "#newcomer", async (form, event) => {
  event.preventDefault();
  const [name, count, hidden, side, typed] = ["name", "count", "hidden", "side", "sheet"].map((field) => form.elements[field]);
  const done = await attempt(async () => {
    const sheet = await post(`${apiPath}/panels/add`, { side: side.value, sheet: typed.value });
    if (name.value.trim()) sheet.name = name.value;
    if (count.value !== "1") sheet.count = Number(count.value);
    if (hidden.checked) sheet.hidden = true;
    await edit({ kind: "add", side: side.value, sheet });
  });
  if (done) all("dialog[open]").forEach((dialog) => dialog.close());
});
