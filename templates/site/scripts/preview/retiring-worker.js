// A published site may once have been served at this address, and its worker would go on showing it.
// When the browser looks for a newer worker it gets this one, which steps down. Entries are left alone.
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(stepDown()));

async function stepDown() {
  await self.registration.unregister();
  for (const page of await self.clients.matchAll({ type: "window" })) page.navigate(page.url.split("#")[0]);
}
