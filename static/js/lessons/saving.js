// Asking the site, and keeping progress with it.

const PATIENCE_MS = 10_000;

/** The response, or an error whose message can be shown. */
export async function request(url, fields) {
  const headers = { "HX-Request": "true", "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] };
  const post = fields ? { method: "POST", body: new URLSearchParams(fields), keepalive: true } : {};
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(PATIENCE_MS), ...post }).catch(() => null);
  if (response?.ok) return response;
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  throw new Error(page.getElementById("refusal")?.textContent || "The site did not answer.");
}

/**
 * Gives `save(step)`, which says that the steps up to that one are done, and resolves to whether the
 * site has it. One goes at a time, since the first may be what gives the visitor a profile.
 */
export function saver(url, warning) {
  const press = crypto.getRandomValues(new Uint32Array(4)).join("-");
  let last = Promise.resolve();
  const send = (step) => request(url, { step, press }).then(() => "", ({ message }) => message).then((fault) => {
    warning.querySelector("span").textContent = fault && `Your progress is not saved. ${fault}`;
    warning.hidden = !fault;
    return !fault;
  });
  return (step) => (last = last.then(() => send(step)));
}
