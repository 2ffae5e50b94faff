// Local storage. If the browser refuses it, the game is played without being saved.

// The version of a saved game. One that has no `format` is of format 1.
export const FORMAT = 2;

/** Every saved game of format 1, whichever page saved it. */
export function loadFormat1Games() {
  try {
    const keys = Object.keys(localStorage).filter((key) => /^varengine:[0-9a-f]{16}$/.test(key));
    return keys.sort().map((key) => loadStored(key.split(":")[1])).filter((saved) => saved?.game && !saved.format);
  } catch {
    return [];
  }
}

export function loadStored(key) {
  try {
    return JSON.parse(localStorage.getItem(`varengine:${key}`));
  } catch {
    return null;
  }
}

export function store(key, value) {
  try {
    localStorage.setItem(`varengine:${key}`, JSON.stringify(value));
  } catch {
    // Storage is full or turned off.
  }
}
