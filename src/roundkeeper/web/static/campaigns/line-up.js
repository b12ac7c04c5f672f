// Adding to a campaign's line-up, and starting from it. The server draws the list.

import { get, link, post } from "../api.js";
import { onSubmit, showingErrors } from "../site/dialogs.js";
import { el, replace } from "../site/dom.js";
import { onClick } from "../site/page.js";
import { formIn, path } from "./common.js";
import { keepForecastInStep } from "./forecast.js";

const encounterForm = formIn("line-up-encounter");
const restForm = formIn("line-up-rest");
let rests = [];

// Unlike the page's other forms, these are sent again and again.
for (const form of [encounterForm, restForm]) {
  form.closest("dialog").addEventListener("close", () => (form.querySelector("footer .primary").disabled = false));
}

onSubmit(encounterForm, async (fields) => {
  const [kind, name] = fields.get("source").split(":");
  await post(`${path}/line-up`, { [kind]: name });
  encounterForm.closest("dialog").close();
});

function showRest() {
  const { activity, amount } = restForm.elements;
  const { summary, unit, low, high, usual } = rests[activity.selectedIndex];
  activity.nextElementSibling.textContent = summary;
  amount.previousElementSibling.textContent = unit.replace(/^./, (letter) => letter.toUpperCase());
  Object.assign(amount, { min: low, max: high, value: usual, disabled: !unit }).parentElement.hidden = !unit;
}

restForm.elements.activity.addEventListener("change", showRest);

onClick("[data-line-up-rest]", showingErrors("No rest can be lined up", async () => {
  rests = await get(`${path}/line-up/rests`);
  replace(restForm.elements.activity, rests.map(({ activity, label, is_usual: selected }) => el("option", { value: activity, selected }, label)));
  showRest();
  restForm.closest("dialog").showModal();
}));

onSubmit(restForm, async (fields) => {
  await post(`${path}/line-up/rests`, { activity: fields.get("activity"), amount: fields.has("amount") ? Number(fields.get("amount")) : null });
  restForm.closest("dialog").close();
});

onClick("[data-start-planned]", showingErrors("It was not started", async ({ startPlanned }) => {
  const { fight } = await post(`${path}/line-up/start`, { planned: Number(startPlanned) });
  location.assign(link(`/fights/${fight}`));
}));

// A row that moves or goes would take the keyboard's place with it.
let pressed = null;
const basis = () => document.getElementById("line-up").dataset.basis;
onClick("[data-planned] [data-amend]", (_, button) => (pressed = { button, row: button.closest("li"), basis: basis() }));

export function keepLineUpInStep() {
  if (pressed && pressed.basis !== basis()) {
    const { button, row } = pressed;
    const place = [button, ...row.querySelectorAll("[data-amend]")].find((one) => one.isConnected && !one.disabled);
    if ([document.body, button].includes(document.activeElement)) (place ?? document.getElementById("line-up-heading")).focus();
    pressed = null;
  }
  keepForecastInStep(basis());
}

keepLineUpInStep();
