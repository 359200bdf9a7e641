/* Plans, tables, MSMs and threads. Usage: tables FOLDER */
#include "common.h"

#include <dirent.h>
#include <sys/wait.h>
#include <unistd.h>

#define G1 "bls12-381-g1"
#define MOST_SCALAR_BYTES 40

static const fixbase_options BARE = {0};
static char path[4096];

static int threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = -2;
    while (readdir(tasks)) count++;
    closedir(tasks);
    return count;
}

/* An MSM whose scalars are the bytes of a string. */
static void small_msm(uint8_t *sum, fixbase_encoding encoding, const fixbase_table *table, size_t first_base,
                      fixbase_byte_order order, const char *values) {
    fixbase_layout layout;
    size_t point_bytes, width, count = strlen(values);
    OK(fixbase_table_layout(&layout, table));
    OK(fixbase_curve_sizes(&point_bytes, &width, layout.curve, encoding));
    CHECK(point_bytes <= FIXBASE_MAX_POINT_BYTES && width <= MOST_SCALAR_BYTES);
    uint8_t *scalars = calloc(count, width);
    for (size_t i = 0; i < count; i++) scalars[i * width + (order == FIXBASE_BIG_ENDIAN) * (width - 1)] = values[i];
    OK(fixbase_msm(sum, point_bytes, encoding, table, first_base, order, scalars, count * width));
    free(scalars);
}

/* A golden table has the bases 5G, O and -77G. So 31, anything and 2 give G; and 82G - 77G is its first base. */
static void every_curve_maps_builds_saves_and_loads(void) {
    const char *names[] = {"g1", "g2", "bls12-377", "bn254", "bn254-g2", "grumpkin", "mnt4-298", "pallas", "vesta"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char golden_path[64];
        fixbase_table *golden, *built, *loaded;
        fixbase_layout layout, planned, found;
        snprintf(golden_path, sizeof golden_path, "fixtures/v1/%s-bgmw.fxb", names[i]);
        OK(fixbase_table_map(&golden, golden_path, &BARE));
        OK(fixbase_table_layout(&layout, golden));
        CHECK(layout.points == 3 && strstr(layout.curve, names[i]) && strstr(layout.description, "bgmw"));

        fixbase_encoding encoding = (fixbase_encoding)(i % 3);
        fixbase_options options = {.table_bytes = 20000, .kernel = i % 2 ? "scalar" : NULL};
        uint8_t bases[2 * FIXBASE_MAX_POINT_BYTES], sums[2][FIXBASE_MAX_POINT_BYTES];
        size_t width, scalar_bytes;
        OK(fixbase_curve_sizes(&width, &scalar_bytes, layout.curve, encoding));
        small_msm(bases, encoding, golden, 0, FIXBASE_LITTLE_ENDIAN, "\x1f\x63\x02");
        small_msm(bases + width, encoding, golden, 2, FIXBASE_BIG_ENDIAN, "\x01");

        OK(fixbase_plan(&planned, layout.curve, 2, &options));
        OK(fixbase_table_build(&built, layout.curve, encoding, bases, 2 * width, &options));
        OK(fixbase_table_save(built, path));
        OK(fixbase_table_load(&loaded, path, &BARE));
        OK(fixbase_table_layout(&found, loaded));
        CHECK(memcmp(&planned, &found, sizeof found) == 0 && found.table_bytes > 2000 && found.table_bytes <= 20000);

        small_msm(sums[0], encoding, loaded, 0, FIXBASE_BIG_ENDIAN, "\x52\x01");
        small_msm(sums[1], encoding, golden, 0, FIXBASE_LITTLE_ENDIAN, "\x01");
        CHECK(memcmp(sums[0], sums[1], width) == 0 && memcmp(sums[0], bases, width) != 0);
        fixbase_table_free(golden), fixbase_table_free(built), fixbase_table_free(loaded);
    }
}

/* Lagrange points sum to the generator. So with every scalar r - 1, the sum is its negative. */
static void check_lagrange_sum(const fixbase_table *table) {
    uint8_t *scalars = malloc(4096 * 32), sum[48], expected[48];
    for (size_t i = 0; i < 4096; i++)
        unhex(scalars + 32 * i, "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000000", 32);
    unhex(expected, "b7f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb", 48);
    OK(fixbase_msm(sum, 48, FIXBASE_COMPRESSED, table, 0, FIXBASE_BIG_ENDIAN, scalars, 4096 * 32));
    CHECK(memcmp(sum, expected, 48) == 0);
    memset(sum, 0, sizeof sum);
    OK(fixbase_msm_secret(sum, 48, FIXBASE_COMPRESSED, table, 0, FIXBASE_BIG_ENDIAN, scalars, 4096 * 32));
    CHECK(memcmp(sum, expected, 48) == 0);
    free(scalars);
}

