// The room's buttons do what was meant, once, however fast the finger or slow the line.

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 32;

let lastPress = null;

/** A mouse counts its own clicks. Safari counts no taps, so those are told by time and place. */
function isSecondTap(event) {
  if (!lastPress || !event.detail) return false;
  if (event.detail > 1) return true;
  const near = Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY) < DOUBLE_TAP_PX;
  return lastPress.byTouch && near && event.timeStamp - lastPress.timeStamp < DOUBLE_TAP_MS;
}

let byTouch = false;
addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"), true);

// The second half of a double tap on a control is dropped, whatever lies there by then.
addEventListener("click", (event) => {
  if (isSecondTap(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const { clientX, clientY, timeStamp } = event;
  lastPress = event.target.closest("button:not([data-square]), a") && { clientX, clientY, timeStamp, byTouch };
}, true);

// The server refuses an action that was meant for a turn or a game that has passed.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") detail.parameters.turn = document.getElementById("board").dataset.turn;
});

// While the opponent's offer is showing, the toolbar's button leads to it and answers nothing.
document.addEventListener("htmx:confirm", (event) => {
  const prompt = document.getElementById(event.target.dataset.unlessShown);
  if (!prompt || prompt.hidden) return;
  event.preventDefault();
  prompt.classList.add("is-pointed-at");
  prompt.tabIndex = -1;
  prompt.focus();
  prompt.addEventListener("blur", () => prompt.classList.remove("is-pointed-at"), { once: true });
});
