// The board's menu, `templates/games/menu.html`. Like the site's, it is closed by site.js.

import { prefer, prefers } from "./board/voice.js";

const menu = document.getElementById("board-menu");
const summary = menu.querySelector("summary");
const frame = document.querySelector("#board .board-frame");

/** A switch is remembered as a change from what the page comes with, so play and study each keep their own. */
function setUpSwitch(name, usual, onChange = () => {}) {
  const button = menu.querySelector(`[data-switch="${name}"]`);
  const key = usual ? `${name}-off` : name;
  function show() {
    const on = usual !== prefers(key);
    button.setAttribute("aria-pressed", on);
    onChange(on);
  }
  button.addEventListener("click", () => {
    prefer(key, !prefers(key));
    show();
  });
  show();
}

setUpSwitch("numbers", frame.classList.contains("show-numbers"), (on) => frame.classList.toggle("show-numbers", on));
setUpSwitch("mute", false);

summary.addEventListener("click", () => menu.classList.toggle("opens-up", summary.getBoundingClientRect().top > innerHeight / 2));

// A switch stays in sight, to be seen changing.
menu.addEventListener("click", ({ target }) => {
  if (!target.closest("button:not([data-switch])")) return;
  menu.open = false;
  summary.focus();
});
