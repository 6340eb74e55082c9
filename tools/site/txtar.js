import { readFileSync } from "node:fs";

/**
 * Reads an example or a case: `key: value` lines, and then each file under a `-- name --` line.
 * @param {string} path
 */
export function readTxtar(path) {
  const [head = "", ...parts] = readFileSync(path, "utf8").split(/^-- (.+) --\n/m);
  const headers = Object.fromEntries([...head.matchAll(/^(\w+): (.*)$/gm)].map(([, key, value]) => [key, value]));
  const files = parts.flatMap((name, index) => (index % 2 ? [] : [{ name, text: parts[index + 1] ?? "" }]));
  return { headers, files };
}
