// What the analysis board and the position editor share.

import { announce } from "../board/voice.js";

const COPIED_MS = 2000;

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const addressOf = (path, fields) => `${path}?${new URLSearchParams(fields)}`.replace(/%2C/g, ",").replace(/%3A/g, ":");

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
