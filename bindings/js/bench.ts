// The package beside kzg-wasm, in turn and with equal results. Both take and give hex text, as kzg-wasm must.
//
// After `./check`: node build/bench.js [kzg-wasm's precompute]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";

import { loadKzg } from "fixbase";
import { loadKZG } from "kzg-wasm";

const ROUNDS = 5;
const precompute = Number(process.argv.at(2) ?? 8);

/** A new process's whole cost of the package: importing it, loading it, and committing to the blob on its input. */
const FIRST_COMMITMENT = `
  const blob = Buffer.from((await import("node:fs")).readFileSync(0, "utf8").slice(2), "hex");
  const start = performance.now();
  const commitment = (await (await import("fixbase")).loadKzg()).blobToKzgCommitment(blob);
  console.log(JSON.stringify(["0x" + Buffer.from(commitment).toString("hex"), performance.now() - start]));`;

/** A result, and the milliseconds that it took. */
type Run = [result: string, time: number];
type Side = (blob: string) => Run;

const hex = (bytes: Uint8Array): string => `0x${Buffer.from(bytes).toString("hex")}`;
const unhex = (text: string): Uint8Array => Buffer.from(text.slice(2), "hex");

function randomBlob(seed: number): string {
  const bytes = createHash("shake256", { outputLength: 32 * 4096 }).update(`${seed}`).digest();
  return hex(bytes.map((byte, index) => (index % 32 === 0 ? byte % 0x73 : byte)));
}

function timed(work: (blob: string) => string | string[][]): Side {
  return (blob) => {
    const start = performance.now();
    const [result, time] = [work(blob), performance.now() - start];
    return [result.toString().toLowerCase(), time];
  };
}

function inNewProcess(blob: string): Run {
  const options = { input: blob, cwd: fileURLToPath(new URL(".", import.meta.url)), encoding: "utf8" } as const;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", FIRST_COMMITMENT], options)) as Run;
}

/** Prints the least time of each of our sides beside the peer's, over a fresh blob for each round. */
function race(peer: Side, sides: Record<string, Side>): void {
  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    const blob = randomBlob(round);
    const runs = [peer, ...Object.values(sides)].map((side) => side(blob));
    for (const [result] of runs) assert.equal(result, runs[0][0]);
    return runs.map(([, time]) => time);
  });
  const best = (side: number): number => Math.min(...rounds.map((times) => times[side]));
  for (const [index, work] of Object.keys(sides).entries()) {
    const [own, other] = [best(index + 1), best(0)];
    console.log(`| ${work} | ${own.toFixed(0)} ms | ${other.toFixed(0)} ms | ${(other / own).toFixed(1)}× |`);
  }
}

async function seconds<T>(name: string, work: () => Promise<T> | T): Promise<T> {
  const start = performance.now();
  const result = await work();
  console.log(`${name}: ${((performance.now() - start) / 1000).toFixed(2)} s`);
  return result;
}

const [bare, tabled] = [await loadKzg({ tableBytes: 0 }), await loadKzg()];
await seconds("the table for commitments", tabled.prepare.bind(null, "commitments"));
await seconds("the table for cell proofs", tabled.prepare.bind(null, "cellProofs"));
const peer = await seconds(`loading kzg-wasm with precompute ${precompute}`, () => loadKZG(precompute));

console.log("\n| Work | fixbase | kzg-wasm, loaded | Ratio |\n|---|--:|--:|--:|");
race(timed(peer.blobToKZGCommitment), {
  "Start-up and the first commitment": inNewProcess,
  "A commitment with no table": timed((blob) => hex(bare.blobToKzgCommitment(unhex(blob)))),
  "A commitment": timed((blob) => hex(tabled.blobToKzgCommitment(unhex(blob)))),
});
race(timed(peer.computeCellsAndProofs), {
  "Cells and their proofs": timed((blob) => tabled.computeCellsAndKzgProofs(unhex(blob)).map((list) => list.map(hex))),
});
