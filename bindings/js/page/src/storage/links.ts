// A link carries a match or one game of a study after its `#`, where no server sees it: as JSON,
// deflated, in base64. Links that were ever made must keep opening.

export interface Linked {
  match?: { kind: string; save: string } | undefined;
  study?:
    | {
        /** Each game as SGF or PGN. */
        texts: string[];
        game: number;
        /** The place, as a study's route. */
        route?: number[];
        /** Or as a node's number in the file, with the moves that were tried after it. */
        node?: number;
        trial?: string[];
      }
    | undefined;
}

/** Browsers refuse longer addresses. */
const MAX_LENGTH = 1_000_000;

export async function linkTo(linked: Linked): Promise<string> {
  const stream = new Blob([JSON.stringify(linked)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (it) => String.fromCharCode(it)).join(""));
  if (base64.length > MAX_LENGTH) throw new Error("this game is too large for a link; download it instead");
  return new URL(`#${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`, location.href).href;
}

/** What the address holds. It is unchecked: the package refuses what is no save. */
export async function readLink(): Promise<Linked | undefined> {
  // A tab that version 0.1 has left holds all games of its file there.
  if (history.state?.match || history.state?.study) return history.state;
  if (location.hash.length <= 1) return undefined;
  try {
    const base64 = location.hash.slice(1).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
    return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  } catch {
    throw new Error("this link is damaged or cut short");
  }
}
