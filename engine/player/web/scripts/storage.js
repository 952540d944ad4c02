// Keeps text in the browser's storage.

page.stored = (key) => {
  try { return localStorage.getItem(key) ?? ""; } catch { return ""; }
};

page.store = (key, text) => {
  try { return localStorage.setItem(key, text) ?? ""; } catch (error) { return error.name; }
};
