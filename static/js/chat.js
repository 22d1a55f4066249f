// A room's chat. The server renders the log; this sends, scrolls, announces and runs the dialog.

import { ask } from "./room/http.js";
import { swap } from "./room/swap.js";

const PEEK_MS = 5000;
const NEAR_END_PX = 40;
const MOST_ANNOUNCED = 3;

const byId = (id) => document.getElementById(id);
const [chat, scroller, news, peek, dialog] = ["chat", "chat-scroll", "chat-news", "chat-peek", "safety"].map(byId);
const lines = () => [...scroller.querySelectorAll("[data-message]")];
const words = (line) => [".chat-name", ".chat-text"].map((part) => line.querySelector(part).textContent).join(": ");

const seen = new Set(lines().map(({ id }) => id));
let following = true;
let inView = true;
let unread = 0;
let peekTimer;

function showLog() {
  const fresh = [];
  for (const line of lines()) {
    const mine = line.dataset.author === chat.dataset.me;
    line.classList.toggle("is-mine", mine);
    if (!seen.has(line.id) && line.dataset.author && !mine) fresh.push(line);
    seen.add(line.id);
  }
  chat.classList.toggle("is-closed", "closed" in byId("chat-log").dataset);
  if (following) scroller.scrollTop = scroller.scrollHeight;
  if (unread && isWithdrawn(peek)) clearPeek();
  for (const said of [...news.children].filter(isWithdrawn)) said.remove();
  fresh.slice(-MOST_ANNOUNCED).forEach(announce);
  if (fresh.length && !(inView && following)) showPeek(fresh);
}

/** A copy of a message must go when a moderator hides it, or its author is muted. */
const isWithdrawn = (copy) => !byId(copy.dataset.line)?.dataset.author;

function announce(line) {
  const said = news.appendChild(document.createElement("p"));
  said.dataset.line = line.id;
  said.textContent = words(line);
  setTimeout(() => said.remove(), PEEK_MS);
}

function showPeek(fresh) {
  const last = fresh[fresh.length - 1];
  unread += fresh.length;
  peek.dataset.line = last.id;
  peek.querySelector("span").textContent = words(last);
  peek.querySelector("b").textContent = unread;
  peek.hidden = false;
  peek.classList.remove("is-small");
  clearTimeout(peekTimer);
  peekTimer = setTimeout(() => peek.classList.add("is-small"), PEEK_MS);
}

function clearPeek() {
  unread = 0;
  peek.hidden = true;
  peek.querySelector("span").textContent = "";
}

/** Post a form as its button would. Gives the reason if it was refused, and otherwise nothing. */
async function post(form, button) {
  const fields = new FormData(form);
  if (button?.name) fields.set(button.name, button.value);
  form.dataset.busy = "true";
  const { status, text } = await ask(button?.getAttribute("formaction") ?? form.action, fields);
  delete form.dataset.busy;
  return swap(text, status)?.reason ?? "";
}

async function say(form, button) {
  const input = form.querySelector("#chat-input");
  const typed = input?.value;
  if (input && !typed.trim()) return;
  following = true;
  const refused = await post(form, button);
  byId("chat-error").textContent = refused;
  // Whatever was typed while the message travelled is the start of the next.
  if (input && !refused && input.value.startsWith(typed)) input.value = input.value.slice(typed.length);
}

async function act(form, button) {
  const refused = await post(form, button);
  byId("safety-error").textContent = refused;
  if (refused) byId("safety-error").scrollIntoView({ block: "nearest" });
  else tell(button.dataset.done);
}

function tell(sentence) {
  const note = Object.assign(document.createElement("p"), { textContent: sentence, tabIndex: -1 });
  byId("safety-body").replaceChildren(note);
  note.focus();
}

async function openDialog(query) {
  const { status, text } = await ask(`${chat.dataset.url}people/?${query}`);
  byId("safety-error").textContent = "";
  if (status === 200) byId("safety-body").innerHTML = text;
  else tell(swap(text, status).reason);
  if (!dialog.open) dialog.showModal();
  byId("safety-body").querySelector("[tabindex]").focus();
}

chat.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (!form.dataset.busy) (dialog.contains(form) ? act : say)(form, submitter);
});

chat.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { message } = button?.parentElement.dataset ?? {};
  if (message) openDialog(`message=${message}`);
  else if (button && "people" in button.dataset) openDialog(button.dataset.people);
});

peek.addEventListener("click", () => {
  scroller.scrollTop = scroller.scrollHeight;
  scroller.focus({ preventScroll: true });
  chat.scrollIntoView({ block: "nearest" });
  clearPeek();
});

scroller.addEventListener("scroll", () => {
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
  if (following && inView) clearPeek();
});

new IntersectionObserver(
  (changes) => {
    inView = changes.pop().intersectionRatio > 0.9;
    if (following && inView) clearPeek();
  },
  { threshold: 0.9 },
).observe(scroller);

document.addEventListener("room:swapped", showLog);
showLog();
