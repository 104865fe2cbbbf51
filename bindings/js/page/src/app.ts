// Wires the screens and the dialogs together, and opens what the address names.

import { AnyGame } from "reihe/play";

import { turnBoard } from "./board/board.js";
import { all, byId } from "./dom.js";
import { Library } from "./library.js";
import { attempt, note, onClick, warn } from "./messages.js";
import { NewGame, USUAL_LEVEL, seat } from "./new-game.js";
import { setUpOpening } from "./open-record.js";
import { PlayScreen } from "./play.js";
import { PuzzleScreen, type PuzzleSource } from "./puzzles.js";
import {
  MatchSession,
  type Session,
  StudySession,
  downloadSession,
  openSession,
  sessionFrom,
  sessionsOf,
} from "./sessions.js";
import { flushAll, listEntries, recover, stashAll } from "./storage/entry.js";
import { linkTo, readLink } from "./storage/links.js";
import { ChessSetup } from "./study/chess-setup.js";
import { chosenFormat } from "./study/details.js";
import { StudyScreen } from "./study/screen.js";
import { studying } from "./studying.js";
import { dropStrayTaps } from "./taps.js";

const screens = {
  play: new PlayScreen(),
  study: new StudyScreen(),
  puzzles: new PuzzleScreen(),
  "chess-setup": new ChessSetup(),
};
let current: Session | undefined;
/** Rises with each change of the screen, so that a slow download cannot overturn a later choice. */
let visits = 0;

function enter<Name extends keyof typeof screens>(name: Name): (typeof screens)[Name] {
  visits++;
  const hadFocus = document.activeElement?.closest(".panel");
  for (const [id, screen] of Object.entries(screens)) {
    if (!byId(id).hidden) screen.leave();
    byId(id).hidden = id !== name;
  }
  if (hadFocus) byId(name).querySelector("button")?.focus({ preventScroll: true });
  scrollTo(0, 0);
  return screens[name];
}

function show(opened: Session, isNewAddress = true): void {
  // A second copy of what is on the screen would take the first one's clock for another tab's change.
  const { details, stored } = opened.entry;
  const session = current?.entry.details.id === details.id && current.entry.stored === stored ? current : opened;
  const [{ id }, plain] = [session.entry.details, location.pathname + location.search];
  if (isNewAddress && history.state?.id !== id) history.pushState({ id }, "", plain);
  else history.replaceState({ id }, "", plain);
  if (session instanceof MatchSession) enter("play").show(session);
  else enter("study").show(session);
  current = session;
  void session.entry.amend({ time: Date.now() });
}

async function showLater(opening: Promise<Session | undefined>, isNewAddress = true): Promise<void> {
  const [visit, session] = [visits, await opening];
  if (!session) throw new Error("that game has been deleted");
  if (visit === visits) show(session, isNewAddress);
}

function freshGame(): Session {
  return new MatchSession(seat(AnyGame.fromName("freestyle"), [null, USUAL_LEVEL]));
}

/** What a link holds, else this tab's own entry, else the last one. */
async function addressed(): Promise<Session> {
  const linked = await readLink();
  if (linked) return (await sessionsOf(linked)).at(-1) ?? freshGame();
  const id = history.state?.id ?? (await listEntries())[0]?.id;
  return (id && (await openSession(id))) || freshGame();
}

/** If that fails, the address and the entries stay as they are, for a retry. */
async function openAddress(): Promise<void> {
  await attempt(() => showLater(addressed(), false));
  if (!current) byId("status").textContent = "Start a new game, or open one.";
}

function solve(sources: PuzzleSource[]): void {
  enter("puzzles").show(sources);
}

/** Says whether all changes would outlive the page. */
function secure(): boolean {
  for (const screen of [screens.play, screens.study]) screen.keep();
  flushAll();
  return stashAll();
}

const newGame = new NewGame(show);
setUpOpening(show);
const library = new Library({
  show,
  solve,
  onRename({ id, name = "" }) {
    if (id === current?.entry.details.id) current.entry.details.name = name;
  },
  onDelete: (id) => id === current?.entry.details.id && show(freshGame(), false),
});

onClick("new", () => newGame.open());
onClick("library", () => library.open());
onClick("again", () => show(new MatchSession(screens.play.nextRound()).save()));
onClick("play-on", () => newGame.open(screens.study.game()));
onClick("to-game", () => showLater(openSession(current!.entry.details.match!)));
onClick("file-puzzles", () => solve([{ name: current!.entry.name, open: current!.toStudy.bind(current) }]));
onClick("set-up-chess", () => enter("chess-setup").show(screens.study.game().position()));
onClick("setup-done", async () => show(await studyOf(await screens["chess-setup"].game())));
onClick("puzzle-study", async () => show(await studyOf(screens.puzzles.game())));
onClick("study-game", () => {
  const played = current as MatchSession;
  async function make(origin: string): Promise<Session> {
    const study = await played.toStudy();
    study.seek();
    return new StudySession(study, { origin, match: played.entry.details.id });
  }
  return showLater(sessionFrom(played.entry.details.id + played.match.save(), make));
});

async function studyOf(game: AnyGame): Promise<Session> {
  const study = new (await studying()).Study(game);
  study.seek();
  return new StudySession(study).save();
}

async function share(): Promise<void> {
  const url = await linkTo(current!.linked());
  // Only a page that is served securely has a clipboard.
  if (!isSecureContext) return warn(url);
  await navigator.clipboard.writeText(url);
  note("The link is copied.");
}

for (const button of all(".leave")) onClick(button, () => show(current ?? freshGame()));
for (const button of all(".turn")) onClick(button, turnBoard);
for (const button of all(".share")) onClick(button, share);
for (const button of all(".download")) onClick(button, () => downloadSession(current!, chosenFormat()));

dropStrayTaps();
addEventListener("popstate", () => void openAddress());
// A phone may end a hidden page without another word.
document.addEventListener("visibilitychange", () => document.hidden && secure());
addEventListener("beforeunload", (event) => secure() || event.preventDefault());
void recover().then(openAddress);
