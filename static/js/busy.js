// Tries again for a visitor whom a full site could not take: by the page's form, or by a reload.
(() => {
  "use strict";

  const { seconds } = document.getElementById("busy").dataset;
  const button = document.getElementById("busy-again");
  const timer = seconds && setTimeout(() => button.click(), seconds * 1000);

  button.addEventListener("click", () => {
    clearTimeout(timer);
    if (!button.form) location.reload();
  });
  // Once the form is on its way, neither a second press nor Back may send it again.
  button.form?.addEventListener("submit", () => {
    button.disabled = true;
    button.form.setAttribute("action", location.href);
    history.replaceState(null, "", "/");
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
})();
