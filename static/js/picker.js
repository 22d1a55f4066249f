// Shuts the list of rule sets once one is tapped, and puts the page back where it was.
(() => {
  "use strict";

  const picker = document.querySelector(".picker");
  const list = picker.querySelector("details");
  let top = 0;

  list.addEventListener("toggle", () => {
    if (!list.open) return;
    top = scrollY;
    picker.scrollIntoView({ block: "nearest" });
  });

  function shut() {
    list.open = false;
    list.firstElementChild.focus({ preventScroll: true });
    scrollTo({ top });
  }

  // An arrow key clicks too, but with no `detail`: it only moves along the list.
  picker.addEventListener("click", ({ target, detail }) => detail && target.matches("input") && shut());
  picker.addEventListener("keydown", (event) => {
    if (!event.target.matches("input") || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    shut();
  });
})();
