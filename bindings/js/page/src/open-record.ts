// The dialog that opens a file or a pasted text.

import type { RulesName } from "reihe/play";

import { Dialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { onClick, sentence, warn } from "./messages.js";
import { gameOptions } from "./new-game.js";
import { type Session, StudySession } from "./sessions.js";
import { studying } from "./studying.js";

/** Every edit saves them all, which for so many takes most of a second. */
const MAX_GAMES = 5000;
const MAX_BYTES = 256 * 2 ** 20;

export function setUpOpening(onOpen: (session: Session) => void): void {
  const [dialog, form] = [new Dialog("open-dialog"), byId<HTMLFormElement>("open-form")];
  const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
  field("rules").append(...gameOptions());
  onClick("open", () => {
    // What was chosen for the last file would garble the next.
    form.reset();
    dialog.open();
  });
  // Whichever was given last is meant.
  field("file").addEventListener("input", () => (field("text").value = ""));
  field("text").addEventListener("input", () => (field("file").value = ""));

  dialog.onSubmit(async (data) => {
    const file = data.get("file") as File;
    if (file.size > MAX_BYTES) throw new Error("the file is larger than 256 MiB");
    const content = file.name ? await file.arrayBuffer() : String(data.get("text"));
    const [rules, encoding] = [String(data.get("rules")) || undefined, String(data.get("encoding")) || undefined];
    const game = rules === "chess" ? ({ format: "pgn" } as const) : { rules: rules as RulesName | undefined };
    const study = (await studying(dialog.say)).Study.read(content, {
      ...game,
      name: file.name,
      encoding,
      limit: MAX_GAMES,
    });
    study.seek();
    const session = new StudySession(study, file.name ? { title: file.name } : {});
    return () => {
      onOpen(session.save());
      warn(study.warnings().map(sentence).join(" "));
    };
  });
}
