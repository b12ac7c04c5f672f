// Sending files: encounters and parties to the builder, and exported fights to the table.

import { link, post, refusal } from "../api.js";
import { LARGEST_PICTURE } from "../pictures.js";
import { dialog, showingErrors } from "./dialogs.js";
import { el } from "./dom.js";
import { counted } from "./words.js";

const LARGEST_FILE = 2_000_000;
const LARGEST_EXPORT = 500_000_000;

const isPicture = (file) => file.type.startsWith("image/");

async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
}

function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(refusal(`“${file.name}” cannot be read. Is it a folder?`));
    reader.readAsDataURL(file);
  });
}

async function showProblems(files, problems) {
  const lines = new Map();
  for (const file of files.filter((one) => !isPicture(one))) lines.set(file.name, (await textOf(file)).split(/\r\n?|\n/));
  const items = problems.map(({ file, line, message }) => {
    const written = lines.get(file)?.[line - 1]?.trim().slice(0, 300);
    return el("li.stack.tight", {},
      el("p", {}, el("strong", {}, line ? `${file}, line ${line}` : file), file && ": ", message),
      written && el("pre.excerpt", {}, written));
  });
  const advice = el("p.muted", {}, "Nothing was saved. If the file names a party, house rules or pictures, choose them together.");
  const list = el("ul.plain-list.stack", { role: "list" }, items);
  dialog("dialog.wide", `${counted(problems.length, "problem")} to fix`, el("div.stack", {}, list, advice));
}

export const importFight = showingErrors("That fight cannot be imported", async (file) => {
  if (file.size > LARGEST_EXPORT) throw refusal("It is over 500 MB, the limit for an import.");
  const { fight } = await post("/api/fights/import", file);
  location.assign(link(`/fights/${fight}`));
});

/** Takes an exported fight too, since a file that is dropped could be either. */
export const upload = showingErrors("That file cannot be opened", async (files) => {
  const opening = await textOf(files[0].slice(0, 400)).catch(() => "");
  if (/"format":\s*"roundkeeper-/.test(opening)) return importFight(files[0]);
  const large = files.find((file) => file.size > (isPicture(file) ? LARGEST_PICTURE : LARGEST_FILE));
  if (large) throw refusal(`“${large.name}” is over ${isPicture(large) ? "20 MB, the limit for a picture" : "2 MB, the limit for an encounter"}.`);
  const named = await Promise.all(files.map(async (file) => [file.name, await inBase64(file)]));
  try {
    const saved = await post("/api/encounters/upload", { files: Object.fromEntries(named), to_mend: true });
    location.assign(link(`/build/${saved.id}`));
  } catch (error) {
    if (!error.problems?.length) throw error;
    await showProblems(files, error.problems);
  }
});
