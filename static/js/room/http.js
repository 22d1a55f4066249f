// Requests made outside htmx, in the same form as its own.

const TIMEOUT_MS = 8000;

/** From the cookie, since logging in from another tab changes it. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A GET, or with `fields` a POST. Gives `{status, text}`, where a status of 0 means no answer. */
export async function ask(url, fields) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
      signal: giveUp.signal,
    });
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}
