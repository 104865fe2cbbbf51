// The page's side of `offline/service-worker.js`.

import { DownloadError } from "./messages.js";

let registration: Promise<unknown> | undefined;

export function keepOffline(): void {
  // Only a page that is served securely has service workers, and a browser may forbid them.
  registration = Promise.resolve().then(() => navigator.serviceWorker.register("service-worker.js"));
  const keepQuietly = (): void => void keepAll().catch(() => {});
  registration.catch(() => {});
  addEventListener("appinstalled", keepQuietly);
  if (matchMedia("(display-mode: standalone)").matches) keepQuietly();
}

/** Fetches and keeps the modules that no game has needed yet. */
export async function keepAll(): Promise<void> {
  await registration?.catch(() => {
    throw new Error("this browser does not let the page keep its files");
  });
  const { port1, port2 } = new MessageChannel();
  (await navigator.serviceWorker.ready).active?.postMessage("keep all", [port2]);
  port1.start();
  const { data } = await new Promise<MessageEvent<boolean>>((resolve) => port1.addEventListener("message", resolve));
  if (!data) throw new DownloadError();
}
