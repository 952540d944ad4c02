// Passes keys, the mouse, fingers, gamepads and typed text on to controls.py.

const field = element("field");
const PADDING = " ".repeat(32); // gives Backspace something to delete
const WHEEL_NOTCH = 50; // pixels
let lastText, wheelTurned = 0;

// A phone's own keyboard would cover the game's letters, so it comes only when its button is pressed.
page.typing = (wanted) => {
  field.hidden = element("keyboard").hidden = !wanted;
  field.inputMode = document.body.classList.contains("touch") ? "none" : "text";
  field.value = lastText = PADDING;
  (wanted ? field : canvas).focus();
};

const whileRunning = (target, types, handle, options) =>
  types.split(" ").forEach((type) => target.addEventListener(type, (event) => running && handle(event), options));

function listenToKeys(controls) {
  whileRunning(window, "keydown keyup", (event) => {
    const down = event.type === "keydown";
    if (down && (event.ctrlKey || event.altKey || event.metaKey || event.isComposing)) return;
    if (controls.browser_key(event.code, event.key, down, event.repeat)) event.preventDefault();
  });
  whileRunning(field, "input compositionend", (event) => {
    if (event.isComposing) return;
    controls.typed(lastText, field.value);
    lastText = field.value;
  });
  whileRunning(canvas, "click", () => field.hidden || field.focus());
  whileRunning(element("keyboard"), "click", () => {
    field.inputMode = "text";
    field.blur();
    field.focus();
  });
}

function listenToPointers(display) {
  const tell = (name, event) => {
    const box = canvas.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top].map((length) => length * devicePixelRatio);
    display.point(name, x, y, event.pointerType === "touch");
  };
  const names = { pointermove: "move", pointerup: "release", pointercancel: "abandon" };
  whileRunning(canvas, "pointerdown", (event) => {
    if (event.button === 2 || !event.isPrimary) return tell("back", event); // as is a second finger
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    tell("press", event);
  });
  whileRunning(canvas, Object.keys(names).join(" "), (event) => event.isPrimary && tell(names[event.type], event));
  whileRunning(canvas, "wheel", (event) => {
    event.preventDefault();
    wheelTurned += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_NOTCH : event.deltaY;
    if (Math.abs(wheelTurned) < WHEEL_NOTCH) return;
    tell(wheelTurned < 0 ? "wheel_up" : "wheel_down", event);
    wheelTurned = 0;
  }, { passive: false });
  whileRunning(window, "contextmenu", (event) => event.preventDefault());
}

function listenToButtons(controls) {
  const classes = document.body.classList;
  const follow = () => {
    controls.has_own_buttons = classes.contains("touch") && !classes.contains("bare");
  };
  if (classes.contains("touch")) controls.device = "touch";
  follow();
  // Only once the finger is up, since the picture makes room for the buttons.
  whileRunning(window, "pointerup", (event) => event.pointerType === "touch" && (classes.add("touch"), follow()));
  whileRunning(element("bare"), "click", () => (classes.toggle("bare"), follow()));
  for (const button of document.querySelectorAll("[data-button]")) {
    whileRunning(button, "pointerdown pointermove pointerup pointercancel", (event) => {
      if (event.type === "pointerdown") button.setPointerCapture(event.pointerId);
      const held = event.buttons && event.type !== "pointercancel" ? button.dataset.button : "";
      const x = (event.offsetX / button.clientWidth) * 2 - 1, y = (event.offsetY / button.clientHeight) * 2 - 1;
      controls.finger(event.pointerId, held, x, y);
    });
  }
}

function listen(controls) {
  listenToKeys(controls);
  listenToPointers(game.display);
  listenToButtons(controls);
  whileRunning(window, "blur", () => controls.let_go());
  whileRunning(window, "keydown pointerup", wakeSound); // browsers allow no sound before these
  whileRunning(document, "visibilitychange", wakeSound);
}

function pads() {
  try {
    return navigator.getGamepads().filter(Boolean).map((pad) => [
      pad.buttons.flatMap((button, at) => (button.pressed ? [at] : [])), pad.axes[0] ?? 0, pad.axes[1] ?? 0, pad.id ?? "",
    ]);
  } catch {
    return []; // a frame or an insecure page may be denied them
  }
}
