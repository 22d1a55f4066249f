// Everything round the board that follows the game: whose turn it is, offers, the title, the news.

import { playSound } from "../board/sounds.js";
import "./controls.js";
import { byId, colourOf, frame, oneDevice, other, SIDES, table } from "./game.js";
import { announce, spokenMove } from "./speech.js";

const OFFERS = [
  { key: "drawOffer", id: "draw-offer", sent: "You have offered a draw.", declined: "Your draw offer was declined." },
  { key: "takebackOffer", id: "takeback-offer", sent: "You have asked for a takeback.", declined: "Your takeback was declined." },
];

const words = (element) => element.textContent.replace(/\s+/g, " ").trim();
const myTurn = (game) => game.legal.length > 0 && !oneDevice;

function statusOf(game) {
  if (game.status === "waiting") return game.side ? "Waiting for an opponent" : "Waiting for players";
  if (game.status === "over") return "Game over";
  return myTurn(game) ? "Your turn" : `${colourOf(game.toMove)} to move`;
}

export function showStatus(game) {
  const playing = game.status === "playing";
  byId("status").textContent = statusOf(game);
  byId("turn").hidden = game.status === "over";
  byId("turn").classList.toggle("is-mine", game.legal.length > 0);
  byId("draw-warning").textContent = game.warning;
  byId("draw-warning").hidden = !game.warning;
  for (const side of SIDES) {
    const seat = table.querySelector(`[data-seat="${side}"]`);
    seat.classList.toggle("is-to-move", playing && game.toMove === side);
    seat.querySelector(".taken").hidden = !game.taken[side];
    seat.querySelector(".taken b").textContent = game.taken[side];
  }
  for (const { key, id } of OFFERS) byId(id).hidden = !game.side || game[key] !== other(game.side);
  if (!playing) document.querySelectorAll("dialog[open][data-while-playing]").forEach((dialog) => dialog.close());
  if (game.status !== "over") frame.querySelector(".fanfare").hidden = true;
}

/** What depends on the panels too, and so is done again after every swap. */
export function showRoom(game) {
  const lead = game.status === "over" ? words(byId("result").querySelector("h2")) : myTurn(game) && "Your turn";
  document.title = [lead, byId("room").dataset.title, "Crownhead"].filter(Boolean).join(" · ");
  for (const control of table.querySelectorAll("[data-before-first-move]")) control.hidden = game.ply > 0;
}

export function showOwnOffers(game, before) {
  const mine = (state, key) => state.side && state[key] === state.side;
  const sameTurn = game.turn === before.turn && game.status === "playing";
  const line = byId("offer-sent");
  const text = OFFERS.map(({ key, sent, declined }) => (mine(game, key) ? sent : sameTurn && mine(before, key) && declined)).filter(Boolean).join(" ");
  if (text && text !== line.textContent) announce(text);
  if (text || !sameTurn) line.textContent = text;
  line.hidden = !line.textContent;
}

/** Tell what has happened between two boards, by voice and by sound. */
export function tellNews(game, before) {
  const sameGame = game.id === before.id;
  const started = game.status === "playing" && !(sameGame && before.status === "playing");
  const news = [];
  if (started) {
    playSound("start");
    document.querySelector("#share-dialog[open]")?.close();
    if (game.side) scrollTo(0, 0);
    news.push(`The game has started.${game.side && !oneDevice ? ` You play ${colourOf(game.side)}.` : ""}`);
  } else if (sameGame && game.turn !== before.turn) {
    news.push(game.ply > before.ply ? spokenMove(game, before) : "A move was taken back.");
  }
  if (news.length && game.status === "playing") news.push(`${statusOf(game)}.`, game.legal.length && game.duty, game.warning);
  for (const { key, id } of OFFERS) {
    if (byId(id).hidden || game[key] === before[key]) continue;
    playSound("notice");
    news.push(words(byId(id).querySelector("p")));
  }
  if (game.status === "over" && before.status !== "over") news.push(celebrate(game));
  announce(news.filter(Boolean).join(" "));
}

function celebrate(game) {
  const [headline, why] = [...byId("result").children].map(words);
  const decided = game.side && SIDES.includes(game.result);
  const won = decided && (oneDevice || game.result === game.side);
  const fanfare = frame.querySelector(".fanfare");
  fanfare.textContent = headline;
  fanfare.classList.toggle("is-win", Boolean(won));
  fanfare.hidden = false;
  playSound(won ? "win" : decided ? "loss" : "end");
  return `${headline}. ${why}`;
}

let announced = new Set();

/** Speak each `data-announce` element of the panels once, when it appears. */
export function tellRoomNews() {
  const present = [...table.querySelectorAll("[data-announce]")];
  for (const element of present.filter(({ id }) => !announced.has(id))) {
    announce(words(element));
    if (element.classList.contains("prompt")) playSound("notice");
  }
  announced = new Set(present.map(({ id }) => id));
}
