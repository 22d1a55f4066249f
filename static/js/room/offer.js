// Takes a page that has shown the offer of a person to their game, once both have agreed to it.

const isOffered = () => Boolean(document.querySelector("[data-person-offer]"));
let wasOffered = isOffered();

document.addEventListener("live:swapped", () => {
  const link = document.querySelector("#person-game a");
  if (link && wasOffered) location.replace(link.href);
  wasOffered ||= isOffered();
});
