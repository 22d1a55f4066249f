// Keeps the player's place in the queue, and goes to the game. Without it the page reloads itself.
(() => {
  "use strict";

  const POLL_MS = 500;
  const GIVE_UP_MS = 5000;
  const form = document.getElementById("quick");
  const bar = form.querySelector("progress");
  const offline = document.getElementById("quick-offline");
  let botAt = null;
  let leaving = false;

  function post(url) {
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), GIVE_UP_MS);
    return fetch(url, { method: "POST", body: new FormData(form), signal: timeout.signal });
  }

  // Replacing the page keeps it out of the history, where Back would only lead to the game again.
  function go(url) {
    if (!leaving) location.replace(url);
    leaving = true;
  }

  async function poll() {
    if (leaving) return;
    let delay = POLL_MS;
    try {
      const response = await post(form.dataset.poll);
      // Logging in from another tab changes the form's token.
      if (response.status === 403) return go(location.href);
      const answer = await response.json();
      if (answer.go) return go(answer.go);
      offline.hidden = true;
      botAt = answer.seconds_to_bot === null ? null : performance.now() + answer.seconds_to_bot * 1000;
      if (botAt !== null) delay = Math.min(delay, botAt - performance.now());
    } catch {
      offline.hidden = leaving;
    }
    setTimeout(poll, delay);
  }

  function fillBar() {
    if (botAt !== null) bar.value = bar.max - (botAt - performance.now()) / 1000;
    requestAnimationFrame(fillBar);
  }

  // A poll must not seat a bot, or take the page elsewhere, while a button's request is on its way.
  form.addEventListener("submit", () => (leaving = true));

  addEventListener("pagehide", () => {
    if (!leaving) navigator.sendBeacon(form.dataset.away, new FormData(form));
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  poll();
  if (bar) fillBar();
})();
