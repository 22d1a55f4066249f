// The projector. Nobody scrolls it, so lists that are too long turn their own pages.

import { byId, stayAwake } from "./common.js";

const PAGE_MS = 7000;

function turnPage(list) {
  const { top, bottom } = list.getBoundingClientRect();
  const cutOff = [...list.children].find((row) => row.getBoundingClientRect().bottom > bottom + 1);
  list.scrollTop = cutOff ? list.scrollTop + cutOff.getBoundingClientRect().top - top : 0;
}

setInterval(() => document.querySelectorAll("[data-paged]").forEach(turnPage), PAGE_MS);
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
stayAwake(() => true);
