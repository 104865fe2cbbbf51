// The game's information, and the format of its download.

import type { Info, WritableFormat } from "reihe/study";

import { byId, html } from "../dom.js";
import { act } from "../messages.js";
import type { Host, Tab, View } from "./view.js";

const INFOS = { title: "Title", event: "Event", place: "Place", date: "Date" } as const;

/** Another than the usual format holds only while its choice is in sight. */
export function chosenFormat(): WritableFormat | undefined {
  const select = byId<HTMLSelectElement>("format");
  return (select.offsetParent && (select.value as WritableFormat)) || undefined;
}

export class DetailsTab implements Tab {
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  draw({ study, status, position }: View): void {
    byId("games").children[status.game]!.textContent = `${status.game + 1}. ${study.titles()[status.game]}`;
    const info = study.info();
    const values = [
      ...position.colours.map((colour, at) => [colour, info.players[at], "name", at + 1] as const),
      ...(Object.keys(INFOS) as (keyof typeof INFOS)[]).map((key) => [INFOS[key], info[key], key, 1] as const),
    ];
    const list = byId("infos");
    // The fields stay while they are the same, so that Tab can go on to the next.
    if (list.textContent !== values.map(([label]) => label).join("")) {
      list.replaceChildren(...values.map(([label, , key, player]) => this.#field(label, key, player)));
    }
    for (const [at, input] of list.querySelectorAll("input").entries()) {
      if (input !== document.activeElement) input.value = values[at]?.[1] ?? "";
    }
    byId("format").parentElement!.hidden = position.kind === "chess";
  }

  #field(label: string, info: Info, player: number): HTMLElement {
    const input = html("input", { dir: "auto" });
    input.addEventListener("change", () =>
      act(() => this.#host.change((study) => study.setInfo(info, input.value, player))),
    );
    return html("label", {}, label, input);
  }
}
