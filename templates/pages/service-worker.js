// Shows alerts, and a page of its own when the site cannot be reached. It stores no response, so
// it has no stale board to serve.

const { offlinePage, icon, badge } = {{ parts|safe }};
{% site_name as name %}const SITE_NAME = "{{ name|escapejs }}";
const OFFLINE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:",
  "Cache-Control": "no-store",
};

self.addEventListener("install", () => self.skipWaiting());

// With preloading, a page is asked for while this worker is still waking.
self.addEventListener("activate", (event) => event.waitUntil(self.registration.navigationPreload?.enable()));

// A form that fails is left to the browser, which can send it again.
self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(page(event));
});

async function page({ preloadResponse, request }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return new Response(offlinePage, { status: 503, headers: OFFLINE_HEADERS });
  }
}

async function windowsAt(link) {
  const all = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter(({ url }) => new URL(url).pathname === link);
}

self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

// A page with no socket cannot tell the site that it is in sight. Safari cuts off a site that shows
// nothing for a push, so such an alert is shown silently, and closed.
async function show({ title, body, link }) {
  const inSight = (await windowsAt(link)).some(({ visibilityState }) => visibilityState === "visible");
  const data = Date.now();
  await self.registration.showNotification(`${title} · ${SITE_NAME}`, { body, icon, badge, data, tag: link, ...(inSight ? { silent: true } : { renotify: true }) });
  // The tag replaces the older alert, except in Safari. Closing that first could close this one too.
  for (const shown of await self.registration.getNotifications({ tag: link })) {
    if (inSight || shown.data < data) shown.close();
  }
}

self.addEventListener("notificationclick", (event) => {
  const link = event.notification.tag;
  event.notification.close();
  event.waitUntil(windowsAt(link).then(([open]) => open?.focus() ?? self.clients.openWindow(link)));
});

// The browser has replaced or dropped its subscription, perhaps with no page open to tell the site.
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain(event.newSubscription)));

async function subscribeAgain(subscription) {
  const { key, token } = await (await fetch("/alerts/key/")).json();
  subscription ??= await self.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = subscription.toJSON();
  await fetch("/alerts/on/", { method: "POST", body: new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: token }) });
}
