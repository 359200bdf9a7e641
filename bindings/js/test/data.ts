// The project's fixtures, and the published vectors in FIXBASE_VECTORS. Tests run in bindings/js.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { parse } from "yaml";

import { type Case, HANDLERS } from "./cases.js";

export const FIXTURES = "../../fixtures";
export const VECTORS = process.env.FIXBASE_VECTORS ?? "";
export const WITH_VECTORS = { skip: !VECTORS && "needs FIXBASE_VECTORS" };

/** The fixture's blob, with the commitment and proof that kzg-wasm 1.0.0 gives it. */
export const KNOWN = {
  blob: readFileSync(join(FIXTURES, "blob.hex"), "utf8").trim(),
  commitment: "0xafc2818eabe9b36d1b5a1563622f3257440fe4a686de58e8a9b9f97bb4e9766cab3fb042c4281cf77d66f75d6d487515",
  proof: "0xa0f167bbf8d5d7bcd485ad33b574d30c94996e237db072ccb59d7899baff2dcc2f08256e392b0ea9d439bb482516f8ce",
};

export const OWN_CASES: Case[] = [
  { handler: "blob_to_kzg_commitment", name: "a commitment", input: KNOWN, output: KNOWN.commitment },
  { handler: "blob_to_kzg_commitment", name: "a short blob", input: { blob: "0x00" }, output: null },
  { handler: "compute_blob_kzg_proof", name: "a proof", input: KNOWN, output: KNOWN.proof },
  { handler: "verify_blob_kzg_proof", name: "a true proof", input: KNOWN, output: true },
  { handler: "verify_blob_kzg_proof", name: "a false one", input: { ...KNOWN, proof: KNOWN.commitment }, output: false },
];

export function officialCases(): Case[] {
  return (Object.keys(HANDLERS) as Case["handler"][]).flatMap((handler) => {
    const folder = join(VECTORS, "kzg", handler);
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".yaml"));
    assert.ok(names.length > 0, folder);
    return names.map((name) => ({ ...(parse(readFileSync(join(folder, name), "utf8")) as Case), handler, name }));
  });
}

export const names = (cases: Case[]): string[] => cases.map(({ name }) => name);
