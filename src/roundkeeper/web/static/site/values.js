// Comparing a file's values and names.

export const isMapping = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

const inOrder = (_, value) => (isMapping(value) ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1))) : value);

/** Whatever the order of their keys. */
export const areEqual = (one, other) => JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);

/** The same string for `rushed_attack` and Rushed Attack, but not for Bình and Bính. */
export const spelling = (name) => String(name).normalize().toLowerCase().replace(/[\s_-]/g, "");
