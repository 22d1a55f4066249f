// Keeps the player's place in the queue, and goes to the game. Without it the page reloads itself.

import { ask, poll } from "./request.js";

const POLL_MS = 500;
const PATIENCE_MS = 5000;

const form = document.getElementById("quick");
const offline = document.getElementById("quick-offline");
let botAt = null;
let leaving = false;

// Replacing the page keeps it out of the history, where Back would only lead to the game again.
function go(url) {
  if (!leaving) location.replace(url);
  leaving = true;
}

async function keepPlace() {
  if (leaving) return;
  const { ok, status, answer } = await ask(form.dataset.poll, { shown: form.dataset.shown }, { patienceMs: PATIENCE_MS });
  if (status === 403) return go(location.href);
  if (answer.go) return go(answer.go);
  offline.hidden = ok || leaving;
  if (!ok) return POLL_MS;
  if (answer.shown) form.dataset.shown = answer.shown;
  for (const [id, html] of Object.entries(answer.parts ?? {})) document.getElementById(id).innerHTML = html;
  botAt = answer.seconds_to_bot === null ? null : performance.now() + answer.seconds_to_bot * 1000;
  return Math.min(POLL_MS, (botAt ?? Infinity) - performance.now());
}

function fillBar() {
  const bar = form.querySelector("progress");
  if (!bar) return;
  if (botAt !== null) bar.value = bar.max - (botAt - performance.now()) / 1000;
  requestAnimationFrame(fillBar);
}

// A poll must not seat a bot, or take the page elsewhere, while a button's request is on its way.
form.addEventListener("submit", () => (leaving = true));

addEventListener("pagehide", () => {
  if (!leaving) navigator.sendBeacon(form.dataset.away, new FormData(form));
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

poll(keepPlace, { unseen: true });
fillBar();
