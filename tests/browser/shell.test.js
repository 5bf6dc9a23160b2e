import assert from "node:assert/strict";
import { test } from "node:test";
import { button, inspect, link, PASSWORD, PHONE, sees, server, signIn, visit } from "./harness/index.js";

test("the first load is under 200 KB, and one press starts each game", async (t) => {
  for (const [game, sign] of Object.entries({
    Lingo: "Type a word",
    Race: "Choose your Pokémon",
    Duel: "Ready?",
  })) {
    const page = await visit(t);
    await page.waitForLoadState("networkidle");
    const first = page.network.received;
    await button(page, `Play: ${game}`).click();
    await sees(page, sign);
    t.diagnostic(`first load: ${first} bytes; with ${game}: ${page.network.received}`);
    assert(first < 200_000);
    assert.equal(await page.evaluate(() => isSecureContext), false);
  }
});

test("the language follows the locale, and a switch of language or theme is remembered", async (t) => {
  const page = await visit(t, { locale: "es-AR", ...PHONE });
  await sees(page, "¿A qué jugamos?");
  await inspect(page, "home-phone");
  await button(page, "EN: English").tap();
  await sees(page, "What shall we play?");
  await button(page, "Dark theme").tap();
  await page.reload();
  await sees(page, "What shall we play?");
  assert.equal(await page.locator("html").getAttribute("lang"), "en");
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).colorScheme), "dark");
});

test("each game explains itself, and an unknown address says so", async (t) => {
  const page = await visit(t);
  await sees(page, "What shall we play?");
  await inspect(page, "home");
  for (const [game, rule] of Object.entries({
    Lingo: "5, 4, 3, 2, or 1 points",
    Race: "10 minus",
    Duel: "Each deals 50",
  })) {
    await button(page, `How to play: ${game}`).click();
    await sees(page, rule);
    await inspect(page, `help-${game}`);
    await page.keyboard.press("Escape");
  }
  await page.goto("/#/nowhere");
  await sees(page, "There is nothing at this address.");
  await inspect(page, "not-found");
});

test("a player signs in, changes their password and signs out", async (t) => {
  await server.addPlayer("ana");
  const page = await visit(t, { path: "#/account" });
  await button(page.getByRole("main"), "Sign in").click();
  await page.getByLabel("Username").fill("ana");
  await page.getByLabel("Password").fill("not-the-one");
  await page.keyboard.press("Enter");
  await sees(page, "The username or the password is wrong.");
  await inspect(page, "sign-in");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");

  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password", { exact: true }).fill("battery-staple");
  await page.getByLabel("New password, again").fill("battery-stable");
  await button(page, "Change my password").click();
  await sees(page, "The two new passwords differ.");
  await inspect(page, "account");
  await page.getByLabel("New password, again").fill("battery-staple");
  await button(page, "Change my password").click();
  await sees(page, "Your password is changed");

  await button(page, "Sign out").click();
  await button(page, "Sign in").waitFor();
  await signIn(page, "ana", "battery-staple");
});

test("tabs whose token runs out together refresh it once between them", async (t) => {
  await server.addPlayer("bea");
  const first = await visit(t, { as: "bea" });
  const context = first.context();
  const tabs = [first, await context.newPage(), await context.newPage()];
  await Promise.all(tabs.map((tab) => tab.goto("/#/")));

  // The refresh is held back until every tab has been refused.
  const refusals = tabs.map((tab) => tab.waitForResponse((reply) => reply.status() === 401));
  let refreshes = 0;
  await context.route("**/auth/refresh", async (route) => {
    refreshes++;
    await Promise.all(refusals);
    await route.continue();
  });
  await first.evaluate(() => {
    const session = JSON.parse(localStorage["recreo.session"]);
    localStorage["recreo.session"] = JSON.stringify({ ...session, access_token: "run.out.now" });
  });
  await Promise.all(tabs.map((tab) => link(tab, "bea").click()));
  await Promise.all(tabs.map((tab) => button(tab, "Sign out").waitFor()));
  assert.equal(refreshes, 1);

  await button(first, "Sign out").click();
  await Promise.all(tabs.map((tab) => button(tab.getByRole("banner"), "Sign in").waitFor()));
});

test("a player declines a challenge, and once removed is signed out of their match", async (t) => {
  await Promise.all(["carla", "dani"].map(server.addPlayer));
  const dani = await server.as("dani");
  const page = await visit(t, { as: "carla", path: "#/matches", ...PHONE });
  await dani("POST /v1/lingo/matches", { mode: "versus", opponent: "carla" });
  await button(page, "Decline").tap();
  await page.getByText("dani challenges you").first().waitFor({ state: "detached" });
  await dani("POST /v1/lingo/matches", { mode: "versus" });
  await button(page, "Join").tap();
  await sees(page, "dani is playing");

  await link(page, "My matches").tap();
  await sees(page, "With dani");
  await inspect(page, "my-matches-phone");
  await link(page, "Resume").tap();
  await sees(page, "dani is playing");
  await server.admin("DELETE /v1/admin/users/carla");
  await button(page.getByRole("main"), "Sign in").waitFor();
});
