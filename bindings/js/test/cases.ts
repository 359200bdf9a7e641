// Runs cases in the form of the official vectors. Nothing here is Node's, so a page runs it too.

import type { Kzg, KzgCalls } from "fixbase";

export type Value = string | number | boolean | null | Value[];

export interface Case {
  handler: keyof typeof HANDLERS;
  name: string;
  input: Record<string, Value>;
  /** Null if the input is malformed. */
  output: Value;
}

/** Each function of the specification, with its call and the names of its inputs in order. */
export const HANDLERS = {
  blob_to_kzg_commitment: ["blobToKzgCommitment", "blob"],
  compute_kzg_proof: ["computeKzgProof", "blob", "z"],
  compute_blob_kzg_proof: ["computeBlobKzgProof", "blob", "commitment"],
  verify_kzg_proof: ["verifyKzgProof", "commitment", "z", "y", "proof"],
  verify_blob_kzg_proof: ["verifyBlobKzgProof", "blob", "commitment", "proof"],
  verify_blob_kzg_proof_batch: ["verifyBlobKzgProofBatch", "blobs", "commitments", "proofs"],
  compute_cells: ["computeCells", "blob"],
  compute_cells_and_kzg_proofs: ["computeCellsAndKzgProofs", "blob"],
  recover_cells_and_kzg_proofs: ["recoverCellsAndKzgProofs", "cell_indices", "cells"],
  verify_cell_kzg_proof_batch: ["verifyCellKzgProofBatch", "commitments", "cell_indices", "cells", "proofs"],
} satisfies Record<string, [keyof KzgCalls, ...string[]]>;

const DIGITS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

export function hex(bytes: Uint8Array): string {
  return `0x${Array.from(bytes, (byte) => DIGITS[byte]).join("")}`;
}

export function unhex(text: string): Uint8Array {
  const digits = text.replace(/^0x/, "");
  return new Uint8Array(digits.length / 2).map((_, index) => parseInt(digits.slice(2 * index, 2 * index + 2), 16));
}

function decoded(value: Value): unknown {
  if (Array.isArray(value)) return value.map(decoded);
  return typeof value === "string" ? unhex(value) : value;
}

function outcome(kzg: Kzg, { handler, input }: Case): string {
  const [call, ...names] = HANDLERS[handler];
  const values = names.map((name) => decoded(input[name]));
  try {
    const result = (kzg[call] as (...values: unknown[]) => unknown)(...values);
    return JSON.stringify(result, (_, value: unknown) => (value instanceof Uint8Array ? hex(value) : value));
  } catch (error) {
    // A refusal names its cause. A panic is a trap.
    if (!(error instanceof Error) || error instanceof WebAssembly.RuntimeError || !error.message) throw error;
    return "null";
  }
}

/** The names of the cases that give their output. */
export function passing(kzg: Kzg, cases: Case[]): string[] {
  return cases.filter((each) => outcome(kzg, each) === JSON.stringify(each.output)).map(({ name }) => name);
}
