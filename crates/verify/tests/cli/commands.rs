//! Pictures, conversion, saved plays, shards and the report.

use birds_rules::{Level, SavedPlay, Shot};

use super::*;

const XML: &str = include_str!("../../../birds-rules/tests/fixtures/science-birds.xml");

#[test]
fn the_lines_of_all_shards_are_those_of_one_run() {
    let folder = Folder::new();
    for index in 0..5 {
        folder.write(&format!("{}/{index}.json", index % 2), hut_with("name", json!(index.to_string())));
    }
    let whole = folder.check("--quick").stdout;
    for count in [2, 7] {
        let shards: String = (1..=count)
            .map(|shard| folder.check(&format!("--quick --shard {shard}/{count}")).stdout)
            .collect();
        assert_eq!(shards, whole);
    }
    assert_eq!(folder.check("--shard 1/7").code, 0, "an empty shard passes");
    assert!(
        ["0/2", "3/2", "1", "1/0"].iter().all(|shard| folder.check(&format!("--shard {shard}")).code == 2)
    );
}

#[test]
fn render_writes_the_format_that_the_name_asks_for() {
    let folder = Folder::with(&hut());
    let picture = |name: &str| {
        assert_eq!(folder.run(&format!("render hut.json -o {name} --width 200")).code, 0);
        fs::read(folder.0.path().join(name)).unwrap()
    };
    let (png, gif) = (picture("hut.png"), picture("hut.GIF"));
    assert_eq!((&png[1..4], &png[16..24]), (&b"PNG"[..], &[0, 0, 0, 200, 0, 0, 0, 100][..]));
    assert_eq!(&gif[..10], b"GIF89a\xc8\0\x64\0");
    assert_eq!(folder.run("render hut.json -o hut.json").code, 2);
    assert_eq!(folder.read("hut.json"), hut().to_string());
}

#[test]
fn a_converted_level_is_the_same_level_and_replaces_nothing() {
    let folder = Folder::with(&hut());
    folder.write("old.xml", XML);
    assert!(folder.run("convert old.xml -o hut.json").stderr.contains("--force"));
    assert_eq!(folder.read("hut.json"), hut().to_string());
    assert_eq!(folder.run("convert old.xml -o hut.json --force").code, 0);
    assert_eq!(folder.read("hut.json"), folder.run("convert old.xml").stdout);
    let converted = Level::from_json(folder.read("hut.json").as_bytes()).unwrap();
    assert_eq!(converted, Level::from_science_birds("old", XML.as_bytes()).unwrap().level);
}

#[test]
fn a_saved_play_holds_until_it_is_changed() {
    let (folder, level) = (Folder::new(), Level::from_json(hut().to_string().as_bytes()).unwrap());
    let play = SavedPlay::new(&level, &[Shot::new(100, 1000)]).unwrap().to_json();
    let replay = |text: &str| {
        folder.write("a.replay.json", text);
        folder.run("replay a.replay.json --format json")
    };
    assert_eq!(replay(&play).line()["status"], "pass");
    let forged = play.replace(r#""angle":100"#, r#""angle":101"#);
    assert!(replay(&forged).problem(1, "replay-differs").contains("tick 1 of shot 1"));
    replay(&forged.replace(r#""simulation":"#, r#""simulation":9"#)).problem(1, "old-record");
    replay(&play[..100]).problem(2, "malformed");
}

#[test]
fn the_report_has_every_figure_and_keeps_names_as_text() {
    let folder = Folder::with(&hut_with("name", json!("<script>alert(1)</script>")));
    folder.write("broken.json", r#"{ "format": 1, "<b>": 1 }"#);
    assert_eq!(folder.check("--report out").code, 2);
    let page = folder.read("out/index.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<b>"));
    for (part, count) in
        [("data:image/png", 1), ("data:image/gif", 1), ("<svg", 2), ("<section", 2), ("://", 0)]
    {
        assert_eq!(page.matches(part).count(), count, "{part}");
    }
}

#[test]
fn a_long_report_is_cut_into_pages() {
    let folder = Folder::new();
    (0..101).for_each(|index| folder.write(&format!("{index}.json"), "{}"));
    folder.check("--report out");
    let sections = ["index", "page-2", "page-3"]
        .map(|page| folder.read(&format!("out/{page}.html")).matches("<section").count());
    assert_eq!(sections, [50, 50, 1]);
}

#[test]
fn completions_know_the_flags_and_a_dot_makes_a_subcommand_a_path() {
    let folder = Folder::new();
    assert!(folder.run("completions bash").stdout.contains("--shard"));
    folder.write("render/hut.json", hut());
    assert_eq!(folder.run("./render --shots 100").code, 0);
}
