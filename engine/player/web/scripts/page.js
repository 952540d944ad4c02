// Joins the browser to the Python engine, and knows nothing of games. An export has this file and then the
// others of its folder as one script. Each adds its methods to `page`, which page.py describes.
"use strict";

const element = (id) => document.getElementById(id);
const canvas = element("game");
const manifest = JSON.parse(element("manifest").textContent);
const page = { end: () => curtain("Thanks for playing.", "Play again", run) };
let python, game, running = false, lastFrame;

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

function asset(path) {
  const content = game.asset(path);
  try { return content.toJs(); } finally { content.destroy(); }
}

function frame(now) {
  if (!running) return;
  const box = canvas.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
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
