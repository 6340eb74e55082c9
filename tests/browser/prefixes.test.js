// Text is analysed as it is typed, so every prefix of every file of every case must give a report. This runs on the
// optimised WebAssembly, since a build for `cargo test` would take ten times as long.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Analyser, initSync } from "../../target/web/engine/preplan.js";
import { inputsIn, reportOn } from "../../tools/site/split.js";

function* rangesIn(json) {
  if (json?.filename !== undefined && json.end) yield json;
  else if (json instanceof Object) for (const part of Object.values(json)) yield* rangesIn(part);
}

function assertBetweenCharacters({ filename, start, end }, files) {
  const { text } = files.find(({ name }) => name === filename);
  assert.ok(start.utf16 <= end.utf16 && end.utf16 <= text.length);
  for (const { byte, utf16 } of [start, end]) {
    const before = text.slice(0, utf16);
    assert.ok(before.isWellFormed() && Buffer.byteLength(before) === byte);
  }
}

test("every prefix of a case gives a report whose ranges lie between characters", (t) => {
  initSync({ module: readFileSync("target/web/engine/preplan_bg.wasm") });
  const analyser = new Analyser();
  let tried = 0;
  for (const input of inputsIn("tests/cases")) {
    for (const [index, file] of input.files.entries()) {
      let text = "";
      for (const character of file.text) {
        const [files, mode] = [input.files.with(index, { ...file, text }), tried++ % 2 ? "whole" : "snippet"];
        try {
          for (const range of rangesIn(reportOn(analyser, { files, mode }))) assertBetweenCharacters(range, files);
        } catch (cause) {
          throw new Error(`In ${mode} mode, with ${file.name} as:\n${text}`, { cause });
        }
        text += character;
      }
    }
  }
  assert.ok(tried > 100_000);
  t.diagnostic(`${tried} prefixes`);
});
