// The room's page: this module only joins the others together.

import { showAbsence } from "./absence.js";
import { showClocks } from "./clocks.js";
import { Connection } from "./connection.js";
import { byId, readGame, table } from "./game.js";
import { listenToHint } from "./hint.js";
import { listenToKeys } from "./keyboard.js";
import { listenToSharing, showLobby } from "./lobby.js";
import { Mover } from "./mover.js";
import { listenToPointer } from "./pointer.js";
import { showOwnOffers, showRoom, showStatus, tellNews, tellRoomNews } from "./status.js";
import { clearRefusal, swapHtmxAnswers } from "./swap.js";
import { faceViewer, listenToViewTools } from "./view.js";

const TICK_MS = 100;

const connection = new Connection(table.dataset.url, {
  onMoveRefused: () => mover.rollBack(),
  onShutOut(reason) {
    table.hidden = true;
    clearRefusal();
    byId("shut-out").hidden = false;
    Object.assign(byId("shut-out").querySelector("h2"), { textContent: reason }).focus();
  },
});

const mover = new Mover(readGame(byId("board")), (move) => {
  if (move) clearRefusal();
  connection.deliver(move);
});

function tick() {
  showClocks(mover.game);
  showAbsence();
}

function showGame(game, before) {
  faceViewer(game);
  showStatus(game);
  showOwnOffers(game, before);
  tellNews(game, before);
  if (game === before || game.turn !== before.turn) {
    const list = byId("moves").parentElement;
    list.scrollTop = list.scrollHeight;
  }
}

function showPanels() {
  showLobby();
  showRoom(mover.game);
  tellRoomNews();
  tick();
}

document.addEventListener("room:board", ({ detail: board }) => {
  const before = mover.game;
  mover.show(readGame(board));
  showGame(mover.game, before);
});
document.addEventListener("room:swapped", showPanels);

// A refused name brings the room back under the address of the form, which is no good to share.
history.replaceState(null, "", table.dataset.url);
swapHtmxAnswers();
listenToPointer(mover);
listenToKeys(mover);
listenToHint(mover);
listenToViewTools();
listenToSharing();
showGame(mover.game, mover.game);
showPanels();
setInterval(tick, TICK_MS);
