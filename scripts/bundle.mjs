// Trunk's post-build hook. Writes the page twice: as index.html with its files beside it, and as
// lookback.html with everything inside.
import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { boot } from "../src/boot.js";

const GLUE = "lookback-app.js";
const WASM = "lookback-app_bg.wasm";

/** @type {(name: string) => string} */
const staged = (name) => join(process.env.TRUNK_STAGING_DIR ?? "dist", name);

const template = readFileSync(staged("index.html"), "utf8").replace(/<!--.*?-->/g, "");
const plotly = readFileSync("node_modules/plotly.js-cartesian-dist-min/plotly-cartesian.min.js", "utf8");
const glue = `function () {\n${readFileSync(staged(GLUE), "utf8")}\nreturn wasm_bindgen;\n}`;

/**
 * @param {string} scripts The page's script elements.
 * @param {string} scriptSources What the policy lets run.
 * @param {string} connectSources What the policy lets the page fetch.
 * @returns {string}
 */
function page(scripts, scriptSources, connectSources) {
  /** @type {Record<string, string>} */
  const parts = {
    scripts,
    icon: `data:image/svg+xml;base64,${readFileSync("assets/icon.svg", "base64")}`,
    policy:
      `default-src 'none'; script-src ${scriptSources} 'wasm-unsafe-eval'; worker-src blob:; ` +
      `style-src 'unsafe-inline'; img-src data: blob:; connect-src ${connectSources}; ` +
      "form-action 'none'; base-uri 'none'",
  };
  return template.replace(/\{(scripts|icon|policy)\}/g, (_, name) => parts[name]);
}

/**
 * Runs in the page.
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function fetchBeside(address) {
  if (location.protocol === "file:") throw new Error("open lookback.html instead, which needs no server.");
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${address}.`);
  return response;
}

/** Runs in the page. @returns {Promise<Response>} */
async function unpackInline() {
  const text = atob(document.getElementById("wasm")?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

writeFileSync(staged("plotly.js"), plotly);
writeFileSync(staged("lookback.js"), `(${boot})(${glue}, () => (${fetchBeside})("${WASM}"));\n`);
writeFileSync(
  staged("index.html"),
  page('<script src="plotly.js"></script><script src="lookback.js"></script>', "'self'", "'self'"),
);
rmSync(staged(GLUE));

const inline = [plotly, `(${boot})(${glue}, ${unpackInline});`].map((code) =>
  code.replace(/<(?=\/script|!--)/gi, "\\x3c").replace(/\r\n?/g, "\n"),
);
const wasm = gzipSync(readFileSync(staged(WASM)), { level: 9 }).toString("base64");
writeFileSync(
  staged("lookback.html"),
  page(
    `<script id="wasm" type="text/plain">${wasm}</script>${inline.map((code) => `<script>${code}</script>`).join("")}`,
    inline.map((code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`).join(" "),
    "'none'",
  ),
);
