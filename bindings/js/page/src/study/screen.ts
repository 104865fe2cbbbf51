// A study on the screen: its board, its steps, its comment and its tabs.

import type { AnyGame, AnyPosition } from "reihe/play";
import type { Study } from "reihe/study";

import { resetBoard, showBoard } from "../board/board.js";
import { all, byId, enable, options } from "../dom.js";
import { act, announce, note, onClick, sentence, warn } from "../messages.js";
import { openingName } from "../new-game.js";
import { clockText, playerItem } from "../players.js";
import { type StudySession, checkSize } from "../sessions.js";
import { AnalysisTab } from "./analysis.js";
import { DetailsTab } from "./details.js";
import { EditingTab } from "./editing.js";
import { ExplorerTab } from "./explorer.js";
import { ReviewTab } from "./review.js";
import { drawTree } from "./tree.js";
import type { Host, Tab, View } from "./view.js";

/** A comment is saved once typing has paused for so long. */
const TYPING_MS = 1000;
const PROOF_MS = 10_000;

const STEPS: Record<string, (study: Study) => unknown> = {
  first: (study) => study.seek(0),
  back: (study) => study.back(),
  forward: (study) => study.forward(),
  last: (study) => study.seek(),
  undo: (study) => study.undo(),
  redo: (study) => study.redo(),
};
const KEYS: Record<string, ((study: Study) => unknown) | undefined> = {
  Home: STEPS["first"],
  ArrowLeft: STEPS["back"],
  ArrowRight: STEPS["forward"],
  End: STEPS["last"],
  ArrowUp: (study) => study.switchVariation(-1),
  ArrowDown: (study) => study.switchVariation(1),
};

