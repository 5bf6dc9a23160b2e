import assert from "node:assert/strict";
import { test } from "node:test";
import { watchDuel } from "./harness/duellist.js";
import { button, inspect, link, PHONE, peek, sees, server, visit } from "./harness/index.js";

/** Opens a duel of a new player's, at its first screen. */
async function openDuel(t, username, setup, options) {
  await server.addPlayer(username);
  const { id } = await (await server.as(username))("POST /v1/duel/matches", setup);
  const page = await visit(t, { as: username, ...options });
  const duel = watchDuel(page);
  await page.goto(`/#/play/duel/${id}`);
  return { page, duel };
}

const HARMLESS = {
  hp: 800,
  enemies: [{ kind: "mage", difficulty: "easy", hp: 800, attack_interval_ms: 5000 }],
};

test("a duel is set up, won with keys and mouse, charted and replayed", async (t) => {
  await server.addPlayer("ana");
  const page = await visit(t, { as: "ana", path: "#/duel" });
  const duel = watchDuel(page);
  await page.getByRole("radio", { name: "Easy" }).check();
  await page.getByLabel("Player's health").fill("800");
  await page.getByLabel("Seed").fill("7");
  await button(page, "Remove enemy 3").click();
  await page.getByRole("group", { name: "Enemy 2" }).getByLabel("Health").fill("100");
  await inspect(page, "duel-setup");
  await button(page, "Start the duel").click();
  await sees(page, "Ready?");
  await inspect(page, "duel-ready");
  await page.keyboard.press("Enter");
  await duel.started();

  await page.keyboard.down("w");
  await duel.until(() => duel.did("moved").length >= 3);
  await page.keyboard.up("w");
  assert(duel.did("moved").every(({ direction }) => direction === "up"));
  await page.keyboard.press("Control");
  await duel.until(() => duel.events.some(({ fighter, attack }) => fighter === 0 && attack === "blow"));
  await page.keyboard.press("h");
  await button(page, /^Cast/).waitFor();

  await duel.until((view) => view.result, duel.shoot);
  await sees(page, "You won!");
  assert.deepEqual(
    duel.view.fighters.map(({ max_hp }) => max_hp),
    [800, 150, 100],
  );
  await sees(page, "Seed: 7");
  await inspect(page, "duel-result");

  await link(page, "My progress").click();
  const points = duel.view.points.toLocaleString("en").replace("-", "−");
  await page.getByRole("img", { name: `Points: from ${points}` }).waitFor();
  await inspect(page, "duel-progress");

  await link(page, "Won · Easy").click();
  await page.getByRole("radio", { name: "4×" }).check();
  await page.locator(".status-bar").getByText("2/2").waitFor();
  await page.getByLabel("Position").press("Home");
  await page.locator(".status-bar").getByText("0/2").waitFor();
  await inspect(page, "duel-replay");
});

test("closing the tab asks first and pauses the duel, which outlasts a reload and a dropped connection", async (t) => {
  const { page, duel } = await openDuel(t, "bea", HARMLESS);
  await button(page, "Play").click();
  await duel.started();

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  const question = await asked;
  assert.equal(question.type(), "beforeunload");
  // The fight stops while the question is still open.
  while (!(await peek(page)).state.paused);
  await question.dismiss();
  await sees(page, "Paused");

  const { tick } = (await peek(page)).state;
  await page.reload();
  await duel.until((view) => view.tick > tick);

  page.network.cut();
  await sees(page, "Connection lost");
  const cutAt = (await peek(page)).state.tick;
  page.network.mend();
  await duel.until((view) => view.tick > cutAt + 5);

  await button(page, "Leave").click();
  await button(page.getByRole("dialog"), "Leave").click();
  await sees(page, "You lost");
});

test("two players meet in a lobby and fight to the end", async (t) => {
  await Promise.all(["carla", "dani"].map(server.addPlayer));
  const [carla, dani] = [
    await visit(t, { as: "carla", path: "#/duel" }),
    await visit(t, { as: "dani", path: "#/duel" }),
  ];
  const duel = watchDuel(carla);
  await carla.getByRole("radio", { name: "1 v 1" }).check();
  await carla.getByLabel("Player's health").fill("100");
  await carla.getByLabel("Seat").selectOption("Anyone");
  await button(carla, "Start the duel").click();
  await sees(carla, "Free seat");
  await sees(dani, "carla challenges anyone");
  await button(dani, "Join").click();

  await duel.started();
  await duel.until((view) => view.result, duel.shoot);
  await sees(carla, "You won!");
  await sees(dani, "You lost");
});

test("a stepped duel is played by touch, one action at a time", async (t) => {
  const { page, duel } = await openDuel(t, "eva", { ...HARMLESS, clock: "stepped" }, PHONE);
  await duel.until(() => true);
  const { x, y } = duel.me();
  await inspect(page, "duel-phone");
  for (const control of ["Right", "Down", "Charge", "Wait"]) await button(page, control).tap();
  await duel.until((view) => view.tick === 16);
  assert.deepEqual([duel.me().x, duel.me().y, duel.me().charged], [x + 1, y + 1, true]);
});
