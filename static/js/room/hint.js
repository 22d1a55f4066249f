// A hint from the engine, in a game against a bot.

import { squaresOf } from "../board/geometry.js";
import { byId } from "./game.js";
import { ask, pause } from "./http.js";
import { showRefusal, swap } from "./swap.js";

const THINKING = 202;
const ASK_AGAIN_MS = 300;
const MOST_TRIES = 60;

async function fetchHint(mover) {
  const { id, turn } = mover.game;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const { status, text } = await ask(`/g/${id}/hint/`, { turn });
    if (mover.game.turn !== turn) return;
    if (status === 200) return mover.showHint(squaresOf(JSON.parse(text).move));
    if (status !== THINKING) return showRefusal(swap(text, status));
    await pause(ASK_AGAIN_MS);
  }
  showRefusal({ status: THINKING, reason: "The engine is busy. Ask again in a moment." });
}

export function listenToHint(mover) {
  let asking = false;
  document.addEventListener("click", async ({ target }) => {
    if (asking || !target.closest("#hint")) return;
    asking = true;
    byId("hint").setAttribute("aria-busy", "true");
    await fetchHint(mover);
    byId("hint")?.removeAttribute("aria-busy");
    asking = false;
  });
}
