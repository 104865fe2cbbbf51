// Loads the rest, so that there is somebody to say if that fails.

import { DownloadError, report } from "./messages.js";
import { keepOffline } from "./offline.js";

import("./app.js").then(keepOffline, (error: Error) => {
  const isDownload = /fetch|load|status|import|network/i.test(error.message);
  report(isDownload && "WebAssembly" in globalThis ? new DownloadError() : error, () => location.reload());
});
