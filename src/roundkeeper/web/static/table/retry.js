// The GM tries a fight again, as a new one, or goes on from it.

import { link, post } from "../api.js";
import { chosen } from "../site/dialogs.js";
import { attempt } from "./commands.js";
import { apiPath, on } from "./page.js";

/** Resolves to "campaign" or "alone"; or to nothing, if the GM thinks better of it. */
function howToRetry(isUnfinished, isScene) {
  if (isScene) return chosen("Play the scene afresh?", "This one stays saved, and the players move to a copy that changes no sheets.", { alone: "Play it afresh" });
  const { campaign } = document.body.dataset;
  const kept = isUnfinished ? "This fight is not over. It stays saved, and the players move to the new try." : "This fight stays saved.";
  if (!campaign) return isUnfinished ? chosen("Try it again?", kept, { alone: "Try it again" }) : "alone";
  const text = `${kept} If the new try counts, ${campaign} forgets this one and takes the party’s sheets from that.`;
  return chosen("Does the new try count?", text, { alone: "Just for fun", campaign: "It counts" });
}

on("click", "[data-retry]", async ({ dataset: { retry, unfinished, scene } }) => {
  const how = await howToRetry(unfinished, scene !== undefined);
  if (!how) return;
  attempt(async () => {
    const { fight } = await post(`${apiPath}/retry`, { step: retry ? Number(retry) : null, keep_controls: true, in_campaign: how === "campaign" });
    location.assign(link(`/fights/${fight}`));
  });
});

on("click", "[data-go-on]", () => attempt(async () => location.assign(link(`/fights/${(await post(`${apiPath}/go-on`)).fight}`))));
