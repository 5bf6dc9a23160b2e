// One server and one Chromium for each test file, and a fresh browser profile for each visitor.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { launchChromium, signIn } from "./chromium.js";
import { startNetwork } from "./network.js";
import { PASSWORD, startServer } from "./server.js";

export { inspect } from "./inspect.js";
export { PASSWORD, signIn };

/** Browsers trust `localhost`. Under this name the page lacks what it lacks on a school's plain HTTP. */
const HOST = "school.test";

export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

export let server;
let browser;

before(async () => {
  server = await startServer();
  browser = await launchChromium(`--host-resolver-rules=MAP ${HOST} 127.0.0.1`);
});

after(() => Promise.all([browser?.close(), server?.stop()]));

/** Opens the client. The test fails if a script throws, or the page breaks its security policy. */
export async function visit(test, { path = "", as, ...options } = {}) {
  const network = await startNetwork(server.port);
  const origin = `http://${HOST}:${network.port}`;
  const context = await browser.newContext({
    locale: "en-GB",
    viewport: { width: 1280, height: 800 },
    baseURL: origin,
    ...options,
  });
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on(
    "console",
    (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
  );
  context.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    network.stop();
    assert.deepEqual(faults, []);
  });

  const page = Object.assign(await context.newPage(), { network });
  await page.goto(`/${path}`);
  if (as) await signIn(page, as, PASSWORD);
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const link = (page, name) => page.getByRole("link", { name, exact: typeof name === "string" });
export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

/** The match on the page, as an administrator sees it: secrets and all. */
export async function peek(page) {
  await page.waitForURL(/#\/play\//);
  const [game, id] = page.url().split("/").slice(-2);
  return server.admin(`GET /v1/${game}/matches/${id}`);
}
