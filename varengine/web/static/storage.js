// What the browser keeps between visits. It may refuse, and the game is then played unsaved.

// The version of a saved game. One that has no `format` is of format 1.
export const FORMAT = 2;

/** Every saved game of format 1, whichever page saved it. */
export function recallFormat1() {
  try {
    const keys = Object.keys(localStorage).filter((key) => /^varengine:[0-9a-f]{16}$/.test(key));
    return keys.sort().map((key) => recall(key.split(":")[1])).filter((saved) => saved?.game && !saved.format);
  } catch {
    return [];
  }
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`varengine:${key}`));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(`varengine:${key}`, JSON.stringify(value));
  } catch {
    // Storage is full or turned off.
  }
}
