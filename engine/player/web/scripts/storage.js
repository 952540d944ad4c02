// Keeps text in the browser's storage, hands files to and from the player, and saves when the page is left.

page.stored = (key) => {
  try { return localStorage.getItem(key) ?? ""; } catch { return ""; }
};

page.store = (key, text) => {
  try { return localStorage.setItem(key, text) ?? ""; } catch (error) { return error.name; }
};

page.stored_under = (prefix) => {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return JSON.stringify(keys.map((key) => key.slice(prefix.length)));
  } catch {
    return "[]";
  }
};

page.forget = (key) => {
  try { localStorage.removeItem(key); } catch { /* then nothing was stored either */ }
};

page.download = (name, base64) => {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};

// It outlives the call, or some browsers would forget it while its dialog is open.
const fileInput = Object.assign(document.createElement("input"), { type: "file" });

page.choose_file = (mostBytes) => {
  fileInput.value = "";
  fileInput.onchange = () => {
    const [file] = fileInput.files, reader = new FileReader();
    reader.onload = () => game.saves.chosen(file.name, reader.result.split(",")[1] ?? "", "");
    reader.onerror = () => game.saves.chosen(file.name, "", "the file cannot be read");
    if (file) reader.readAsDataURL(file.slice(0, mostBytes));
  };
  fileInput.click();
};

// A phone may end a hidden page without any further event.
const keepTheGame = () => !game || game.saves.leave();
document.addEventListener("visibilitychange", () => document.hidden && keepTheGame());
window.addEventListener("pagehide", keepTheGame);
window.addEventListener("beforeunload", (event) => keepTheGame() || event.preventDefault());
