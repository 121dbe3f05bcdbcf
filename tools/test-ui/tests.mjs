// Plays the game, the editor and each demo as a person would. It learns what happened from the files that they
// write and from the window's title. Positions are pixels of the fixed layouts.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { openPage, openWindow, sleep, until } from "./drivers.mjs";

const [programs, dist, ...chosen] = process.argv.slice(2);
const [pictures, site] = [join(dist, "test-ui"), join(dist, "web")];
const verify = (...args) => JSON.parse(execFileSync(join(programs, "verify"), [...args, "--format", "json"]));
const find = (folder, ending) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending)).map((name) => join(folder, name))[0];
const savedInPage = (game) => () => game.page.evaluate(() => localStorage.getItem("phys-birds/progress"));
const hashes = new Set();

/** Wins level 1 with a drag, and has `verify` play the saved replay again, natively. */
async function win(game, folder, [x, y], hasSaved) {
  await game.picture("menu");
  await game.key("Enter");
  await sleep(6);
  await game.drag([x, y], [x - 100, y + 14], () => game.picture("aim"));
  await sleep(0.5);
  await game.picture("hit");
  await until("the win", hasSaved);
  await sleep(2.5);
  await game.picture("won");
  await game.key("s");
  const replay = await until("the replay", () => find(folder, ".replay.json"));
  await sleep(0.5);
  const { status, won, hash } = verify("replay", replay);
  assert.deepEqual([status, won], ["pass", true]);
  await game.key("Escape");
  return hash;
}

async function publish(game, folder, button, confirm) {
  await game.click(130, 156);
  for (const [tool, ...spots] of [[[30, 146], [683, 600], [749, 600]], [[80, 146], [716, 572]], [[30, 267], [716, 612]]]) {
    for (const spot of [tool, ...spots]) await game.click(...spot);
  }
  await game.picture("editor");
  await game.click(...button);
  await game.picture("checking");
  const hasRecord = () => existsSync(join(folder, "my-level.measured.json"));
  await until("the record", async () => hasRecord() || (await confirm(), false));
  await sleep(1);
  await game.picture("published");
  const level = join(folder, "my-level.json");
  const { status, stars, measured } = verify(level, "--locked");
  assert.deepEqual([status, JSON.parse(readFileSync(level)).blocks.length, stars], ["pass", 3, measured.stars]);
}

const tests = {
  async window(folder) {
    const game = await openWindow(join(programs, "birds"), ["--data", folder], folder, pictures);
    hashes.add(await win(game, folder, [243, 530], () => find(folder, "progress.json")));
    await publish(game, folder, [770, 16], async () => (await game.picture("naming"), game.key("Enter")));
    await game.close();
  },

  async page(folder) {
    const game = await openPage(site, folder, pictures, [1280, 720]);
    hashes.add(await win(game, folder, [243, 530], savedInPage(game)));
    await publish(game, folder, [694, 16], () => {});
    const chooser = game.page.waitForEvent("filechooser");
    await game.click(152, 16);
    await (await chooser).setFiles(find("levels", "wrecking-ball.json"));
    await sleep(1);
    await game.key("Control+s");
    const copy = await until("the opened level", () => find(folder, "wrecking-ball.json"));
    await sleep(0.5);
    assert.equal(JSON.parse(readFileSync(copy)).joints.length, 3);
    await game.close();
  },

  async phone(folder) {
    const game = await openPage(site, folder, pictures, [390, 780]);
    await win(game, folder, [102, 520], savedInPage(game));
    await game.key("Enter");
    await game.click(40, 28);
    await game.picture("paused");
    await game.key("p");
    for (let bird = 0; bird < 2; bird++) {
      await sleep(4);
      await game.drag([102, 520], [132, 500]);
      await sleep(6);
    }
    await game.picture("lost");
    await game.key("Escape");
    await game.click(58, 108);
    await game.picture("editor");
    await game.close();
  },

  async sandbox(folder) {
    const demo = await openWindow(join(programs, "sandbox"), [], folder, pictures);
    const shows = (pattern) => until(`a title like ${pattern}`, () => demo.title().match(pattern), 60);
    for (let ball = 0; ball < 12; ball++) await demo.key("Space");
    await shows(/balls 12,/);
    await demo.picture("balls");
    await demo.key("Control+r");
    await shows(/balls 0,/);

    for (const key of ["2", "Space"]) await demo.key(key);
    await shows(/bricks 4\d/);
    await demo.picture("bricks");

    await demo.key("3");
    demo.hold("ArrowRight", true);
    await shows(/column 2\d/);
    demo.hold("ArrowRight", false);
    await demo.picture("platformer");

    for (const key of ["4", "n", "n", "n", "n", "c", "i"]) await demo.key(key);
    await demo.drag([730, 480], [500, 150], async () => (await shows(/pyramid.*held/), demo.picture("testbed")));
    await demo.key("Space");
    await demo.key("ArrowLeft");
    const [, tick] = await shows(/tick (\d+)/);
    await demo.key("ArrowRight");
    const [stepped] = await shows(new RegExp(`tick ${Number(tick) + 1},.*`));
    for (const key of ["ArrowLeft", "ArrowRight"]) await demo.key(key);
    assert.ok(demo.title().endsWith(stepped));
    await demo.close();
  },
};

for (const name of chosen.length ? chosen : Object.keys(tests)) {
  const folder = mkdtempSync(join(tmpdir(), "test-ui-"));
  await tests[name](folder);
  rmSync(folder, { recursive: true });
  console.log(`${name}: passed`);
}
assert.ok(hashes.size <= 1, `the window and the page end on different hashes: ${[...hashes]}`);
hashes.forEach((hash) => console.log(`level 1 ends on the hash ${hash}`));
