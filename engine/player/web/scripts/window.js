// Sizes the canvas, which the browser stretches to fill its place, and goes to full screen and back.

let wantsFullScreen = false;

page.resize = (width, height) => Object.assign(canvas, { width, height });

// A browser allows it only just after a key or a tap, so the next of those tries again.
function followFullScreen() {
  if (wantsFullScreen === Boolean(document.fullscreenElement)) return;
  if (!wantsFullScreen) return document.exitFullscreen().catch(() => {});
  document.documentElement.requestFullscreen?.().then(() => navigator.keyboard?.lock?.(["Escape"])).catch(() => {});
}

page.full_screen = (wanted) => {
  wantsFullScreen = wanted;
  followFullScreen();
};

for (const type of ["keyup", "pointerup"]) window.addEventListener(type, followFullScreen);
document.addEventListener("fullscreenchange", () => {
  if (document.fullscreenElement || !wantsFullScreen) return;
  wantsFullScreen = false;
  game.display.left_full_screen();
});
