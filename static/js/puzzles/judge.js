// The site's judgement of a solver's moves. Every request carries all of them, so it can be repeated.

import { ask, pause } from "../request.js";

const RETRY_MS = [400, 1500];

let previous = Promise.resolve();

/** The answer, or `{problem}`. One goes at a time, so that a hint is counted before the move after it. */
export function judge({ url, tab }, action, moves) {
  // By this the site knows a repeat, which makes no second guest and gets the first one's answer.
  const press = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const fields = { action, moves: moves.join(" "), press, daily: tab === "daily" ? "on" : "" };
  return (previous = previous.then(() => post(url, fields)));
}

async function post(url, fields, [wait, ...waits] = RETRY_MS) {
  const { ok, status, answer } = await ask(url, fields, { keepalive: true });
  if (ok) return answer;
  const isPassing = !status || status >= 500;
  return isPassing && wait ? pause(wait).then(() => post(url, fields, waits)) : { problem: answer.message };
}
