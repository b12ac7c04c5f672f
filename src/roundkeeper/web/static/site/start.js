// The dialog that starts a fight, by itself or in a campaign.

import { get, link, post } from "../api.js";
import { dialog, onSubmit, showingErrors } from "./dialogs.js";
import { el, prose } from "./dom.js";
import { bringAlong, chosenWays, lastTable, waysFields } from "./ways.js";

const NEW = "new";

async function campaignsOf(game) {
  const listed = (await get("/api/campaigns")).filter((one) => one.game === game);
  const read = await Promise.allSettled(listed.map(async ({ id }) => ({ id, ...(await get(`/api/campaigns/${id}`)) })));
  return read.map(({ value }) => value).filter((campaign) => campaign?.characters.length);
}

/** Those of a campaign's characters whom the encounter names. */
function castIn(campaign, { encounter }) {
  const named = [encounter?.party].flat().map((member) => member?.name);
  return campaign.characters.map(({ name }) => name).filter((name) => named.includes(name));
}

/** `source` is `{example}` or `{encounter}`. `edit` is the address at which it can be changed. */
export const offerStart = showingErrors("It cannot be started just now", async ({ game, title, party, enemies, notice, edit }, source) => {
  const [campaigns, lastFight] = await Promise.all([campaignsOf(game), lastTable(game)]);
  const likeliest = campaigns.find((campaign) => castIn(campaign, source).length);
  const campaign = el("select", { id: "campaign" },
    el("option", { value: "" }, "None: a fight by itself"),
    campaigns.map((one) => el("option", { value: one.id, selected: one === likeliest }, one.name)),
    el("option", { value: NEW }, "A new campaign with this party"));
  const name = el("input", { name: "name", maxlength: 80, autocomplete: "off", placeholder: "Its name", "aria-label": "The new campaign’s name" });
  const [whoGoes, effect] = [el("dd", {}), el("small.hint", {})];
  const chosen = () => campaigns.find(({ id }) => id === campaign.value);
  const form = el("form.stack", { onchange: show },
    el("dl.sides", {}, el("dt.party", {}, "Party"), whoGoes, el("dt.enemies", {}, "Enemies"), el("dd", {}, enemies || "Nobody")),
    notice && el("p.notice.warn.small", {}, prose(notice)),
    el("div.field", {}, el("label", { for: "campaign" }, "Campaign"), campaign, name, effect),
    waysFields({ botsAlone: true }),
    bringAlong(lastFight),
    el("div.trouble", { role: "alert" }),
    el("footer", {}, edit && el("a.button", { href: edit }, "Change it first"), el("button.button.primary", { type: "submit", autofocus: true }, "Start the fight")));

  function show({ target } = {}) {
    // A trial by bots must not cost a campaign its characters.
    if (target?.value === "@all") campaign.value = "";
    const cast = chosen() && castIn(chosen(), source);
    whoGoes.textContent = cast ? (cast.length ? cast : chosen().characters.map((one) => one.name)).join(", ") : party || "Nobody";
    name.hidden = !(name.required = campaign.value === NEW);
    if (target === campaign && name.required) name.focus();
    effect.textContent = campaign.value ? "The party plays from the campaign’s sheets, which keep its wounds and rewards." : "No sheet is changed by it.";
  }

  async function foundCampaign() {
    const { campaign: id } = await post("/api/campaigns", { name: name.value, ...source });
    // If the fight is then refused, a second try must not found another.
    campaigns.push({ id, ...(await get(`/api/campaigns/${id}`)) });
    campaign.lastElementChild.before(el("option", { value: id }, name.value));
    campaign.value = id;
    show();
  }

  onSubmit(form, async (fields) => {
    if (campaign.value === NEW) await foundCampaign();
    const [path, cast] = chosen() ? [`/api/campaigns/${campaign.value}/fights`, { characters: castIn(chosen(), source) }] : ["/api/fights", {}];
    location.assign(link(`/fights/${(await post(path, { ...source, ...cast, ...chosenWays(fields) })).fight}`));
  });
  show();
  dialog("dialog", title, form);
});
