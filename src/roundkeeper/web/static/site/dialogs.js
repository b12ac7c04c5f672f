// Dialogs, and showing refusals.

import { el, newId, replace } from "./dom.js";

/** Shows a dialog, which is gone once it is closed. */
export function dialog(selector, title, ...content) {
  const id = newId();
  const close = el("button.close", { "aria-label": "Close", onclick: () => box.close() }, "×");
  const box = el(selector, { "aria-labelledby": id, onclose: () => box.remove() }, el("header", {}, el("h2", { id }, title), close), content);
  document.body.append(box);
  box.showModal();
  return box;
}

/** `answers` are labels by key, the chief one last. Resolves to the key of the one pressed, or to "". */
export function chosen(title, text, answers, tone = "primary") {
  const button = ([key, label], index, all) => el("button.button", { class: index === all.length - 1 && tone, onclick: () => box.close(key) }, label);
  const cancel = el("button.button", { autofocus: true, onclick: () => box.close() }, "Cancel");
  const box = dialog("dialog", title, el("p", {}, text), el("footer", {}, cancel, Object.entries(answers).map(button)));
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue)));
}

/** Resolves to whether the user said yes to something that cannot be undone. */
export const confirmed = async (title, text, yes) => Boolean(await chosen(title, text, { yes }, "danger"));

/** Wraps a listener, so that a refusal is shown. */
export function showingErrors(title, listener) {
  return async (...given) => {
    try {
      await listener(...given);
    } catch (error) {
      if (error.kind === undefined) throw error;
      dialog("dialog", title, el("p", { role: "alert" }, error.message));
    }
  };
}

/** Runs some work, and shows a refusal in the `.trouble` within an element. Gives whether it went through. */
export async function tryWithin(element, work) {
  const trouble = element.querySelector(".trouble");
  replace(trouble);
  try {
    await work();
    return true;
  } catch (error) {
    if (error.kind === undefined) throw error;
    const messages = error.problems.length ? error.problems.map((problem) => problem.message) : [error.message];
    replace(trouble, el("div.notice.bad", {}, messages.slice(0, 5).map((message) => el("p", {}, message))));
    return false;
  }
}

/** `work` is given the form's fields, and is expected to leave the page. */
export function onSubmit(form, work) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("footer .primary");
    const fields = new FormData(form);
    button.disabled = true;
    button.disabled = await tryWithin(form, () => work(fields));
  });
}
