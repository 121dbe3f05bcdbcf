//! The exit codes of the check and of each subcommand.

use super::*;

#[test]
fn a_check_exits_with_the_worst_result_in_either_format() {
    let folder = Folder::new();
    // Each file sorts before the last, so a later level that passes must not lower the code.
    for (name, level, code) in
        [("c.json", level_without_pigs(), 0), ("b.json", level_without_birds(), 1), ("a.json", json!({}), 2)]
    {
        folder.write(name, level);
        folder.assert_exit(".", code);
        folder.assert_exit(". --format json", code);
    }
}

#[test]
fn a_check_with_no_level_or_an_unwritable_report_exits_with_2() {
    Folder::new().assert_exit(".", 2);
    Folder::new().assert_exit("missing.json", 2);
    Folder::with(&level_without_pigs()).assert_exit(". --report hut.json", 2);
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::with(&level_without_pigs());
    folder.assert_exit(".", 0);
    for args in [
        "",
        ". --no-such-flag",
        ". --write --quick",
        ". --write --locked",
        ". --shots 0",
        ". --seed none",
        ". --jobs 0",
        ". --format none",
        ". --shard 0/2",
        ". --shard 3/2",
        "render hut.json",
        "render hut.json -o hut.png --width 0",
        "convert",
        "replay",
        "completions none",
    ] {
        folder.assert_exit(args, 2);
    }
}

#[test]
fn render_exits_with_1_if_there_is_no_win_to_show() {
    let folder = Folder::with(&level_without_birds());
    folder.assert_exit("render hut.json -o hut.png --width 64", 0);
    folder.assert_exit("render hut.json -o hut.gif --width 64", 1);
    folder.assert_exit("render missing.json -o hut.png", 2);
    folder.assert_exit("render hut.json -o hut.none", 2);
    folder.assert_exit("render hut.json -o hut.json/hut.png --width 64", 2);
}

#[test]
fn convert_exits_with_2_for_a_bad_input_or_output() {
    let folder = Folder::new();
    folder.write("old.xml", XML);
    folder.write("bad.xml", "<Level>");
    folder.assert_exit("convert old.xml -o new.json", 0);
    for args in ["old.xml -o new.json", "old.xml -o old.xml/new.json", "bad.xml", "missing.xml"] {
        folder.assert_exit(&format!("convert {args}"), 2);
    }
}

#[test]
fn replay_exits_with_1_if_the_play_differs() {
    let folder = Folder::with_play();
    folder.assert_exit("replay hut.replay.json", 0);
    folder.assert_exit("replay missing.replay.json", 2);
    folder.edited(PLAY, "/replay/hash", json!("0123456789abcdef")).assert_exit("replay hut.replay.json", 1);
}

#[test]
fn bad_usage_of_the_flags_for_ci_and_watching_exits_with_2() {
    let folder = Folder::with(&level_without_pigs());
    for flags in
        ["--force", "--baseline missing.jsonl", "--junit hut.json/a.xml", "--summary .", "--watch --quick"]
    {
        folder.assert_exit(&format!(". {flags}"), 2);
    }
    Folder::new().assert_exit(". --watch", 2);
}
