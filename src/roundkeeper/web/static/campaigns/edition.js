// The page that shows what a later edition changes, and moves the campaign to it.

import { link, post } from "../api.js";
import { onSubmit } from "../site/dialogs.js";
import { path, revision } from "./common.js";

const form = document.getElementById("move");

onSubmit(form, async () => {
  await post(`${path}/edition`, { edition: form.dataset.edition, revision: revision() });
  location.replace(link(`/campaigns/${document.body.dataset.campaign}`));
});
