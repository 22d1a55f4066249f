// A lesson's page: one step after another, each saved when it is done, and then the way on.

import { announce, playSound } from "../board/voice.js";
import { Coach, part } from "./coach.js";
import { Playout } from "./playout.js";
import { saver } from "./saving.js";
import { runScripted } from "./scripted.js";

const { variant, steps, at, progressUrl, playoutUrl, noticesUrl } = JSON.parse(part("lesson-data").textContent);
const coach = new Coach(steps[at].fen);
const save = saver(progressUrl, part("unsaved"));
let done = at;

function open(index) {
  const step = steps[index];
  const number = index + 1;
  const onDone = () => {
    done = number;
    showPlace(index);
    keep();
    coach.tell(step.done, "right");
    coach.offer({ next: () => (steps[number] ? open(number) : finish()) });
  };
  showPlace(index);
  announce(`Step ${number} of ${steps.length}.`);
  if (step.playout) new Playout(coach, step, { variant, url: playoutUrl, number }, onDone);
  else runScripted(coach, step, onDone);
  announce(coach.board.spokenPosition);
}

function showPlace(index) {
  part("lesson").dataset.step = index + 1;
  part("steps").setAttribute("aria-label", `Step ${index + 1} of ${steps.length}`);
  [...part("steps").children].forEach((dot, each) => {
    dot.classList.toggle("is-done", each < done);
    dot.classList.toggle("is-current", each === index);
  });
}

/** Someone who came with no profile has no socket to bring a trophy's toast. */
async function keep() {
  const isWhole = done === steps.length;
  if ((await save(done)) && isWhole) htmx.ajax("POST", noticesUrl, { source: "#notice-fetcher", target: "#toasts", swap: "beforeend" });
}

function finish() {
  part("lesson").classList.add("is-finished");
  part("finish").hidden = false;
  part("finish").focus();
  playSound("win");
}

part("unsaved").querySelector("button").addEventListener("click", keep);
open(at);
