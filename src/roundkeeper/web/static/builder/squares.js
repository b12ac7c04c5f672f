// A draft's positions are in the game's own units, and the forms show squares.

import { form } from "./draft.js";

const isPair = (value) => Array.isArray(value) && value.length === 2 && value.every((length) => Number.isInteger(length) && length >= 0);
export const squareOf = (position) => (isPair(position) ? position.map((length) => Math.floor(length / form.scale)) : null);
export const positionOf = (square) => square.map((length) => length * form.scale);
export const sameSquare = (one, other) => one?.[0] === other?.[0] && one?.[1] === other?.[1];
