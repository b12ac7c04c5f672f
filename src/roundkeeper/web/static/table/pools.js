// The box of a pool, such as health. As in the terminal, 7 sets it, -4 or +4 changes it, and =-4 sets it.

function read(text) {
  const [, equals, sign, digits] = /^(=?)([+-]?)(\d+)$/.exec(text.normalize("NFKC").replace(/[−–]/, "-").replace(/\s/g, "")) ?? [];
  return digits ? { number: Number(sign + digits), isChange: Boolean(sign) && !equals } : null;
}

/** Makes the box invalid where a number field would be. */
export function checkPool(box) {
  const typed = read(box.value);
  const fits = typed && (typed.isChange || (Number(box.min) <= typed.number && typed.number <= Number(box.max)));
  box.setCustomValidity(fits ? "" : "That is no number that it can be.");
}

/** Completes an edit from a valid box. One whose kind is `change` already wants the difference from what was shown. */
export function withNumber(edit, box) {
  const typed = "pool" in box.dataset ? read(box.value) : { number: Number(box.value) };
  if (typed.isChange) return { ...edit, kind: "change", value: typed.number };
  return { ...edit, value: typed.number - (edit.kind === "change" ? read(box.defaultValue).number : 0) };
}

export function stepPool(box, step) {
  const shown = read(box.defaultValue).number;
  const { number, isChange } = read(box.value) ?? { number: shown };
  const next = Math.min(Number(box.max), Math.max(Number(box.min), number + step + (isChange ? shown : 0)));
  box.value = next < 0 ? `=${next}` : next;
}
