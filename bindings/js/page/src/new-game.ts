// The dialog that sets up a match or an empty study.

import { AnyGame, type Level, Match, type Opening, type TimeControl } from "reihe/play";

import { Dialog } from "./dialogs.js";
import { byId, html, options } from "./dom.js";
import { sentence } from "./messages.js";
import { MatchSession, type Session, StudySession } from "./sessions.js";
import { studying } from "./studying.js";

const ROW_GAMES = [
  "freestyle",
  "standard",
  "renju",
  "caro",
  "omok",
  "pente",
  "keryo",
  "connect6",
  "connect-four",
  "popout",
  "tic-tac-toe",
];

const SWAPS: Opening[] = ["pro", "long-pro", "swap1", "swap", "swap2"];
const OPENINGS_OF: Record<string, Opening[]> = {
  freestyle: SWAPS,
  standard: SWAPS,
  caro: SWAPS,
  renju: ["rif", "yamaguchi", "soosyrv-8", "taraguchi-10"],
  pente: ["pro"],
  keryo: ["pro"],
};

const fischer = (minutes: number, seconds: number): TimeControl => ({
  kind: "fischer",
  mainMs: 60_000 * minutes,
  incrementMs: 1000 * seconds,
});
const CLOCKS: Record<string, TimeControl | undefined> = {
  None: undefined,
  "1 minute": fischer(1, 0),
  "3 minutes + 2 s a move": fischer(3, 2),
  "5 minutes + 3 s a move": fischer(5, 3),
  "10 minutes + 5 s a move": fischer(10, 5),
  "30 minutes + 20 s a move": fischer(30, 20),
  "10 minutes, then 3 × 30 s": { kind: "byo_yomi", mainMs: 600_000, periods: 3, periodMs: 30_000 },
  "30 s a move": { kind: "per_turn", turnMs: 30_000 },
};

const LEVELS = [...Array.from({ length: 10 }, (_, at) => `level-${at + 1}`), "hard"] as Level[];
export const USUAL_LEVEL: Level = "level-3";

const levelName = (level: Level): string => sentence(level.replace("-", " ")).slice(0, -1);

export function openingName(opening: string): string {
  return opening === "free" ? "Free" : AnyGame.fromName(`renju:${opening}`).position().title.replace("Renju, ", "");
}

export function gameOptions(): HTMLElement[] {
  const rowGames = ROW_GAMES.map((name) => [name, AnyGame.fromName(name).position().title] as const);
  return options([...rowGames, ["chess", "Chess"]]);
}

/** A new match. `null` is a person's seat. */
export function seat(game: AnyGame, levels: (Level | null)[], clocks?: TimeControl): Match {
  const isAlone = levels.filter((level) => !level).length === 1;
  const name = (at: number): string => (isAlone ? "You" : `Player ${at + 1}`);
  const seats = levels.map((level, at) => ({ level, name: level ? `Computer, ${levelName(level)}` : name(at) }));
  return new Match(game, { seats, clocks });
}

export class NewGame {
  readonly #dialog = new Dialog("new-dialog");
  readonly #form = byId<HTMLFormElement>("new-form");
  /** The position to play on from, in place of a choice of games. */
  #given: AnyGame | undefined;

  constructor(onStart: (session: Session) => void) {
    this.#field("game").append(...gameOptions());
    this.#field("clock").append(...options(Object.keys(CLOCKS).map((name) => [name, name])));
    this.#form.addEventListener("input", ({ target }) => {
      if ((target as Element).matches("[name=seat], [name=clock]")) return;
      if (target === this.#field("game")) this.#chooseGame();
      this.#adapt();
    });
    this.#chooseGame();
    this.#dialog.onSubmit(async (data) => {
      const [isStudy, name] = [data.has("study"), this.#name()];
      const library = isStudy || (name === "chess" && !this.#given) ? await studying(this.#dialog.say) : undefined;
      const game = this.#given ?? AnyGame.fromName(isStudy ? this.#rules() : name);
      const levels = data.getAll("seat").map((value) => (value as Level) || null);
      const session =
        library && isStudy
          ? new StudySession(new library.Study(game))
          : new MatchSession(seat(game, levels, CLOCKS[String(data.get("clock"))]));
      return () => onStart(session.save());
    });
  }

  open(given?: AnyGame): void {
    if (given || this.#given) byId("seat-choices").replaceChildren();
    this.#given = given;
    byId("new-title").textContent = given ? "Play from here" : "New game";
    byId("game-fields").hidden = byId("new-study").hidden = Boolean(given);
    this.#adapt();
    this.#dialog.open();
  }

  #field(name: string): HTMLInputElement {
    return this.#form.elements.namedItem(name) as HTMLInputElement;
  }

  /** Sets all other fields to the chosen game's own. */
  #chooseGame(): void {
    const name = this.#field("game").value;
    const openings: Opening[] = ["free", ...(OPENINGS_OF[name] ?? [])];
    byId("opening-field").hidden = openings.length === 1;
    this.#field("opening").replaceChildren(...options(openings.map((it) => [it, openingName(it)])));
    const position = name === "chess" ? undefined : AnyGame.fromName(name).position();
    if (position?.kind !== "gomoku") return;
    const { rows, cols, rowLength: n, hasGravity } = position.rules;
    for (const [field, value] of Object.entries({ rows, cols, n, p: 2, keep: "", edges: "" })) {
      this.#field(field).value = String(value);
    }
    Object.assign(this.#field("gravity"), { checked: hasGravity, disabled: hasGravity });
    this.#field("misere").checked = false;
  }

  #rules(): string {
    const value = (name: string): string => this.#field(name).value;
    if (value("game") === "chess") return "chess";
    const numbers = ["n", "p", "keep"].filter(value).map((name) => `${name}=${value(name)}`);
    const flags = ["gravity", "misere"].filter((name) => this.#field(name).checked);
    return [value("game"), `${value("rows")}x${value("cols")}`, ...numbers, ...flags, value("edges")]
      .filter(Boolean)
      .join(":");
  }

  #name(): string {
    const opening = this.#field("opening").value;
    // Only a contest has Renju's pass.
    return opening === "free" && this.#field("game").value !== "renju" ? this.#rules() : `${this.#rules()}:${opening}`;
  }

  /** Says what the rules mean or why they are refused, and offers a seat for each player. */
  #adapt(): void {
    const isChess = this.#name() === "chess";
    byId("own").hidden = byId("own").querySelector("fieldset")!.disabled = isChess || Boolean(this.#given);
    try {
      const game = this.#given ?? (isChess ? undefined : AnyGame.fromName(this.#name()));
      const { summary = "", colours = ["White", "Black"] } = game?.position() ?? {};
      byId("game-summary").textContent = summary;
      this.#showSeats(colours, game?.toMove ?? 1);
      this.#dialog.say("");
    } catch (error) {
      this.#dialog.say(sentence((error as Error).message));
    }
  }

  #showSeats(colours: string[], person: number): void {
    const earlier = new FormData(this.#form).getAll("seat");
    const fields = colours.map((colour, at) => {
      const levels = html("optgroup", { label: "Computer" }, ...options(LEVELS.map((it) => [it, levelName(it)])));
      const select = html("select", { name: "seat" }, html("option", { value: "" }, "Person"), levels);
      select.value = String(earlier[at] ?? (at + 1 === person ? "" : USUAL_LEVEL));
      return html("label", {}, at + 1 === person ? `${colour} begins` : colour, select);
    });
    byId("seat-choices").replaceChildren(...fields);
  }
}
