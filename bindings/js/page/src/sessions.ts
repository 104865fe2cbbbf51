// A match or a study with the entry that it is saved in.

import { type AnyPosition, Match } from "reihe/play";
import type { Study, WritableFormat } from "reihe/study";

import { download } from "./dom.js";
import { note } from "./messages.js";
import type { Details } from "./storage/database.js";
import { Entry, findEntry, listEntries } from "./storage/entry.js";
import type { Linked } from "./storage/links.js";
import { studying } from "./studying.js";

/** The largest board that is drawn. */
const MAX_SIDE = 40;

export function checkSize(position: AnyPosition): void {
  if (position.kind !== "chess" && Math.max(position.rules.rows, position.rules.cols) > MAX_SIDE) {
    throw new Error(`this page draws boards of up to ${MAX_SIDE} a side`);
  }
}

type Source = Pick<Details, "origin" | "match">;

export class MatchSession {
  readonly match: Match;
  readonly entry: Entry;

  constructor(match: Match, entry: Entry | Source = {}) {
    const { position } = match.status();
    checkSize(position);
    this.match = match;
    this.entry = entry instanceof Entry ? entry : Entry.create({ kind: "match", title: position.title, ...entry });
  }

  save(): this {
    const { toMove, headline, position } = this.match.status();
    const count = position.moves.length;
    const state = toMove === null ? headline : `${count} ${count === 1 ? "move" : "moves"} so far`;
    this.entry.change(() => this.match.save(), { state });
    return this;
  }

  async toStudy(): Promise<Study> {
    return new (await studying()).Study(this.match);
  }

  linked(): Linked {
    return { match: { kind: this.match.status().position.kind, save: this.match.save() } };
  }
}

export class StudySession {
  readonly study: Study;
  readonly entry: Entry;

  constructor(study: Study, entry: Entry | (Source & { title?: string }) = {}) {
    const position = study.game().position();
    checkSize(position);
    this.study = study;
    this.entry =
      entry instanceof Entry ? entry : Entry.create({ kind: "study", title: `Study of ${position.title}`, ...entry });
    // So its undo is still there when it is opened again, and a review can go on meanwhile.
    studies.add(this);
  }

  save(): this {
    const { games, game, route } = this.study.status();
    const state = games > 1 ? `${games} games` : this.study.info().players.filter(Boolean).join(" – ");
    this.entry.change(() => this.study.save(), { state, place: { game, route } });
    this.study.markSaved();
    return this;
  }

  /** After a step or an edit. */
  keep(): void {
    const { isSaved, game, route } = this.study.status();
    if (isSaved) void this.entry.amend({ place: { game, route } });
    else this.save();
  }

  async toStudy(): Promise<Study> {
    return this.study;
  }

  linked(): Linked {
    const { game, route } = this.study.status();
    return { study: { texts: [this.study.text(game)], game: 0, route } };
  }
}

export type Session = MatchSession | StudySession;

const studies = new Set<StudySession>();

async function loadMatch(save: string): Promise<Match> {
  try {
    return Match.load(save);
  } catch (error) {
    if (!String(error).includes("for chess")) throw error;
    await studying();
    return Match.load(save);
  }
}

export async function openSession(id: string): Promise<Session | undefined> {
  const entry = await findEntry(id);
  if (!entry) return undefined;
  const { details, save } = entry.snapshot();
  if (details.kind === "match") return new MatchSession(await loadMatch(save), entry);
  const known = [...studies].find((it) => it.entry.details.id === id && it.entry.stored === entry.stored);
  if (known) {
    known.entry.details = details;
    return known;
  }
  const study = (await studying()).Study.load(save);
  const { game = 0, route = [] } = details.place ?? study.status();
  // Another tab may have stepped in games that this save does not have.
  if (game < study.status().games) study.selectGame(game);
  study.follow(route);
  return new StudySession(study, entry);
}

/** The unchanged entry that was made from the same source, or else a new one. */
export async function sessionFrom(source: string, make: (origin: string) => Promise<Session>): Promise<Session> {
  const hash = [...source].reduce((sum, it) => (sum * 131n + BigInt(it.codePointAt(0)!)) % (2n ** 61n - 1n), 0n);
  const known = (await listEntries()).find((it) => it.origin === String(hash));
  return (known && (await openSession(known.id))) ?? (await make(String(hash))).save();
}

/** The last is the one to show. */
export async function sessionsOf({ match, study: linked }: Linked): Promise<Session[]> {
  async function ofStudy(
    { texts, game, route, node = 0, trial = [] }: NonNullable<Linked["study"]>,
    origin: string,
  ): Promise<Session> {
    const study = (await studying()).Study.read(texts.join("\n"));
    study.selectGame(game);
    if (route) study.follow(route);
    else study.goTo(node);
    for (const move of trial) study.play(move);
    return new StudySession(study, { origin });
  }
  const sessions = [
    match &&
      (await sessionFrom(match.save, async (origin) => new MatchSession(await loadMatch(match.save), { origin }))),
    linked && (await sessionFrom(JSON.stringify(linked), (origin) => ofStudy(linked, origin))),
  ];
  return sessions.filter((it) => it !== undefined);
}

/** Downloads all games of a session, and says what the format leaves out. */
export async function downloadSession(session: Session, format?: WritableFormat, say = note): Promise<void> {
  const { bytes, extension, omissions } = (await session.toStudy()).write(format);
  download(`${session.entry.name.replace(/\.\w{3}$/, "")}.${extension}`, bytes);
  say(omissions.map((it) => `${it}.`).join(" "));
}
