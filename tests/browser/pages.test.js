// Drives mazesmith's pages in headless Chromium. `scripts/check-pages` runs this.
// With SCREENSHOTS set to a folder, it also saves a picture of each page there.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { MAZESMITH, CHROMIUM, SCREENSHOTS } = process.env;
const folder = mkdtempSync(join(tmpdir(), "mazesmith-pages-"));
const browser = await chromium.launch({ executablePath: CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function mazesmith(...words) {
  const { status, stderr } = spawnSync(MAZESMITH, words, { cwd: folder, encoding: "utf8" });
  assert.ok(status === 0 || status === 1, stderr);
}

/** Runs `steps` on the page, on a light desktop and a dark phone. Any error or request fails. */
async function visit(file, steps) {
  for (const [colorScheme, width, height] of [["light", 1100, 720], ["dark", 375, 760]]) {
    const page = await browser.newPage({ colorScheme, viewport: { width, height }, offline: true, reducedMotion: "reduce" });
    const url = pathToFileURL(join(folder, file)).href;
    const trouble = [];
    page.on("console", (message) => trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("request", (request) => request.url() === url || trouble.push(request.url()));
    await page.goto(url);
    const picture = (name) => SCREENSHOTS && page.screenshot({ path: join(SCREENSHOTS, `${name}-${colorScheme}.png`) });
    await steps(page, picture);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it fits the screen");
    assert.deepEqual(trouble, []);
    await page.close();
  }
}

const HOSTILE = `<img src=x onerror=console.log(1)>"'.in`;
writeFileSync(join(folder, HOSTILE), "7 4 2\n#######\n#aB Ab#\n### ###\n#######\n0 0 0\n");

test("the player steps by button, key, slider and clock", async () => {
  mazesmith("explain", "halloween", HOSTILE, "--html", "player.html");
  await visit("player.html", async (page) => {
    const caption = () => page.textContent("#caption");
    const place = () => page.locator("#stage .piece.p0").evaluate((piece) => piece.style.transform);
    assert.equal(await page.textContent("h1"), HOSTILE);
    assert.equal(await caption(), "Start");
    await page.click("#next");
    await page.keyboard.press("ArrowRight");
    assert.match(await caption(), /^Step 2 of 5: a /);
    assert.equal(await page.locator("#stage polyline").count(), 2);
    await page.keyboard.press("Home");
    assert.equal(await place(), "translate(1px, 1px)");
    await page.locator("#slider").fill("3");
    await page.click("#play");
    await page.getByText("Step 5 of 5").waitFor();
    assert.equal(await place(), "translate(4px, 1px)");
  });
});

test("a saved failure marks the illegal step, and a program's output stays text", async () => {
  const swaps = ["--", MAZESMITH, "solve", "halloween", "--fault", "swaps"];
  mazesmith("stress", "halloween", "--from", HOSTILE, "--out", "swaps", ...swaps);
  await visit("swaps/failure.html", async (page, picture) => {
    await page.keyboard.press(" ");
    await page.getByText("Illegal: ghost a and ghost b trade cells").waitFor();
    await picture("failure");
  });
  const markup = "</pre><script>console.log(1)</script>";
  mazesmith("stress", "halloween", "--from", HOSTILE, "--out", "markup", "--", "echo", markup);
  await visit("markup/failure.html", async (page) => assert.equal(await page.locator("pre").last().textContent(), markup));
});

for (const problem of ["halloween", "together"]) {
  test(`a thumbnail of the ${problem} report opens its player`, async () => {
    mazesmith("suite", problem, "--seed", "1", "--files", "4", "--out", problem, "--html", "report.html");
    await visit("report.html", async (page, picture) => {
      assert.equal(await page.locator(".matrix thead a").count(), 4);
      assert.equal(await page.locator(".chart").count(), 2);
      await picture(`${problem}-report`);
      const thumbnail = page.locator(".thumbnail", { hasText: /\d\d\d/ }).first();
      const steps = await thumbnail.locator("span").textContent();
      await thumbnail.scrollIntoViewIfNeeded();
      await picture(`${problem}-maps`);
      await thumbnail.click();
      await page.locator("#slider").fill("60");
      await picture(`${problem}-player`);
      await page.keyboard.press("End");
      assert.match(await page.textContent("#caption"), new RegExp(` ${steps} of ${steps}:`));
      await page.keyboard.press("Escape");
      assert.equal(await page.locator("#player").isVisible(), false);
    });
  });
}
