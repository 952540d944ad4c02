// Passes keys, fingers, gamepads and typed text on to controls.py.

const field = element("field");
const PADDING = " ".repeat(32); // gives Backspace something to delete
let lastText;

page.typing = (wanted) => {
  field.hidden = !wanted;
  field.value = lastText = PADDING;
  (wanted ? field : canvas).focus();
};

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
