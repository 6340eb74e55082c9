// The engine's two parts: what the first can do alone, and how the page gets the rest.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { CORPUS, inputsIn, reportOn } from "../../tools/site/split.js";
import { useSite } from "./harness.js";
import { EXAMPLES, fragmentOf, profile, shows } from "./playground.js";

const site = useSite();

const compiled = (name) => new WebAssembly.Module(readFileSync(`target/web/engine/${name}.wasm`));
const [whole, first, rest] = ["preplan_bg", "first", "rest"].map(compiled);
/** They are never collected, since the finaliser of one that has trapped would trap too. */
const analysers = [];

async function analyserOf(module, ...linked) {
  // The bindings hold one instance, so each needs a copy of its own.
  const { initSync, Analyser } = await import(`../../target/web/engine/preplan.js?${analysers.length}`);
  const primary = { ...initSync({ module }) };
  for (const part of linked) new WebAssembly.Instance(part, { primary });
  analysers.push(new Analyser());
  return analysers.at(-1);
}

test("the first part gives the whole engine's report or traps, and with the rest it always gives it", async (t) => {
  const [reference, joined] = [await analyserOf(whole), await analyserOf(first, rest)];
  const inCorpus = new Set(CORPUS.flatMap(inputsIn).map((input) => JSON.stringify(input)));
  const others = { answered: 0, trapped: 0 };
  for (const input of inputsIn("tests/cases")) {
    const expected = reportOn(reference, input);
    assert.deepEqual(reportOn(joined, input), expected);
    const isOther = !inCorpus.has(JSON.stringify(input));
    try {
      assert.deepEqual(reportOn(await analyserOf(first), input), expected);
      others.answered += isOther;
    } catch (error) {
      if (!isOther || !(error instanceof WebAssembly.RuntimeError)) throw error;
      others.trapped++;
    }
  }
  assert.ok(others.answered > 0 && others.trapped > 0);
  t.diagnostic(`Outside its corpus, the first part answers ${others.answered} cases and traps on ${others.trapped}.`);
});

/** A profile in which the rest of the engine does not come until `release` is called. */
async function withoutTheRest(t, options) {
  const browser = await profile(t, site, options);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await browser.context.route("**/rest-*.wasm", (route) => released.then((status) => (status ? route.fulfill({ status }) : route.continue())));
  return { browser, release };
}

const RARE = 'resource "terraform_data" "a" {\n  count = length(sha512("a")) / 64\n}\n';
const LINK_TO_RARE = fragmentOf({ files: [{ name: "main.tf", text: RARE }] });

test("every example, and an edit of it, gets its verdict without the rest", async (t) => {
  const { browser } = await withoutTheRest(t);
  const playground = await browser.open("", { wait: false });
  for (const [name, { title }] of Object.entries(EXAMPLES)) {
    await playground.page.goto(`${site.url}#example=${name}`);
    await shows(playground.page.locator(".source .aside strong"), new RegExp(title.replace(/\W/g, ".")));
    await shows(playground.verdict, /^The (plan|quoted error)/);
  }
  await playground.editor.fill('resource "random_pet" "a" {\n  count = 7\n}\n');
  await shows(playground.verdict, /7 resources/);
});

test("a paste that needs the rest shows its download, and then its verdict", async (t) => {
  const { browser, release } = await withoutTheRest(t);
  const playground = await browser.open(LINK_TO_RARE, { wait: false });
  await playground.page.getByRole("progressbar", { name: "Loading the rest of the engine" }).waitFor();
  release();
  await shows(playground.verdict, /2 resources/);
});

test("if the rest cannot be loaded, the page says so and can retry", async (t) => {
  const { browser, release } = await withoutTheRest(t, { expectErrors: /Failed to load resource|Could not load the rest/ });
  release(503);
  const [common, rare] = [await browser.open("", { wait: false }), await browser.open(LINK_TO_RARE, { wait: false })];
  await shows(common.verdict, /The plan would fail[^]*No fixes. Could not load the rest of the engine/);
  await shows(rare.verdict, /No verdict[^]*Could not load the rest of the engine: the server answered 503/);
  await browser.context.unroute("**/rest-*.wasm");
  await rare.press("Retry");
  await shows(rare.verdict, /2 resources/);
  await common.press("Retry");
  await common.button("Fix all").waitFor();
});
