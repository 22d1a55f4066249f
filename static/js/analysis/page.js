// What the analysis board and the position editor share.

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
