//! `levelgen` as a designer runs it.

use std::fs;
use std::path::Path;

use birds_rules::Level;
use birds_search::{Check, Mode, Options, Record, Status};

fn run(folder: &Path, args: &str, threads: &str) -> Option<i32> {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("levelgen");
    command.env("RAYON_NUM_THREADS", threads).args(["--shots", "100", "--out"]).arg(folder);
    command.args(args.split_whitespace()).output().unwrap().status.code()
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let folders = [("--count 1", "1"), ("--count 2", "3")].map(|(count, threads)| {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(run(folder.path(), &format!("--seed 5 {count}"), threads), Some(0));
        folder
    });
    let read = |folder: usize, name: &str| fs::read(folders[folder].path().join(name)).unwrap();
    for name in ["5-00001.json", "5-00001.measured.json"] {
        assert!(read(0, name) == read(1, name));
    }
    assert!(read(1, "5-00001.json") != read(1, "5-00002.json"));
}

#[test]
fn a_level_passes_with_its_record_and_is_as_hard_as_asked() {
    for (difficulty, band) in [("easy", 0.8..=1.0), ("hard", 0.05..=0.4)] {
        let folder = tempfile::tempdir().unwrap();
        run(folder.path(), &format!("--count 1 --difficulty {difficulty}"), "2");
        let path = folder.path().join("0-00001.json");
        let options = Options::default().shots(100).mode(Mode::Locked);
        let report = Check::new(Level::load(&path).unwrap(), Record::beside(&path), options).run();
        assert_eq!((report.status(), &report.problems[..]), (Status::Pass, &[][..]));
        assert!(band.contains(&report.solution().unwrap().difficulty.win_rate));
    }
}

#[test]
fn an_edited_level_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("0-00001.json");
    fs::write(&path, "mine").unwrap();
    assert_eq!(run(folder.path(), "--count 1 --difficulty easy", "2"), Some(2));
    assert_eq!(fs::read_to_string(path).unwrap(), "mine");
}

#[test]
fn levels_for_a_pack_have_its_kinds_and_some_machine_and_pass() {
    let folder = tempfile::tempdir().unwrap();
    let (pack, out) = (folder.path().join("sweets.pack.json"), folder.path().join("levels"));
    fs::write(&pack, include_str!("../../../docs/sweets/sweets.pack.json")).unwrap();
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("levelgen");
    command
        .args("--shots 100 --count 2 --machines --pack".split(' '))
        .arg(&pack)
        .arg("--out")
        .arg(&out)
        .assert()
        .success();
    let levels = ["0-00001.json", "0-00002.json"].map(|name| {
        let (path, options) = (out.join(name), Options::default().mode(Mode::Quick));
        let level = Level::load(&path).unwrap().level;
        assert_eq!(Check::new(level.clone(), Record::beside(&path), options).run().status(), Status::Pass);
        assert_eq!(level.pack.as_deref(), Some("../sweets.pack.json"));
        assert!(level.joints.len() + level.regions.len() > 0);
        level
    });
    assert!(levels.iter().any(|level| !level.own_birds.is_empty()));
}
