import * as check from "./arguments.js";
import { Instance } from "./instance.js";

export type Curve = "bls12-381-g1" | "bls12-381-g2" | "bls12-377" | "bn254";

/** `coordinates` are x and y as big-endian integers, with zeros for the identity. The others are the curve's own. */
export type Encoding = "compressed" | "uncompressed" | "coordinates";

export interface BuildOptions {
  curve: Curve;
  /** The budget for the table, or 0 for the bases alone. */
  tableBytes: number;
  /** That of the bases: `compressed` unless given. */
  encoding?: Encoding;
}

export interface MsmOptions {
  /** That of the sum: `compressed` unless given. */
  encoding?: Encoding;
  /** Takes scalars at or above the group's order too, modulo that order. */
  reduce?: boolean;
}

const WORDS_PER_SCALAR = 4;

/** Precomputed multiples of a list of bases, for any number of MSMs. Its memory goes with its last reference. */
export class Table {
  readonly curve: Curve;
  /** The number of bases. */
  readonly points: number;
  readonly tableBytes: number;
  /** The arithmetic that calls run on. */
  readonly kernel: string;

  private constructor(private readonly instance: Instance) {
    this.curve = instance.text("curve") as Curve;
    this.points = Number(instance.text("points"));
    this.tableBytes = Number(instance.text("table_bytes"));
    this.kernel = instance.text("kernel");
  }

  /** Opens a copy of a table's file, from any platform, and checks it for damage. */
  static async open(file: Uint8Array): Promise<Table> {
    return new Table(await Instance.start("open_table", check.bytes("file", file)));
  }

  /** Builds the table of bases that stand end to end. They must be in the curve's subgroup. */
  static async build(bases: Uint8Array, options: BuildOptions): Promise<Table> {
    const { curve, tableBytes, encoding = "compressed" } = check.options(options, "curve", "tableBytes", "encoding");
    const instance = await Instance.start(
      "build_table",
      check.text("curve", curve),
      check.text("encoding", encoding),
      check.bytes("bases", bases),
      check.integer("tableBytes", tableBytes),
    );
    return new Table(instance);
  }

  /**
   * The sum of `scalars[i] * bases[i]`. Scalars are integers below the group's order, or those as 32 little-endian
   * bytes each, end to end. Fewer scalars than bases use the first bases.
   */
  msm(scalars: readonly (bigint | number)[] | Uint8Array, options: MsmOptions = {}): Uint8Array {
    const { encoding = "compressed", reduce } = check.options(options, "encoding", "reduce");
    const parts = Array.isArray(scalars)
      ? check.integers("scalars", scalars, WORDS_PER_SCALAR)
      : check.bytes("scalars", scalars);
    return this.instance.call(reduce ? "msm_reduced" : "msm", parts, check.text("encoding", encoding));
  }

  /** Computes every entry again from the bases, and throws at the first that is wrong. */
  verify(): void {
    this.instance.call("verify");
  }

  /** The table's file. */
  toBytes(): Uint8Array {
    return this.instance.call("to_bytes");
  }
}
