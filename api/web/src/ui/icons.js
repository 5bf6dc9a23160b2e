import { h } from "./dom.js";

/** Strokes on a grid of 24 × 24. */
const PATHS = {
  games: "M4 4h6v6H4zM17 4a3 3 0 1 0 .01 0M4 20l3-6 3 6zM14 14l6 6m0-6l-6 6",
  history: "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  trophy: "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4c0 4 2 5 4 5m8-5h4c0 4-2 5-4 5m-4 3v6m-4 0h8",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  user: "M12 4a4 4 0 1 0 .01 0M5 20c1-6 13-6 14 0",
  sun: "M12 8a4 4 0 1 0 .01 0M12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.4 1.4m11.2 11.2L19 19M5 19l1.4-1.4M17.6 6.4L19 5",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  help: "M12 2.5a9.5 9.5 0 1 0 .01 0M9.3 9.5c.3-3.2 5.4-3 5.4 0 0 2-2.7 2-2.7 4m0 3.3v.1",
  sliders: "M4 7h8m4 0h4M4 17h4m4 0h8M14 5a2 2 0 1 0 .01 0M10 15a2 2 0 1 0 .01 0",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  flag: "M6 21V4h12l-3 4 3 4H6",
  clock: "M12 5a8 8 0 1 0 .01 0M12 9v4l2.5 2M10 2h4",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  play: "M7 4.5v15L19.5 12z",
  pause: "M8 5v14m8-14v14",
  previous: "M6 5v14M19 6v12l-9-6z",
  next: "M18 5v14M5 6v12l9-6z",
  close: "M6 6l12 12m0-12L6 18",
  plus: "M12 5v14m-7-7h14",
  erase: "M9 5h12v14H9l-6-7zm3 4.5l5 5m0-5l-5 5",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  left: "M15 6l-6 6 6 6",
  right: "M9 6l6 6-6 6",
  strength: "M7 6v12M17 6v12M3.5 9v6m17-6v6M7 12h10",
  dexterity: "M13.5 3L5 13.5h6L10.5 21 19 10.5h-6z",
  intelligence: "M12 7c-2-2-6-2-9-2v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2v13",
  hidden: "M8 8.5c.3-5.5 8-5 8-.3 0 3.3-4 3-4 6.8m0 4.4v.1",
  hit: "M20 4h-4l-8 9 3 3 9-8zM6 11l7 7m-4-3l-5 5",
  cast: "M12 3c1 6 3 8 9 9-6 1-8 3-9 9-1-6-3-8-9-9 6-1 8-3 9-9z",
  potion: "M9 3h6m-5 0v6l-5 9c-.7 1.5 0 3 2 3h10c2 0 2.7-1.5 2-3l-5-9V3M7 15h10",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: PATHS[name] }));
