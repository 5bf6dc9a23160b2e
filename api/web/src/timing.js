/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** How long to wait before trying again. The jitter spreads out a class that lost its network at once. */
export const backOff = (/** @type {number} */ failures) =>
  Math.min(250 * 2 ** failures, 4000) * (0.75 + Math.random() / 2);

/**
 * Calls `step` before each repaint, with the milliseconds since the last one, until `signal` aborts.
 * @param {AbortSignal} signal
 * @param {(elapsed: number) => void} step
 */
export function everyFrame(signal, step) {
  let last = performance.now();
  requestAnimationFrame(function next(now) {
    if (signal.aborted) return;
    // A hidden tab gets no frames, and must not make up for them all at once.
    step(Math.max(0, Math.min(now - last, 100)));
    last = now;
    requestAnimationFrame(next);
  });
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
