// Comforts for the form that starts a game. It works without them.
(() => {
  "use strict";

  const form = document.getElementById("play");
  if (!form) return;
  const { pool: menu, code } = form.elements;
  const ticked = (name) => form.querySelector(`[name=${name}]:checked`);

  // Left alone, Enter presses the form's first button, Play now, whatever the player was doing.
  // In the name it goes on with the button that asked for one, or with the code that was typed.
  let pressed = form.querySelector("[data-pressed]");
  form.addEventListener("click", ({ target }) => (pressed = target.closest("button") ?? pressed));
  code.addEventListener("input", () => (pressed = null));

  function buttonFor(field) {
    if (field !== code && field.closest("details")) return document.getElementById("play-create");
    if (field !== code && pressed) return pressed;
    return document.getElementById(field === code || code.value.trim() ? "play-join" : "play-now");
  }

  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    buttonFor(event.target).click();
  });

  // The menu and the options show one choice.
  function showInOptions() {
    const [variant, clock] = menu.value.split(":");
    form.elements.clock.value = clock.replace(/\+.*/, "+0");
    form.elements.increment.value = clock.split("+")[1] ?? "0";
    form.querySelector(`[name=variant][value="${variant}"]`).checked = true;
  }

  /** The clock that the options add up to, as it is sent and as it is read. */
  function chosenClock({ value, dataset }) {
    const { days, increment, custom_time: time, custom_unit: unit, custom_added: added } = form.elements;
    const bank = (minutes, seconds) => [`${minutes}+${seconds}`, `${minutes} min${seconds ? ` + ${seconds} s` : ""}`];
    if (value === "days") return [`${days.value}d/move`, days.selectedOptions[0].text];
    if (value !== "custom") return value.includes("+") ? bank(parseInt(value), Number(increment.value)) : [value, dataset.label];
    return unit.value === "seconds" ? [`${time.value}/move`, `${time.value} s a move`] : bank(time.value, added.value.replace(/^0+$/, "") || 0);
  }

  function showInMenu() {
    const [variant, clock] = [ticked("variant"), ticked("clock")];
    if (!variant || !clock) return;
    const [key, label] = chosenClock(clock);
    menu.value = `${variant.value}:${key}`;
    if (menu.value) return;
    const own = menu.querySelector('[value=""]') ?? menu.appendChild(new Option("", ""));
    own.text = `${variant.dataset.label} · ${label}`;
    own.selected = true;
  }

  // The clock follows the rule set until the player picks one.
  let clockChosen = form.querySelector("details").open;
  form.addEventListener("change", ({ target }) => {
    if (target === menu || target.name === "clock") clockChosen = true;
    if (target === menu && menu.value) showInOptions();
    if (target.name === "variant" && !clockChosen) form.elements.clock.value = target.dataset.usualClock;
    agree();
  });

  function agree() {
    showInMenu();
    if (menu.value) menu.querySelector('[value=""]')?.remove();
  }

  // The menu may have been used before this script came, or be put back by Back or a reload.
  addEventListener("pageshow", () => {
    if (menu.value && !menu.selectedOptions[0].defaultSelected && ticked("variant")?.defaultChecked && ticked("clock")?.defaultChecked) showInOptions();
    agree();
  });
})();
