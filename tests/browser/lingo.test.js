import assert from "node:assert/strict";
import { test } from "node:test";
import { button, inspect, link, PHONE, peek, sees, server, visit } from "./harness/index.js";

/** With one word in the list, every answer is known. */
const onlyWord = (word, each = 1) =>
  server.admin("PUT /v1/admin/lingo/config", `5 ${each} no\n${word}\n6\ncamino\n`);

async function guess(page, word) {
  await page.locator("[data-mine]").waitFor();
  await page.keyboard.type(word);
  await page.keyboard.press("Enter");
}

const attempt = (page, description) => page.getByRole("img", { name: description }).waitFor();
const hears = (page, text) => page.getByRole("status").getByText(text).waitFor({ state: "attached" });

async function tabTo(page, target) {
  await target.waitFor();
  while (!(await target.evaluate((element) => element === document.activeElement)))
    await page.keyboard.press("Tab");
}

test("a guest trains by keyboard alone, and a screen reader is told each mark", async (t) => {
  await onlyWord("sueño");
  const page = await visit(t);
  await tabTo(page, button(page, "Play: Lingo"));
  await page.keyboard.press("Enter");

  await guess(page, "sol");
  await sees(page, "The guess does not have the right number of letters.");
  await guess(page, "es");
  await hears(page, "SOLES. S, in the right place; O, elsewhere in the word; L, not in the word");
  await button(page, "O, elsewhere in the word").waitFor();

  await tabTo(page, button(page, /Reveal a letter.*1 point/));
  await page.keyboard.press("Enter");
  await hears(page, "Known letters: S, U, blank, blank, blank");
  await button(page, /Reveal a letter.*Already used for this word/).waitFor();
  await inspect(page, "lingo-training");

  await guess(page, "sue;o");
  await hears(page, "Solved: SUEÑO · 3 points");
  await tabTo(page, button(page, "Finish"));
  await page.keyboard.press("Enter");
  await tabTo(page, button(page.getByRole("dialog"), "Finish"));
  await page.keyboard.press("Enter");
  await sees(page, "Training over");
  assert.equal(await page.locator(".total").textContent(), "3 points");
  await inspect(page, "lingo-training-over");
});

test("two players meet, watch each other's turn, and ask for a rematch", async (t) => {
  await onlyWord("niñez");
  await Promise.all(["ana", "maría.de.los.ángeles.fernández"].map(server.addPlayer));
  const ana = await visit(t, { as: "ana" });
  const maria = await visit(t, { as: "maría.de.los.ángeles.fernández", locale: "es-ES", ...PHONE });

  await link(ana, "Versus").click();
  await ana.getByLabel("Opponent").fill("nobody");
  await button(ana, "Challenge").click();
  await sees(ana, "There is no active player with that name.");
  await inspect(ana, "lingo-setup");
  await ana.getByLabel("Opponent").fill("maría.de.los.ángeles.fernández");
  await ana.getByLabel("Time for each attempt").selectOption("5 minutes");
  await button(ana, "Challenge").click();
  await sees(ana, "Waiting for players");
  await inspect(ana, "lobby");

  await sees(maria, "ana te reta");
  await button(maria.getByRole("main"), "Aceptar").tap();
  await sees(maria, "Juega ana");
  assert.match(await maria.getByRole("timer").textContent(), /[45]:\d\d$/);
  await guess(ana, "nieve");
  await attempt(maria, "Intento 1: NIEVE. N, en su sitio");
  await inspect(maria, "lingo-versus-phone");
  await button(ana, /Reveal the word/).click();

  await sees(maria, "Te toca");
  for (const key of ["N", "I", "Ñ", "E", "X", "Borrar", "Z", "Enviar"]) await button(maria, key).tap();
  await sees(maria, "¡Has ganado!");
  await sees(ana, "You lost");
  assert.deepEqual(await ana.locator(".scoreboard dd").allTextContents(), ["1", "5"]);

  await button(ana, "Rematch").click();
  await sees(ana, "Waiting for players");
  await button(maria, "Revancha").tap();
  await sees(ana, "Your turn");
  await sees(maria, "Juega ana");

  await link(maria, "Clasificación").tap();
  const names = maria.locator("tbody a");
  await names.first().getByText("maría").waitFor();
  await inspect(maria, "ranking-phone");
  await maria.getByLabel("Por nombre").tap();
  await names.first().getByText("ana").tap();
  const headToHead = maria.locator("section", { hasText: "Tú contra ana" }).locator("dd");
  await headToHead.first().waitFor();
  assert.deepEqual(await headToHead.allTextContents(), ["1", "0", "0", "5"]);
  await inspect(maria, "profile-phone");
});

test("a guess whose reply is lost counts once, and the match resumes after a reload", async (t) => {
  await onlyWord("sueño");
  const page = await visit(t);
  await button(page, "Play: Lingo").click();
  page.network.cutAfter = /"guess"/;
  await guess(page, "arbol");
  await sees(page, "Connection lost");
  page.network.mend();
  await page.waitForResponse(/commands$/);
  await attempt(page, "Attempt 1: ARBOL");
  await page.getByText("Connection lost").waitFor({ state: "detached" });
  assert.equal((await peek(page)).state.words[0].attempts.length, 1);

  await page.reload();
  await attempt(page, "Attempt 1: ARBOL");
  await link(page, "Games").click();
  await link(page, "Resume").click();
  await attempt(page, "Attempt 1: ARBOL");
});

test("a shared replay opens with no sign-in, until its link is withdrawn", async (t) => {
  await onlyWord("sueño");
  const owner = await visit(t);
  await button(owner, "Play: Lingo").click();
  await guess(owner, "arbol");
  await attempt(owner, "Attempt 1: ARBOL");
  await button(owner, "Finish").click();
  await button(owner.getByRole("dialog"), "Finish").click();
  await button(owner, "Share").click();
  await button(owner, "Copy").click();
  await sees(owner, "Link copied.");
  await inspect(owner, "share");

  const { hash } = new URL(await owner.getByLabel("Link").inputValue());
  const friend = await visit(t, { path: hash, ...PHONE });
  await sees(friend, "It was SUEÑO");
  await inspect(friend, "lingo-replay-phone");
  await button(friend, "Step back").tap();
  await sees(friend, "1 of 2");
  await attempt(friend, "Attempt 1: ARBOL");

  await button(owner, "Withdraw the link").click();
  await sees(owner, "The link no longer works.");
  await friend.reload();
  await sees(friend, "This link leads to no replay.");
});
