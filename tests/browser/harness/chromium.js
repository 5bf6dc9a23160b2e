import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const launchChromium = (...args) =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--no-proxy-server", "--disable-gpu", ...args],
  });

export async function signIn(page, username, password) {
  await page.locator(".preferences button").last().click();
  await page.locator("[name=username]").fill(username);
  await page.locator("[name=password]").fill(password);
  await page.keyboard.press("Enter");
  await page.locator(".preferences").getByText(username).waitFor();
}
