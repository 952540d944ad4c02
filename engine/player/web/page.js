// Joins the browser to the Python engine, and knows nothing of games. page.py describes `page`.
"use strict";

const element = (id) => document.getElementById(id);
const canvas = element("game"), field = element("field");
const manifest = JSON.parse(element("manifest").textContent);
const PADDING = " ".repeat(32); // gives Backspace something to delete
let python, game, running = false, lastFrame, lastText;

function curtain(message, button = "", act = null) {
  running = false;
  audio.suspend();
  element("message").textContent = message;
  element("bar").hidden = true;
  Object.assign(element("again"), { textContent: button, hidden: !button, onclick: act });
  element("curtain").hidden = false;
  element("again").focus();
}

function fail(error) {
  console.error(error);
  const cause = String(error.message ?? error).trim().split("\n").pop();
  curtain(`The game cannot ${game ? "go on" : "start"}. ${cause}`, "Reload", () => location.reload());
}

// Drawing

const sheets = new Map([[0, canvas]]);
let pen = canvas.getContext("2d", { alpha: false });
const strokes = {
  sheet: (number, width, height) => sheets.set(number, new OffscreenCanvas(width, height)),
  drop: (number) => sheets.delete(number),
  on(number) {
    pen = sheets.get(number).getContext("2d");
    pen.imageSmoothingEnabled = false;
  },
  set: (settings) => Object.assign(pen, settings),
  draw: (number, ...place) => pen.drawImage(sheets.get(number), ...place),
  box(colour, ...place) {
    pen.fillStyle = colour;
    pen.fillRect(...place);
  },
};

function asset(path) {
  const content = game.asset(path);
  try { return content.toJs(); } finally { content.destroy(); }
}

async function decodeAll(kind, decode) {
  const decoded = await Promise.all(JSON.parse(game.paths(kind)).map((path, at) =>
    decode(asset(path), at + 1).then((result) => [[path, result]], () => (console.warn(`${path} cannot be read`), []))));
  return JSON.stringify(Object.fromEntries(decoded.flat()));
}

async function decodeImage(content, number) {
  const image = await createImageBitmap(new Blob([content]), { colorSpaceConversion: "none" });
  sheets.set(number, image);
  return [number, image.width, image.height];
}

async function decodeFont(content, number) {
  document.fonts.add(await new FontFace(`font${number}`, content).load());
  return `font${number}`;
}

// Sound

const audio = new AudioContext(), voices = [], effects = new Map();
const wakeSound = () => (running && !document.hidden ? audio.resume() : audio.suspend());

const page = {
  paint(json) {
    for (const [name, ...values] of JSON.parse(json)) strokes[name] ? strokes[name](...values) : pen[name](...values);
  },
  sound(voice, path, gain, loop) {
    voices[voice]?.source?.stop();
    const mine = (voices[voice] = { path });
    if (!path) return;
    const decoded = effects.get(path) ?? audio.decodeAudioData(asset(path).buffer);
    if (!loop) effects.set(path, decoded); // music is too large to keep
    decoded.then((buffer) => {
      if (voices[voice] !== mine) return;
      mine.source = new AudioBufferSourceNode(audio, { buffer, loop });
      mine.source.connect(new GainNode(audio, { gain })).connect(audio.destination);
      mine.source.start();
    }, () => console.warn(`${path} cannot be played`));
  },
  stored(key) {
    try { return localStorage.getItem(key) ?? ""; } catch { return ""; }
  },
  store(key, text) {
    try { return localStorage.setItem(key, text) ?? ""; } catch (error) { return error.name; }
  },
  typing(wanted) {
    field.hidden = !wanted;
    field.value = lastText = PADDING;
    (wanted ? field : canvas).focus();
  },
  end: () => curtain("Thanks for playing.", "Play again", run),
};

// Input

function listen(controls) {
  const on = (target, types, handle) =>
    types.split(" ").forEach((type) => target.addEventListener(type, (event) => running && handle(event)));
  on(window, "keydown keyup", (event) => {
    const down = event.type === "keydown";
    if (down && (event.ctrlKey || event.altKey || event.metaKey || event.isComposing)) return;
    if (controls.key(event.code, event.key, down, event.repeat)) event.preventDefault();
  });
  on(field, "input compositionend", (event) => {
    if (event.isComposing) return;
    controls.typed(lastText, field.value);
    lastText = field.value;
  });
  on(canvas, "click", () => field.hidden || field.focus());
  on(window, "blur", () => controls.let_go());
  on(window, "keydown pointerup", wakeSound); // browsers allow no sound before these
  on(document, "visibilitychange", wakeSound);
  on(window, "pointerdown", (event) => event.pointerType === "touch" && document.body.classList.add("touch"));
  for (const button of document.querySelectorAll("[data-button]")) {
    on(button, "pointerdown pointermove pointerup pointercancel", (event) => {
      if (event.type === "pointerdown") button.setPointerCapture(event.pointerId);
      const held = event.buttons && event.type !== "pointercancel" ? button.dataset.button : "";
      const x = (event.offsetX / button.clientWidth) * 2 - 1, y = (event.offsetY / button.clientHeight) * 2 - 1;
      controls.finger(event.pointerId, held, x, y);
    });
    on(button, "contextmenu", (event) => event.preventDefault());
  }
}

function pads() {
  try {
    return navigator.getGamepads().filter(Boolean).map((pad) =>
      [pad.buttons.flatMap((button, at) => (button.pressed ? [at] : [])), pad.axes[0] ?? 0, pad.axes[1] ?? 0]);
  } catch {
    return []; // a frame or an insecure page may be denied them
  }
}

// Running

function frame(now) {
  if (!running) return;
  const box = canvas.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const held = pads();
  if (held.some(([buttons]) => buttons.length)) wakeSound();
  try {
    game.frame(now - (lastFrame ?? now), width, height, JSON.stringify(held));
  } catch (error) {
    return fail(error);
  }
  lastFrame = now;
  requestAnimationFrame(frame);
}

function run() {
  running = element("curtain").hidden = true;
  canvas.focus();
  wakeSound();
  requestAnimationFrame(frame);
}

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

start().catch(fail);
