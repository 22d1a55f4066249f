// Puts the server's partials on the page, however they came: each top-level element takes the
// place of the one with its id. Afterwards `room:swapped` fires on the document, with their `ids`.

import { Idiomorph } from "../../vendor/idiomorph.js";
import { keepingFocus } from "./focus.js";
import { byId } from "./game.js";
import { csrfToken } from "./http.js";

const REFUSAL_MS = 7000;
const NO_ANSWER = "The site did not answer. Check your connection, then try again.";
const FAILED = "That did not work. Reload the page, then try again.";

const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
let refusalTimer;

/** Versions are rising numbers between dots. An equal one is not older: its clocks are fresher. */
function isOlder(fresh, shown) {
  const [ours, theirs] = [fresh, shown].map((element) => element.dataset.version?.split(".").map(Number));
  if (!ours || !theirs) return false;
  const index = ours.findIndex((part, at) => part !== theirs[at]);
  return index >= 0 && ours[index] < theirs[index];
}

function partialsIn(html) {
  // A whole page, such as a proxy's error, is nobody's partial.
  if (/^\s*<(!doctype|html)/i.test(html)) return [];
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children].filter((element) => element.id && byId(element.id));
}

/** The squares stay as they are, and the pieces are left to whoever hears `room:board`. */
function swapBoard(board, fresh) {
  for (const name of Object.keys(board.dataset)) if (!(name in fresh.dataset)) delete board.dataset[name];
  Object.assign(board.dataset, fresh.dataset);
  for (const part of fresh.querySelectorAll(":scope > :not(#pieces)")) Idiomorph.morph(byId(part.id), part.cloneNode(true));
  fire("room:board", fresh);
}

function swapOne(fresh) {
  const shown = byId(fresh.id);
  if (!shown || isOlder(fresh, shown)) return false;
  if (fresh.id === "board") {
    swapBoard(shown, fresh);
    return true;
  }
  // A `load` trigger fires only on a new element.
  if (fresh.getAttribute("hx-trigger") === "load") shown.replaceWith(fresh);
  else Idiomorph.morph(shown, fresh, { ignoreActiveValue: true });
  htmx.process(byId(fresh.id));
  return true;
}

export function showRefusal({ status, reason }) {
  const refusal = byId("refusal");
  refusal.textContent = reason;
  refusal.dataset.code = status;
  clearTimeout(refusalTimer);
  if (reason) refusalTimer = setTimeout(clearRefusal, REFUSAL_MS);
}

export const clearRefusal = () => showRefusal({ status: "", reason: "" });

/** Swap an answer in. If it was a refusal or a failure, give its `{status, reason}` instead. */
export function swap(html, status = 200) {
  const partials = partialsIn(html);
  const refusal = partials.find(({ id }) => id === "refusal");
  const others = partials.filter((each) => each !== refusal);
  if (others.length) keepingFocus(() => fire("room:swapped", { ids: others.filter(swapOne).map(({ id }) => id) }));
  if (refusal) return { status: Number(refusal.dataset.code), reason: refusal.textContent };
  return status && status < 400 ? null : { status, reason: status ? FAILED : NO_ANSWER };
}

export function swapHtmxAnswers() {
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["X-CSRFToken"] = csrfToken() || detail.headers["X-CSRFToken"];
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { status, responseText } = detail.xhr;
    // An answer that names nothing on the page, such as a toast, goes where htmx was told to put it.
    if (status < 400 && !partialsIn(responseText).length) return;
    detail.shouldSwap = false;
    const refusal = swap(responseText, status);
    if (refusal) showRefusal(refusal);
    else clearRefusal();
  });
  document.addEventListener("htmx:sendError", () => showRefusal({ status: 0, reason: NO_ANSWER }));
}
