// Unsaved work, kept in this browser under its page's address. Each tab has its own copy, which
// a reload finds. A copy for the whole browser outlives the tab.

const PREFIX = "analysis:";
const MOST_KEPT = 10;

function keyOf(address) {
  const { pathname, searchParams } = new URL(address, location.href);
  for (const view of ["ply", "side"]) searchParams.delete(view);
  return `${PREFIX}${pathname}?${searchParams}`;
}

// Storage throws where it is blocked, or full.
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export function readDraft(address) {
  return attempt(() => JSON.parse(sessionStorage.getItem(keyOf(address)) ?? localStorage.getItem(keyOf(address)))) ?? {};
}

/** Says whether a reload would find it. Without `work` it only holds the tab's place. */
export function keepDraft(address, draft) {
  const key = keyOf(address);
  const text = JSON.stringify({ ...draft, at: Date.now() });
  const isKept = attempt(() => (sessionStorage.setItem(key, text), true));
  attempt(() => {
    if (draft.work) localStorage.setItem(key, text);
    else if (JSON.parse(localStorage.getItem(key))?.id === draft.id) localStorage.removeItem(key);
  });
  return Boolean(isKept);
}

attempt(() => {
  const drafts = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  const latestFirst = drafts.map(([key, text]) => [key, JSON.parse(text).at]).sort((a, b) => b[1] - a[1]);
  for (const [key] of latestFirst.slice(MOST_KEPT)) localStorage.removeItem(key);
});
