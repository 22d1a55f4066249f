// What the analysis board and the position editor share.

import { announce } from "../board/voice.js";

const COPIED_MS = 2000;
const GIVE_UP_MS = 20_000;

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const addressOf = (path, fields) => `${path}?${new URLSearchParams(fields)}`.replace(/%2C/g, ",").replace(/%3A/g, ":");

/** `{ok, status, answer}`. Unless it is `ok`, the answer has a `message`. With `fields` it is a POST. */
export async function call(address, fields) {
  const body = fields && new FormData();
  for (const [name, value] of Object.entries(fields ?? {})) body.set(name, value);
  const headers = { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "", "HX-Request": "true" };
  try {
    const response = await fetch(address, { method: body ? "POST" : "GET", body, headers, signal: AbortSignal.timeout(GIVE_UP_MS) });
    const { ok, status } = response;
    if (response.headers.get("Content-Type") === "application/json") return { ok, status, answer: await response.json() };
    const message = { 400: "That is more than the site takes at once.", 403: "The site needs cookies for this. Allow them, and reload the page." }[status];
    return { ok: false, status, answer: { message: message ?? "The site is busy. Try again shortly." } };
  } catch {
    return { ok: false, status: 0, answer: { message: "The site cannot be reached. Check your connection." } };
  }
}

/** On a short screen, scroll the header away, unless there is a notice under it. */
export function fillScreen(part) {
  const hasNotice = [...document.querySelectorAll(".messages, .analysis-notices .notice")].some((notice) => notice.offsetParent);
  if (!scrollY && !hasNotice && getComputedStyle(part).getPropertyValue("--fills-screen")) part.scrollIntoView();
}

export function showPlayOn(fen, side, isPlayable) {
  const form = byId("play-on");
  form.elements.fen.value = fen;
  form.elements.side.value = side;
  form.querySelector("button").disabled = !isPlayable;
}

// The clipboard is missing on a plain-HTTP address.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = byId(button.dataset.copy);
  field.select();
  const copied = await (navigator.clipboard?.writeText(field.value).then(() => true, () => false) ?? document.execCommand("copy"));
  const label = button.querySelector("span");
  label.textContent = copied ? "Copied" : "Selected";
  // Behind a dialog, the page's own announcer is silent.
  const status = button.closest("dialog")?.querySelector("[role=log]");
  if (status) status.append(element("p", {}, `${label.textContent}.`));
  else announce(`${label.textContent}.`);
  setTimeout(() => (label.textContent = "Copy"), COPIED_MS);
});
