// The dialog of an activity between fights. The game asks; nothing is kept until its last question is answered.

import { post } from "../api.js";
import { dialog, tryWithin } from "../site/dialogs.js";
import { el, replace } from "../site/dom.js";
import { path, revision } from "./common.js";

const field = (label, input) => el("label.field", {}, el("span", {}, label), input);

/** The fields of a question, and a function that reads its reply from them. */
function diceFields({ count, sides }) {
  const input = el("input", { autocomplete: "off", placeholder: "Leave it empty to have them rolled" });
  return [field(`The faces of ${count}d${sides}`, input), () => ({ dice: input.value })];
}

function choiceFields({ options, suggestion }, planned) {
  const details = el("div.stack.tight", {});
  const amount = el("input", { type: "number", required: true });
  const text = el("input", { maxlength: 80, autocomplete: "off" });
  let chosen = null;

  function choose(option) {
    const isNew = option.amount?.unit !== chosen?.amount?.unit;
    chosen = option;
    if (option.amount && isNew) Object.assign(amount, { min: option.amount.low, max: option.amount.high, value: planned ?? option.amount.default });
    if (isNew || option.text_prompt || text.isConnected) {
      replace(details, option.amount && field(option.amount.unit.replace(/^./, (letter) => letter.toUpperCase()), amount), option.text_prompt && field(option.text_prompt, text));
    }
  }

  const first = options.find(({ action, target }) => action === suggestion.action && target === suggestion.target);
  const radio = (option) => el("label.choice", {},
    el("input", { type: "radio", name: "option", checked: option === first, disabled: Boolean(option.refusal), onchange: () => choose(option) }),
    el("span", {}, el("strong", {}, option.target_label || option.label), el("small.hint", {}, option.refusal?.reason ?? [option.cost, option.note].filter(Boolean).join(" · "))));
  choose(first);
  const read = () => ({ action: chosen.action, target: chosen.target, amount: chosen.amount ? Number(amount.value) : null, text: chosen.text_prompt ? text.value : "" });
  return [[options.length > 1 && el("div.grid.tight.answers", {}, options.map(radio)), details], read];
}

export async function undertake({ activity, who, label, summary, amount }) {
  const body = el("div.stack", {});
  const trouble = el("div.trouble", { role: "alert" });
  const footer = el("footer", {});
  const form = el("form.stack", {}, el("p.muted", {}, summary), body, trouble, footer);
  const box = dialog("dialog", who ? `${who}: ${label}` : label, form);
  // Any change to the campaign brings other dice, so once something has been told it must stay as it is.
  let toldAt = null;

  async function step(replies, keep = true) {
    const seen = revision();
    const { lines, question, waits } = await post(`${path}/activities/${encodeURIComponent(activity)}`, { who, replies, keep, revision: toldAt });
    toldAt = lines.length ? (toldAt ?? seen) : null;
    const told = lines.length > 0 && el("div.notice.told", { role: "status" }, lines.map((line) => el("p", {}, line.text)));
    if (!question && keep) {
      replace(body, told || el("p", {}, "Nothing has changed."), waits && el("p.notice.warn", {}, "This counts once the GM approves it."));
      replace(footer, el("button.button.primary", { onclick: () => box.close() }, "Done"));
      form.onsubmit = (event) => event.preventDefault();
      return footer.firstChild.focus();
    }
    const [fields, read] = question ? (question.count ? diceFields : choiceFields)(question, replies.length ? undefined : amount) : [];
    const submit = el("button.button.primary", { type: "submit" }, question ? "Go on" : label);
    replace(body, told, question && el("fieldset", {}, el("legend", {}, question.prompt), el("div.stack.asked", {}, fields)));
    replace(footer, replies.length > 0 && el("button.button", { onclick: () => tryWithin(form, () => step(replies.slice(0, -1))) }, "Back"), submit);
    (body.querySelector(":checked") ?? body.querySelector("input") ?? submit).focus();
    form.onsubmit = async (event) => {
      event.preventDefault();
      submit.disabled = true;
      await tryWithin(form, () => step(question ? [...replies, read()] : replies));
      submit.disabled = false;
    };
  }

  // One that asks nothing, such as a rest, would otherwise be done by a stray click.
  await tryWithin(form, () => step([], false));
}
