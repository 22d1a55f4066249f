// The site's judgement of a solver's moves. Every request carries all of them, so it can be repeated.

const GIVE_UP_MS = 8000;
const RETRY_MS = [400, 1500];

/** If a first request is repeated, it still makes only one guest. */
const press = crypto.getRandomValues(new Uint32Array(4)).join("-");
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
let previous = Promise.resolve();

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The answer, or `{problem}`. One goes at a time, so that a hint is counted before the move after it. */
export function judge(url, action, moves) {
  const body = new URLSearchParams({ action, moves: moves.join(" "), press });
  return (previous = previous.then(() => post(url, body)));
}

async function post(url, body, [wait, ...waits] = RETRY_MS) {
  let problem = "The site did not answer. Check your connection, and try again.";
  try {
    const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
    const response = await fetch(url, { method: "POST", body, headers, signal: AbortSignal.timeout(GIVE_UP_MS) });
    if (response.ok) return await response.json();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const why = page.getElementById("refusal")?.textContent;
    if (response.status < 500) return { problem: why || "Allow cookies, and reload the page." };
    problem = why || problem;
  } catch {
    // It is tried again.
  }
  return wait ? pause(wait).then(() => post(url, body, waits)) : { problem };
}
