// What the reader has done, kept in this browser. Sites that share a host keep theirs apart.
export const prefix = `fourfold:${new URL(".", import.meta.url).pathname}:`;

export function isSound(value) {
  if (value?.constructor !== Object) return false;
  const { typed = [], verdict } = value;
  const isText = (text) => typeof text === "string";
  return Array.isArray(typed) && [...typed, verdict?.message ?? ""].every(isText);
}

// Null if storage is switched off, or if what it holds there is damaged.
function read(key) {
  try {
    const value = JSON.parse(localStorage.getItem(prefix + key) ?? "{}");
    return isSound(value) ? value : null;
  } catch {
    return null;
  }
}

export const load = (key) => read(key) ?? {};

// Nothing damaged is overwritten. Returns whether it was kept.
export function save(key, changes) {
  const before = read(key);
  if (!before) return false;
  try {
    localStorage.setItem(prefix + key, JSON.stringify({ ...before, ...changes }));
  } catch {
    return false; // Storage is full. The page still works.
  }
  showProgress();
  return true;
}

export function storedKeys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return ours.map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

export function showProgress() {
  for (const row of document.querySelectorAll(".progress")) {
    for (const square of row.children) {
      const { solved, typed } = load(square.dataset.key);
      square.className = solved ? "solved" : typed ? "tried" : "";
    }
    const solved = row.querySelectorAll(".solved").length;
    row.ariaLabel = `${solved} of ${row.children.length} exercises solved`;
  }
}
