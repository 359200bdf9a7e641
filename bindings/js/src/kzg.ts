import * as check from "./arguments.js";
import { type Argument, Instance } from "./instance.js";

export const BYTES_PER_BLOB = 131072;
export const BYTES_PER_CELL = 2048;
export const CELLS_PER_EXT_BLOB = 128;
const BYTES_PER_POINT = 48;
const BYTES_PER_SCALAR = 32;

type Bytes = Uint8Array;
type List = readonly Uint8Array[];
type Indices = readonly (number | bigint)[];
export type CellsAndProofs = [cells: Bytes[], proofs: Bytes[]];

export interface KzgOptions {
  /** The budget for both tables together: 16 MiB unless given, and 0 for none. */
  tableBytes?: number;
}

/**
 * The calls of EIP-4844 and EIP-7594. A false proof gives `false`, and malformed input throws.
 * None uses `this`, so they may be passed around alone.
 */
export interface KzgCalls {
  /** Commits to a blob. */
  blobToKzgCommitment: (blob: Bytes) => Bytes;
  /** Opens a blob's polynomial at `z`. */
  computeKzgProof: (blob: Bytes, z: Bytes) => [proof: Bytes, y: Bytes];
  /** Proves that `commitment` is the blob's. */
  computeBlobKzgProof: (blob: Bytes, commitment: Bytes) => Bytes;
  verifyKzgProof: (commitment: Bytes, z: Bytes, y: Bytes, proof: Bytes) => boolean;
  verifyBlobKzgProof: (blob: Bytes, commitment: Bytes, proof: Bytes) => boolean;
  verifyBlobKzgProofBatch: (blobs: List, commitments: List, proofs: List) => boolean;
  /** Extends a blob to its 128 cells. */
  computeCells: (blob: Bytes) => Bytes[];
  /** Extends a blob, and proves each cell. */
  computeCellsAndKzgProofs: (blob: Bytes) => CellsAndProofs;
  /** All cells and proofs from 64 or more cells, whose indices ascend. */
  recoverCellsAndKzgProofs: (cellIndices: Indices, cells: List) => CellsAndProofs;
  /** Each list has one item for each cell. */
  verifyCellKzgProofBatch: (commitments: List, cellIndices: Indices, cells: List, proofs: List) => boolean;
}

export interface Kzg extends KzgCalls, ReturnType<typeof kzgWasmNames> {
  /** Builds a table now, so that no later call waits for it. */
  prepare: (work: "commitments" | "cellProofs") => void;
  /** The size of the tables that have been built so far. */
  tableBytes: () => number;
}

/** The calls on the setup of Ethereum's mainnet, which is in the package. viem and ethers take them as `kzg`. */
export async function loadKzg(options: KzgOptions = {}): Promise<Kzg> {
  const { tableBytes = 16 << 20 } = check.options(options, "tableBytes");
  const instance = await Instance.start("load_kzg", check.integer("tableBytes", tableBytes));
  const calls = callsOn(instance);
  return {
    ...calls,
    ...kzgWasmNames(calls),
    prepare(work: string) {
      if (work === "commitments") instance.call("prepare_commitments");
      else if (work === "cellProofs") instance.call("prepare_cell_proofs");
      else throw new RangeError(`work: ${work} is neither commitments nor cellProofs`);
    },
    tableBytes: () => Number(instance.text("table_bytes")),
  };
}

