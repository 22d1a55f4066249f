// Comforts for the form that starts a game. It works without them.
(() => {
  "use strict";

  const form = document.getElementById("play");
  if (!form) return;

  // Enter would press the form's first button, Play now, even from the field for a code.
  form.addEventListener("keydown", (event) => {
    const button = event.target.dataset.submits ?? (event.target.closest("details") && "play-create");
    if (event.key !== "Enter" || event.isComposing || !button || !event.target.matches("input")) return;
    event.preventDefault();
    document.getElementById(button).click();
  });

  // The clock follows the rule set until the player picks one.
  const usualClock = () => form.querySelector("[name=variant]:checked")?.dataset.usualClock;
  let clockChosen = form.elements.clock.value !== usualClock();
  form.addEventListener("change", ({ target }) => {
    if (target.name === "clock") clockChosen = true;
    if (target.name === "variant" && !clockChosen) form.elements.clock.value = usualClock();
  });
})();
