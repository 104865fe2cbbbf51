// The chess pieces, drawn here because fonts differ and some turn the pawn into an emoji.

import { svg } from "../dom.js";

const FOOT = "M9 36v-2q0-3 3-3h16q3 0 3 3v2z";

/** By FEN letter: the name, the outline and the lines within it, on a square of 40. */
const PIECES: Record<string, [name: string, outline: string, detail: string]> = {
  p: ["pawn", "M13 31q4-4 4.5-10H15v-2.5h2.3a5 5 0 1 1 5.4 0H25V21h-2.5q.5 6 4.5 10z", ""],
  r: ["rook", "M13 31l1.5-14L11 14V7h4v3h3V7h4v3h3V7h4v7l-3.5 3L27 31z", "M16 17h8"],
  n: ["knight", "M13 31q0-6 7-12q-3 0-6 2.5q-2 2-4 .5t-1.5-4L15 9l1-4.5L20 8q10 2 8.5 23z", "M16.5 12.5l-1 1.2"],
  b: ["bishop", "M14 31l2.5-6q-8-7 2-15.5a2.5 2.5 0 1 1 3 0q10 8.5 2 15.5l2.5 6z", "M20 19l3-4M17.5 25h5"],
  q: ["queen", "M13 31L6 11l7.5 8.5L13 7l5 11l2-13l2 13l5-11l-.5 12.5L34 11l-7 20z", "M14.5 26.5h11"],
  k: [
    "king",
    "M13 31q-1-4-4-8q-3-7 4-8q3 0 5.5 2v-6H15V8h3.5V4.5h3V8H25v3h-3.5v6q2.5-2 5.5-2q7 1 4 8q-3 4-4 8z",
    "M20 19v7.5M14.5 26.5h11",
  ],
};

function isWhite(letter: string): boolean {
  return letter === letter.toUpperCase();
}

export function pieceName(letter: string): string {
  return `${isWhite(letter) ? "white" : "black"} ${PIECES[letter.toLowerCase()]?.[0]}`;
}

export function drawPiece(letter: string): SVGElement {
  const [, outline, detail] = PIECES[letter.toLowerCase()] ?? [];
  return svg(
    "svg",
    { class: `piece ${isWhite(letter) ? "p1" : "p2"}`, viewBox: "0 0 40 40", "aria-hidden": true },
    svg("path", { d: outline + FOOT }),
    svg("path", { class: "detail", d: `${detail}M14 31h12` }),
  );
}
