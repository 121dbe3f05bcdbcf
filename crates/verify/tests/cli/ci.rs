//! Denied warnings, annotations, JUnit, the Markdown summary and baselines.

use quick_xml::events::Event;

use super::*;

const HOSTILE: &str =
    "a|b `c` <img src=x> [d](e) &amp; \"100%0A\" ]]> ##[error]f\n::error::g \u{1b}[2J \u{ffff}";

/// A level with a warning about a piece, and hostile text wherever a designer can put it.
fn hostile() -> Value {
    let mut level = duck();
    (level["name"], level["hint"]) = (json!(HOSTILE), json!(HOSTILE));
    level["tnt"] = json!([{ "id": HOSTILE, "at": [25, 0.3] }]);
    level
}

#[test]
fn a_denied_warning_fails_its_level_and_keeps_it_from_being_recorded() {
    let folder = Folder::with(&hostile());
    let run = folder.check("--deny-warnings --write");
    assert_eq!((run.code, &run.find("overlap")["severity"]), (1, &json!("error")));
    assert!(!folder.has("hut.measured.json"));
}

#[test]
fn annotations_are_the_only_commands_in_the_log() {
    let (folder, text) = (Folder::new(), format!("{:#}", hostile()));
    let (path, escaped) =
        if cfg!(unix) { ("::a,b%.json", "%3A%3Aa%2Cb%25.json") } else { ("a,b%.json", "a%2Cb%25.json") };
    folder.write(path, &text);
    let line = text.lines().position(|line| line.contains("\"tnt\"")).unwrap() + 2;
    for format in ["text", "json"] {
        let run = folder.run(&format!("{path} --shots 20 --github --format {format}"));
        let log = format!("{}{}", run.stdout, run.stderr);
        let (commands, others): (Vec<_>, Vec<_>) =
            log.lines().partition(|line| line.trim_start().starts_with("::"));
        assert!(commands.iter().all(|line| line.starts_with(&format!("::warning file={escaped},"))), "{log}");
        assert!(!others.concat().contains("##[") && !log.contains('\u{1b}'), "{log}");
        assert!(commands[0].contains(&format!(",line={line},col=5,title=overlap::")), "{log}");
        assert!(commands[0].contains("100%250A"), "{log}");
    }
    assert_eq!(folder.run(". --shots 20 --github --format json").line()["name"], HOSTILE);
}

#[test]
fn junit_has_a_case_for_each_level_and_is_not_taken_for_one() {
    let folder = Folder::with(&hostile());
    folder.write("a&b.json", "{");
    folder.write("c.json", hut_with("birds", json!([])));
    for _ in 0..2 {
        assert_eq!(folder.check("--junit out.xml").lines().len(), 3);
    }
    let xml = folder.read("out.xml");
    assert!(
        xml.contains(r#"tests="3" failures="1" errors="1""#) && !xml.contains(['\u{1b}', '\u{ffff}']),
        "{xml}"
    );
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(&xml), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) => elements.push(tag.name().as_ref().to_owned()),
            Event::Eof => break,
            _ => {}
        }
    }
    let cases = "testcase error system-out testcase failure system-out testcase system-out";
    assert_eq!(elements.join(" "), format!("testsuites testsuite {cases}"));
}

#[test]
fn the_summary_has_problems_and_a_row_for_each_level_with_no_markup_of_theirs() {
    let folder = Folder::with(&hostile());
    folder.check("--summary out/summary.md");
    let summary = folder.read("out/summary.md");
    assert!(
        summary.contains("1 level: 1 passed") && summary.contains("- `overlap` in ./hut.json, line 1"),
        "{summary}"
    );
    let row = summary.lines().last().unwrap();
    assert!(row.starts_with(r"| a\|b \`c\` &lt;img src=x&gt; \[d\](e) &amp;amp;"), "{row}");
    assert_eq!(row.replace(r"\|", "").matches('|').count(), 9);
    assert!(!summary.contains(['<', '\u{1b}']));
}

#[test]
fn an_output_never_replaces_a_level_or_a_record() {
    let folder = Folder::with(&duck());
    folder.check("--write");
    for (flag, file) in [("--junit", "hut.json"), ("--summary", "hut.measured.json")] {
        let before = folder.read(file);
        assert_eq!((folder.check(&format!("{flag} {file}")).code, folder.read(file)), (2, before));
    }
}

#[test]
fn a_baseline_shows_what_changed_came_moved_and_went() {
    let folder = Folder::new();
    let write = |path: &str, name: &str, birds: Value| {
        let mut level = duck();
        (level["name"], level["birds"]) = (json!(name), birds);
        folder.write(path, level);
    };
    for name in ["a", "b", "c", "d"] {
        write(&format!("{name}.json"), name, json!(["basic"]));
    }
    let before = folder.check("").stdout;
    let utf16: Vec<u8> =
        format!("\u{feff}{before}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.0.path().join("before.json"), utf16).unwrap();
    assert!(folder.check("--baseline before.json").lines().iter().all(|line| line["changes"] == json!([])));

    write("b.json", "b", json!([]));
    fs::rename(folder.0.path().join("c.json"), folder.0.path().join("e.json")).unwrap();
    fs::remove_file(folder.0.path().join("d.json")).unwrap();
    write("f.json", "f", json!(["basic"]));
    let run = folder.check("--baseline before.json --summary out.md");
    let changes: Vec<Value> = run.lines().iter().map(|line| line["changes"].clone()).collect();
    let change = |field: &str, before: Value, after: Value| json!({ "field": field, "before": before, "after": after });
    assert_eq!(changes[0], json!([]));
    for expected in [
        change("status", json!("pass"), json!("fail")),
        change("best_score", json!(5000), json!(null)),
        change("problems", json!(null), json!("no-win")),
        change("problems", json!("flat-scores"), json!(null)),
    ] {
        assert!(changes[1].as_array().unwrap().contains(&expected), "{expected} in {}", changes[1]);
    }
    assert_eq!(changes[2], json!([change("path", json!("c.json"), json!("e.json"))]));
    assert_eq!(changes[3], json!([change("path", json!(null), json!("f.json"))]));
    assert_eq!(run.stderr, "gone since the baseline: d.json\n");
    assert!(folder.read("out.md").contains("3 changed and 1 gone"));

    let shards = [1, 2].map(|shard| folder.check(&format!("--baseline before.json --shard {shard}/2")));
    assert_eq!(shards.each_ref().map(|shard| &shard.stdout[..]).concat(), run.stdout);
    assert_eq!(shards.map(|shard| shard.stderr).concat(), run.stderr);
    let text = folder.run(". --shots 100 --baseline before.json").stdout;
    assert!(text.contains("status pass → fail") && text.contains("moved from c.json"), "{text}");
}

#[test]
fn a_bad_baseline_is_refused_with_its_line() {
    let folder = Folder::with(&duck());
    folder.write("before.jsonl", format!("{}\n[1]", folder.check("").stdout));
    let run = folder.check("--baseline before.jsonl");
    assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains("line 3"), "{}", run.stderr);
}
