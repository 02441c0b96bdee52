// Makes pages with mazesmith, and opens them in headless Chromium and Firefox.
// With SCREENSHOTS set to a folder, it also saves a picture of each page there.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const { MAZESMITH } = process.env;
const { CHROMIUM, FIREFOX, SCREENSHOTS } = process.env;
const folder = mkdtempSync(join(tmpdir(), "mazesmith-pages-"));
const DESKTOP = { width: 1100, height: 720 };
const [blink, gecko] = await Promise.all([
  chromium.launch({ executablePath: CHROMIUM }),
  // This channel drives an ordinary Firefox, which takes its looks from its settings.
  firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX, firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } }),
]);

/** A tab, with the errors and requests that it has seen. Each is used again, as a new one is slow. */
async function tab(name, browser, options) {
  const [page, trouble] = [await browser.newPage({ offline: true, reducedMotion: "reduce", ...options }), []];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || request.url().startsWith("data:") || trouble.push(request.url()));
  return { name, page, trouble };
}

const tabs = await Promise.all([
  tab("light", blink, { colorScheme: "light", viewport: DESKTOP }),
  tab("dark", blink, { colorScheme: "dark", viewport: { width: 390, height: 700 } }),
  tab("firefox", gecko, { viewport: DESKTOP }),
]);
after(async () => {
  await Promise.all([blink.close(), gecko.close()]);
  rmSync(folder, { recursive: true });
});

export function write(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text, { mode: 0o755 });
}

export function mazesmith(...words) {
  const { status, stdout, stderr } = spawnSync(MAZESMITH, words, { cwd: folder, encoding: "utf8" });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

/**
 * Runs `steps` on the page, side by side: in Chromium on a light desktop and a dark phone, and in
 * Firefox. Any error or request fails.
 */
export async function visit(file, steps) {
  const url = pathToFileURL(join(folder, file)).href;
  const outcomes = await Promise.allSettled(tabs.map(async ({ name, page, trouble }) => {
    trouble.length = 0;
    await page.goto(url);
    const picture = (title) => SCREENSHOTS && page.screenshot({ path: join(SCREENSHOTS, `${title}-${name}.png`) });
    await steps(page, picture);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it fits the screen");
    assert.equal(page.url().split("#")[0], url);
    assert.deepEqual(trouble, []);
  }));
  const failed = outcomes.findIndex(({ status }) => status === "rejected");
  if (failed >= 0) throw new Error(`${file}, in the tab “${tabs[failed].name}”`, { cause: outcomes[failed].reason });
}

/** Whether all of the element is on the screen, with nothing over its middle. */
export function isInView(locator) {
  return locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return isInside && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });
}
