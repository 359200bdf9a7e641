//! Text files of bases, as people save them and as they break them.

use fixbase::bls12_381::G1;

use crate::common::*;

fn with_line(text: &str, number: usize, edit: impl Fn(&str) -> String) -> String {
    (1..)
        .zip(text.lines())
        .map(|(n, line)| if n == number { edit(line) } else { line.into() } + "\n")
        .collect()
}

#[test]
fn saved_files_read_as_clean_ones() {
    for clean in [setup_text(), setup_json(), lines(&lagrange::<ArkG1>(8))] {
        let expected = read::<G1>(&clean).unwrap();
        for (form, bytes) in saved_forms(&clean) {
            assert_eq!(
                read::<G1>(bytes).unwrap_or_else(|error| panic!("{form}: {error}")),
                expected,
                "{form}"
            );
        }
    }
}

#[test]
fn lists_may_be_quoted_wrapped_and_enveloped() {
    let points = monomial::<ArkG1>(5);
    let hex = hex_of(&points);
    let each = |line: fn(&str) -> String| hex.iter().map(|point| line(point) + "\n").collect::<String>();
    let dump = |width| {
        hex.concat().as_bytes().chunks(width).map(|l| str::from_utf8(l).unwrap().to_owned() + "\n").collect()
    };
    for file in [
        each(|p| format!("0x{p}")),
        each(|p| format!("\"0X{p}\",")),
        each(|p| format!("“{p}” # a point")),
        each(|p| format!("0x{}\n  {}", &p[..61], &p[61..])),
        dump(60),
        dump(2),
        hex.concat(),
        format!("5\n{}", lines(&points)),
        format!("{hex:?}"),
        format!("{hex:?}").replace('"', "'"),
        format!(r#"{{"id": 1, "result": {hex:?}}}"#),
        format!(r#"{{"result": "0x{}"}}"#, hex.concat()),
    ] {
        assert_eq!(read::<G1>(&file).unwrap_or_else(|error| panic!("{file}: {error}")), raw(&points));
    }
}

/// The subgroup of a plain list is checked when its table is built.
fn read_and_check(text: String) -> fixbase_tablegen::Result<()> {
    let bases = fixbase_tablegen::Bases::<G1>::read(&input(text), Default::default())?;
    bases.to_points()?.check().map_err(|error| bases.locate(error))
}

#[test]
fn a_damaged_line_is_named() {
    let off_curve = format!("8{:095}", 1);
    for clean in [setup_text(), setup_json(), lines(&lagrange::<ArkG1>(8))] {
        for (number, point) in [(3, 0), (6, 3)].map(|(n, i)| (n - 2 * usize::from(clean.len() < 800), i)) {
            let point = &hex_of(&lagrange::<ArkG1>(8))[point];
            let cases = [
                (point[..94].to_owned(), "94 hex digits"),
                (point[..95].to_owned(), "95 hex digits"),
                (format!("{point}00"), "98 hex digits"),
                (format!("g{}", &point[1..]), "is not a hex digit"),
                (format!("\u{1b}{}", &point[1..]), ""),
                (off_curve.clone(), "not on the curve"),
                (format!("8{:095}", 0), "outside the prime-order subgroup"),
                (format!("9f{}", &point[2..]), "not below the field's modulus"),
                (format!("c{}", &point[1..]), "flag bits"),
            ];
            for (damaged, cause) in cases {
                let message = read_and_check(clean.replace(point, &damaged)).unwrap_err().to_string();
                assert!(message.contains(cause) && !message.contains('\u{1b}'), "{message}");
                assert!(message.starts_with(&format!("file, line {number}")), "{message}");
            }
        }
    }
}

#[test]
fn a_setup_must_match_its_header_and_its_labels() {
    let text = setup_text();
    let first_lines = |n| text.lines().take(n).collect::<Vec<_>>().join("\n");
    assert_refused(
        read::<G1>(with_line(&text, 5, |_| String::new())),
        "line 11: 192 hex digits stand where a G1",
    );
    assert_refused(
        read::<G1>(with_line(&text, 5, |line| format!("{line}\n{line}"))),
        "line 11: 96 hex digits",
    );
    assert_refused(read::<G1>(first_lines(6)), "ends after 4 G1 points");
    assert_refused(read::<G1>(first_lines(20)), "ends after 7 G1 monomial points");
    assert_refused(
        read::<G1>(text.clone() + &lines(&monomial::<ArkG1>(1))),
        "line 22: this line is one too many",
    );
    assert_refused(
        read::<G1>(with_line(&text, 5, |_| hex_of(&monomial::<ArkG1>(2)).remove(1))),
        "do not sum to the generator",
    );
    // x = 4 is on the curve, outside the subgroup.
    assert_refused(
        read::<G1>(with_line(&text, 5, |_| format!("8{:095}", 4))),
        "line 5 (G1[2]): this point is outside",
    );
    assert_refused(
        read::<G1>(format!("9\n{}", lines(&monomial::<ArkG1>(8)))),
        "count is 9, but 8 points follow",
    );

    let (l, m) = (hex_of(&lagrange::<ArkG1>(8)), hex_of(&monomial::<ArkG1>(8)));
    assert_refused(read::<G1>(format!(r#"{{"g1_lagrange": {m:?}}}"#)), "monomial and not Lagrange");
    assert_refused(read::<G1>(format!(r#"{{"g1_monomial": {l:?}}}"#)), "start with the generator");
    assert_refused(read::<G1>(format!(r#"{{"g1_lagrange": {l:?}, "g1_lagrange": {l:?}}}"#)), "appears twice");
    assert_refused(read::<G1>(format!(r#"{{"g1_lagrange": {:?}}}"#, &l[..7])), "not a power of two");
    assert_refused(
        read::<G1>(format!(r#"{{"g1_lagrange": {:?}, "g1_monomial": {m:?}}}"#, &l[..4])),
        "has 8 points, but",
    );
}

#[test]
fn no_point_of_a_json_list_is_passed_over() {
    let point = &hex_of(&monomial::<ArkG1>(1))[0];
    for other in ["null", "7", "[]", "{}", "\"\"", &format!("[{point:?}]"), &format!("{{\"x\": {point:?}}}")]
    {
        for list in [format!("[{other}, {point:?}]"), format!("[{point:?}, {other}, {point:?}]")] {
            assert!(read::<G1>(format!(r#"{{"points": {list}}}"#)).is_err(), "{list}");
            assert!(read::<G1>(&list).is_err(), "{list}");
        }
    }
    assert_refused(read::<G1>(format!("[{point:?},\n{point:?}")), "line 2: the file is cut short");
    assert_refused(read::<G1>(&setup_json()[..900]), "the file is cut short");
    assert_refused(read::<G1>(r#"{"error": {"code": -1, "message": "pruned"}}"#), "error reply: `pruned`");
}

#[test]
fn limits_hold() {
    assert_refused(read::<G1>(r#"{"a":"#.repeat(100_000)), "recursion limit");
    assert_refused(read::<G1>("[".repeat(100_000)), "the file is cut short");
    let long = "a".repeat((16 << 20) + 8);
    assert_refused(read::<G1>(&long), "a line may be 16.0 MiB long");
    assert_refused(read::<G1>(format!(r#"{{"note": "{long}"}}"#)), "a JSON value may be 16.0 MiB long");
}

#[test]
fn a_setup_may_have_its_hex_in_groups() {
    let text = setup_text();
    for size in [2, 4, 8, 16, 32] {
        let grouped =
            |line: &str| Vec::from_iter(line.as_bytes().chunks(size).map(String::from_utf8_lossy)).join(" ");
        let file = Vec::from_iter(text.lines().map(grouped)).join("\n");
        assert_eq!(read::<G1>(file).unwrap(), read::<G1>(&text).unwrap());
    }
}

#[test]
fn no_point_of_a_list_is_dropped_or_taken_from_a_table() {
    let points = monomial::<ArkG1>(4);
    let [a, b, c, d] = &hex_of(&points)[..] else { unreachable!() };
    assert_refused(read::<G1>(format!("{a}\n#ÜBERLAUF!\n{c}\n")), "line 2: this `#` may start");
    assert_refused(read::<G1>(format!("{a},,{c}\n")), "a value is missing");
    assert_refused(read::<G1>(format!("{a},{b}\n{c},{d}\n")), "line 1: this is a row of a table");
    assert_refused(read::<G1>(format!(r#"{{"points": ["{a}", []]}}"#)), "(points[1])");
    assert_eq!(read::<G1>(format!("4\n{a} {b} {c} {d}\n")).unwrap(), raw(&points));
}

#[test]
fn broken_json_is_placed_on_the_files_own_line() {
    let point = &hex_of(&monomial::<ArkG1>(1))[0];
    let file = format!("A title\n\n{{\"points\": [\"{point}\"\r\n\r\"{point}\"]}}");
    assert_refused(read::<G1>(file), "file, line 5: this is not valid JSON");
}

#[test]
fn a_title_is_passed_over_and_a_damaged_first_point_is_not() {
    let points = monomial::<ArkG1>(3);
    let below = |head: &str| input(format!("{head}\n{}", lines(&points)));
    for title in [
        "x",
        "g1_lagrange",
        "Bases:",
        "**Powers**",
        "== Run 12 ==",
        "---",
        "My bases\npoint",
        "Report\n\"\"\nhex",
        "Data\n\ncommitment",
    ] {
        let file = below(title);
        assert_eq!(read_input::<G1>(&file, Default::default()).unwrap(), raw(&points), "{title}");
        assert!(file.notes()[0].starts_with("file, line 1: skipped"));
    }
    let point = &hex_of(&points)[1];
    let spaced = Vec::from_iter(point.as_bytes().chunks(4).map(String::from_utf8_lossy)).join(" ");
    let marks = [
        "NaN",
        "<nil>",
        "-inf",
        "n.a.",
        "\\N",
        "Err:504",
        "=SUM(A1:A9)",
        "Some(5)",
        "error: timed out",
        "Not Found",
        "Forbidden",
    ];
    let cells =
        ["\"\"", "''", "?", "#REF!", "#Fehler", "#N/A Requesting Data", "#######", "\"#NOMBRE!\"", "#值!"];
    for damaged in
        marks.into_iter().chain(cells).chain([&*format!("O{point}"), &format!("g{}", &spaced[1..])])
    {
        assert_refused(read_input::<G1>(&below(damaged), Default::default()), "file, line 1");
    }
    for damaged in marks.into_iter().chain(cells).chain(["oops"]) {
        for above in ["Bases", point] {
            assert_refused(
                read_input::<G1>(&below(&format!("{above}\n{damaged}")), Default::default()),
                "file, line 2",
            );
        }
    }
    // A count shows that no point was lost.
    assert_eq!(
        read_input::<G1>(&below("Bases\nby me\n#draft\n3"), Default::default()).unwrap(),
        raw(&points)
    );
}
