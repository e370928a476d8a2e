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
 
 * @returns {string}
 */
function page(scripts, scriptSources) {
  /** @type {Record<string, string>} */
  const parts = {
    scripts,
    icon: `data:image/svg+xml;base64,${readFileSync("assets/icon.svg", "base64")}`,
    policy:
      `default-src 'none'; script-src ${scriptSources} 'wasm-unsafe-eval'; worker-src blob:; ` +
      `style-src 'unsafe-inline'; img-src data: blob:; connect-src 'none'; ` +
      "form-action 'none'; base-uri 'none'",
  };
  return template.replace(/\{(scripts|icon|policy)\}/g, (_, name) => parts[name]);
}

// The module travels inside a script, because a sandboxed frame or a local file may not fetch it.
const packed = gzipSync(readFileSync(staged(WASM)), { level: 9 }).toString("base64");
/** @type {(module: string) => string} */
const app = (module) => `(${boot})(${glue}, ${module});`;
[GLUE, WASM].forEach((name) => rmSync(staged(name)));

writeFileSync(staged("plotly.js"), plotly);
writeFileSync(staged("lookback.js"), app(`"${packed}"`));
writeFileSync(
  staged("index.html"),
  page('<script src="plotly.js"></script><script src="lookback.js"></script>', "'self'"),
);

// In the single file an attribute holds it, which is neither hashed nor parsed as code.
const inline = [plotly, app("document.currentScript.dataset.module")].map((code) =>
  code.replace(/<(?=\/script|!--)/gi, "\\x3c").replace(/\r\n?/g, "\n"),
);
writeFileSync(
  staged("lookback.html"),
  page(
    `<script>${inline[0]}</script><script data-module="${packed}">${inline[1]}</script>`,
    inline.map((code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`).join(" "),
  ),
);
