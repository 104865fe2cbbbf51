// Builds the page and serves it. The command `vite` may be the older version that a test needs.

import { join } from "node:path";

import { build, preview } from "vite";

import { root } from "./shell.js";

const config = { root: join(root, "page") };
await build(config);
(await preview(config)).printUrls();
