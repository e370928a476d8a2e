// Serves dist/ on loopback, for `./run`, the tests and the benchmarks.
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";

export const DIST = new URL("../dist/", import.meta.url);

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript" };

/**
 * @param {{ port?: number, base?: string }} options Port 0 takes any free one.
 * @returns {Promise<{ address: string, close: () => void }>}
 */
export function serve({ port = 0, base = "/" } = {}) {
  const server = createServer((request, response) => {
    const path = (request.url ?? "").split("?")[0];
    const name = path === base ? "index.html" : readdirSync(DIST).find((file) => base + file === path);
    if (!name) return void response.writeHead(404).end("Not found");
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(readFileSync(new URL(name, DIST)));
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({
        address: `http://127.0.0.1:${bound.port}${base}`,
        close: () => server.close().closeAllConnections(),
      });
    });
  });
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  const { address } = await serve({ port: Number(process.env.PORT ?? 8080) }).catch(() => serve());
  console.log(`Lookback is at ${address}`);
}
