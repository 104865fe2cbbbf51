// The part of the package that has studies and chess. It is fetched when it is first needed.

import module from "reihe/wasm/study.wasm?url";

import { DownloadError, note } from "./messages.js";

type Studying = typeof import("reihe/study");

let loaded: Studying | undefined;

/** `say` is told if it takes a while. */
export async function studying(say: (text: string) => void = note): Promise<Studying> {
  if (loaded) return loaded;
  let isSlow = false;
  const notice = setTimeout(() => {
    isSlow = true;
    say("Downloading…");
  }, 400);
  try {
    // A browser never tries a failed import again, so the large file is fetched first.
    const response = await fetch(module);
    if (!response.ok) throw new DownloadError();
    await response.arrayBuffer();
  } catch {
    throw new DownloadError();
  } finally {
    clearTimeout(notice);
    if (isSlow) say("");
  }
  return (loaded = await import("reihe/study").catch(() => {
    throw new DownloadError(() => location.reload());
  }));
}
