// The chessboard. A move is a pick of the piece and then one of its target, or a drag between them.

import type { ChessPosition } from "reihe/study";

import { byId, classes, html } from "../dom.js";
import { announce, onClick } from "../messages.js";
import type { Scene } from "./board.js";
import type { CellView, GridView } from "./grid.js";
import { drawPiece, pieceName } from "./pieces.js";

/** The piece that has been picked up. It stays so while only hints change. */
let held: { fen: string; square: string } | undefined;

export function chessGrid(scene: Scene<ChessPosition>, isTurned: boolean, drawAgain: () => void): GridView {
  const { position, onMove, onCell } = scene;
  const turn = <T>(items: T[]): T[] => (isTurned ? items.toReversed() : items);
  const [rowNames, columnNames] = [turn([..."87654321"]), turn([..."abcdefgh"])];
  const pieces = turn(position.cells.map(turn));
  const from = onMove && !onCell && held?.fen === position.fen ? held.square : undefined;
  const movesFrom = (prefix: string): string[] => position.legalMoves.filter((move) => move.startsWith(prefix));
  const nameOf = (row: number, col: number): string => `${columnNames[col]}${rowNames[row]}`;
  const tagsAt = (name: string, at: 0 | 2): string =>
    [...scene.tags].flatMap(([move, text]) => (move.startsWith(name, at) ? [text] : [])).join("");

  function cell(row: number, col: number): CellView {
    const [name, piece] = [nameOf(row, col), pieces[row]?.[col]];
    const [leaving, arriving] = [tagsAt(name, 0), tagsAt(name, 2)];
    const isTarget = from !== undefined && movesFrom(from + name).length > 0;
    const isMovable = onMove && !onCell && movesFrom(name).length > 0;
    const is = {
      dark: (row + col) % 2 === 1,
      open: onCell ?? (isTarget || isMovable),
      movable: isMovable,
      last: position.moves.at(-1)?.includes(name),
      selected: name === from,
      target: isTarget,
      check: name === position.checkedKing,
    };
    const words = [
      piece ? pieceName(piece) : "empty",
      is.selected && "selected",
      is.target && "can be reached",
      is.last && "last move",
      is.check && "in check",
      leaving && `${leaving} starts here`,
      arriving && `${arriving} ends here`,
    ];
    return {
      name,
      description: words.filter(Boolean).join(", "),
      className: classes(is),
      content: [
        piece ? drawPiece(piece) : false,
        leaving !== "" && html("span", { class: "tag leaving" }, leaving),
        arriving !== "" && html("span", { class: "tag" }, arriving),
      ],
    };
  }

  /** The choice lies over the board, where the eye is. */
  function askForPromotion(moves: string[]): void {
    const buttons = [..."qrbn"].map((letter) => {
      const piece = position.fen.includes(" w ") ? letter.toUpperCase() : letter;
      const button = html("button", { "aria-label": `Promote to ${pieceName(piece).split(" ")[1]}` }, drawPiece(piece));
      return onClick(button, () => onMove?.(moves[0]!.slice(0, 4) + letter));
    });
    byId("promotions").replaceChildren(
      ...buttons,
      onClick(html("button", { "aria-label": "Do not move" }, "×"), drawAgain),
    );
    buttons[0]?.focus({ preventScroll: true });
  }

  function tryMove(start: string, end: string): unknown {
    const moves = movesFrom(start + end);
    // If it is not legal, the package says why.
    return moves.length > 1 ? askForPromotion(moves) : onMove?.(start + end);
  }

  function onPick(row: number, col: number): unknown {
    const name = nameOf(row, col);
    if (!onMove) return undefined;
    if (from && name !== from && movesFrom(name).length === 0) return tryMove(from, name);
    held = name !== from && movesFrom(name).length > 0 ? { fen: position.fen, square: name } : undefined;
    announce(held ? `${name} selected.` : "Nothing is selected.");
    return drawAgain();
  }

  return { className: "chess", rowNames, columnNames, cell, onPick, onDrag: tryMove };
}
