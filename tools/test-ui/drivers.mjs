// Two ways to drive a program with the same few calls: a real window through xdotool, and a page in Chromium.

import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, extname, join } from "node:path";

export const sleep = (seconds) => new Promise((wake) => setTimeout(wake, 1000 * seconds));
/** Seconds. Software rendering is slow, and input must span frames. */
const BEAT = 0.4;

/** Waits until `look` returns something true, and returns that. */
export async function until(what, look, seconds = 180) {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await sleep(0.25)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`timed out waiting for ${what}`);
}

/** Adds clicks and drags to a driver that can move the pointer and work its button. */
function withGestures(driver) {
  const beat = async (act) => (await act(), sleep(BEAT));
  driver.drag = async (from, to, whileHeld) => {
    await beat(() => driver.move(...from));
    await beat(() => driver.button(true));
    await beat(() => driver.move(...to));
    await whileHeld?.();
    await beat(() => driver.button(false));
  };
  driver.click = async (x, y) => {
    await beat(() => driver.move(x, y));
    await driver.button(true);
    await beat(() => driver.button(false));
  };
  return driver;
}

export async function openWindow(program, args, folder, pictures) {
  const child = spawn(program, args, { cwd: folder, stdio: "inherit" });
  const x = (...args) => execFileSync("xdotool", args.map(String), { encoding: "utf8" }).trim();
  const find = () => {
    if (child.exitCode !== null) throw new Error(`${program} ended`);
    try { return x("search", "--onlyvisible", "--pid", child.pid); } catch { return null; }
  };
  const id = await until("the window", find);
  x("windowfocus", id);
  await sleep(1.5);
  const names = { Control: "ctrl", Enter: "Return", Space: "space", ArrowLeft: "Left", ArrowRight: "Right" };
  const name = (key) => key.split("+").map((part) => names[part] ?? part).join("+");
  process.on("exit", () => child.kill());
  return withGestures({
    title: () => x("getwindowname", id),
    move: (left, top) => x("mousemove", "--window", id, left, top),
    button: (isDown) => x(isDown ? "mousedown" : "mouseup", 1),
    hold: (key, isDown) => x(isDown ? "keydown" : "keyup", name(key)),
    key: (key) => (x("key", name(key)), sleep(BEAT)),
    picture: (file) => execFileSync("import", ["-window", id, join(pictures, `window-${file}.png`)]),
    close: () => (child.kill(), sleep(BEAT)),
  });
}

export async function openPage(site, folder, pictures, [width, height]) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer((request, response) => {
    const file = basename(request.url) || "index.html";
    response.setHeader("Content-Type", types[extname(file)] ?? "text/plain");
    try { response.end(readFileSync(join(site, file))); } catch { response.writeHead(404).end(); }
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  const { chromium } = createRequire(process.env.PLAYWRIGHT_HOME + "/")("playwright-core");
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const isPhone = Math.min(width, height) < 500;
  const page = await browser.newPage({ viewport: { width, height }, hasTouch: isPhone });
  page.on("pageerror", (error) => { throw error; });
  page.on("download", (download) => download.saveAs(join(folder, download.suggestedFilename())));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.waitForSelector("#status", { state: "detached" });
  await sleep(1.5);

  const devtools = await page.context().newCDPSession(page);
  const finger = { x: 0, y: 0, isDown: false };
  const touch = (type) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints: finger.isDown ? [{ x: finger.x, y: finger.y }] : [] });
  const byTouch = {
    move: (x, y) => Object.assign(finger, { x, y }).isDown && touch("touchMove"),
    button: (isDown) => touch((finger.isDown = isDown) ? "touchStart" : "touchEnd"),
  };
  const byMouse = { move: (x, y) => page.mouse.move(x, y), button: (isDown) => (isDown ? page.mouse.down() : page.mouse.up()) };
  return withGestures({
    ...(isPhone ? byTouch : byMouse),
    page,
    key: async (key) => (await page.keyboard.press(key), sleep(BEAT)),
    picture: (file) => page.screenshot({ path: join(pictures, `page-${width}-${file}.png`) }),
    close: async () => (await browser.close(), server.close()),
  });
}
