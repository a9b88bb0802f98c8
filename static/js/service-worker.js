// Shows push notices, and a page for when there is no signal. notifications/app_views.py serves it after its CONFIG.
//
// It stores only that page and its styles, fetched without cookies. No other reply is ever kept.

async function store() {
  const cache = await caches.open(CONFIG.cache);
  await cache.addAll([CONFIG.offline, ...CONFIG.files].map((path) => new Request(path, { credentials: "omit" })));
  await skipWaiting();
}

async function dropOlderCaches() {
  for (const name of await caches.keys()) if (name !== CONFIG.cache) await caches.delete(name);
}

async function open(path) {
  const url = new URL(path, location.origin).href;
  // Taking another window there could lose what is being typed in it.
  const there = (await clients.matchAll({ type: "window", includeUncontrolled: true })).find((client) => client.url === url);
  await (there ? there.focus() : clients.openWindow(url));
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(dropOlderCaches()));

addEventListener("fetch", (event) => {
  const { request } = event;
  // A form that cannot be sent is left to the browser, which can send it again.
  if (request.method !== "GET") return;
  const path = new URL(request.url).pathname;
  const fallback = request.mode === "navigate" ? CONFIG.offline : CONFIG.files.find((file) => file === path);
  if (fallback) event.respondWith(fetch(request).catch(async () => (await caches.match(fallback, { ignoreVary: true })) ?? Response.error()));
});

addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  const { icon, badge, language: lang } = CONFIG;
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: true, icon, badge, lang, data: { path } }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.path));
});
