// The box of a pool, such as health. As in the terminal, 7 sets it, -4 or +4 changes it, and =-4 sets it.

function read(text) {
  const [, equals, sign, digits] = /^(=?)([+-]?)(\d+)$/.exec(text.normalize("NFKC").replace(/[−–]/, "-").replace(/\s/g, "")) ?? [];
  return digits ? { number: Number(sign + digits), isChange: Boolean(sign) && !equals } : null;
}

/** Completes an edit from a box. One whose kind is `change` already wants the difference from what was shown. */
export function withNumber(edit, box) {
  const isPool = "pool" in box.dataset;
  const typed = isPool ? read(box.value) : { number: Number(box.value) };
  if (!typed) throw new Error("Type a number such as 7, a change such as -4 or +4, or =-4 for a number below 0.");
  if (typed.isChange) return { ...edit, kind: "change", value: typed.number };
  return { ...edit, value: typed.number - (edit.kind === "change" ? read(box.defaultValue).number : 0) };
}

export function stepPool(box, step) {
  const shown = read(box.defaultValue).number;
  const { number, isChange } = read(box.value) ?? { number: shown };
  const next = Math.min(Number(box.max), Math.max(Number(box.min), number + step + (isChange ? shown : 0)));
  box.value = next < 0 ? `=${next}` : next;
}
