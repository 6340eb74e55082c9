// Cuts the engine in two. The first part holds each function that runs on the way to the findings for a corpus of
// everyday pastes, and the rest holds all others. A call into the rest traps until it is linked, so the first part gives
// the whole engine's answer or none.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { filesUnder } from "./shared.js";
import { readTxtar } from "./txtar.js";

/** Each folder that is added here spares some visitors a wait, and makes every first visit larger. */
export const CORPUS = ["web/examples", "tests/cases/founding", "tests/cases/reports", "tests/cases/pastes", "tools/site/corpus"];

/** As the page sends it. */
const SCENARIO = { applied: false, depends_on: false, child_module: false, given: {}, var_files: [] };
const UNSET = { workspace: null, time: null, working_directory: null };

/**
 * @param {string} folder what wasm-pack wrote
 * @returns {Promise<{ first: Uint8Array, rest: Uint8Array }>}
 */
export async function splitEngine(folder) {
  const at = (/** @type {string} */ name) => join(folder, name);
  const split = (/** @type {string[]} */ ...words) =>
    execFileSync("wasm-split", [at("preplan_bg.wasm"), "--enable-bulk-memory", "--enable-nontrapping-float-to-int", ...words]);

  split("--instrument", "-o", at("instrumented.wasm"));
  /** @type {typeof import("preplan")} */
  const engine = await import(pathToFileURL(at("preplan.js")).href);
  const instance = engine.initSync({ module: readFileSync(at("instrumented.wasm")) });
  const analyser = new engine.Analyser();
  for (const input of CORPUS.flatMap(inputsIn)) reportOn(analyser, input);
  writeFileSync(at("profile"), profileOf(instance));

  split("--profile", at("profile"), "--no-placeholders", "-o1", at("first.wasm"), "-o2", at("rest.wasm"));
  return { first: readFileSync(at("first.wasm")), rest: readFileSync(at("rest.wasm")) };
}

/**
 * Each case in a folder, as the page would be given it.
 * @param {string} folder
 * @returns {import("preplan").Input[]}
 */
export function inputsIn(folder) {
  const cases = filesUnder(folder).filter((name) => name.endsWith(".txtar"));
  return cases.map((name) => {
    const written = readTxtar(join(folder, name)).files.filter((file) => file.name !== "expected.json");
    const files = written.map(({ name, text }) => ({ name: name === "paste.txt" ? "main.tf" : name, text }));
    return { files, mode: "snippet", scenario: { ...SCENARIO, ...UNSET } };
  });
}

/**
 * The calls that web/ts/engine/worker.ts makes for a report.
 * @param {import("preplan").Analyser} analyser
 * @param {import("preplan").Input} input
 * @returns {import("preplan").Report}
 */
export function reportOn(analyser, input) {
  const analysis = analyser.analyseIfReady(input);
  if (!analysis) {
    for (const name of analyser.missingPacks(input)) analyser.addPack(name, readFileSync(`core/packs/${name}.pack`));
    return reportOn(analyser, input);
  }
  const report = analysis.report();
  analysis.free();
  return report;
}

/** @param {import("preplan").InitOutput} instance */
function profileOf(instance) {
  const write = /** @type {(address: number, room: number) => number} */ (Reflect.get(instance, "__write_profile"));
  const size = write(0, 0);
  const address = instance.__wbindgen_malloc(size, 1);
  write(address, size);
  return new Uint8Array(instance.memory.buffer, address, size);
}