export class StudyScreen implements Host {
  view!: View;
  readonly #editing = new EditingTab(this);
  readonly #tabs: Record<string, Tab> = {
    analysis: new AnalysisTab(this),
    review: new ReviewTab(this),
    explorer: new ExplorerTab(this),
    editing: this.#editing,
    details: new DetailsTab(this),
  };
  #openTab = "";
  readonly #comment = byId<HTMLTextAreaElement>("comment");
  readonly #games = byId<HTMLSelectElement>("games");
  /** It runs while the comment has text that the study lacks. */
  #typing: number | undefined;
  #proving = new AbortController();

  constructor() {
    for (const [id, step] of Object.entries(STEPS)) onClick(id, () => this.change(step));
    for (const button of all("[data-tab]")) {
      const name = button.dataset["tab"]!;
      onClick(button, () => this.#showTab(name === this.#openTab ? "" : name));
    }
    for (const id of ["numbers", "coordinates"]) {
      onClick(id, () => {
        byId(id).ariaPressed = String(byId(id).ariaPressed !== "true");
        this.change(() => {});
      });
    }
    onClick("prove", () => this.#prove());
    document.addEventListener("keydown", (event) => this.#onKey(event));
    this.#games.addEventListener("change", () => act(() => this.#selectGame(this.#games.selectedIndex)));
    this.#comment.addEventListener("input", () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.keep(), TYPING_MS);
    });
    this.#comment.addEventListener("change", () => this.keep());
  }

  show(session: StudySession): void {
    resetBoard(false);
    this.#look(session);
    this.#games.replaceChildren(...options(session.study.titles().map((title, at) => [at, `${at + 1}. ${title}`])));
    byId("to-game").hidden = !session.entry.details.match;
    this.#showTab(session.study.assessment() ? "review" : "");
  }

  leave(): void {
    this.keep();
    this.#proving.abort();
    this.#tabs[this.#openTab]?.close?.();
    byId("evaluation").hidden = true;
    byId("board").classList.remove("bare");
  }

  /** Takes in what is being typed. */
  keep(): void {
    if (document.activeElement?.matches("#infos input")) document.activeElement.dispatchEvent(new Event("change"));
    if (this.#takeComment()) this.view.session.keep();
    if (this.view && !byId("study").hidden) this.#drawUndo();
  }

  game(): AnyGame {
    return this.view.game;
  }

  change(change: (study: Study) => unknown): void {
    const { session } = this.view;
    this.#takeComment();
    try {
      change(session.study);
    } finally {
      session.keep();
    }
    const before = this.view.status;
    this.#look(session);
    if (before.game !== this.view.status.game || before.node.id !== this.view.status.node.id) this.#proving.abort();
    this.#draw();
  }

  drawBoard(tags = new Map<string, string>()): void {
    const { study, status, position } = this.view;
    const { node } = status;
    const children = node.children.length > 1 ? node.children.map((id) => study.node(id)) : [];
    const hasNumbers = byId("numbers").ariaPressed === "true";
    byId("board").classList.toggle("bare", byId("coordinates").ariaPressed !== "true");
    showBoard({
      position,
      tags,
      node,
      numbers: hasNumbers ? new Map(status.moveNumbers.map(({ cell, text }) => [cell, text])) : undefined,
      branches: new Map(children.map((child) => [child.move ?? "", child.player ?? 1])),
      onMove: this.view.game.outcome ? undefined : (move) => this.change(() => study.play(move)),
      onCell: this.#openTab === "editing" ? this.#editing.onCell() : undefined,
    });
  }

  #look(session: StudySession): void {
    const [{ study }, game] = [session, session.study.game()];
    this.view = { session, study, game, status: study.status(), position: game.position() };
  }

  #takeComment(): boolean {
    if (this.#typing === undefined) return false;
    clearTimeout(this.#typing);
    this.#typing = undefined;
    this.view.study.setComment(this.#comment.value);
    return true;
  }

  #onKey(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (byId("study").hidden || event.altKey || target.closest("input, textarea, select, dialog")) return;
    const undoing = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    const step = event.ctrlKey || event.metaKey ? STEPS[undoing ?? ""] : !target.closest("#board") && KEYS[event.key];
    if (!step) return;
    event.preventDefault();
    act(() => this.change(step));
  }

  #selectGame(index: number): void {
    const { study, status } = this.view;
    this.#games.selectedIndex = status.game;
    this.change(() => {
      study.selectGame(index);
      try {
        checkSize(study.game().position());
      } catch (error) {
        study.selectGame(status.game);
        throw error;
      }
    });
  }

  #showTab(name: string): void {
    this.#tabs[this.#openTab]?.close?.();
    this.#openTab = name;
    for (const button of all("[data-tab]")) {
      const isOpen = button.dataset["tab"] === name;
      button.ariaExpanded = String(isOpen);
      byId(button.dataset["tab"]!).hidden = !isOpen;
    }
    this.change(() => {});
  }

  async #prove(): Promise<void> {
    const { study, position, game } = this.view;
    const side = position.colours[game.toMove - 1];
    this.#proving.abort();
    const { signal } = (this.#proving = new AbortController());
    note(`Looking for a forced win for ${side}…`);
    const { result, moves } = await study.prove({ timeMs: PROOF_MS, signal });
    this.change(() => {});
    this.drawBoard(new Map(moves.map((move, at) => [move, String(at + 1)])));
    const answers = {
      win: `${side} wins by force, beginning with ${moves[0]}. The proof has been added as variations.`,
      none: `${side} has no forced win.`,
      unknown: `No forced win for ${side} was found in ${PROOF_MS / 1000} seconds.`,
    };
    (result === "win" ? note : warn)(answers[result]);
  }

  #draw(): void {
    const { status, position, game } = this.view;
    const { node } = status;
    this.drawBoard();
    this.#drawFacts();
    this.#drawUndo();
    if (byId("status").textContent !== status.headline) announce(`${status.headline}. ${node.comment ?? ""}`);
    byId("status").textContent = status.headline;
    this.#comment.value = node.comment ?? "";
    for (const id of ["first", "back"]) enable(id, node.parent !== null);
    for (const id of ["forward", "last"]) enable(id, node.children.length > 0);
    for (const id of ["prove", "play-on"]) enable(id, !game.outcome);
    for (const id of ["prove", "file-puzzles"]) byId(id).hidden = !isFiveInARow(position);
    byId("numbers").hidden = position.kind === "chess";
    this.#tabs[this.#openTab]?.draw(this.view);
    drawTree(this);
  }

  #drawUndo(): void {
    const { canUndo, canRedo } = this.view.study.status();
    enable("undo", canUndo);
    enable("redo", canRedo);
  }

  #drawFacts(): void {
    const { study, status, position, game } = this.view;
    const info = study.info();
    byId("study-title").textContent = info.title ?? position.title;
    this.#games.hidden = status.games === 1;
    this.#games.selectedIndex = status.game;
    const items = position.colours.map((colour, at) => {
      const [name, rank, clock] = [info.players[at] ?? colour, info.ranks[at], status.clocksMs[at]];
      return playerItem(position, {
        colour: at + 1,
        name: rank ? `${name} (${rank})` : name,
        isToMove: !status.outcome && game.toMove === at + 1,
        clock: typeof clock === "number" ? clockText(clock) : undefined,
      });
    });
    byId("players").replaceChildren(...items);
    const { winner, reason, description } = info.outcome ?? {};
    const ending = `${winner ? `${position.colours[winner - 1]} won` : "Drawn"}${reason === "other" ? "" : ` by ${description}`}`;
    const facts = [
      info.title && position.title,
      info.outcome && ending,
      info.opening && info.opening !== "free" && openingName(info.opening),
      info.event,
      info.round && `Round ${info.round}`,
      info.place,
      info.date,
      info.problem && sentence(info.problem),
      status.node.startingComment,
    ];
    byId("facts").textContent = facts.filter(Boolean).join(" · ");
  }
}

function isFiveInARow(position: AnyPosition): boolean {
  return position.kind !== "chess" && /^(freestyle|standard|renju|caro[\w-]*)(:\d+x\d+)?$/.test(position.rules.name);
}
