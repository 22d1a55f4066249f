// The profile's share dialog. On a plain-HTTP address there is no share or clipboard API.
(() => {
  "use strict";

  const link = document.getElementById("profile-link");
  const send = document.getElementById("send-profile");

  async function copy() {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      return true;
    } catch {
      return document.execCommand("copy");
    }
  }

  document.getElementById("copy-profile").addEventListener("click", async () => {
    const words = (await copy()) ? "Link copied." : "The link is selected: copy it from there.";
    document.getElementById("share-status").textContent = words;
  });

  send.hidden = !navigator.share;
  send.addEventListener("click", () => {
    // It rejects when the person changes their mind, which needs no answer.
    navigator.share({ title: document.title, url: link.value }).catch(() => {});
  });
})();
