// Numbers, times and squares as people write them.

export const counted = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size || (seconds >= size && seconds % size === 0)) ?? UNITS.at(-1);
  return counted(Math.max(1, Math.round(seconds / size)), unit);
}

const LETTERS = 26;

export const columnName = (x) => (x < LETTERS ? "" : columnName(Math.floor(x / LETTERS) - 1)) + String.fromCharCode(65 + (x % LETTERS));
export const squareName = ([x, y]) => `${columnName(x)}${y + 1}`;

/** From `C4`; null if it names no square. */
export function readSquare(text) {
  const [, letters, row] = /^([A-Z]{1,2})\s*([1-9][0-9]{0,2})$/.exec(text.trim().toUpperCase()) ?? [];
  return letters ? [[...letters].reduce((column, letter) => LETTERS * column + letter.charCodeAt(0) - 64, 0) - 1, row - 1] : null;
}
