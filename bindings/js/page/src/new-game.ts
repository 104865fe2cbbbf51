// The dialog that sets up a match.

import { Gomoku, type Level, Match, type Preset, type RulesName } from "reihe";
import type { Opening } from "reihe/tournament";

import { byId, html } from "./dom.js";
import type { AnyGame, AnyMatch } from "./library.js";
import { onClick, onSubmit } from "./messages.js";
import { OPENINGS, computerName } from "./words.js";

const GAMES = {
  "tic-tac-toe": ["Tic-tac-toe", "Three in a row"],
  "connect-four": ["Connect Four", "The discs fall"],
  gomoku: ["Gomoku", "Five in a row"],
  renju: ["Renju", "Black has fouls"],
  connect6: ["Connect6", "Two stones a turn"],
  chess: ["Chess", "Mate the king"],
  own: ["Your own board", "Any size, and up to eight players"],
};

const OPENINGS_OF: Record<string, Opening[]> = {
  gomoku: ["free", "pro", "long-pro", "swap1", "swap", "swap2"],
  renju: ["free", "rif", "yamaguchi", "soosyrv-8", "taraguchi-10"],
};

const LEVELS = Array.from({ length: 10 }, (_, at) => `level-${at + 1}` as Level);
export const USUAL_LEVEL: Level = "level-3";

/** A new match. `null` is a person's seat. */
export function seat(game: AnyGame, levels: (Level | null)[]): AnyMatch {
  const isAlone = levels.filter((level) => !level).length === 1;
  const name = (at: number): string => (isAlone ? "You" : `Player ${at + 1}`);
  const seats = levels.map((level, at) => ({ level, name: level ? computerName(level) : name(at) }));
  return new Match(game, { seats });
}

export function setUpNewGame(onStart: (match: AnyMatch) => void): void {
  const form = byId<HTMLFormElement>("new-form");
  for (const [value, [name, about]] of Object.entries(GAMES)) {
    const radio = html("input", { type: "radio", name: "game", value, checked: value === "gomoku" });
    byId("game-choices").append(html("label", {}, radio, html("b", {}, name), about));
  }
  form.addEventListener("input", ({ target }) => {
    if (["game", "players"].includes((target as HTMLInputElement).name)) adapt(form);
  });
  adapt(form);
  onClick("new", () => {
    byId<HTMLDialogElement>("new-dialog").showModal();
    form.querySelector<HTMLElement>("[name=game]:checked")?.focus();
  });
  onSubmit(form, async (data) => {
    const levels = data.getAll("seat").map((value) => (value as Level) || null);
    onStart(seat(await newGame(data), levels));
  });
}

/** Shows the fields that the chosen game has. */
function adapt(form: HTMLFormElement): void {
  const own = byId<HTMLFieldSetElement>("own");
  const game = String(new FormData(form).get("game"));
  own.hidden = own.disabled = game !== "own";
  byId("variant-field").hidden = game !== "gomoku";

  const openings = OPENINGS_OF[game] ?? ["free"];
  byId("opening-field").hidden = openings.length === 1;
  const options = openings.map((value) => html("option", { value }, OPENINGS[value]));
  byId("opening-field")
    .querySelector("select")!
    .replaceChildren(...options);

  const seats = byId("seat-choices");
  const players = game === "own" ? Math.min(Number(new FormData(form).get("players")), 8) : 2;
  while (seats.childElementCount > Math.max(players, 1)) seats.lastElementChild?.remove();
  while (seats.childElementCount < players) seats.append(seatField(seats.childElementCount + 1));
}

function seatField(number: number): HTMLElement {
  const levels = LEVELS.map((value, at) => html("option", { value }, `Level ${at + 1}`));
  const select = html(
    "select",
    { name: "seat" },
    html("option", { value: "" }, "Person"),
    html("optgroup", { label: "Computer" }, ...levels),
  );
  select.value = number === 1 ? "" : USUAL_LEVEL;
  return html("label", {}, number === 1 ? "Player 1 begins" : `Player ${number}`, select);
}

async function newGame(data: FormData): Promise<AnyGame> {
  const field = (name: string): string => String(data.get(name));
  const game = field("game");
  if (game === "chess") return new (await import("reihe/chess")).Chess();
  if (game === "own") {
    const number = (name: string): number => Number(field(name));
    const flags = ["gravity", "misere"].filter((name) => data.has(name));
    const size = `${number("rows")}x${number("cols")}`;
    return new Gomoku(
      ["freestyle", size, `n=${number("length")}`, `p=${number("players")}`, ...flags].join(":") as RulesName,
    );
  }
  const rules = (game === "gomoku" ? field("variant") : game) as Preset;
  const opening = field("opening") as Opening;
  // Only a contest has Renju's pass.
  if (opening === "free" && rules !== "renju") return new Gomoku(rules);
  return new (await import("reihe/tournament")).Contest(rules, opening);
}
