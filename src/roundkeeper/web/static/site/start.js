// The dialog that starts a fight, by itself or in a campaign.

import { get, link, post } from "../api.js";
import { dialog, onSubmit, showingErrors } from "./dialogs.js";
import { el, prose } from "./dom.js";
import { areEqual, spelling } from "./values.js";
import { bringAlong, chosenWays, lastTable, waysFields } from "./ways.js";

const NEW = "new";

async function campaignsOf(game) {
  const listed = (await get("/api/campaigns")).filter((one) => one.game === game);
  const read = await Promise.allSettled(listed.map(async ({ id }) => ({ id, ...(await get(`/api/campaigns/${id}`)) })));
  return read.map(({ value }) => value).filter((campaign) => campaign?.characters.length);
}

const partyOf = ({ encounter }) => [encounter?.party ?? []].flat();
const sheetIn = (campaign, member) => campaign.characters.find(({ name }) => spelling(name) === spelling(member?.name));
const playsAsBuilt = (campaign, member) => areEqual({ ...member, at: undefined }, sheetIn(campaign, member));

/** Those of a campaign's characters whom the encounter names. */
const castIn = (campaign, source) => campaign.characters.filter((sheet) => partyOf(source).some((member) => sheetIn(campaign, member) === sheet)).map(({ name }) => name);

/** What choosing a campaign sets aside of the party that was built. */
function setAside(campaign, source) {
  const differing = partyOf(source).filter((member) => !playsAsBuilt(campaign, member));
  const names = (isKnown) => differing.filter((member) => Boolean(sheetIn(campaign, member)) === isKnown).map((member) => member?.name).join(", ");
  return [names(true) && ` Not as they are built here: ${names(true)}.`, names(false) && ` Left out, since it does not have them: ${names(false)}.`].join("");
}

/** `source` is `{example}` or `{encounter}`. `edit` is the address at which it can be changed. */
export const offerStart = showingErrors("It cannot be started just now", async ({ game, title, party, enemies, notice, edit }, source) => {
  const [campaigns, lastFight] = await Promise.all([campaignsOf(game), lastTable(game)]);
  const alike = campaigns.filter((campaign) => castIn(campaign, source).length);
  // What was built is what fights, so a campaign is chosen unasked only if its sheets are the very same.
  const likeliest = alike.find((campaign) => !setAside(campaign, source));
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
    // A campaign keeps its own pace, whatever this browser last chose elsewhere.
    if (chosen() && (!target || target === campaign)) {
      form.elements.by_post.checked = chosen().by_post;
      // It keeps its own players too, and another table's must not join it unasked.
      if (form.elements.seats && chosen().fights.length) form.elements.seats.checked = false;
    }
    const cast = chosen() && castIn(chosen(), source);
    whoGoes.textContent = cast ? (cast.length ? cast : chosen().characters.map((one) => one.name)).join(", ") : party || "Nobody";
    name.hidden = !(name.required = campaign.value === NEW);
    if (target === campaign && name.required) name.focus();
    effect.textContent = campaign.value
      ? `The party plays from the campaign’s sheets, which keep its wounds and rewards.${chosen() ? setAside(chosen(), source) : ""}`
      : `No sheet is changed by it.${alike.length ? ` To play from the sheets of ${alike[0].name}, choose that campaign.` : ""}`;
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
