// The clocks. They count down from what the server last said; only the server can flag.

import { playSound } from "../board/sounds.js";
import { byId, colourOf, SIDES, table } from "./game.js";
import { announce } from "./speech.js";

const LOW_MS = 10_000;
const FIRST_MOVE_NOTICE_MS = 30_000;

const faces = SIDES.map((side) => [side, table.querySelector(`[data-seat="${side}"] .clock`)]).filter(([, face]) => face);
let hurriedOn = null;
let now = 0;

export function minutesAndSeconds(seconds) {
  const two = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${lead}:${two(seconds % 60)}`;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function timeLeft(game, side) {
  const spent = game.running === side ? Math.max(0, now - game.readAt - game.heldMs) : 0;
  return Math.max(0, game.ms[side] - spent);
}

export function showClocks(game) {
  if (byId("outage").hidden) now = performance.now();
  for (const [side, face] of faces) {
    const ms = timeLeft(game, side);
    const running = game.running === side;
    const low = ms < LOW_MS;
    setText(face, minutesAndSeconds(Math.floor(ms / 1000)) + (low ? `.${Math.floor(ms / 100) % 10}` : ""));
    face.classList.toggle("is-running", running);
    face.classList.toggle("is-low", low);
    if (side !== game.side) continue;
    // Once each time that the clock falls low, and not again on every turn that it stays so.
    if (game.ms[side] > LOW_MS && running && low && hurriedOn !== game.turn) {
      hurriedOn = game.turn;
      playSound("hurry");
      announce("Ten seconds left.");
    }
  }
  const abortIn = Math.max(0, game.abortMs - Math.max(0, now - game.readAt));
  byId("first-move").hidden = !game.abortMs || abortIn > FIRST_MOVE_NOTICE_MS;
  setText(byId("first-move").querySelector("b"), minutesAndSeconds(Math.ceil(abortIn / 1000)));
}

export function spokenClocks(game) {
  const spoken = faces.map(([side]) => {
    const seconds = Math.floor(timeLeft(game, side) / 1000);
    return `${colourOf(side)} has ${Math.floor(seconds / 60)} min ${seconds % 60} s.`;
  });
  return spoken.join(" ") || "This game has no clock.";
}