function callsOn(instance: Instance): KzgCalls {
  const call = instance.call.bind(instance);
  const holds = (name: string, ...values: Argument[]): boolean => call(name, ...values)[0] === 1;
  return {
    blobToKzgCommitment: (blob) => call("blob_to_kzg_commitment", aBlob(blob)),
    computeKzgProof(blob, z) {
      const result = call("compute_kzg_proof", aBlob(blob), scalar("z", z));
      return [result.slice(0, BYTES_PER_POINT), result.slice(BYTES_PER_POINT)];
    },
    computeBlobKzgProof: (blob, commitment) =>
      call("compute_blob_kzg_proof", aBlob(blob), point("commitment", commitment)),
    verifyKzgProof: (commitment, z, y, proof) =>
      holds("verify_kzg_proof", point("commitment", commitment), scalar("z", z), scalar("y", y), point("proof", proof)),
    verifyBlobKzgProof: (blob, commitment, proof) =>
      holds("verify_blob_kzg_proof", aBlob(blob), point("commitment", commitment), point("proof", proof)),
    verifyBlobKzgProofBatch: (blobs, commitments, proofs) =>
      holds(
        "verify_blob_kzg_proof_batch",
        check.list("blobs", blobs, BYTES_PER_BLOB),
        check.list("commitments", commitments, BYTES_PER_POINT),
        check.list("proofs", proofs, BYTES_PER_POINT),
      ),
    computeCells: (blob) => cut(call("compute_cells", aBlob(blob)), BYTES_PER_CELL),
    computeCellsAndKzgProofs: (blob) => cellsAndProofs(call("compute_cells_and_kzg_proofs", aBlob(blob))),
    recoverCellsAndKzgProofs: (cellIndices, cells) =>
      cellsAndProofs(
        call(
          "recover_cells_and_kzg_proofs",
          check.integers("cellIndices", cellIndices),
          check.list("cells", cells, BYTES_PER_CELL),
        ),
      ),
    verifyCellKzgProofBatch: (commitments, cellIndices, cells, proofs) =>
      holds(
        "verify_cell_kzg_proof_batch",
        check.list("commitments", commitments, BYTES_PER_POINT),
        check.integers("cellIndices", cellIndices),
        check.list("cells", cells, BYTES_PER_CELL),
        check.list("proofs", proofs, BYTES_PER_POINT),
      ),
  };
}

/** kzg-wasm's names for the calls. Its `computeBlobProof` is left out, since that name makes ethers pass hex text. */
function kzgWasmNames(calls: KzgCalls) {
  const named = ([cells, proofs]: CellsAndProofs) => ({ cells, proofs });
  return {
    blobToKZGCommitment: calls.blobToKzgCommitment,
    computeBlobKZGProof: calls.computeBlobKzgProof,
    verifyKZGProof: calls.verifyKzgProof,
    verifyProof: calls.verifyKzgProof,
    verifyBlobKZGProof: calls.verifyBlobKzgProof,
    verifyBlobKZGProofBatch: calls.verifyBlobKzgProofBatch,
    verifyBlobProofBatch: calls.verifyBlobKzgProofBatch,
    computeCellsAndProofs: calls.computeCellsAndKzgProofs,
    computeCellsAndKZGProofs: (blob: Bytes) => named(calls.computeCellsAndKzgProofs(blob)),
    recoverCellsAndProofs: calls.recoverCellsAndKzgProofs,
    recoverCellsFromKZGProofs: (cellIndices: Indices, cells: List) =>
      named(calls.recoverCellsAndKzgProofs(cellIndices, cells)),
    verifyCellKZGProofBatch: calls.verifyCellKzgProofBatch,
  };
}

const aBlob = (value: Bytes): Argument => check.bytes("blob", value, BYTES_PER_BLOB);
const point = (name: string, value: Bytes): Argument => check.bytes(name, value, BYTES_PER_POINT);
const scalar = (name: string, value: Bytes): Argument => check.bytes(name, value, BYTES_PER_SCALAR);

function cut(bytes: Bytes, size: number): Bytes[] {
  return Array.from({ length: bytes.length / size }, (_, index) => bytes.slice(index * size, (index + 1) * size));
}

function cellsAndProofs(bytes: Bytes): CellsAndProofs {
  const end = CELLS_PER_EXT_BLOB * BYTES_PER_CELL;
  return [cut(bytes.subarray(0, end), BYTES_PER_CELL), cut(bytes.subarray(end), BYTES_PER_POINT)];
}
