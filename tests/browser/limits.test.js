// The deepest and largest input, on the stack and the memory that a real worker has, and before its watchdog fires.

import { test } from "node:test";

import { PAST_A_LIMIT, WITHIN_THE_LIMITS } from "../hostile.js";
import { useSite } from "./harness.js";
import { fragmentOf, shows, visit } from "./playground.js";

const site = useSite();

function open(t, files) {
  return visit(t, site, fragmentOf({ files: Object.entries(files).map(([name, text]) => ({ name, text })), mode: "whole" }));
}

for (const [name, files, message] of PAST_A_LIMIT) {
  test(`${name} is stopped by its limit`, async (t) => shows((await open(t, files)).panel, message));
}

for (const [name, files, resources] of WITHIN_THE_LIMITS) {
  test(`${name} is evaluated`, async (t) => shows((await open(t, files)).verdict, new RegExp(`\\b${resources} resources`)));
}
