// What the page says, to the eye and to a screen reader, and how it carries out what the user asks.

import { byId, html } from "./dom.js";

const NOTE_MS = 8000;

export class DownloadError extends Error {
  /** What a retry must do, if doing the same again would be in vain. */
  readonly remedy: (() => void) | undefined;

  constructor(remedy?: () => void) {
    super("a part of the program could not be downloaded. Nothing was changed. Check the connection and retry");
    this.remedy = remedy;
  }
}

/** Adds to what a screen reader reads out. A quick reply must not replace the move before it. */
export function announce(text: string): void {
  const announcer = byId("announcer");
  announcer.append(html("span", {}, `${text} `));
  if (announcer.childElementCount > 4) announcer.firstElementChild?.remove();
}

let onRetry: (() => void) | undefined;
let expiry: number | undefined;

/** The message floats at the top of the window, so it is seen wherever the page is scrolled to. */
function show(text: string, className: string, retry?: () => void): void {
  clearTimeout(expiry);
  onRetry = retry;
  Object.assign(byId("message"), { hidden: !text, className });
  byId("alert").textContent = text;
  byId("retry").hidden = !retry;
  if (text) announce(text);
}

export function warn(text: string, retry?: () => void): void {
  show(text, "warning", retry);
}

/** What is only good to know goes away by itself. */
export function note(text: string): void {
  show(text, "");
  expiry = setTimeout(() => warn(""), NOTE_MS);
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.…]$/.test(text) ? "" : ".");
}

type Show = (text: string, retry?: () => void) => void;

/** Says why something failed, and offers a retry where that may help. */
export function report(error: Error, retry: () => void, say: Show = warn): void {
  const hasWorkerFailed = "code" in error && error.code === "worker_failed";
  const isDownload = hasWorkerFailed && /not be loaded: (?!there is no)|did not load/.test(error.message);
  const cause = isDownload ? new DownloadError() : error;
  if (cause instanceof DownloadError) say(sentence(cause.message), cause.remedy ?? retry);
  else say(sentence(cause.message), hasWorkerFailed ? retry : undefined);
}

/** Does something, and shows why if it fails. What was called off has not failed. */
export async function attempt(action: () => unknown, say: Show = warn): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error.name !== "AbortError") report(error, () => void attempt(action, say), say);
  }
}

/** Does what the user asks for, which makes the last message obsolete. */
export function act(action: () => unknown): void {
  warn("");
  void attempt(action);
}

export function onClick<E extends HTMLElement>(target: string | E, action: () => unknown): E {
  const element = typeof target === "string" ? byId<E>(target) : target;
  element.addEventListener("click", () => element.ariaDisabled !== "true" && act(action));
  return element;
}

onClick("dismiss", () => {});
byId("retry").addEventListener("click", () => act(onRetry ?? (() => {})));
