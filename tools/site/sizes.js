// Prints the gzipped size of a first visit and of the largest pack against their budgets, and fails if either is over.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { filesUnder } from "./shared.js";

/**
 * Whether a first visit may ask for a file before its first result. A browser test holds this list against what
 * Chromium really asks for.
 * @param {string} name
 */
export function inFirstVisit(name) {
  if (name.endsWith(".pack")) return /^assets\/(kubectl|random|terraform)-/.test(name);
  return !/^(assets\/(extras|files|rest)-|docs\/|embed\.js|sw\.js)/.test(name);
}

/**
 * @param {string} label
 * @param {string[]} names
 * @param {number} budget in kB
 */
function weigh(label, names, budget) {
  const sizes = names.map((name) => {
    const bytes = readFileSync(join("dist", name));
    // The packs are compressed already.
    return { name, size: (name.endsWith(".pack") ? bytes : gzipSync(bytes, { level: 9 })).length / 1000 };
  });
  const total = sizes.reduce((sum, { size }) => sum + size, 0);
  console.log(`${label}: ${total.toFixed(0)} kB gzipped, of a budget of ${budget} kB`);
  for (const { name, size } of sizes.sort((a, b) => b.size - a.size)) {
    if (size >= 5) console.log(`${size.toFixed(0).padStart(7)} kB  ${name}`);
  }
  if (names.length === 0 || total > budget) {
    console.error(`${label} is ${names.length === 0 ? "missing from dist/" : `over ${budget} kB`}.`);
    process.exitCode = 1;
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const files = filesUnder("dist");
  weigh("A first visit", files.filter(inFirstVisit), 850);
  weigh("The AWS pack", files.filter((name) => /^assets\/aws-\w+\.pack$/.test(name)), 250);
}
