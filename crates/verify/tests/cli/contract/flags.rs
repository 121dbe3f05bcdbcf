//! Every subcommand and flag, with its default and the ends of its range.

use std::fs;

use super::*;

fn is_json(text: &str) -> bool {
    serde_json::from_str::<Value>(text).is_ok()
}

#[test]
fn help_and_version_have_a_long_and_a_short_flag() {
    let folder = Folder::new();
    for command in ["", "render", "convert", "replay", "completions"] {
        for flag in ["--help", "-h"] {
            let run = folder.run(&format!("{command} {flag}"));
            let usage = run.stdout.lines().find(|line| line.starts_with("Usage: verify"));
            assert!(run.code == 0 && usage.is_some_and(|line| line.contains(command)), "{command} {flag}");
        }
    }
    for flag in ["--version", "-V"] {
        let run = folder.run(flag);
        assert_eq!((run.code, run.stdout.trim()), (0, concat!("verify ", env!("CARGO_PKG_VERSION"))));
    }
}

#[test]
fn paths_are_files_or_folders_and_keep_their_order() {
    let folder = Folder::new();
    for name in ["a.json", "b/c.json", "d.json"] {
        folder.write(name, level_without_pigs());
    }
    let lines = folder.run("d.json b a.json --format json").lines();
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line["path"])), ["d.json", "b/c.json", "a.json"]);
}

#[test]
fn shots_defaults_to_2000_and_seed_to_0() {
    let folder = Folder::with(&level_without_pigs());
    for (flags, shots, seed) in [
        ("", 2000, 0),
        ("--shots 1 --seed 0", 1, 0),
        ("--shots=1000000 --seed=18446744073709551615", 1_000_000, u64::MAX),
    ] {
        folder.assert_exit(&format!(". --write {flags}"), 0);
        let record = folder.read_json(RECORD);
        assert_eq!([&record["shots"], &record["seed"]], [shots, seed], "{flags}");
    }
}

#[test]
fn only_write_saves_the_record_that_locked_and_quick_require() {
    let folder = Folder::with(&easy_level());
    let modes = ["", "--locked", "--quick", "--locked --quick"];
    assert_eq!(modes.map(|mode| folder.check(mode).code), [0, 1, 1, 1]);
    assert!(!folder.has(RECORD));
    assert_eq!(folder.check("--write").code, 0);
    let searched =
        modes.map(|mode| folder.check(mode)).map(|run| (run.code, run.line()["shots_simulated"] != 0));
    assert_eq!(searched, [(0, true), (0, true), (0, false), (0, false)]);
}

#[test]
fn jobs_takes_1_to_1024() {
    let folder = Folder::with(&json!({}));
    let expected = folder.check("").line();
    for jobs in [1, 1024] {
        assert_eq!(folder.check(&format!("--jobs {jobs}")).lines(), std::slice::from_ref(&expected));
    }
}

#[test]
fn format_is_text_or_json_and_defaults_to_text() {
    let folder = Folder::with_play();
    folder.write("hut.json", level_without_pigs());
    for command in ["hut.json", "replay hut.replay.json"] {
        let [default, text, json] = ["", "--format text", "--format json"]
            .map(|flag| folder.run(&format!("{command} {flag}")).stdout);
        assert_eq!(default, text);
        assert!(text.contains("hut.") && !is_json(&text), "{text}");
        assert!(is_json(&json) && json.lines().count() == 1, "{json}");
    }
}

#[test]
fn shard_counts_from_1_and_defaults_to_every_level() {
    let folder = Folder::new();
    for name in ["a.json", "b.json"] {
        folder.write(name, level_without_pigs());
    }
    let all = folder.check("").lines();
    assert_eq!(all.len(), 2);
    for (shard, expected) in [("1/1", &all[..]), ("1/2", &all[..1]), ("2/2", &all[1..])] {
        assert_eq!(folder.check(&format!("--shard {shard}")).lines(), expected, "{shard}");
    }
}

#[test]
fn report_makes_the_folder_and_its_index() {
    let folder = Folder::with(&level_without_birds());
    folder.assert_exit(". --report out/levels", 1);
    assert!(folder.read("out/levels/index.html").contains("First hut"));
}

#[test]
fn render_takes_widths_from_64_to_4096_and_defaults_to_960() {
    let folder = Folder::with(&hut());
    for (name, flags, width) in [
        ("a.png", "-o a.png", 960_u32),
        ("b.png", "--output b.png --width 64", 64),
        ("c.png", "-o c.png --width 4096", 4096),
    ] {
        folder.assert_exit(&format!("render hut.json {flags}"), 0);
        // A PNG's header has the width and height at byte 16.
        let png = fs::read(folder.0.path().join(name)).unwrap();
        assert_eq!(png[16..24], [width.to_be_bytes(), (width / 2).to_be_bytes()].concat(), "{flags}");
    }
}

#[test]
fn render_makes_a_gif_of_a_level_or_a_saved_play() {
    for (folder, input) in [(Folder::with_record(&easy_level()), "hut.json"), (Folder::with_play(), PLAY)] {
        folder.assert_exit(&format!("render {input} -o a.gif --width 64"), 0);
        assert!(fs::read(folder.0.path().join("a.gif")).unwrap().starts_with(b"GIF89a"), "{input}");
    }
}

#[test]
fn convert_prints_the_level_unless_it_is_given_an_output() {
    let folder = Folder::new();
    folder.write("old.xml", XML);
    folder.write("c.json", "replace me");
    let printed = folder.run("convert old.xml").stdout;
    assert!(is_json(&printed), "{printed}");
    for (name, flags) in [("a.json", "-o"), ("b.json", "--output"), ("c.json", "--force -o")] {
        folder.assert_exit(&format!("convert old.xml {flags} {name}"), 0);
        assert_eq!(folder.read(name), printed, "{flags}");
    }
}

#[test]
fn completions_cover_five_shells() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = Folder::new().run(&format!("completions {shell}"));
        assert!(run.code == 0 && run.stdout.contains("shard"), "{shell}");
    }
}

#[test]
fn force_replaces_a_record_of_a_larger_budget() {
    let folder = Folder::with_record(&easy_level());
    for (flag, shots) in [("", 100), ("--force", 50)] {
        folder.assert_exit(&format!(". --write --shots 50 {flag}"), 0);
        assert_eq!(folder.read_json(RECORD)["shots"], shots);
    }
}

#[test]
fn the_flags_for_ci_are_off_by_default_and_combine() {
    let folder = Folder::with(&level_without_pigs());
    let plain = folder.check("");
    assert_eq!((plain.code, &plain.stderr[..]), (0, ""));
    folder.write("before.jsonl", plain.stdout);
    let run =
        folder.check("--deny-warnings --github --junit out/a.xml --summary out/a.md --baseline before.jsonl");
    assert_eq!((run.code, &run.line()["changes"][0]["after"]), (1, &json!("fail")));
    assert!(run.stderr.starts_with("::error file=hut.json,title=no-pigs::"), "{}", run.stderr);
    assert!(folder.read("out/a.xml").contains("<failure") && folder.read("out/a.md").contains("no-pigs"));
    assert!(folder.run(". --github").stdout.contains("\n::warning file=hut.json,title=no-pigs::"));
}

#[test]
fn watch_starts_by_checking_every_level() {
    let folder = Folder::with(&level_without_pigs());
    assert_eq!(crate::watch::Watch::start(&folder, "").next(), folder.check("").line());
}
