// The profile's share dialog. On a plain-HTTP address there is no share API.
(() => {
  "use strict";

  const link = document.getElementById("profile-link");
  const send = document.getElementById("send-profile");

  send.hidden = !navigator.share;
  send.addEventListener("click", () => {
    // It rejects when the person changes their mind, which needs no answer.
    navigator.share({ title: document.title, url: link.value }).catch(() => {});
  });
})();
