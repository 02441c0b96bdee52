// Drives mazesmith's pages in headless Chromium and Firefox. `scripts/check-pages` runs this.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MAZESMITH, isInView, mazesmith, visit, write } from "./support.js";

const HOSTILE = `<img src=x onerror=console.log(1)>"'.in`;
const GHOSTS = "7 4 2\n#######\n#aB Ab#\n### ###\n#######\n";
write(HOSTILE, `${GHOSTS}0 0 0\n`);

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
    await page.click("#first");
    await page.keyboard.press(" ");
    await page.getByText("Step 1 of 5").waitFor();
    await page.keyboard.press("End");
    await page.locator("#back").press(" ");
    assert.match(await caption(), /^Step 4 of 5/, "Space presses the button that has the focus");
    assert.equal(await page.textContent("#play"), "Play");
  });
});

test("a map without a route has no button to press", async () => {
  write("trapped.in", "1\n3\nABC\n###\nXXX\n");
  mazesmith("explain", "together", "trapped.in", "--html", "trapped.html");
  await visit("trapped.html", async (page) => assert.equal(await page.locator(".buttons :disabled").count(), 5));
});

test("picking a map brings its board into view", async () => {
  write("many.in", `${GHOSTS.repeat(60)}0 0 0\n`);
  mazesmith("explain", "halloween", "many.in", "--html", "many.html");
  await visit("many.html", async (page) => {
    await page.locator(".thumbnail").last().click();
    assert.equal(await page.textContent("#title"), "Map 60");
    assert.ok((await isInView(page.locator("#stage svg"))) && (await isInView(page.locator("#play"))));
  });
});

