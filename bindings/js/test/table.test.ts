import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { Table } from "fixbase";

import { hex, unhex } from "./cases.js";
import { FIXTURES, VECTORS, WITH_VECTORS } from "./data.js";

const AS_PUBLISHED = { encoding: "coordinates", reduce: true } as const;

const golden = (name: string): Buffer => readFileSync(join(FIXTURES, name));
const published = (name: string): unknown => JSON.parse(readFileSync(join(VECTORS, "msm", name), "utf8"));

function chunks(bytes: Uint8Array, size: number): Uint8Array[] {
  return Array.from({ length: bytes.length / size }, (_, index) => bytes.subarray(index * size, (index + 1) * size));
}

test("the golden tables open, and the vector kernel computes the same entries", async () => {
  const all = readdirSync(FIXTURES, { recursive: true, encoding: "utf8" });
  const ours = all.filter((name) => /^v\d.(g1|g2|bls12-377|bn254)-[a-z]+\.fxb$/.test(name));
  assert.ok(ours.length >= 13, ours.join());
  for (const name of ours) {
    const table = await Table.open(golden(name));
    table.verify();
    assert.equal(table.kernel, "simd128");
    assert.ok(golden(name).equals(table.toBytes()), name);
  }
});

test("a table sums on each call, and outlives bad input", async () => {
  const table = await Table.open(golden("v1/g1-bgmw.fxb"));
  assert.deepEqual([table.curve, table.points], ["bls12-381-g1", 3]);
  assert.throws(() => table.msm([1, 2, 3, 4]), /4 scalars/);
  assert.throws(() => table.msm([1, -1n]), /scalars\[1\]: -1 is not an unsigned integer of 256 bits/);
  assert.throws(() => table.msm([2n ** 255n]), /not below/);
  assert.throws(() => table.msm(new Uint8Array(33)), /33 bytes/);
  assert.throws(() => table.msm([1], { encoding: "xy" as never }), /encoding: xy is not/);
  // Its bases are 5·G, the identity and −77·G.
  assert.equal(hex(table.msm([77n << 200n, 9, 5n << 200n])), `0xc0${"00".repeat(47)}`);
  assert.equal(hex(table.msm([31, 0, 2])).slice(0, 18), "0x97f1d3a73197d794");
});

test("a damaged table is refused, and so are bad bases", async () => {
  const file = golden("v1/g1-bgmw.fxb");
  await assert.rejects(Table.open(file.subarray(0, -1)), /cut short/);
  file[5000] ^= 1;
  await assert.rejects(Table.open(file), /do not match their digest/);
  await assert.rejects(Table.open(golden("v1/pallas-bgmw.fxb")), /pallas/);
  const options = { curve: "bn254", tableBytes: 0, encoding: "coordinates" } as const;
  await assert.rejects(Table.build(new Uint8Array(64).fill(1), options), /not on/);
  await assert.rejects(Table.build(new Uint8Array(64), { ...options, curve: "nist" as never }), /no such curve/);
});

// In EIP-2537's encoding a point is 2 or 4 parts of 64 bytes. The sums of BLS12-377's file leave out bit 255.
for (const [curve, file, parts, mask] of [
  ["bls12-381-g1", "bls12-381-g1.json", 2, 0xff],
  ["bls12-381-g2", "bls12-381-g2.json", 4, 0xff],
  ["bls12-377", "bls12-377-g1.json", 2, 0x7f],
] as const) {
  test(`the published MSMs of ${curve}`, WITH_VECTORS, async () => {
    const point = (bytes: Uint8Array) => chunks(bytes.subarray(0, 64 * parts), 64).map((part) => part.subarray(16));
    const cases = published(file) as { Input: string; Expected: string; Name: string }[];
    assert.ok(cases.length >= 10);
    for (const [index, { Input, Expected, Name }] of cases.entries()) {
      const terms = chunks(unhex(Input), 64 * parts + 32);
      for (const term of terms) term[64 * parts] &= mask;
      const options = { curve, tableBytes: (index % 2) * 1024 * terms.length, encoding: "coordinates" } as const;
      const table = await Table.build(Buffer.concat(terms.flatMap(point)), options);
      const sum = table.msm(Buffer.concat(terms.map((term) => term.subarray(-32).reverse())), AS_PUBLISHED);
      assert.equal(hex(sum), hex(Buffer.concat(point(unhex(Expected)))), Name);
    }
  });
}

test("the published products of BN254", WITH_VECTORS, async () => {
  type Point = Record<"x" | "y", string>;
  const point = ({ x, y }: Point) => unhex([x, y].map((text) => text.slice(2).padStart(64, "0")).join(""));
  const { vectors } = published("bn254-g1-single.json") as { vectors: { P: Point; scalar: string; Q: Point }[] };
  assert.ok(vectors.length >= 10);
  for (const { P, scalar, Q } of vectors) {
    const table = await Table.build(point(P), { curve: "bn254", tableBytes: 4096, encoding: "coordinates" });
    assert.deepEqual(table.msm([BigInt(scalar)], AS_PUBLISHED), point(Q));
  }
});
