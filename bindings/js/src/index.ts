export { BYTES_PER_BLOB, BYTES_PER_CELL, CELLS_PER_EXT_BLOB, loadKzg } from "./kzg.js";
export type { CellsAndProofs, Kzg, KzgCalls, KzgOptions } from "./kzg.js";
export { Table } from "./table.js";
export type { BuildOptions, Curve, Encoding, MsmOptions } from "./table.js";