test("a saved failure has its input and command, and tells the wrong route from the right", async () => {
  const swaps = ["--", MAZESMITH, "solve", "halloween", "--fault", "swaps"];
  const said = mazesmith("stress", "halloween", "--from", HOSTILE, "--out", "swaps", ...swaps);
  await visit("swaps/failure.html", async (page, picture) => {
    await picture("failure-top");
    assert.match(await page.textContent("#input pre"), /^\d+ \d+ 2\n#[^]*\n0 0 0\n$/);
    assert.ok(said.includes(`Test a fix: ${await page.textContent("#retest")}\n`));
    assert.equal(await page.locator(".output mark").count(), 2);
    assert.doesNotMatch(await page.innerText("main"), /`/);
    assert.match(await page.textContent("#route"), /wrong route/);
    await page.keyboard.press(" ");
    await page.getByText("Illegal: ghost a and ghost b trade cells").waitFor();
    await page.locator(".thumbnail", { hasText: "right route" }).click();
    assert.match(await page.textContent("#route"), /mazesmith’s own: a right route/);
    await picture("failure");
  });
  const markup = "</pre><script>console.log(1)</script>";
  mazesmith("stress", "halloween", "--from", HOSTILE, "--out", "markup", "--", "echo", markup);
  await visit("markup/failure.html", async (page) => assert.equal(await page.locator(".output pre").last().textContent(), markup));
});

test("both pieces can be seen at an illegal merge", async () => {
  mazesmith("explain", "halloween", HOSTILE, "--fault", "shares-cells", "--html", "merge.html");
  await visit("merge.html", async (page, picture) => {
    await page.click("#play");
    await page.locator("#player.foul").waitFor();
    await picture("merge");
    assert.doesNotMatch(await page.innerText("main"), /`/);
    for (const piece of [".p0", ".p1"]) assert.ok(await isInView(page.locator(`#stage .piece${piece}`)), piece);
  });
});

// Each takes over 99 steps, and has few states.
const winding = (row) => (row % 2 ? `#${" ".repeat(14)}#` : ["# ##############", "############## #"][(row / 2) % 2]);
const SNAKE = Array.from({ length: 13 }, (_, row) => winding(row + 1)).join("\n").replace(" ", "a").replace(/ #$/, "A#");
const LONG_WAYS = {
  halloween: `16 15 1\n${"#".repeat(16)}\n${SNAKE}\n${"#".repeat(16)}\n${GHOSTS}0 0 0\n`,
  together: "1\n9\n.........\n#.#.#..#.\n.#..X##..\n..#.XA#.#\nX.#CB#...\n..#####..\n#...###..\n..##...#.\n.....#...\n",
};

for (const [problem, input] of Object.entries(LONG_WAYS)) {
  test(`a thumbnail of the ${problem} report opens its player`, async () => {
    write(`${problem}-data/long.in`, input);
    for (const seed of ["1", "2", "3"]) write(`${problem}-data/${seed}.in`, mazesmith("generate", problem, "--seed", seed, "--size", "5", "--count", "6"));
    mazesmith("grade", problem, `${problem}-data`, "--html", `${problem}.html`);
    await visit(`${problem}.html`, async (page, picture) => {
      assert.equal(await page.locator(".matrix").last().locator("thead a").count(), 4);
      assert.equal(await page.locator(".chart").count(), 2);
      await picture(`${problem}-report`);
      assert.doesNotMatch(await page.innerText("main"), /`/);
      await page.getByText("A state is").waitFor();
      const thumbnail = page.locator(".thumbnail", { hasText: /Map \d+answer \d\d\d/ }).first();
      const steps = (await thumbnail.locator("span").textContent()).replace("answer ", "");
      await thumbnail.scrollIntoViewIfNeeded();
      await picture(`${problem}-maps`);
      await thumbnail.click();
      for (const part of ["#stage svg", "#close", "#play"]) assert.ok(await isInView(page.locator(part)), part);
      await page.locator("#slider").fill("60");
      await picture(`${problem}-player`);
      await page.keyboard.press("End");
      assert.match(await page.textContent("#caption"), new RegExp(` ${steps} of ${steps}:`));
      await page.keyboard.press("Escape");
      assert.equal(await page.locator("#player").isVisible(), false);
    });
  });
}

const LONG = "submissions/wrong_answer/a_folder_with_a_rather_long_name/swap_the_two_ghosts.sh";
write(LONG, `#!/bin/sh\nexec '${MAZESMITH}' solve halloween --fault swaps\n`);

let isGraded = false;

function gradeTwelveFiles() {
  if (isGraded) return;
  isGraded = true;
  for (let number = 1; number <= 12; number++) write(`data/${number}.in`, `4 4 1\n####\n#aA#\n####\n####\n${GHOSTS}0 0 0\n`);
  mazesmith("grade", "halloween", "data", "--against", LONG, "--html", "graded.html");
}

test("a long name leaves room for the matrix, whose cells lead to the maps", async () => {
  gradeTwelveFiles();
  await visit("graded.html", async (page, picture) => {
    const names = Array.from({ length: 12 }, (_, index) => `data/${index + 1}.in`);
    assert.deepEqual(await page.locator("#key a").allTextContents(), names);
    assert.match(await page.innerText("#solutions"), /Fails 12 files[^]*Margin[^]*WA \d\.\d\d/);
    for (const matrix of await page.locator(".matrix").all()) {
      const cells = matrix.locator("tr", { hasText: LONG }).locator("a");
      await cells.first().focus();
      for (let column = 0; column < 11; column++) await page.keyboard.press("ArrowRight");
      assert.ok(await isInView(cells.last()));
      for (let column = 0; column < 11; column++) await page.keyboard.press("ArrowLeft");
      assert.ok(await isInView(cells.first()));
    }
    await picture("matrix");
    const mistakes = page.locator(".matrix").last();
    const scrolled = await page.locator(".scroll").last().evaluate((box) => {
      box.style.maxHeight = "50vh";
      box.scrollIntoView({ block: "center" });
      box.scrollTo(box.scrollWidth, box.scrollHeight);
      return box.scrollTop;
    });
    assert.ok(scrolled > 100);
    assert.ok(await isInView(mistakes.locator("thead a").last()), "the heads stay");
    assert.match(await page.innerText("#meanings"), /swaps\s+It \w+/);
    await page.locator(".matrix tr", { hasText: /^swaps/ }).locator("a").nth(9).press("Enter");
    assert.equal(await page.getAttribute(":target", "id"), "file-10-map-2");
    assert.ok(await isInView(page.locator(":target .catches")));
    await picture("culprit");
  });
});

test("the dialog closes on Back and on the backdrop, and not by accident", async () => {
  gradeTwelveFiles();
  await visit("graded.html", async (page) => {
    const [dialog, thumbnail] = [page.locator("dialog"), page.locator("#file-1-map-1")];
    await thumbnail.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top));
    if (page.context().browser().browserType().name() === "chromium") await thumbnail.dblclick({ position: { x: 3, y: 3 } });
    else {
      // Firefox's driver counts both halves of that double click as first clicks.
      await thumbnail.click({ position: { x: 3, y: 3 } });
      for (const kind of ["mousedown", "click"]) await dialog.dispatchEvent(kind, { detail: 2 });
    }
    assert.equal(await page.textContent("#caption"), "Start");
    await page.hover("#title");
    await page.mouse.down();
    await page.mouse.move(2, 2);
    await page.mouse.up();
    assert.ok(await dialog.isVisible(), "a double click and a selection leave it open");
    await page.goBack();
    await dialog.waitFor({ state: "hidden" });
    assert.ok(await isInView(thumbnail.locator("svg")));
    await thumbnail.press("Enter");
    await page.mouse.click(2, 2);
    await dialog.waitFor({ state: "hidden" });
    await page.waitForFunction(() => history.state === null);
  });
});

write("count.sh", "#!/bin/sh\ntr -cd . | wc -c\n");
write("problem.toml", `title = "<i>Rooms</i>"
solution = "count.sh"
input = """
n m
r c
grid(n, m)
"""
floor = "."
wall = "#"
marks = "<"
rules = ["1 <= n, m <= 1000", "cell(r, c) in '.'", "count('<') <= 1"]
`);

test("a described map is drawn with its marks and points in their cells", async () => {
  write("room.in", "2 4\n2 3\n#<..\n##.#\n");
  mazesmith("stress", "problem.toml", "--from", "room.in", "--out", "room", "--", "echo", "0");
  await visit("room/failure.html", async (page, picture) => {
    assert.equal(await page.textContent(".problem"), "<i>Rooms</i>");
    assert.equal(await page.textContent(".pin"), "(r, c)");
    await picture("described-failure");
  });
  mazesmith("explain", "problem.toml", "room.in", "--html", "room.html");
  await visit("room.html", async (page) => {
    const board = await page.locator(".picture").boundingBox();
    const cellOf = async (selector) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return [(2 * (y + height / 2 - board.y)) / board.height, (4 * (x + width / 2 - board.x)) / board.width].map(Math.ceil);
    };
    assert.deepEqual([await cellOf(".pin"), await cellOf(".picture text")], [[2, 3], [1, 2]]);
    const walls = await page.locator(".picture img").evaluate((image) => {
      const canvas = new OffscreenCanvas(4, 2).getContext("2d");
      canvas.drawImage(image, 0, 0);
      return [...canvas.getImageData(0, 0, 4, 2).data].filter((_, index) => index % 4 === 0).map((red) => (red < 100 ? "#" : "."));
    });
    assert.equal(walls.join(""), "#...##.#");
  });
});

test("the names of neighbouring points do not overlap", async () => {
  write("near/problem.toml", `solution = "../count.sh"\ninput = "n m q\\ngrid(n, m)\\nq times:\\n  r c"\nfloor = "."\nwall = "#"
rules = ["1 <= n, m <= 100", "1 <= q <= 9", "cell(r, c) in '.'"]\n`);
  write("near.in", `60 60 5\n${`${".".repeat(60)}\n`.repeat(60)}30 30\n30 31\n31 30\n31 31\n30 32\n`);
  mazesmith("explain", "near", "near.in", "--html", "near.html");
  await visit("near.html", async (page, picture) => {
    await page.waitForFunction(() => {
      const boxes = [...document.querySelectorAll(".pin b")].map((label) => label.getBoundingClientRect());
      const areApart = (one, other) => one.right <= other.left || other.right <= one.left || one.bottom <= other.top || other.bottom <= one.top;
      return boxes.length === 5 && boxes.every((one, place) => boxes.slice(0, place).every((other) => areApart(one, other)));
    }, null, { timeout: 5000 });
    await picture("near");
  });
});

test("a report names the case that breaks a solution, and shows it shrunk", async () => {
  write("sums/problem.toml", `solution = "sum"\ninput = "t\\nt cases:\\n  n\\n  row(a, n)"\nrules = ["1 <= t, n <= 9", "0 <= a <= 99"]\n`);
  const sum = (term) => `#!/bin/sh\nawk 'NR > 1 && NR % 2 { s = 0; for (i = 1; i <= NF; i++) s += ${term}; print s }'\n`;
  write("sums/sum", sum("$i"));
  write("sums/digits", sum("$i % 50"));
  write("sums.in", `7\n${"1\n4\n".repeat(3)}5\n1 2 3 4 5\n1\n4\n3\n9 77 8\n1\n60\n`);
  mazesmith("grade", "sums", "sums.in", "--against", "sums/digits", "--html", "sums.html");
  await visit("sums.html", async (page, picture) => {
    await page.getByText("See what breaks it").click();
    await picture("breakage");
    assert.deepEqual((await page.locator("#breakage pre").allTextContents()).map((text) => text.trim()), ["1\n1\n50", "50", "0"]);
    await page.locator("#breakage a").click();
    assert.match(await page.innerText(":target"), /^Case 6\s+3\s+9 77 8[^]*✕ sums\/digits/);
    assert.ok(await isInView(page.locator(":target .catches")));
    await picture("marked-case");
  });
});

test("a described report shows each file's map and answer, in few bytes", async () => {
  write("rooms/1.in", "2 4\n2 3\n#<..\n##.#\n");
  write("rooms/2.in", `300 300\n1 1\n${`${".#.".repeat(100)}\n`.repeat(299)}<${".".repeat(299)}\n`);
  mazesmith("grade", "problem.toml", "rooms", "--html", "rooms.html");
  await visit("rooms.html", async (page, picture) => {
    await picture("described-report");
    assert.doesNotMatch(await page.innerText("main"), /0 of 0|`/);
    assert.deepEqual((await page.locator(".answer pre").allTextContents()).map(Number), [3, 60099]);
    assert.deepEqual(await page.locator("#file-2 .pin").allTextContents(), ["(r, c)", "<"]);
    assert.ok((await page.getAttribute("#file-2 img", "src")).length < 5000);
    await page.locator("#file-2").scrollIntoViewIfNeeded();
    await picture("described-maps");
  });
});

test("a report shows the subtasks, and a solution's points", async () => {
  const subtask = (points, rule) => `[[subtask]]\npoints = ${points}\nrules = ["${rule}"]\n`;
  write("school.toml", `base = "halloween"\nrules = ["w, h <= 6"]\n${subtask(30, "n == 1")}${subtask(70, "n == 2")}`);
  mazesmith("suite", "school.toml", "--seed", "1", "--files", "4", "--against", LONG, "--out", "school", "--html", "school.html");
  await visit("school.html", async (page, picture) => {
    await picture("subtasks");
    assert.match(await page.innerText("#subtasks"), /1\s+30\s[^]*n == 1/);
    assert.match(await page.innerText("#solutions"), /30 points, for subtask 1/);
    assert.match(await page.innerText("#breakage"), /wrong answer\s+It fails file \d+/);
    assert.deepEqual(await page.locator("#solutions .subtask").allTextContents(), ["1", "2"]);
  });
});

test("a map that the browser shrinks keeps every row of wall, and a small one stays sharp", async () => {
  const rows = Array.from({ length: 1000 }, (_, row) => (row > 0 && row % 101 === 0 ? "#" : ".").repeat(1000));
  write("wide/problem.toml", `solution = "zero"\ninput = "n m\\ngrid(n, m)"\nfloor = "."\nwall = "#"\nrules = ["1 <= n, m <= 1000"]\n`);
  write("wide/zero", "#!/bin/sh\ntr -cd '#' | wc -c");
  write("wide.in", `1000 1000\n${rows.join("\n")}\n`);
  write("narrow.in", `20 20\n${`${"#.".repeat(10)}\n`.repeat(20)}`);
  for (const name of ["wide", "narrow"]) mazesmith("explain", "wide", `${name}.in`, "--html", `${name}.html`);
  // Counts the thin lines that cross a light field, in a column of pixels that meets the map.
  const lines = (page, png) => page.evaluate(async (address) => {
    const image = Object.assign(new Image(), { src: address });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    const red = (x, y) => data[4 * (y * image.width + x)];
    const left = image.width > 600 ? 200 : 100;
    const isLine = (y) => Array.from({ length: 100 }, (_, x) => left + x).every((x) => {
      const [above, below] = [red(x, y - 4), red(x, y + 4)];
      return above > 200 && above === below && red(x, y) < above - 20;
    });
    return Array.from({ length: image.height }, (_, y) => y).filter((y) => isLine(y) && !isLine(y - 1)).length;
  }, `data:image/png;base64,${png.toString("base64")}`);
  await visit("wide.html", async (page, picture) => {
    await page.locator(".picture canvas").waitFor();
    await picture("wide");
    assert.equal(await lines(page, await page.screenshot({ fullPage: true })), 9);
  });
  await visit("narrow.html", (page) =>
    page.waitForFunction(() => getComputedStyle(document.querySelector(".picture img")).imageRendering === "pixelated"));
});