static void threads_start_only_when_asked_and_a_forked_child_still_sums(void) {
    buffer bases = read_file("kzg/data/mainnet-g1-lagrange.bin");
    for (size_t count = 0; count <= 3; count += 3) {
        fixbase_table *table;
        fixbase_options options = {.table_bytes = 1 << 20, .scratch_bytes = 1 << 20, .threads = count};
        OK(fixbase_table_build(&table, G1, FIXBASE_COMPRESSED, bases.bytes, bases.length, &options));
        check_lagrange_sum(table);
        CHECK(threads() == 1 + (int)count);

        /* The sanitizer's own locks are not safe across a fork, so let the pool fall asleep first. */
        usleep(200000);
        int status;
        pid_t child = fork();
        if (child == 0) {
            alarm(60);
            check_lagrange_sum(table);
            fixbase_table_free(table);
            _exit(0);
        }
        CHECK(waitpid(child, &status, 0) == child && status == 0);
        fixbase_table_free(table);
    }
    free(bases.bytes);
}

static void bad_tables_are_refused(void) {
    fixbase_table *table = (fixbase_table *)path;
    fixbase_layout layout;
    size_t size;
    uint8_t points[2][48] = {{0xc0}, {0x80, [47] = 4}};
#define BUILD(curve, encoding, bases, bytes, ...) \
    fixbase_table_build(&table, curve, encoding, bases, bytes, &(fixbase_options){__VA_ARGS__})
    FAILS(BUILD(G1, 0, points[0], 96, 0), FIXBASE_BAD_INPUT, "base 1 is on the curve, but not in");
    CHECK(table == NULL);
    FAILS(BUILD(G1, 0, points[0], 47, 0), FIXBASE_BAD_INPUT, "47 bytes");
    FAILS(BUILD(G1, 0, points[0], SIZE_MAX, 0), FIXBASE_BAD_ARGUMENT, "bases: no memory holds");
    FAILS(BUILD(G1, 0, NULL, 48, 0), FIXBASE_BAD_ARGUMENT, "bases: it is null");
    FAILS(BUILD(G1, 3, points[0], 48, 0), FIXBASE_BAD_ARGUMENT, "encoding: 3");
    FAILS(BUILD(NULL, 0, points[0], 48, 0), FIXBASE_BAD_ARGUMENT, "curve: it is null");
    FAILS(BUILD("\xff", 0, points[0], 48, 0), FIXBASE_BAD_ARGUMENT, "the choices are");
    FAILS(BUILD(G1, 0, points[0], 48, .kernel = "gpu"), FIXBASE_BAD_ARGUMENT, "kernel:");
    FAILS(BUILD(G1, 0, points[0], 48, .threads = SIZE_MAX), FIXBASE_BAD_ARGUMENT, "threads:");
    FAILS(BUILD(G1, 0, points[0], 48, .reserved = {0, 1}), FIXBASE_BAD_ARGUMENT, "reserved");
    FAILS(fixbase_table_build(NULL, G1, 0, points[0], 48, &BARE), FIXBASE_BAD_ARGUMENT, "table: it is null");
    FAILS(fixbase_table_build(&table, G1, 0, points[0], 48, NULL), FIXBASE_BAD_ARGUMENT, "options: it is null");

    FAILS(fixbase_plan(&layout, G1, 100, &(fixbase_options){.table_bytes = 100}), FIXBASE_NO_ROOM, "table budget");
    FAILS(fixbase_plan(&layout, G1, 100, &(fixbase_options){.scratch_bytes = 1}), FIXBASE_NO_ROOM, "scratch budget");
    fixbase_status status = fixbase_plan(&layout, G1, SIZE_MAX, &BARE);
    CHECK(status != FIXBASE_OK && status != FIXBASE_INTERNAL);
    FAILS(fixbase_plan(NULL, G1, 100, &BARE), FIXBASE_BAD_ARGUMENT, "layout: it is null");
    FAILS(fixbase_curve_sizes(&size, NULL, G1, 0), FIXBASE_BAD_ARGUMENT, "scalar_bytes: it is null");

    FAILS(fixbase_table_load(&table, "fixtures/blob.hex", &BARE), FIXBASE_BAD_FILE, "not a fixbase table");
    FAILS(fixbase_table_map(&table, "fixtures/missing", &BARE), FIXBASE_BAD_FILE, "fixtures/missing: ");
    FAILS(fixbase_table_map(&table, NULL, &BARE), FIXBASE_BAD_ARGUMENT, "path: it is null");
    FAILS(fixbase_table_save(NULL, path), FIXBASE_BAD_ARGUMENT, "table: it is null");
    FAILS(fixbase_table_layout(&layout, NULL), FIXBASE_BAD_ARGUMENT, "table: it is null");
    fixbase_table_free(NULL);
}

