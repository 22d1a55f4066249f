// The site's judgement of a solver's moves. Every request carries all of them, so it can be repeated.

import { request } from "../request.js";

const RETRY_MS = [400, 1500];

let previous = Promise.resolve();

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The answer, or `{problem}`. One goes at a time, so that a hint is counted before the move after it. */
export function judge({ url, tab }, action, moves) {
  // By this the site knows a repeat, which makes no second guest and gets the first one's answer.
  const press = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const fields = { action, moves: moves.join(" "), press, daily: tab === "daily" ? "on" : "" };
  return (previous = previous.then(() => post(url, fields)));
}

async function post(url, fields, [wait, ...waits] = RETRY_MS) {
  try {
    return await (await request(url, fields)).json();
  } catch ({ message, isFinal }) {
    if (isFinal) return { problem: message };
    return wait ? pause(wait).then(() => post(url, fields, waits)) : { problem: `${message} Check your connection.` };
  }
}
