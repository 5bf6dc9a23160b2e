// Lets one tab, and no other, spend a refresh token. Web Locks are missing over plain HTTP, and local
// storage has no atomic update, but an IndexedDB transaction excludes every other tab's.

const STORE = "claims";
/** Longer than a request may take. After it, the tab that made the claim must be gone. */
const LEASE_MS = 20_000;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @template T @param {(store: IDBObjectStore) => Promise<T>} work */
async function exclusively(work) {
  const opening = indexedDB.open("recreo");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await settled(opening);
  return work(database.transaction(STORE, "readwrite").objectStore(STORE)).finally(() => database.close());
}

/** @param {string} token @returns {Promise<boolean>} Whether this tab is the one. */
export const claim = (token) =>
  exclusively(async (store) => {
    // Enough to tell tokens apart, and of no use to whoever reads it.
    const name = token.slice(-8);
    const last = await settled(store.get("last"));
    if (last?.name === name && Math.abs(Date.now() - last.at) < LEASE_MS) return false;
    await settled(store.put({ name, at: Date.now() }, "last"));
    return true;
  });

export const release = () => exclusively((store) => settled(store.clear()));
