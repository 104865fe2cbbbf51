import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";

import { chromium } from "playwright-core";

/** The browser that `CHROMIUM` names, or else the one on the path. */
export function launch() {
  const onPath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  if (!executablePath) throw new Error("there is no chromium on the path; set CHROMIUM to a browser's file");
  return chromium.launch({ executablePath });
}

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves a folder on the loopback address, with no header but the type unless others are given.
 * `gate` is awaited for each path, and the connection breaks if it gives `false`.
 */
export async function serve(folder, headers = {}) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    if ((await served.gate(path)) === false) return void response.destroy();
    const content = await readFile(join(folder, path)).catch(() => undefined);
    if (content) served.files.set(path, content);
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain", ...headers });
    response.end(content);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const served = {
    url: `http://127.0.0.1:${server.address().port}/`,
    files: new Map(),
    gate: () => true,
    close: () => server.close().closeAllConnections(),
  };
  return served;
}