static void bad_msms_are_refused(void) {
    fixbase_table *table;
    uint8_t sum[48], scalars[4 * 32], identity[48] = {0xc0};
    memset(scalars, 0xff, sizeof scalars);
    OK(fixbase_table_load(&table, "fixtures/v1/g1-lfg.fxb", &BARE));
    OK(fixbase_msm(sum, 48, 0, table, 0, 0, NULL, 0));
    CHECK(memcmp(sum, identity, 48) == 0);
    FAILS(fixbase_msm(sum, 48, 0, table, 0, FIXBASE_BIG_ENDIAN, scalars, 32), FIXBASE_BAD_INPUT, "scalar 0");
    FAILS(fixbase_msm(sum, 48, 0, table, 0, FIXBASE_LITTLE_ENDIAN, scalars, 32), FIXBASE_BAD_INPUT, "scalar 0");

    /* 2^256 - 1 modulo the order. */
    uint8_t residue[32], expected[48];
    unhex(residue, "1824b159acc5056f998c4fefecbc4ff55884b7fa0003480200000001fffffffd", 32);
    OK(fixbase_msm(expected, 48, 0, table, 0, FIXBASE_BIG_ENDIAN, residue, 32));
    for (int order = FIXBASE_LITTLE_ENDIAN_REDUCED; order <= FIXBASE_BIG_ENDIAN_REDUCED; order++) {
        OK(fixbase_msm(sum, 48, 0, table, 0, order, scalars, 32));
        CHECK(memcmp(sum, expected, 48) == 0);
    }

    memset(scalars, 1, sizeof scalars);
    FAILS(fixbase_msm(sum, 48, 0, table, 0, 0, scalars, 128), FIXBASE_BAD_INPUT, "3 bases");
    FAILS(fixbase_msm(sum, 48, 0, table, SIZE_MAX, 0, scalars, 64), FIXBASE_BAD_INPUT, "3 bases");
    FAILS(fixbase_msm(sum, 48, 0, table, 0, 0, scalars, 33), FIXBASE_BAD_INPUT, "33 bytes");
    FAILS(fixbase_msm(sum, 48, 0, table, 0, 0, scalars, SIZE_MAX - 31), FIXBASE_BAD_ARGUMENT, "scalars: no memory");
    FAILS(fixbase_msm(sum, 48, 0, table, 0, 0, NULL, 32), FIXBASE_BAD_ARGUMENT, "scalars: it is null");
    FAILS(fixbase_msm(sum, 48, 0, table, 0, 2, scalars, 32), FIXBASE_BAD_ARGUMENT, "byte_order: 2");
    FAILS(fixbase_msm(sum, 48, 0, NULL, 0, 0, scalars, 32), FIXBASE_BAD_ARGUMENT, "table: it is null");
    FAILS(fixbase_msm(sum, 48, FIXBASE_UNCOMPRESSED, table, 0, 0, scalars, 32), FIXBASE_BAD_ARGUMENT, "takes 96");
    FAILS(fixbase_msm(NULL, 48, 0, table, 0, 0, scalars, 32), FIXBASE_BAD_ARGUMENT, "sum: it is null");
    FAILS(fixbase_table_save(table, "fixtures/missing/table.fxb"), FIXBASE_BAD_FILE, "fixtures/missing");
    fixbase_table_free(table);
}

static void no_file_is_lost_and_a_changed_one_is_noticed(void) {
    fixbase_table *table, *mapped;
    uint8_t sum[48], scalar[32] = {1};
    OK(fixbase_table_load(&table, "fixtures/v1/g1-lfg.fxb", &BARE));
    OK(fixbase_table_save(table, path));
    OK(fixbase_table_map(&mapped, path, &BARE));
    FILE *file = fopen(path, "w");
    CHECK(fputs("a key", file) >= 0 && fclose(file) == 0);
    FAILS(fixbase_msm(sum, 48, 0, mapped, 0, 0, scalar, 32), FIXBASE_BAD_FILE, "changed in place");
    FAILS(fixbase_table_save(table, path), FIXBASE_BAD_FILE, "not a table");
    buffer kept = read_file(path);
    CHECK(kept.length == 5 && memcmp(kept.bytes, "a key", 5) == 0 && remove(path) == 0);
    free(kept.bytes), fixbase_table_free(table), fixbase_table_free(mapped);
}

int main(int argc, char **argv) {
    CHECK(argc == 2 && *fixbase_error() == 0);
    snprintf(path, sizeof path, "%s/table.fxb", argv[1]);
    every_curve_maps_builds_saves_and_loads();
    bad_tables_are_refused();
    bad_msms_are_refused();
    no_file_is_lost_and_a_changed_one_is_noticed();
    threads_start_only_when_asked_and_a_forked_child_still_sums();
    puts("tables: ok");
}
