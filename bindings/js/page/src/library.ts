// The dialog that lists the visitor's games and studies.

import { Dialog } from "./dialogs.js";
import { byId, html, redraw } from "./dom.js";
import { keepAll } from "./offline.js";
import type { PuzzleSource } from "./puzzles.js";
import { type Session, downloadSession, openSession } from "./sessions.js";
import type { Details } from "./storage/database.js";
import { Entry, findEntry, listEntries } from "./storage/entry.js";

interface Host {
  show(session: Session): void;
  solve(sources: PuzzleSource[]): void;
  onRename(details: Details): void;
  onDelete(id: string): unknown;
}

export class Library {
  readonly #dialog = new Dialog("library-dialog");
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
    this.#onClick(byId("own-puzzles"), async () => {
      const played = (await listEntries()).filter((it) => it.kind === "match");
      this.#dialog.close();
      host.solve(played.map((it) => ({ name: it.name || it.title, open: async () => (await session(it)).toStudy() })));
    });
    this.#onClick(byId("keep-offline"), async () => {
      this.#dialog.say("Downloading about 3 MB…");
      await keepAll();
      this.#dialog.say("Every game and tool now works offline.");
    });
  }

  async open(): Promise<void> {
    const rows = (await listEntries()).map((details) => this.#fill(html("li"), details));
    byId("entries").replaceChildren(...rows);
    this.#dialog.open();
  }

  #onClick(button: HTMLElement, action: (signal: AbortSignal) => unknown): HTMLElement {
    button.addEventListener("click", () => this.#dialog.run(action));
    return button;
  }

  #button(label: string, name: string, action: (signal: AbortSignal) => unknown): HTMLElement {
    return this.#onClick(html("button", { "aria-label": `${label} ${name}` }, label), action);
  }

  #fill(row: HTMLElement, details: Details): HTMLElement {
    const name = details.name || details.title;
    const when = new Date(details.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const about = [details.kind === "match" ? "Game" : "Study", details.state, when].filter(Boolean).join(" · ");
    const opener = html("button", { class: "entry" }, html("b", {}, html("bdi", {}, name)), html("small", {}, about));
    this.#onClick(opener, async (signal) => {
      const opened = await session(details);
      signal.throwIfAborted();
      this.#dialog.close();
      this.#host.show(opened);
    });
    const buttons = [
      this.#button("Rename", name, () => this.#rename(row, details)),
      this.#button("Download", name, async () => downloadSession(await session(details), undefined, this.#dialog.say)),
      this.#button("Delete", name, () => this.#delete(row, details)),
    ];
    redraw(row, [opener, html("div", { class: "buttons quiet" }, ...buttons)], () => opener);
    return row;
  }

  #rename(row: HTMLElement, details: Details): void {
    const input = html("input", { "aria-label": "Name", value: details.name || details.title, maxlength: 200 });
    const form = html("form", { class: "beside" }, input, html("button", {}, "Save"));
    const rename = async (): Promise<void> => {
      details.name = input.value.trim();
      await (await findEntry(details.id))?.amend({ name: details.name });
      this.#host.onRename(details);
    };
    input.addEventListener("change", () => this.#dialog.run(rename));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#fill(row, details);
    });
    row.replaceChildren(form);
    input.focus();
    input.select();
  }

  /** The row stays, so that no other comes under the finger, and can bring the entry back. */
  async #delete(row: HTMLElement, details: Details): Promise<void> {
    this.#host.onDelete(details.id);
    const [entry, name] = [await findEntry(details.id), details.name || details.title];
    const stored = entry?.snapshot();
    await entry?.remove();
    const restore = this.#button("Restore", name, () => {
      if (stored) new Entry(stored.details).change(() => stored.save, {});
      this.#fill(row, details);
    });
    row.style.minHeight = `${row.offsetHeight}px`;
    redraw(row, [html("p", { class: "muted" }, "Deleted: ", html("bdi", {}, name)), restore], () => restore);
  }
}

async function session({ id }: Details): Promise<Session> {
  const opened = await openSession(id);
  if (!opened) throw new Error("that game has been deleted");
  return opened;
}
