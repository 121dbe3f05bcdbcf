//! Finding level files, and reporting bad ones.

use serde_json::json;

use crate::{Folder, hut, hut_with};

#[test]
fn folders_are_walked_in_name_order_and_a_bad_file_stops_nothing() {
    let folder = Folder::new();
    for name in ["c.json", "b/inner.JSON", ".hidden/x.json", "a.replay.json", "a.measured.json", "notes.txt"]
    {
        folder.write(name, hut());
    }
    folder.write("b.xml", "<Level>");
    folder.write("d.json", hut_with("birds", json!([])));
    let run = folder.check("");
    let verdicts: Vec<String> =
        run.lines().iter().map(|line| format!("{} {}", line["path"], line["status"])).collect();
    let expected = ["./b/inner.JSON pass", "./b.xml error", "./c.json pass", "./d.json fail"];
    assert_eq!((run.code, verdicts.join("\n").replace('"', "")), (2, expected.join("\n")));
}

#[test]
fn bad_usage_and_no_level_exit_with_two() {
    let folder = Folder::new();
    for args in ["", ".", "missing.json", ". --shots 0", ". --jobs 0", ". --write --quick", ". --format yaml"]
    {
        let run = folder.run(args);
        assert!(run.code == 2 && !(run.stdout + &run.stderr).is_empty(), "{args}");
    }
}

#[test]
fn a_typo_gets_its_line_an_excerpt_and_a_suggestion() {
    let folder = Folder::new();
    let text = format!("{:#}", hut()).replace("\"ice\"", "\"ise\"");
    let line = text.lines().position(|line| line.contains("ise")).unwrap() + 1;
    folder.write("hut.json", text);
    let run = folder.run("hut.json");
    for part in [&format!("hut.json:{line}:"), "\"material\": \"ise\"", "did you mean `ice`?"] {
        assert!(run.code == 2 && run.stdout.contains(part), "{}", run.stdout);
    }
}

#[test]
fn a_designers_text_cannot_steer_the_terminal() {
    let mut level = hut_with("tnt", json!([{ "id": "\u{1b}[2J\nfake  pass", "at": [25, 0.3] }]));
    level["name"] = json!("\u{1b}]0;title\u{7}");
    let stdout = Folder::with(&level).run(". --shots 20").stdout;
    assert!(
        stdout.contains("[2J") && !stdout.contains(['\u{1b}', '\u{7}']) && !stdout.contains("\nfake"),
        "{stdout}"
    );
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_passed_over_unless_it_is_named_like_a_level() {
    let folder = Folder::with(&hut_with("pigs", json!([])));
    let link =
        |name: &str, target: &str| std::os::unix::fs::symlink(target, folder.0.path().join(name)).unwrap();
    for name in ["notes.txt", "assets", ".#hut.json", "a.replay.json", "a.measured.json"] {
        link(name, "missing");
    }
    link("circle", "circle");
    let run = folder.check("");
    assert_eq!((run.code, run.lines().len()), (0, 1));
    link("a.json", "missing");
    folder.check("").problem(2, "unreadable");
}

#[test]
fn the_next_run_removes_what_a_killed_write_left_but_not_a_write_under_way() {
    let folder = Folder::new();
    folder.write("a/hut.json", hut_with("pigs", json!([])));
    let names =
        ["a/.birds-dead00.partial", "out/.birds-dead00.partial", "a/.birds-live00.partial", "a/.birds-notes"];
    for args in [".", "a/hut.json"] {
        names.iter().for_each(|name| folder.write(name, "{"));
        let writer = std::fs::File::open(folder.0.path().join(names[2])).unwrap();
        writer.lock().unwrap();
        assert_eq!(folder.run(&format!("{args} --summary out/a.md")).code, 0);
        assert_eq!(names.map(|name| folder.has(name)), [false, false, true, true]);
    }
}

#[test]
fn writes_survive_the_removal_of_leftovers_beside_them() {
    let folder = Folder::new();
    let path = folder.0.path().join("a.txt");
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| (0..100).try_for_each(|count| birds_rules::file::write(&path, &[count])));
        while !writer.is_finished() {
            birds_rules::file::remove_leftovers(folder.0.path());
        }
        writer.join().unwrap().unwrap();
    });
    assert_eq!((std::fs::read(&path).unwrap(), folder.0.path().read_dir().unwrap().count()), (vec![99], 1));
}

#[cfg(unix)]
#[test]
fn an_output_does_not_replace_a_special_file() {
    let folder = Folder::with(&hut_with("pigs", json!([])));
    let _socket = std::os::unix::net::UnixListener::bind(folder.0.path().join("out")).unwrap();
    let run = folder.check("--junit out");
    assert!(run.code == 2 && run.stderr.contains("not an ordinary file"), "{}", run.stderr);
}

#[test]
fn exit_codes_hold_when_standard_error_cannot_be_written() {
    let folder = Folder::with(&hut_with("birds", json!([])));
    folder.write("old.xml", include_str!("../../../birds-rules/tests/fixtures/science-birds.xml"));
    for (args, code) in [
        ("--no-such-flag", 2),
        ("convert missing.xml", 2),
        ("hut.json --github --format json", 2),
        ("render hut.json -o a.gif", 1),
        ("convert old.xml", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(folder.command(args).stderr(writer).output().unwrap().status.code(), Some(code), "{args}");
    }
}
