// The invitation and the form to join. Neither is ever swapped, so what is typed is kept.

import { byId } from "./game.js";
import { announce } from "./speech.js";

const COPIED_MS = 2500;

export function showLobby() {
  const room = byId("room");
  const form = byId("join");
  const { joinTo } = room.dataset;
  byId("invite").hidden = !("inviting" in room.dataset);
  if (!form || form.dataset.joinTo === joinTo) return;
  form.dataset.joinTo = joinTo;
  form.hidden = !joinTo;
  (joinTo === "play" ? byId("lobby") : room.parentElement).append(form);
}

// The clipboard API is absent on a plain-HTTP network address, where copying a selection works.
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}

export function listenToSharing() {
  for (const share of document.querySelectorAll(".share")) {
    const field = share.querySelector("input");
    const label = share.querySelector("[data-copy] span");
    const sheet = share.querySelector("[data-share]");
    field.addEventListener("click", () => field.select());
    share.querySelector("[data-copy]").addEventListener("click", async () => {
      const copied = await copy(field);
      label.textContent = copied ? "Copied" : "Selected";
      announce(copied ? "Link copied." : "The link is selected, ready to copy.");
      setTimeout(() => (label.textContent = "Copy"), COPIED_MS);
    });
    sheet.hidden = !navigator.share;
    // Closing the sheet without choosing counts as a failure.
    sheet.addEventListener("click", () => navigator.share({ title: byId("room").dataset.title, url: field.value }).catch(() => {}));
  }
}
