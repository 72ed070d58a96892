/** A pointer that moves less than this many pixels has tapped. */
const TAP_SLOP = 6;

/**
 * Tells drags of an element from taps, for a mouse, a pen or a finger.
 * @param {HTMLElement} element
 * @param {object} handlers
 * @param {(x: number, y: number) => void} handlers.onDrag Gets the pixels moved since the press.
 * @param {(isCancelled: boolean) => void} handlers.onDrop
 * @param {(event: MouseEvent) => void} handlers.onTap Also for Enter or Space on a button.
 */
export function makeDraggable(element, { onDrag, onDrop, onTap }) {
  /** @type {PointerEvent | null} */
  let press = null;
  let hasMoved = false;

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    press = event;
    hasMoved = false;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const [x, y] = [event.pageX - press.pageX, event.pageY - press.pageY];
    hasMoved ||= Math.hypot(x, y) > TAP_SLOP;
    if (hasMoved) onDrag(x, y);
  });
  // Chromium takes a quick drag for a fling despite `touch-action`, and then ignores the next tap.
  element.addEventListener("touchmove", (event) => hasMoved && event.preventDefault());
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (event.pointerId !== press?.pointerId) return;
    press = null;
    if (hasMoved) onDrop(event.type === "pointercancel");
  };
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  element.addEventListener("click", (event) => {
    const isFromKey = event.detail === 0;
    if (isFromKey || !hasMoved) onTap(event);
  });
}
