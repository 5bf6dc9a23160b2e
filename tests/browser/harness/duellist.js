// Plays a live duel with real keys and a real mouse, from what the page's own socket is sent.

import { setTimeout as sleep } from "node:timers/promises";

/** Call it before the duel's socket opens. */
export function watchDuel(page) {
  const duel = { view: null, events: [] };
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      const { match, frame } = JSON.parse(payload);
      if (match) duel.view = match.state;
      if (!frame) return;
      const { fighters = [], events = [], ...changed } = frame;
      for (const fighter of fighters) duel.view.fighters[fighter.id] = fighter;
      Object.assign(duel.view, changed);
      duel.events.push(...events);
    }),
  );

  return Object.assign(duel, {
    me: () => duel.view.fighters[duel.view.you],
    /** My events of a type. */
    did: (type) => duel.events.filter((event) => event.type === type && event.fighter === duel.view.you),
    /** Waits for something to be true, and does `meanwhile` again and again until it is. */
    async until(isTrue, meanwhile = () => {}) {
      while (!duel.view || !isTrue(duel.view)) await Promise.all([sleep(40), duel.view && meanwhile()]);
    },
    started: () => duel.until((view) => view.tick > 0 && view.countdown === 0 && !view.paused),
    /** Clicks on the nearest enemy: one click charges, and the next casts. */
    async shoot() {
      const [me, { fighters, rules, tick }] = [duel.me(), duel.view];
      if (me.hp === 0) return page.keyboard.press("r");
      if (me.hp <= me.max_hp - 100 && me.ready.potion <= tick) await page.keyboard.press("u");
      const distance = ({ x, y }) => Math.hypot(x - me.x, y - me.y);
      const [foe] = fighters
        .filter(({ team, hp }) => team !== me.team && hp > 0)
        .sort((a, b) => distance(a) - distance(b));
      if (!foe || me.ready.cast > tick) return;
      if (distance(foe) > rules.range) return page.keyboard.press(foe.x > me.x ? "d" : "a");
      duel.box ??= await page.locator("canvas").boundingBox();
      // Half a tile of margin surrounds the court.
      const tile = duel.box.width / (rules.width + 1);
      await page.mouse.click(duel.box.x + (foe.x + 1) * tile, duel.box.y + (foe.y + 1) * tile, { delay: 60 });
    },
  });
}
