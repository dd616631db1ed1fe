// What outlasts a reload. A browser that stores nothing still plays.

/**
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} store
 */
export function recall(key, store = "localStorage") {
  try {
    return window[store].getItem(`zimo.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string | undefined} value
 * @param {"localStorage" | "sessionStorage"} store
 */
export function remember(key, value, store = "localStorage") {
  try {
    if (value === undefined) window[store].removeItem(`zimo.${key}`);
    else window[store].setItem(`zimo.${key}`, value);
  } catch {
    // Storage is blocked or full.
  }
}
