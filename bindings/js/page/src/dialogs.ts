// What the dialogs share.

import { byId, html, setChildren } from "./dom.js";
import { attempt, warn } from "./messages.js";

export class Dialog {
  readonly element: HTMLDialogElement;
  /** Calls off what is under way when the dialog closes. */
  #closing = new AbortController();

  constructor(id: string) {
    this.element = byId<HTMLDialogElement>(id);
    this.element.querySelector(".cancel")!.addEventListener("click", () => this.close());
    this.element.addEventListener("cancel", () => this.#closing.abort());
  }

  open(): void {
    this.#closing = new AbortController();
    this.say("");
    this.element.showModal();
  }

  close(): void {
    this.#closing.abort();
    this.element.close();
  }

  readonly say = (text: string, retry?: () => void): void => {
    const button = retry && html("button", { type: "button" }, "Retry");
    button?.addEventListener("click", () => {
      this.say("");
      retry?.();
    });
    setChildren(this.element.querySelector(".error")!, [text, button]);
  };

  /** Does something, and shows why if it fails. After any wait, the action must heed the signal. */
  run(action: (signal: AbortSignal) => unknown): void {
    const { signal } = this.#closing;
    warn("");
    this.say("");
    void attempt(
      () => action(signal),
      (...what) => !signal.aborted && this.say(...what),
    );
  }

  /** `prepare` gives what is to be done, which happens only if the dialog is still open by then. */
  onSubmit(prepare: (data: FormData) => Promise<() => void>): void {
    const form = this.element.querySelector("form")!;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run(async (signal) => {
        const finish = await prepare(new FormData(form, event.submitter));
        signal.throwIfAborted();
        finish();
        this.close();
      });
    });
  }
}
