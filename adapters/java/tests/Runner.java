import ethereum.ckzg4844.CKZG4844JNI;
import ethereum.ckzg4844.CellsAndProofs;
import ethereum.ckzg4844.ProofAndY;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes the calls of jc-kzg-4844 for adapters/trials. */
public final class Runner {
  private static final HexFormat HEX = HexFormat.of();

  private Runner() {}

  private static Stream<String> items(String word) {
    return Arrays.stream(word.split("[\\[,\\]]")).filter(item -> !item.isEmpty());
  }

  private static byte[] bytes(String word) {
    return HEX.parseHex(String.join("", items(word).map(item -> item.substring(2)).toList()));
  }

  private static long[] numbers(String word) {
    return items(word).mapToLong(Long::parseUnsignedLong).toArray();
  }

  private static Supplier<Object> succeeds(Runnable action) {
    return () -> {
      action.run();
      return true;
    };
  }

  /** Decodes a request, so that the call alone is timed. */
  private static Supplier<Object> call(String[] words, String setup) {
    byte[][] in =
        Arrays.stream(words).map(word -> bytes(word.contains("0x") ? word : "")).toArray(byte[][]::new);
    return switch (words[0]) {
      case "load" -> succeeds(() -> CKZG4844JNI.loadTrustedSetup(setup, numbers(words[1])[0]));
      case "blob_to_kzg_commitment" -> () -> CKZG4844JNI.blobToKzgCommitment(in[1]);
      case "compute_kzg_proof" -> () -> CKZG4844JNI.computeKzgProof(in[1], in[2]);
      case "compute_blob_kzg_proof" -> () -> CKZG4844JNI.computeBlobKzgProof(in[1], in[2]);
      case "verify_kzg_proof" -> () -> CKZG4844JNI.verifyKzgProof(in[1], in[2], in[3], in[4]);
      case "verify_blob_kzg_proof" -> () -> CKZG4844JNI.verifyBlobKzgProof(in[1], in[2], in[3]);
      case "verify_blob_kzg_proof_batch" -> {
        long count = items(words[1]).count();
        yield () -> CKZG4844JNI.verifyBlobKzgProofBatch(in[1], in[2], in[3], count);
      }
      case "compute_cells" -> () -> CKZG4844JNI.computeCells(in[1]);
      case "compute_cells_and_kzg_proofs" -> () -> CKZG4844JNI.computeCellsAndKzgProofs(in[1]);
      case "recover_cells_and_kzg_proofs" -> {
        long[] indices = numbers(words[1]);
        yield () -> CKZG4844JNI.recoverCellsAndKzgProofs(indices, in[2]);
      }
      case "verify_cell_kzg_proof_batch" -> {
        long[] indices = numbers(words[2]);
        yield () -> CKZG4844JNI.verifyCellKzgProofBatch(in[1], indices, in[3], in[4]);
      }
      default -> throw new IllegalArgumentException(words[0]);
    };
  }

  private static String shown(Object result) {
    if (result instanceof ProofAndY pair) {
      return shown(pair.getProof()) + HEX.formatHex(pair.getY());
    }
    if (result instanceof CellsAndProofs pair) {
      return shown(pair.getCells()) + HEX.formatHex(pair.getProofs());
    }
    return result instanceof byte[] bytes ? "0x" + HEX.formatHex(bytes) : result.toString();
  }

  private static void answer(Supplier<Object> call) {
    try {
      long start = System.nanoTime();
      Object result = call.get();
      long elapsed = System.nanoTime() - start;
      System.out.println(elapsed + " " + shown(result));
    } catch (RuntimeException error) {
      System.out.println("0 error " + error);
    }
  }

  /**
   * Prints what is Java's own: the state of the setup, and loading from bytes. It tries no missing file, on
   * which the stock library frees memory that it does not own.
   */
  private static void transcript(String setup) throws IOException {
    List<String> lines = Files.readAllLines(Path.of(setup));
    byte[] lagrange = HEX.parseHex(String.join("", lines.subList(2, 4098)));
    byte[] g2 = HEX.parseHex(String.join("", lines.subList(4098, 4163)));
    byte[] monomial = HEX.parseHex(String.join("", lines.subList(4163, 8259)));
    byte[] none = new byte[0];
    List<Runnable> steps =
        List.of(
            CKZG4844JNI::freeTrustedSetup,
            () -> CKZG4844JNI.computeCells(none),
            () -> CKZG4844JNI.verifyBlobKzgProofBatch(none, none, none, 0),
            () -> CKZG4844JNI.loadTrustedSetup(setup, -1),
            () -> CKZG4844JNI.loadTrustedSetup(monomial, lagrange, none, 0),
            () -> CKZG4844JNI.loadTrustedSetup(monomial, lagrange, g2, 0),
            () -> CKZG4844JNI.loadTrustedSetup(setup, 0),
            () -> System.out.println(shown(CKZG4844JNI.blobToKzgCommitment(HEX.parseHex("01".repeat(131072))))),
            () -> CKZG4844JNI.verifyBlobKzgProofBatch(none, none, none, -1),
            CKZG4844JNI::freeTrustedSetup,
            () -> CKZG4844JNI.computeCells(none));
    for (Runnable step : steps) {
      try {
        step.run();
        System.out.println("done");
      } catch (RuntimeException error) {
        System.out.println(error);
      }
    }
  }

  /** Usage: Runner SETUP.txt [transcript] */
  public static void main(String[] arguments) throws IOException {
    CKZG4844JNI.loadNativeLibrary();
    if (arguments.length > 1) {
      transcript(arguments[0]);
      return;
    }
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
    requests.lines().forEach(line -> answer(call(line.split(" "), arguments[0])));
  }
}
