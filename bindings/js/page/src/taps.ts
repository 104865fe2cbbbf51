// The second tap of a double tap was meant for what was there before it. If something else has come
// under the finger meanwhile, it is dropped. So it is on a button of the class `once`, which would
// act for the next player or on the next move.

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 16;

let last: { x: number; y: number; time: number; control: string } | undefined;

/** Lists are drawn anew all the time, so a control is known by its words. The board counts as one. */
function controlAt(target: Element): string {
  const control = target.closest("button, label, summary, #board");
  return control?.id || (control?.ariaLabel ?? control?.textContent ?? "");
}

export function dropStrayTaps(): void {
  const listener = (event: MouseEvent): void => {
    // Neither a key's click nor the one that a label passes on is a tap of its own.
    if (event.detail === 0 || event.target instanceof HTMLInputElement) return;
    const tap = {
      x: event.clientX,
      y: event.clientY,
      time: event.timeStamp,
      control: controlAt(event.target as Element),
    };
    const isSecond =
      last && tap.time - last.time < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PX;
    if (isSecond && (tap.control !== last?.control || (event.target as Element).closest(".once"))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = tap;
    }
  };
  addEventListener("click", listener, { capture: true });
}
