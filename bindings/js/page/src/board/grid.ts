// A grid of cells for the pointer, the keyboard and screen readers. It knows no game.

import { byId, html, setChildren } from "../dom.js";
import { act } from "../messages.js";

/** A press becomes a drag once it has moved so far. */
const DRAG_PX = 6;

export interface CellView {
  name: string;
  /** What a screen reader says after the name. */
  description: string;
  className: string;
  content: (Element | false)[];
}

export interface GridView {
  className: string;
  rowNames: string[];
  columnNames: string[];
  cell(row: number, col: number): CellView;
  onPick(row: number, col: number): unknown;
  /** Gets the names of two cells. The first is of the class `movable`, and its first child is dragged. */
  onDrag?: ((from: string, to: string) => unknown) | undefined;
}

let view: GridView | undefined;
let cells: HTMLElement[][] = [];
/** The one cell that Tab reaches. */
let stop: HTMLElement | undefined;
/** Whether the last press was a drag, whose end is no click. */
let hasDragged = false;

/** The cells stay while the size does, so that the focus stays too. */
export function showGrid(next: GridView): void {
  view = next;
  const { rowNames, columnNames } = view;
  if (cells.length !== rowNames.length || cells[0]?.length !== columnNames.length) {
    build(rowNames.length, columnNames.length);
  }
  byId("board").firstElementChild!.className = `board ${view.className}`;
  const label = (className: string, text = ""): Element =>
    html("span", { class: className, "aria-hidden": true, "data-name": text });
  for (const [row, line] of cells.entries()) {
    for (const [col, element] of line.entries()) {
      const { name, description, className, content } = next.cell(row, col);
      element.className = `cell ${className}`;
      element.dataset["cell"] = name;
      element.ariaLabel = `${name}, ${description}`;
      const rim = [
        col === 0 && label("row-name", rowNames[row]),
        row === cells.length - 1 && label("col-name", columnNames[col]),
      ];
      setChildren(element, [...content, ...rim]);
    }
  }
}

export function gridStop(): HTMLElement | undefined {
  return stop;
}

function build(rows: number, cols: number): void {
  cells = Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (__, col) => newCell(row, col)));
  const grid = html(
    "div",
    { role: "grid", "aria-label": "Board" },
    ...cells.map((it) => html("div", { role: "row" }, ...it)),
  );
  grid.style.setProperty("--rows", String(rows));
  grid.style.setProperty("--cols", String(cols));
  byId("board").replaceChildren(grid);
  moveStop(cells[rows >> 1]![cols >> 1]!);
}

function newCell(row: number, col: number): HTMLElement {
  const element = html("div", { role: "gridcell", tabindex: -1 });
  const pick = (): void => act(() => view?.onPick(row, col));
  element.addEventListener("click", () => !hasDragged && pick());
  element.addEventListener("pointerdown", (event) => drag(element, event));
  element.addEventListener("focus", () => moveStop(element));
  element.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const neighbours: Record<string, HTMLElement | undefined> = {
      ArrowUp: cells[row - 1]?.[col],
      ArrowDown: cells[row + 1]?.[col],
      ArrowLeft: cells[row]?.[col - 1],
      ArrowRight: cells[row]?.[col + 1],
      Home: cells[row]?.[0],
      End: cells[row]?.at(-1),
    };
    if (event.key === "Enter" || event.key === " ") pick();
    else if (event.key in neighbours) neighbours[event.key]?.focus();
    else return;
    event.preventDefault();
  });
  return element;
}

function drag(cell: HTMLElement, press: PointerEvent): void {
  hasDragged = false;
  if (press.button !== 0 || !cell.matches(".movable")) return;
  const ended = new AbortController();
  const on = (type: "pointermove" | "pointerup" | "pointercancel", listener: (event: PointerEvent) => void): void =>
    cell.addEventListener(type, listener, { signal: ended.signal });
  function release(): void {
    ended.abort();
    cell.removeAttribute("style");
  }
  cell.setPointerCapture(press.pointerId);
  on("pointermove", ({ clientX, clientY }) => {
    const [right, down] = [clientX - press.clientX, clientY - press.clientY];
    hasDragged ||= Math.hypot(right, down) > DRAG_PX;
    if (hasDragged) cell.style.setProperty("--dragged", `${right}px ${down}px`);
  });
  on("pointercancel", release);
  on("pointerup", ({ clientX, clientY }) => {
    release();
    const [from, to] = [cell, document.elementFromPoint(clientX, clientY)].map(
      (it) => (it as HTMLElement | null)?.dataset["cell"],
    );
    // A shaky tap is still a tap.
    if (from === to) hasDragged = false;
    else if (hasDragged && from && to) act(() => view?.onDrag?.(from, to));
  });
}

function moveStop(element: HTMLElement): void {
  if (stop) stop.tabIndex = -1;
  stop = element;
  stop.tabIndex = 0;
}
