// Run by the benchmark. It opens each screen for the first time in a new profile, so the screen's code
// is fetched too, and prints the milliseconds until the frame after the one that draws it.

import { launchChromium, signIn } from "./harness/chromium.js";

const [url, username, password, ...matches] = process.argv.slice(2);

/** In the page: goes to a screen, or with none waits for the page's first. */
async function timeScreen(path) {
  const [started, left] = path ? [performance.now(), document.querySelector("main")] : [0, null];
  if (path) location.hash = `#/${path}`;
  const nextFrame = () => new Promise(requestAnimationFrame);
  const isDrawn = (main) => main && main !== left && !main.querySelector(".loading");
  while (!isDrawn(document.querySelector("main"))) await nextFrame();
  await nextFrame();
  if (document.querySelector("main .notice")) throw new Error(`${path} did not open`);
  return performance.now() - started;
}

const browser = await launchChromium();
try {
  const page = await browser.newPage({ locale: "en-GB" });
  const report = async (name, path) => console.log(`${name}\t${await page.evaluate(timeScreen, path)}`);
  await page.goto(url, { waitUntil: "commit" });
  await report("the first page, with nothing cached");
  await signIn(page, username, password);
  for (const path of ["matches", "ranking", "progress", "account"]) await report(path, path);
  await report("profile", `players/${encodeURIComponent(username)}`);
  for (const match of matches) {
    const [game] = match.split("/");
    await report(`${game}: set-up`, game);
    await report(`${game}: a finished match`, `play/${match}`);
    await report(`${game}: its replay`, `replay/${match}`);
  }
} finally {
  await browser.close();
}
