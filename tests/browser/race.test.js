import assert from "node:assert/strict";
import { test } from "node:test";
import { button, inspect, link, PHONE, peek, sees, server, visit } from "./harness/index.js";

const trackTimes = (page) => page.getByRole("radiogroup").locator("b").allTextContents();
const totalIs = (page, total) =>
  page.locator("[data-side=player] .sum").getByText(String(total), { exact: true }).waitFor();

test("a player edits a track by keyboard, runs to a perfect tie, and gets a record", async (t) => {
  await server.addPlayer("ana");
  const page = await visit(t, { as: "ana", path: "#/race" });
  await button(page, /^Normal/).click();
  await page.locator("[type=search]:focus").waitFor();
  await inspect(page, "race-picker");
  await page.keyboard.type("PIKA\n");
  await page.locator(".palette :focus").waitFor();

  // Pikachu takes 5 for strength, 0 for dexterity and 1 for intelligence.
  await page.keyboard.type("113");
  await totalIs(page, 10);
  for (const key of ["ArrowLeft", "ArrowLeft", "2"]) await page.keyboard.press(key);
  await totalIs(page, 11);
  assert.deepEqual(await trackTimes(page), ["5", "0", "5", "1"]);
  await page.keyboard.press("Backspace");
  await totalIs(page, 10);
  await inspect(page, "race-editor");

  await button(page, "Clear").click();
  await page.keyboard.press("r");
  await sees(page, "Add an obstacle before you run.");

  const { time } = (await peek(page)).state.rival;
  await page.keyboard.type(`${"12".repeat(Math.floor(time / 5))}${"32".repeat(time % 5)}r`);
  await button(page, "Skip").waitFor();
  assert.equal(await page.getByText("A perfect tie!").count(), 0, "the result shows before the run ends");
  await page.getByRole("heading", { name: "A perfect tie!" }).waitFor();
  await inspect(page, "race-over");

  await link(page, "Replay").click();
  await page.getByLabel("Position").press("End");
  await totalIs(page, time);
  await inspect(page, "race-replay");

  await page.goto("/#/race");
  await page.getByRole("row", { name: "Normal 100 1 100" }).waitFor();
  await inspect(page, "race-setup");
});

test("a guest on a phone skips each run until none is left", async (t) => {
  const page = await visit(t, { path: "#/race", locale: "es-MX", ...PHONE });
  await button(page, /^Imposible/).tap();
  await page.getByLabel("Buscar por nombre").fill("zzz");
  await sees(page, "Ningún Pokémon se llama así.");
  await page.getByLabel("Buscar por nombre").fill("chu");
  await button(page, /^Pikachu/).tap();
  await button(page, "Añadir: Destreza").tap();
  for (const left of [3, 2, 1]) {
    await sees(page, `Carreras restantes: ${left}`);
    if (left === 2) await inspect(page, "race-phone");
    await button(page, "¡A correr!").tap();
    await page.locator("[data-moving]").first().waitFor();
    await page.keyboard.press("Escape");
  }
  await sees(page, "No quedan carreras");
  assert.equal(await page.locator(".obstacle[data-kind=hidden]").count(), 0);
});

test("the longest track can be edited, and a name that looks like markup stays text", async (t) => {
  const names = ["<img src=x>", "<b>Bold</b>"];
  await server.admin("PUT /v1/admin/race/roster", names.map((name) => `${name},5,5,5\n`).join(""));
  await server.addPlayer("bea");
  const bea = await server.as("bea");
  const { id, state } = await bea("POST /v1/race/matches", {});
  const track = Array.from({ length: 10_000 }, (_, at) => (at % 2 ? "strength" : "dexterity"));
  await bea(`POST /v1/race/matches/${id}/commands`, { type: "set_track", track });

  const page = await visit(t, { as: "bea", path: `#/play/race/${id}` });
  await sees(page, state.rival.pokemon.name);
  await page
    .locator(".roster")
    .getByText(names.find((name) => name !== state.rival.pokemon.name))
    .click();
  await totalIs(page, "50,000");
  await button(page, "Add: Strength").click();
  await sees(page, "The track is full.");
  await button(page, "Remove").click();
  await totalIs(page, "49,995");
});
