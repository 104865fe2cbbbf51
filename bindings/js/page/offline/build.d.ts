/** `vite.config.js` puts this in front of the service worker. */
declare const BUILD: { version: string; files: string[] };
