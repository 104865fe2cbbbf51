// Setting up a position of chess, which begins a study of its own.

import type { AnyGame, AnyPosition } from "reihe/play";
import type { ChessPosition, Piece } from "reihe/study";

import { showBoard } from "../board/board.js";
import { drawPiece, pieceName } from "../board/pieces.js";
import { byId, tool } from "../dom.js";
import { onClick } from "../messages.js";
import { studying } from "../studying.js";

/** For each right to castle, the squares of its king and its rook. */
const CASTLING = { K: ["e1", "h1"], Q: ["e1", "a1"], k: ["e8", "h8"], q: ["e8", "a8"] } as const;

export class ChessSetup {
  #position!: ChessPosition;
  readonly #side = byId<HTMLSelectElement>("setup-side");

  constructor() {
    const pieces = [..."KQRBNPkqrbnp"].map((it) => tool("piece", it, `Puts a ${pieceName(it)}`, drawPiece(it)));
    byId("pieces").append(...pieces, tool("piece", "", "Takes a piece off", "Off"));
    byId("pieces").querySelector("input")!.checked = true;
    onClick("setup-clear", () => {
      for (const rank of this.#position.cells) rank.fill(null);
      this.#draw();
    });
  }

  show(position: AnyPosition): void {
    this.#position = { ...(structuredClone(position) as ChessPosition), moves: [], checkedKing: null };
    this.#side.value = this.#position.fen.split(" ")[1]!;
    byId("status").textContent = "Choose a piece, and tap its squares";
    this.#draw();
  }

  leave(): void {}

  /** The package says what is wrong with an impossible position. */
  async game(): Promise<AnyGame> {
    const ranks = this.#position.cells.map((rank) => rank.map((piece) => piece ?? " ").join(""));
    const placement = ranks.join("/").replace(/ +/g, (gap) => String(gap.length));
    const rights = Object.entries(CASTLING).filter(([right, [king, rook]]) => {
      const [own, other] = [king, rook].map((square) => this.#rank(square)[fileOf(square)]);
      return `${own}${other}` === (right === right.toUpperCase() ? "KR" : "kr");
    });
    const castling = rights.map(([right]) => right).join("") || "-";
    return new (await studying()).Chess(`${placement} ${this.#side.value} ${castling} - 0 1`) as AnyGame;
  }

  #rank(square: string): (Piece | null)[] {
    return this.#position.cells[8 - Number(square[1])]!;
  }

  #draw(): void {
    const onCell = (square: string): void => {
      const piece = byId("pieces").querySelector<HTMLInputElement>(":checked")!.value as Piece;
      const [rank, file] = [this.#rank(square), fileOf(square)];
      rank[file] = !piece || rank[file] === piece ? null : piece;
      this.#draw();
    };
    showBoard({ position: this.#position, tags: new Map(), onCell });
  }
}

function fileOf(square: string): number {
  return "abcdefgh".indexOf(square.charAt(0));
}
