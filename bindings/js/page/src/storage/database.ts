// The visitor's games and studies in IndexedDB. The list reads only their details, and not the saves.

export interface Details {
  id: string;
  kind: "match" | "study";
  /** The visitor's own name for it. */
  name?: string;
  title: string;
  /** How it stands. */
  state: string;
  /** When it was last opened or changed. */
  time: number;
  /** Where a study was left. */
  place?: { game: number; route: number[] };
  /** What it was made from, as long as it is unchanged, so that the same link makes no second entry. */
  origin?: string | undefined;
  /** The match that a study was made of. */
  match?: string | undefined;
}

export interface Stored {
  details: Details;
  save: string;
}

let connection: Promise<IDBDatabase> | undefined;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("reihe", 1);
  request.addEventListener("upgradeneeded", () => {
    request.result.createObjectStore("details", { keyPath: "id" });
    request.result.createObjectStore("saves");
  });
  return result(request);
}

/** Gives the result once it is committed. After a failure, the next call connects anew. */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (details: IDBObjectStore, saves: IDBObjectStore) => Promise<T>,
): Promise<T> {
  try {
    const transaction = (await (connection ??= connect())).transaction(["details", "saves"], mode);
    const committed = new Promise((resolve, reject) => {
      transaction.addEventListener("complete", resolve);
      transaction.addEventListener("abort", () => reject(transaction.error));
    });
    const [value] = await Promise.all([
      work(transaction.objectStore("details"), transaction.objectStore("saves")),
      committed,
    ]);
    return value;
  } catch (error) {
    connection = undefined;
    throw error;
  }
}

export function list(): Promise<Details[]> {
  return transact("readonly", (details) => result(details.getAll()));
}

export function read(id: string): Promise<Stored | undefined> {
  return transact("readonly", async (detailsStore, saves) => {
    const [details, save] = await Promise.all([result(detailsStore.get(id)), result(saves.get(id))]);
    return details && { details, save };
  });
}

/** Writes an entry and says so, unless another tab has changed it since it had the `expected` save. */
export function write({ details, save }: Stored, expected: string | undefined): Promise<boolean> {
  return transact("readwrite", async (detailsStore, saves) => {
    const [earlier, found] = await Promise.all([result(detailsStore.get(details.id)), result(saves.get(details.id))]);
    if (![undefined, expected, save].includes(found)) return false;
    saves.put(save, details.id);
    detailsStore.put({ ...details, name: earlier?.name ?? details.name });
    return true;
  });
}

export function amend(id: string, change: Partial<Details>): Promise<void> {
  return transact("readwrite", async (details) => {
    const earlier = await result(details.get(id));
    if (earlier) details.put({ ...earlier, ...change });
  });
}

export function remove(id: string): Promise<void> {
  return transact("readwrite", async (...stores) => stores.forEach((store) => store.delete(id)));
}
