// How the viewer likes the board: which way up, with or without numbers and sound.

import { prefer, prefers } from "../board/preferences.js";
import { byId, frame, oneDevice, other, table } from "./game.js";

let seatedAs;

function putAtBottom(side) {
  table.dataset.bottom = side;
  frame.classList.toggle("is-flipped", side === table.dataset.topSide);
}

/** Turn the board when the viewer's side changes. A shared device's board stays as it lies. */
export function faceViewer(game) {
  if (game.side === seatedAs || oneDevice) return;
  seatedAs = game.side;
  putAtBottom(game.side ?? table.dataset.spectatorSide);
}

function showPreferences() {
  for (const name of ["numbers", "mute"]) byId(name).setAttribute("aria-pressed", prefers(name));
  frame.classList.toggle("show-numbers", prefers("numbers"));
}

export function listenToViewTools() {
  byId("flip").addEventListener("click", () => putAtBottom(other(table.dataset.bottom)));
  for (const name of ["numbers", "mute"]) {
    byId(name).addEventListener("click", () => {
      prefer(name, !prefers(name));
      showPreferences();
    });
  }
  showPreferences();
}
