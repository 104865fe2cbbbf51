// A page that is closing cannot wait for the database. What it still has to write goes into
// localStorage, which needs no waiting, and the next visit takes it from there.

import type { Stored } from "./database.js";

const PREFIX = "reihe unsaved ";

export interface Stashed extends Stored {
  /** The save that the database had. */
  expected: string | undefined;
}

/** A browser may forbid the storage, and it may be full. */
function ifAllowed<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Says whether it is kept. */
export function put(make: () => Stashed): boolean {
  const keep = (storage: Storage): true => {
    const stashed = make();
    storage.setItem(PREFIX + stashed.details.id, JSON.stringify(stashed));
    return true;
  };
  return ifAllowed(keep) ?? false;
}

export function drop(id: string): void {
  ifAllowed((storage) => storage.removeItem(PREFIX + id));
}

export function all(): Stashed[] {
  const read = (storage: Storage): Stashed[] =>
    Object.entries(storage).flatMap(([key, text]) => (key.startsWith(PREFIX) ? [JSON.parse(text)] : []));
  return ifAllowed(read) ?? [];
}
