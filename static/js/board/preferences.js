// Switches that this browser remembers. Where storage is blocked they last for one page.

const chosen = new Map();

export function prefers(name) {
  try {
    return chosen.get(name) ?? localStorage.getItem(name) === "on";
  } catch {
    return false;
  }
}

export function prefer(name, on) {
  chosen.set(name, on);
  try {
    localStorage.setItem(name, on ? "on" : "off");
  } catch {
    // The map has it.
  }
}
