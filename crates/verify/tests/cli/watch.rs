//! `--watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::*;

pub struct Watch {
    child: Child,
    lines: Receiver<Value>,
}

impl Watch {
    pub fn start(folder: &Folder, flags: &str) -> Self {
        let mut command = folder.command(&format!(". --watch --format json {flags}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (stdout, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            stdout
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        Self { child, lines }
    }

    /// The limit only keeps a broken build from hanging the tests.
    pub fn next(&self) -> Value {
        self.lines.recv_timeout(Duration::from_secs(120)).unwrap()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Writes in one step, so that the watcher never sees half a file.
fn save(folder: &Folder, name: &str, text: impl ToString) {
    folder.write(".draft", text);
    fs::rename(folder.0.path().join(".draft"), folder.0.path().join(name)).unwrap();
}

fn verdict(line: &Value) -> String {
    ["path", "status", "stable", "winnable"].map(|field| line[field].to_string()).join(" ").replace('"', "")
}

#[test]
fn an_edited_level_is_tested_for_standing_and_then_searched() {
    let folder = Folder::with(&duck());
    let watch = Watch::start(&folder, "--shots 20 --write");
    assert_eq!(verdict(&watch.next()), "./hut.json pass true true");
    save(&folder, "hut.json", "{");
    assert_eq!(verdict(&watch.next()), "./hut.json error null null");
    let mut level = duck();
    level["tnt"] = json!([{ "at": [25, 3] }]);
    save(&folder, "hut.json", level);
    assert_eq!(verdict(&watch.next()), "./hut.json fail false null");
    assert_eq!(verdict(&watch.next()), "./hut.json fail false true");
    save(&folder, "new.json", duck());
    assert_eq!(verdict(&watch.next()), "./new.json pass true null");
    assert_eq!(verdict(&watch.next()), "./new.json pass true true");
}

#[test]
fn an_edit_does_not_wait_for_a_search() {
    let folder = Folder::new();
    folder.write("a.json", hut_with("pigs", json!([])));
    folder.write("b.json", hut());
    let watch = Watch::start(&folder, "--shots 1000000 --jobs 1");
    assert_eq!(watch.next()["path"], "./a.json");
    save(&folder, "a.json", hut_with("birds", json!([])));
    assert_eq!(verdict(&watch.next()), "./a.json pass true null");
    assert_eq!(verdict(&watch.next()), "./a.json fail true false");
}
