// Fetches Python, the engine and the game, and starts them.

// Pyodide fetches its own files, and hangs if one fails. So every fetch is watched while the game loads,
// and made only once.
function watchedFetch(plainFetch, reject) {
  const begun = {};
  const begin = async (address, options) => {
    if (String(address).startsWith("data:")) return new Response("");
    const name = String(address).split("/").pop();
    try {
      const response = await plainFetch(address, options);
      if (!response.ok) throw new Error(`error ${response.status}`);
      const counted = new WritableStream({ write: (chunk) => (element("bar").value += chunk.length / manifest.bytes) });
      response.clone().body.pipeTo(counted).catch(() => reject(new Error(`The download of ${name} broke off.`)));
      const mistyped = name.endsWith(".wasm") && response.headers.get("content-type") !== "application/wasm";
      return mistyped ? new Response(response.body, { headers: { "content-type": "application/wasm" } }) : response;
    } catch (error) {
      reject(new Error(`${name} could not be fetched (${error.message}).`));
      throw error;
    }
  };
  return (address, options) => (begun[address] ??= begin(address, options));
}

// The standard library comes this way too: from a zip, Python would compile each module twice.
function unpack(pack, files, folder) {
  let at = pack.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    files.mkdirTree(`${folder}/${name}`.replace(/[^/]*$/, ""));
    files.writeFile(`${folder}/${name}`, pack.subarray(at, (at += size)), { canOwn: true });
  }
}

async function download() {
  const folder = new URL("runtime/", location.href).href;
  const library = `/lib/python${manifest.lock.info.python.split(".", 2).join(".")}`;
  const bytesOf = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());
  fetch(`${folder}pyodide.asm.wasm`).catch(() => {}); // Pyodide would not ask until its scripts had come
  const pack = fetch(manifest.code).then(({ body }) => bytesOf(body.pipeThrough(new DecompressionStream("deflate"))));
  const pyodide = Promise.all([import(`${folder}pyodide.js`), import(`${folder}pyodide.asm.js`)]).then(([loader, core]) =>
    loader.loadPyodide({
      indexURL: folder,
      createPyodideModule: core.default,
      lockFileContents: manifest.lock,
      stdLibURL: "data:,",
      env: { PYTHONPATH: library, PYTHONDONTWRITEBYTECODE: "1" },
      fsInit: async (files) => unpack(await pack, files, library),
    }));
  return Promise.all([pyodide, fetch(manifest.bundle).then(({ body }) => bytesOf(body)), pack]);
}

async function start() {
  if (location.protocol === "file:") {
    return curtain("A browser cannot run this game from a folder. Put it on a web site, or use “Preview in browser” in Tilewright.");
  }
  if (matchMedia("(pointer: coarse)").matches) document.body.classList.add("touch");
  const plainFetch = fetch;
  const [pyodide, bundle] = await new Promise((resolve, reject) => {
    window.fetch = watchedFetch(plainFetch, reject);
    download().then(resolve, reject);
  }).finally(() => (window.fetch = plainFetch));
  element("message").textContent = "Starting…";
  element("bar").removeAttribute("value");
  await new Promise((resolve) => setTimeout(resolve, 20)); // for that to be drawn
  python = pyodide;
  python.FS.writeFile("/tmp/game", bundle);
  game = python.pyimport("engine.player.web.game").start(page, "/tmp/game", JSON.stringify(manifest.plugins));
  game.decoded(await decodeAll("images", decodeImage), await decodeAll("fonts", decodeFont));
  listen(game.controls);
  run();
}

queueMicrotask(() => start().catch(fail)); // once the rest of the script has run
