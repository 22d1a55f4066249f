// Keeps home's lobby live, and asks a newcomer's name when they take a seat in it.

import { Connection } from "./live.js";

const byId = (id) => document.getElementById(id);
const panel = byId("lobby-panel");
const form = panel.querySelector("form");
const nameDialog = form.querySelector("template")?.content.firstElementChild;

/** The dialog has a form of its own, which stands for the button even once its seat has gone. */
function askName(event) {
  event.preventDefault();
  const { formAction, name, value } = event.submitter;
  const asking = Object.assign(form.cloneNode(), { action: formAction });
  const dialog = document.importNode(nameDialog, true);
  const fields = [...form.querySelectorAll("input")].map((field) => field.cloneNode());
  asking.append(dialog, ...fields, Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  panel.append(asking);
  dialog.addEventListener("close", () => asking.remove());
  const typed = (byId("lobby-name").value = byId("play-name")?.value.trim() ?? "");
  dialog.showModal();
  byId("lobby-name").focus();
  if (typed) dialog.querySelector(".button-primary").click();
}

if (nameDialog) form.addEventListener("submit", askName);
byId("lobby-listing").addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (byId("lobby-more")?.open) detail.fragment.querySelector("#lobby-more")?.setAttribute("open", "");
});
new Connection(panel.dataset.url, { inBackground: true, onLine() {}, onShutOut() {} });
