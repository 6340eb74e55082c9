// keystroke.js FOLDER: prints how long the built page takes from an edit to the findings for the new text, and
// from the key press that makes the edit.

import { readdirSync, readFileSync } from "node:fs";
import { join, normalize } from "node:path";

import { launch, serve } from "./harness.js";
import { fragmentOf } from "./playground.js";

const WARM_UP = 5;
const SAMPLES = 41;
const BETWEEN_KEYS_MS = 100;
/** Typing over the last digit makes and mends an error. */
const EDITED_LINE = "locals { bench = [0][0] }";

/** The files of a module and of the local modules that it calls, by their paths from the root module. */
function collect(root, folder = ".", files = new Map()) {
  for (const file of readdirSync(join(root, folder)).filter((file) => /\.(tf|tfvars)$/.test(file))) {
    const name = join(folder, file);
    if (files.has(name)) continue;
    files.set(name, readFileSync(join(root, name), "utf8"));
    for (const [, source] of files.get(name).matchAll(/^\s*source\s*=\s*"(\.\.?\/[^"]*)"/gm)) {
      collect(root, normalize(join(folder, source)), files);
    }
  }
  return files;
}

/** Runs in the page. */
function watch() {
  const count = () => document.querySelectorAll(".problem").length;
  const before = count();
  const began = {};
  for (const type of ["keydown", "input"]) addEventListener(type, (event) => (began[type] = event.timeStamp), { capture: true, once: true });
  // No answer from a worker can come sooner than a message that the page sends to itself.
  const { port1, port2 } = new MessageChannel();
  let echo;
  addEventListener("input", () => port1.postMessage(null), { capture: true, once: true });
  port2.onmessage = () => (echo = performance.now() - began.input);
  window.elapsed = new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      if (count() === before) return;
      observer.disconnect();
      resolve({ fromEdit: performance.now() - began.input, fromKey: performance.now() - began.keydown, echo });
    });
    observer.observe(document.body, { childList: true, subtree: true });
    setTimeout(() => reject(new Error("The findings did not change.")), 60_000);
  });
}

async function type(page, digit) {
  await page.locator('.panel[aria-busy="false"]').waitFor();
  await page.keyboard.press("Shift+ArrowLeft");
  await page.evaluate(watch);
  // Nothing else is sent to the page meanwhile, and the key stays down as a finger's would.
  const elapsed = page.evaluate(() => window.elapsed);
  await page.waitForTimeout(BETWEEN_KEYS_MS);
  await page.keyboard.down(digit);
  return elapsed.finally(() => page.keyboard.up(digit));
}

const found = [...collect(process.argv[2])].map(([name, text]) => ({ name, text }));
// The edit is made in the file that opens first, so that this file is read again each time.
const [first, ...rest] = found.sort((a, b) => (b.name === "main.tf") - (a.name === "main.tf"));
const files = [{ ...first, text: `${EDITED_LINE}\n${first.text}` }, ...rest];

const [server, browser] = await Promise.all([serve(), launch()]);
try {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(server.url + fragmentOf({ files, mode: "whole" }));
  await page.locator(".cm-line").first().click();
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  const times = [];
  while (times.length < WARM_UP + SAMPLES) {
    await type(page, "1");
    // Only the edit that mends is timed: with no error, the whole plan is surely made.
    times.push(await type(page, "0"));
  }
  const median = (key) => times.slice(WARM_UP).map((time) => time[key]).sort((a, b) => a - b)[(SAMPLES - 1) / 2];
  const lines = files.reduce((sum, { text }) => sum + text.split("\n").length - 1, 0);
  console.log(JSON.stringify({ fromEdit: median("fromEdit"), fromKey: median("fromKey"), echo: median("echo"), lines }));
} finally {
  await Promise.all([browser.close(), server.close()]);
}
