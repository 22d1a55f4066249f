// Who is away, and the countdown to claiming a game that they left.

import { playSound } from "../board/sounds.js";
import { minutesAndSeconds, setText } from "./clocks.js";
import { byId, table } from "./game.js";
import { announce } from "./speech.js";

/** A reload, or a moment without signal, is not leaving. */
const GRACE_MS = 5000;

const shownAt = new WeakMap();
let stage = "here";

/** How long ago the server measured this element's times. */
function age(element) {
  const stamp = `${element.dataset.awayMs} ${element.dataset.claimMs}`;
  if (shownAt.get(element)?.stamp !== stamp) shownAt.set(element, { stamp, at: performance.now() });
  return performance.now() - shownAt.get(element).at;
}

const isAway = (element) => age(element) + Number(element.dataset.awayMs) >= GRACE_MS;

export function showAbsence() {
  for (const presence of table.querySelectorAll(".presence")) presence.classList.toggle("is-away", isAway(presence));
  const leaving = byId("leaving");
  const before = stage;
  stage = "here";
  if (!leaving) return;
  const ms = Number(leaving.dataset.claimMs) - age(leaving);
  if (ms <= 0) stage = "claimable";
  else if (isAway(leaving)) stage = "counting";
  leaving.hidden = stage === "here";
  leaving.querySelector("[data-until-claim]").hidden = ms <= 0;
  leaving.querySelector("[data-once-claimable]").hidden = ms > 0;
  setText(leaving.querySelector("b"), minutesAndSeconds(Math.max(0, Math.ceil(ms / 1000))));
  if (stage === before || stage === "here") return;
  announce(ms > 0 ? leaving.querySelector("p").textContent : "Your opponent has left. You can claim the win, or call it a draw.");
  if (ms <= 0) playSound("notice");
}
