// The list of campaigns.

import { link, post } from "../api.js";
import { onSubmit, sourceOf } from "./common.js";

const enter = ({ campaign }) => location.assign(link(`/campaigns/${campaign}`));

onSubmit("new", async (fields) => enter(await post("/api/campaigns", { name: fields.get("name"), ...(await sourceOf(fields.get("source"))) })));
onSubmit("import", async (fields) => enter(await post(`/api/campaigns/import?name=${encodeURIComponent(fields.get("name"))}`, fields.get("file"))));
