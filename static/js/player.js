// A player's line on any page but a room: the header's count, toasts, and home's own lists.

import { Connection, swapIn } from "./live.js";
import { ask, pause } from "./request.js";
import { showTab } from "./tab.js";

const TIMES_AGE_MS = 60_000;

const byId = (id) => document.getElementById(id);
const { url, afterMs } = byId("player-line").dataset;

/** Home's lists are fetched again whenever the count is pushed, one request at a time. */
function keepFresh(yours) {
  let isFirstPush = true;
  let fetching = false;
  let stale = false;

  async function refresh() {
    stale = true;
    if (fetching || document.hidden) return;
    [fetching, stale] = [true, false];
    const { status, text } = await ask(yours.dataset.url);
    if (status === 200) swapIn(text);
    fetching = false;
    if (stale) refresh();
  }

  byId("waiting").addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (!isFirstPush || detail.fragment.firstElementChild.dataset.stamp !== yours.dataset.stamp) refresh();
    isFirstPush = false;
  });
  yours.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    for (const { id } of yours.querySelectorAll("details[id][open]")) detail.fragment.getElementById(id)?.setAttribute("open", "");
  });
  setInterval(() => (stale || yours.firstElementChild) && refresh(), TIMES_AGE_MS);
}

/** Signed out, or deleted, in another tab or on another device. */
function onShutOut() {
  Object.assign(byId("waiting").dataset, { count: 0, next: "" });
  byId("waiting").hidden = true;
  byId("yours")?.replaceChildren();
  showTab();
}

showTab();
document.addEventListener("live:swapped", () => showTab());
if (byId("yours")) keepFresh(byId("yours"));
pause(Number(afterMs)).then(() => new Connection(url, { inBackground: true, onLine() {}, onShutOut }));
