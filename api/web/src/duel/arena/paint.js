// The arena's colours and strokes. All drawing is in tiles: one unit is one tile.

/** The court is the same in both themes, as paint on the ground is. */
export const COLOURS = {
  court: "#27595e",
  alternate: "#2b6066",
  chalk: "#fffaf0",
  ink: "#16212f",
  friend: "#6cc4ff",
  foe: "#ff8672",
  spell: "#ffd447",
  hex: "#e3a6ff",
  heal: "#7be3a2",
  danger: "#ff5a4d",
};

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ fill?: string, stroke?: string, width?: number, alpha?: number, dash?: number[] }} Style */

/** @param {Pen} pen @param {Style} style @param {() => void} trace */
export function shape(pen, { fill, stroke, width = 0.06, alpha = 1, dash = [] }, trace) {
  pen.save();
  pen.globalAlpha *= Math.max(0, alpha);
  pen.beginPath();
  trace();
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  if (stroke) {
    Object.assign(pen, { strokeStyle: stroke, lineWidth: width, lineCap: "round", lineJoin: "round" });
    pen.setLineDash(dash);
    pen.stroke();
  }
  pen.restore();
}

/** @param {Pen} pen @param {Style} style @param {number} x @param {number} y @param {number} radius */
export const circle = (pen, style, x, y, radius) =>
  shape(pen, style, () => pen.arc(x, y, radius, 0, 2 * Math.PI));

/**
 * A rounded square around a point.
 * @param {Pen} pen
 * @param {Style} style
 * @param {number} x
 * @param {number} y
 * @param {number} side
 */
export const square = (pen, style, x, y, side) =>
  shape(pen, style, () => pen.roundRect(x - side / 2, y - side / 2, side, side, side / 5));

/** @param {Pen} pen @param {Style} style @param {...[number, number]} points */
export const line = (pen, style, ...points) =>
  shape(pen, style, () => {
    for (const [x, y] of points) pen.lineTo(x, y);
  });

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {{ fill: string, size: number, alpha?: number }} style
 */
export function label(pen, text, x, y, { fill, size, alpha = 1 }) {
  // Browsers draw a font of under a pixel badly, however it is scaled.
  const PIXELS = 32;
  pen.save();
  pen.translate(x, y);
  pen.scale(size / PIXELS, size / PIXELS);
  Object.assign(pen, {
    font: `600 ${PIXELS}px Fredoka, sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
  Object.assign(pen, { fillStyle: fill, strokeStyle: COLOURS.ink, lineWidth: 7, lineJoin: "round" });
  pen.globalAlpha *= Math.max(0, Math.min(alpha, 1));
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}

/** @param {number} from @param {number} to @param {number} share */
export const between = (from, to, share) => from + (to - from) * Math.min(Math.max(share, 0), 1);
