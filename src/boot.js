/**
 * Starts the app. One wasm module serves the page and its workers. Each worker is a classic blob
 * worker made from the glue's own text, the one kind that also starts from a file:// address.
 *
 * @param {() => any} glue Evaluates wasm-bindgen's glue and returns its exports.
 * @param {string} packed The module, in gzip and base64.
 */
export async function boot(glue, packed) {
  /**
   * Runs in a worker, which holds a lock for as long as it lives. It takes no call until the page
   * knows of the lock, or else it could be killed at work without anyone noticing.
   * @param {any} app
   * @param {[WebAssembly.Module, string]} message
   */
  function serve(app, [module, lock]) {
    /** @type {unknown[]} */
    const early = [];
    onmessage = ({ data }) => early.push(data);
    const locked = new Promise((resolve) => {
      const hold = () => new Promise(() => resolve(postMessage(lock)));
      if (navigator.locks) navigator.locks.request(lock, hold).catch(resolve);
      else resolve(undefined);
    });
    app.initSync({ module });
    locked
      .then(() => {
        app.serve();
        for (const data of early.splice(0)) dispatchEvent(new MessageEvent("message", { data }));
      })
      .catch(reportError);
  }

  /**
   * A worker that is killed sends no event, but its lock comes free.
   * @param {string} address
   * @param {WebAssembly.Module} module
   */
  function spawn(address, module) {
    const worker = new Worker(address);
    const lock = `lookback ${Math.random()}`;
    const end = () => worker.dispatchEvent(new ErrorEvent("error", { message: "a worker was stopped" }));
    worker.addEventListener("message", (event) => {
      if (event.data !== lock) return;
      event.stopImmediatePropagation();
      navigator.locks.request(lock, end);
    });
    try {
      worker.postMessage([module, lock]);
    } catch (error) {
      worker.terminate();
      throw error;
    }
    return worker;
  }

  const status = document.getElementById("starting");
  // A module with one function that returns a SIMD vector.
  const simdProbe = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
  ];
  try {
    if (!globalThis.WebAssembly?.validate(new Uint8Array(simdProbe))) {
      throw new Error("it needs WebAssembly with SIMD. Use a current Chrome, Edge, Firefox or Safari.");
    }
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const module = await WebAssembly.compileStreaming(
      new Response(unpacked, { headers: { "content-type": "application/wasm" } }),
    );
    const source = `onmessage = ({ data }) => (${serve})((${glue})(), data);`;
    const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const app = glue();
    await app({ module_or_path: module });
    app.mount(() => spawn(address, module));
    status?.remove();
  } catch (error) {
    if (status)
      status.textContent = `Lookback cannot start: ${error instanceof Error ? error.message : error}`;
  }
}
