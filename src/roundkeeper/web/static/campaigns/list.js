// The list of campaigns.

import { link, post } from "../api.js";
import { onSubmit } from "../site/dialogs.js";
import { formIn, sourceOf } from "./common.js";

const enter = ({ campaign }) => location.assign(link(`/campaigns/${campaign}`));

onSubmit(formIn("new"), async (fields) => {
  const [name, source] = [fields.get("name"), fields.get("source")];
  const [kind, game] = source.split(":");
  enter(await (kind === "empty" ? post("/api/campaigns/empty", { name, game }) : post("/api/campaigns", { name, ...(await sourceOf(source)) })));
});
onSubmit(formIn("import"), async (fields) => enter(await post(`/api/campaigns/import?name=${encodeURIComponent(fields.get("name"))}`, fields.get("file"))));

// The builder leads here with a party to begin with.
const source = new URLSearchParams(location.search).get("from");
if (source) {
  const select = formIn("new").elements.source;
  select.value = `saved:${source}`;
  select.dispatchEvent(new Event("change"));
  history.replaceState(null, "", link("/campaigns"));
  document.getElementById("new").showModal();
}
