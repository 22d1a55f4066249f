// The site's one guard against a second tap. A control that has just appeared under the last press
// ignores it, on the same page or the next. Keys are never held back, nor one move after another.
// It blocks in <head>, so that it is there before the first control is.
(() => {
  "use strict";

  const NEAR_PX = 32;
  const NEW_FOR_MS = 800;
  const DOUBLE_TAP_MS = 450;
  /** A slow line may take this long to bring what a press asked for. */
  const WATCH_MS = 5000;
  const LOOK_EVERY_MS = 50;
  const CONTROL = "a[href], button:not([data-square]), summary, select, label, [type=checkbox], [type=radio]";
  /** To these a double tap is one press. To any other, such as an arrow, it is two. */
  const ONCE = "[hx-post], [type=submit], .board-menu > summary, [data-switch], #hint";

  /** The last press: where and when, the `control` as it was, and what has come `under` it since. */
  let last = null;
  let timer;
  let byTouch = false;
  /** A click that no press began comes from a key, a script or a label. */
  let isPressing = false;

  function controlOf(element) {
    const node = element?.closest(CONTROL);
    if (!node) return null;
    const action = ["href", "hx-post", "formaction", "value"].map((name) => node.getAttribute(name)).join();
    return { node, action, id: node.id, words: node.textContent.trim() };
  }

  /** A swap may put one button's work in another's node. Of an earlier page, only the words are left. */
  function isSame(one, other) {
    if (!one || !other) return one === other;
    if (!other.node) return one.words === other.words;
    return one.action === other.action && (one.node === other.node || (one.id !== "" && one.id === other.id));
  }

  function look() {
    if (!last || Date.now() - last.at > WATCH_MS) return clearInterval(timer);
    const under = controlOf(document.elementFromPoint(last.x, last.y));
    if (!isSame(under, last.under)) Object.assign(last, { under, cameAt: Date.now() });
  }

  function watch(press) {
    last = press && { ...press, under: press.control };
    clearInterval(timer);
    if (last) timer = setInterval(look, LOOK_EVERY_MS);
  }

  const isNear = (event) => last && Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR_PX;

  function isStray(event) {
    if (!isPressing || !event.detail || !isNear(event)) return false;
    look();
    const control = controlOf(event.target);
    // A mouse counts its own clicks. Safari counts no taps, so those are told by their times.
    const isDouble = event.detail > 1 || (byTouch && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS);
    if (!control) return isDouble && Boolean(last.control);
    if (isSame(control, last.control)) return isDouble && control.node.matches(ONCE);
    return isSame(control, last.under) && Date.now() - last.cameAt < NEW_FOR_MS;
  }

  const on = (name, listener) => addEventListener(name, listener, true);

  on("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"));
  on("mousedown", (event) => {
    isPressing = true;
    // Nor may a stray tap take the focus from where the first put it.
    if (isStray(event)) event.preventDefault();
  });
  on("click", (event) => {
    if (isStray(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (isPressing && event.detail) {
      watch({ x: event.clientX, y: event.clientY, at: Date.now(), timeStamp: event.timeStamp, control: controlOf(event.target) });
    }
    isPressing = false;
  });

  // Whoever scrolls, types or moves the mouse away has moved on.
  for (const name of ["wheel", "pointercancel", "keydown"]) addEventListener(name, () => watch(null), { capture: true, passive: true });
  on("pointermove", (event) => isNear(event) || watch(null));

  // Storage throws where it is blocked, and the guard then lasts for one page.
  try {
    watch(JSON.parse(sessionStorage.getItem("press")));
    addEventListener("pagehide", () => {
      const press = last && { x: last.x, y: last.y, at: last.at, control: last.control && { words: last.control.words } };
      sessionStorage.setItem("press", JSON.stringify(press));
    });
  } catch {
    // As above.
  }
})();
