import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** Writes the service worker with the list of the page's files, so that each build has its own. */
const offline = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    // The page loads `play` in its place.
    for (const name of Object.keys(bundle)) if (/games-.*\.wasm$/.test(name)) delete bundle[name];
    const files = [...Object.keys(bundle), ...readdirSync(join(import.meta.dirname, "public"))];
    const version = createHash("sha256").update(`${files}${bundle["index.html"].source}`).digest("hex");
    const script = readFileSync(join(import.meta.dirname, "offline/service-worker.js"), "utf8");
    const source = `const BUILD = ${JSON.stringify({ version, files })};\n${script}`;
    this.emitFile({ type: "asset", fileName: "service-worker.js", source });
  },
};

// Relative paths, so that the page can be published in any folder.
export default { base: "./", plugins: [offline] };
