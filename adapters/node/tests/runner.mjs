// Makes the calls of the npm package c-kzg for adapters/trials. Usage: node runner.mjs SETUP.txt, in a project.
import { Buffer } from "node:buffer";
import { createRequire } from "node:module";
import process from "node:process";
import { createInterface } from "node:readline";

const kzg = createRequire(`${process.cwd()}/`)("c-kzg");

function decoded(word) {
  if (word.startsWith("[")) return word.slice(1, -1).split(",").filter(Boolean).map(decoded);
  return word.startsWith("0x") ? Buffer.from(word.slice(2), "hex") : Number(word);
}

function load(precompute) {
  kzg.loadTrustedSetup(precompute, process.argv[2]);
  return true;
}

function answer(name, inputs) {
  const call = name === "load" ? load : kzg[name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())];
  try {
    const start = process.hrtime.bigint();
    const result = call(...inputs);
    const elapsed = process.hrtime.bigint() - start;
    return `${elapsed} ${typeof result === "boolean" ? result : `0x${Buffer.concat([result].flat(2)).toString("hex")}`}`;
  } catch (error) {
    return `0 error ${error}`;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...words] = line.split(" ");
  process.stdout.write(`${answer(name, words.map(decoded))}\n`);
}
