// Keeps the page's files for offline use: those of a first visit at once, and the large modules when
// they are first fetched or the visitor asks for all.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other pages may share the origin. */
const CACHE = `${scope} ${BUILD.version}`;
const FILES = BUILD.files.map((file) => scope + file);

/** @param {string} url */
const largeModule = (url) => /\/(study|engine|network|book)-[^/]*\.wasm$/.exec(url)?.[1];
const earlierCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);

/** @param {string} url */
async function load(url) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(url);
  if (kept) return kept;
  // All other names change with their content.
  const response = await fetch(url, url.includes("/assets/") ? {} : { cache: "no-cache" });
  // A portal may answer anything with a page of its own.
  const isPage = response.headers.get("content-type")?.startsWith("text/html") ?? false;
  if (!response.ok || isPage !== url.endsWith(".html")) throw new Error(`${url} could not be fetched`);
  // A response that was redirected cannot answer a navigation.
  const copy = new Response(await response.blob(), response);
  // Where the storage is full, the page still works online.
  await cache.put(url, copy.clone()).catch(() => {});
  return copy;
}

/** An update brings along the modules that were kept before. */
async function install() {
  const requests = await Promise.all((await earlierCaches()).map(async (name) => (await caches.open(name)).keys()));
  const wanted = new Set([undefined, ...requests.flat().map((it) => largeModule(it.url))]);
  await Promise.all(FILES.filter((url) => wanted.has(largeModule(url))).map(load));
}

async function activate() {
  await Promise.all((await earlierCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Says whether all files are kept now. */
async function keepAll() {
  await Promise.allSettled(FILES.map(load));
  return (await (await caches.open(CACHE)).keys()).length === FILES.length;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(keepAll().then((it) => event.ports[0]?.postMessage(it))));
worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (FILES.includes(url)) event.respondWith(load(url));
});
