import assert from "node:assert/strict";
import test from "node:test";
import { runInNewContext } from "node:vm";

import { BYTES_PER_BLOB, loadKzg } from "fixbase";

import { hex, passing, unhex } from "./cases.js";
import { KNOWN, OWN_CASES, WITH_VECTORS, names, officialCases } from "./data.js";

const kzg = await loadKzg();
const [blob, commitment, proof] = [KNOWN.blob, KNOWN.commitment, KNOWN.proof].map(unhex);

test("the official vectors", WITH_VECTORS, (context) => {
  const cases = officialCases();
  assert.deepEqual(passing(kzg, cases), names(cases));
  context.diagnostic(`${cases.length} cases`);
});

test("a wallet's calls build no table, and later ones build it within the budget", async () => {
  const [fresh, bases] = [await loadKzg({ tableBytes: 4 << 20 }), 4096 * 96];
  assert.equal(fresh.tableBytes(), 0);
  assert.deepEqual(passing(fresh, OWN_CASES), names(OWN_CASES));
  assert.equal(fresh.tableBytes(), bases);
  for (let call = 0; call < 50; call++) fresh.blobToKzgCommitment(new Uint8Array(BYTES_PER_BLOB));
  assert.deepEqual(fresh.blobToKzgCommitment(blob), commitment);
  assert.ok(bases < fresh.tableBytes() && fresh.tableBytes() <= 4 << 20, `${fresh.tableBytes()}`);
});

test("a table can be built ahead of the first call", async () => {
  const fresh = await loadKzg();
  fresh.prepare("commitments");
  const built = fresh.tableBytes();
  assert.deepEqual(fresh.computeBlobKzgProof(blob, commitment), proof);
  assert.ok(built > 1 << 20 && fresh.tableBytes() === built, `${built}`);
});

test("cells are proved, checked and recovered, under kzg-wasm's names too", () => {
  kzg.prepare("cellProofs");
  const { cells, proofs } = kzg.computeCellsAndKZGProofs(blob);
  const indices = Array.from({ length: 64 }, (_, index) => 2 * index + 1);
  const odd = cells.filter((_, index) => index % 2 === 1);
  assert.deepEqual(Buffer.concat(cells.slice(0, 64)), Buffer.from(blob));
  assert.deepEqual(kzg.recoverCellsAndProofs(indices, odd), [cells, proofs]);
  assert.equal(kzg.verifyCellKZGProofBatch([commitment], [99n], [cells[99]], [proofs[99]]), true);
  assert.equal(kzg.verifyCellKZGProofBatch([commitment], [98], [cells[99]], [proofs[99]]), false);
});

test("bad input throws an error that names its cause, and the object still works", async () => {
  const wrong = (value: unknown) => value as never;
  const cell = new Uint8Array(2048);
  const refusals: [() => unknown, RegExp][] = [
    [() => kzg.blobToKzgCommitment(blob.subarray(1)), /blob: expected 131072 bytes, but got 131071/],
    [() => kzg.blobToKzgCommitment(wrong(KNOWN.blob)), /blob: expected a Uint8Array, but got String/],
    [() => kzg.blobToKzgCommitment(wrong(new Uint16Array(BYTES_PER_BLOB))), /but got Uint16Array/],
    [() => kzg.blobToKzgCommitment(new Uint8Array(BYTES_PER_BLOB).fill(255)), /blob, scalar 0: not below/],
    [() => kzg.computeBlobKzgProof(blob, wrong(undefined)), /commitment: expected a Uint8Array, but got Undefined/],
    [() => kzg.computeBlobKzgProof(blob, new Uint8Array(48)), /^Error: commitment: /],
    [() => kzg.verifyBlobKzgProofBatch(wrong(blob), [], []), /blobs: expected an array/],
    [() => kzg.verifyBlobKzgProofBatch([blob], [commitment], [proof, cell]), /proofs\[1\]: expected 48 bytes/],
    [() => kzg.verifyBlobKzgProofBatch([blob], [commitment], []), /proofs/],
    [() => kzg.verifyBlobKzgProofBatch(Array<Uint8Array>(1 << 14).fill(blob), [], []), /no room/],
    [() => kzg.verifyBlobKzgProofBatch(Array<Uint8Array>(1), [], []), /blobs\[0\]: expected a Uint8Array/],
    [() => kzg.recoverCellsAndKzgProofs([0], [cell]), /cells: 1 given/],
    [() => kzg.recoverCellsAndKzgProofs([0, 1.5], []), /cellIndices\[1\]: 1.5 is not an exact integer/],
    [() => kzg.recoverCellsAndKzgProofs([-1], []), /cellIndices\[0\]: -1 is not an unsigned integer/],
    [() => kzg.verifyCellKzgProofBatch([commitment], [2 ** 32], [cell], [proof]), /4294967296/],
    [kzg.prepare.bind(null, wrong("all")), /work: all is neither/],
  ];
  for (const [call, message] of refusals) {
    assert.throws(call, message);
    assert.equal(kzg.verifyBlobKzgProof(blob, commitment, proof), true);
  }
  await assert.rejects(loadKzg(wrong(8)), /options: expected an object/);
  await assert.rejects(loadKzg(wrong({ budget: 1 })), /there is no budget; the choices are tableBytes/);
  await assert.rejects(loadKzg({ tableBytes: 1000 }), /budget/);
});

test("bytes may be a Buffer, a part of one, or of another realm", () => {
  const foreign = runInNewContext("Uint8Array.from(blob)", { blob }) as Uint8Array;
  for (const bytes of [Buffer.concat([proof, blob]).subarray(48), foreign]) {
    assert.equal(hex(kzg.blobToKzgCommitment(bytes)), KNOWN.commitment);
  }
});
