// A request from a page that shows the site's refusals itself.

const PATIENCE_MS = 10_000;

/** The response, or an error whose message can be shown. One that `isFinal` is not worth repeating. */
export async function request(url, fields) {
  const headers = { "HX-Request": "true", "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] };
  const post = fields ? { method: "POST", body: new URLSearchParams(fields), keepalive: true } : {};
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(PATIENCE_MS), ...post }).catch(() => null);
  if (response?.ok) return response;
  const isFinal = response?.status < 500;
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  const otherwise = isFinal ? "Allow cookies, and reload the page." : "The site did not answer.";
  throw Object.assign(new Error(page.getElementById("refusal")?.textContent || otherwise), { isFinal, status: response?.status });
}
