// Choosing a portrait on a combatant's sheet.

import { post } from "../api.js";
import { choosePicture } from "../pictures.js";
import { attempt } from "./commands.js";
import { apiPath, on, one, toast } from "./page.js";

on("click", "[data-portrays]", (button) => attempt(async () => {
  const copies = one("[name=copies]", button.parentElement)?.checked ?? false;
  const chosen = "removes" in button.dataset ? { picture: "" } : await choosePicture(button);
  const reply = chosen && await post(`${apiPath}/portrait`, { who: button.dataset.portrays, picture: chosen.picture, copies });
  if (!reply?.waits) return;
  button.closest("dialog")?.close();
  toast("Sent to the GM. It shows once it is approved.");
}));
