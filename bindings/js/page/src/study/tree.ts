// The tree of variations: a row for each stretch of a line, indented where it branches.

import { byId, classes, html, redraw } from "../dom.js";
import { onClick } from "../messages.js";
import type { Host } from "./view.js";

/** Deeper variations are indented no further. */
const MOST_LEVELS = 8;

export function drawTree(host: Host): void {
  const [{ study, status }, tree] = [host.view, byId("tree")];
  function button(id: number, className: string, ...content: (Node | string | false)[]): HTMLElement {
    // Tab reaches one move, and the arrow keys the others.
    const isCurrent = id === status.node.id;
    const attributes = { class: className, "aria-current": isCurrent, tabindex: isCurrent ? 0 : -1 };
    return onClick(html("button", attributes, ...content), () => host.change(() => study.goTo(id)));
  }
  const rows = study.outline().map(({ level, isBranch, entries }) => {
    const buttons = entries.map(({ node, number, caption, hasComment, isFolded }) => {
      const className = classes({ fault: /\?$|\?!$/.test(caption) && !caption.endsWith("!?"), commented: hasComment });
      return button(node, className, number !== "" && html("small", {}, number), caption, isFolded && " …");
    });
    const row = html("div", { class: classes({ variation: level > 0, branch: isBranch }) }, ...buttons);
    row.style.setProperty("--level", String(Math.min(level, MOST_LEVELS)));
    return row;
  });
  if (rows.length === 0) rows.push(html("div"));
  rows[0]!.prepend(button(0, "", "Start"));
  const current = (): HTMLElement | null => tree.querySelector("[aria-current]");
  const { scrollTop } = tree;
  redraw(tree, rows, current);

  // Only the list scrolls, and no further than it must.
  const { offsetTop = 0, offsetHeight = 0 } = current() ?? {};
  tree.scrollTop = Math.min(
    Math.max(scrollTop, offsetTop + 2 * offsetHeight - tree.clientHeight),
    offsetTop - offsetHeight,
  );
}
