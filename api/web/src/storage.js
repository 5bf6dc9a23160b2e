/**
 * One value in the browser's local storage, which every tab shares.
 * @template T
 */
export class Stored {
  /** @param {string} name */
  constructor(name) {
    this.key = `recreo.${name}`;
  }

  /** @returns {T | null} */
  get() {
    return JSON.parse(localStorage.getItem(this.key) ?? "null");
  }

  /** @param {T | null} value */
  set(value) {
    if (value === null) localStorage.removeItem(this.key);
    else localStorage.setItem(this.key, JSON.stringify(value));
  }
}
