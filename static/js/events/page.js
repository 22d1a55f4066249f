// An event's page. The server renders it; this marks the visitor's rows and calls them to a board.

import { prefer } from "../board/voice.js";
import { callTo, ring } from "../call.js";
import { showTab } from "../tab.js";
import { byId, event, stayAwake } from "./common.js";

let game = byId("you").dataset.game;

function show() {
  const { entrant, game: present } = byId("you").dataset;
  const isOpen = "open" in byId("event-status").dataset;
  byId("join").hidden = Boolean(entrant) || !isOpen;
  byId("event-invite").hidden = !isOpen;
  for (const row of byId("event-body").querySelectorAll(`[data-entrant="${entrant}"]`)) row.classList.add("is-you");
  if (present && present !== game) callTo(present);
  game = present;
  showTab();
}

event.addEventListener("click", ({ target }) => {
  if (target.closest("#try-sound")) {
    prefer("mute", false);
    ring();
  }
});

// A refused name brings the page back under the address of the form, which is no good to share.
history.replaceState(null, "", event.dataset.url + location.hash);
document.addEventListener("live:swapped", show);
stayAwake(() => byId("you").dataset.state === "in" && byId("event-status").dataset.status !== "over" && !("slow" in event.dataset));
show();
