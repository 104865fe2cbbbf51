// A game or a study that is saved as it changes. What the database refuses stays in this tab.

import { byId } from "../dom.js";
import { note, sentence } from "../messages.js";
import * as database from "./database.js";
import type { Details, Stored } from "./database.js";
import * as stash from "./stash.js";

/** The entries that have changes which are not in the database. */
const unsaved = new Set<Entry>();

export class Entry {
  details: Details;
  /** The save that this tab last saw in the database. */
  stored: string | undefined;
  /** Gives the save that is still to be written. */
  #pending: (() => string) | undefined;
  #failure = "";
  #writing: Promise<void> = Promise.resolve();
  #timer: number | undefined;
  /** A large study takes a while to save, so it waits for a pause in the edits. */
  #pauseMs = 0;

  constructor(details: Details, stored?: string) {
    [this.details, this.stored] = [details, stored];
  }

  /** It gets into the list with its first change. */
  static create(about: Pick<Details, "kind" | "title" | "origin" | "match">): Entry {
    return new Entry({ ...about, id: newId(), state: "", time: Date.now() });
  }

  get name(): string {
    return this.details.name || this.details.title;
  }

  change(save: () => string, about: Partial<Details>): void {
    const origin = this.stored === undefined && !this.#pending ? this.details.origin : undefined;
    Object.assign(this.details, about, { origin, time: Date.now() });
    this.#pending = save;
    unsaved.add(this);
    clearTimeout(this.#timer);
    if (this.#pauseMs < 200) void this.flush();
    else this.#timer = setTimeout(() => this.flush(), this.#pauseMs);
  }

  /** Changes what is said of it. That is not worth a warning if it fails. */
  amend(about: Partial<Details>): Promise<void> {
    Object.assign(this.details, about);
    return (this.#writing = this.#writing.then(() => database.amend(this.details.id, about).catch(() => {})));
  }

  flush(): Promise<void> {
    return (this.#writing = this.#writing.then(() => this.#write()));
  }

  /** The latest save. */
  snapshot(): Stored {
    return { details: this.details, save: this.#pending?.() ?? this.stored ?? "" };
  }

  async remove(): Promise<void> {
    this.#settle();
    await this.#writing;
    if (this.stored !== undefined) await database.remove(this.details.id);
    Entry.#showFailure();
    // There may be room for the others now.
    flushAll();
  }

  async #write(): Promise<void> {
    const pending = this.#pending;
    if (!pending) return;
    try {
      const [start, save] = [performance.now(), pending()];
      this.#pauseMs = Math.min(4 * (performance.now() - start), 3000);
      while (!(await database.write({ details: this.details, save }, this.stored))) this.#fork();
      [this.stored, this.#failure] = [save, ""];
      if (this.#pending === pending) this.#settle();
    } catch (error) {
      this.#failure = explain(error);
    }
    Entry.#showFailure();
  }

  #settle(): void {
    this.#pending = undefined;
    unsaved.delete(this);
    stash.drop(this.details.id);
  }

  #fork(): void {
    stash.drop(this.details.id);
    const id = newId();
    if (history.state?.id === this.details.id) history.replaceState({ id }, "");
    Object.assign(this.details, { id, name: `${this.name} (copy)` });
    note("Another tab has changed this too. Your version goes on as a copy, and both are in “My games”.");
  }

  static #showFailure(): void {
    const text = [...unsaved].map((entry) => entry.#failure).find(Boolean) ?? "";
    if (byId("storage-warning").textContent !== text) byId("storage-warning").textContent = text;
  }
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

function explain(error: unknown): string {
  const { name, message } = Object(error) as Error;
  if (name === "ReiheError") return `The last changes cannot be saved, so undo them. ${sentence(message)}`;
  return name === "QuotaExceededError"
    ? "This browser's storage is full, so the last changes may end with this tab. Download them, or delete some games."
    : "This browser does not let the page store anything, so your games may end with this tab. Download what you want to keep.";
}

export function flushAll(): void {
  for (const entry of unsaved) void entry.flush();
}

/** For a page that is closing. It says whether all changes are safe. */
export function stashAll(): boolean {
  return [...unsaved].map((entry) => stash.put(() => ({ ...entry.snapshot(), expected: entry.stored }))).every(Boolean);
}

/** Writes what an earlier visit could only stash. */
export async function recover(): Promise<void> {
  for (const { details, save, expected } of stash.all()) new Entry(details, expected).change(() => save, {});
  await Promise.all([...unsaved].map((entry) => entry.flush()));
}

/** The latest first. */
export async function listEntries(): Promise<Details[]> {
  const all = [...(await database.list().catch(() => [])), ...[...unsaved].map((entry) => entry.details)];
  return [...new Map(all.map((details) => [details.id, details])).values()].toSorted((a, b) => b.time - a.time);
}

export async function findEntry(id: string): Promise<Entry | undefined> {
  const waiting = [...unsaved].find((entry) => entry.details.id === id);
  const found = waiting ? undefined : await database.read(id).catch(() => undefined);
  return waiting ?? (found && new Entry(found.details, found.save));
}
