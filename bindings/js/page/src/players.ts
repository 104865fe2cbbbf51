// A row in the list of who plays.

import type { AnyPosition, Player } from "reihe/play";

import { stone } from "./board/rows.js";
import { html } from "./dom.js";

export interface Seated {
  colour: Player;
  name: string;
  isToMove: boolean;
  /** Such as `resigned`. */
  remark?: string | undefined;
  clock?: string | undefined;
  wins?: number | undefined;
}

export function playerItem(
  position: AnyPosition,
  { colour, name, isToMove, remark, clock, wins }: Seated,
): HTMLElement {
  const goal = position.kind === "chess" ? null : position.rules.capturesToWin;
  const captures = position.kind !== "chess" && goal && `${position.captured[colour - 1]} of ${goal} captured`;
  const remarks = [remark, captures].filter(Boolean).join(", ");
  return html(
    "li",
    { class: position.look, "aria-current": isToMove },
    stone(position, colour),
    html("span", { class: "name" }, html("bdi", {}, name), remarks && html("small", {}, remarks)),
    clock && html("span", { class: "clock", role: "timer" }, clock),
    wins !== undefined && html("b", { title: "Games won" }, String(wins)),
  );
}

export function clockText(millis: number): string {
  const seconds = Math.ceil(millis / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
