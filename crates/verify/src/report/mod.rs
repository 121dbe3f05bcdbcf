//! The HTML report. Each page embeds its pictures and has no script. `maud` escapes all interpolated text.

mod entry;
mod marks;
mod score_map;
mod spread;

use std::path::{Path, PathBuf};
use std::{fs, io};

use birds_search::Status;
pub use entry::Entry;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::commands::save;

/// Bounds the memory used, and the size of a page.
const LEVELS_PER_PAGE: usize = 50;
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/// Writes each page as soon as it is full.
pub struct Pages {
    folder: PathBuf,
    count: usize,
    written: usize,
    entries: Vec<Entry>,
}

fn file_name(page: usize) -> String {
    if page == 1 { "index.html".into() } else { format!("page-{page}.html") }
}

impl Pages {
    pub fn new(folder: &Path, levels: usize) -> io::Result<Self> {
        fs::create_dir_all(folder).map_err(|error| {
            io::Error::other(format!("cannot make the folder {}: {}", folder.display(), error.kind()))
        })?;
        let count = levels.div_ceil(LEVELS_PER_PAGE).max(1);
        Ok(Self { folder: folder.to_owned(), count, written: 0, entries: Vec::new() })
    }

    pub fn add(&mut self, entry: Entry) -> io::Result<()> {
        self.entries.push(entry);
        if self.entries.len() == LEVELS_PER_PAGE { self.write() } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.written < self.count { self.write() } else { Ok(()) }
    }

    fn write(&mut self) -> io::Result<()> {
        self.written += 1;
        save(&self.folder.join(file_name(self.written)), self.page().0.as_bytes())?;
        self.entries.clear();
        Ok(())
    }

    fn page(&self) -> Markup {
        let passed = self.entries.iter().filter(|entry| entry.status == Status::Pass).count();
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { "Level report" }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    h1 { "Level report" }
                    p { (passed) " of the " (self.entries.len()) " levels on this page pass." }
                    @if self.count > 1 {
                        nav { "Page " @for page in 1..=self.count {
                            @if page == self.written { b { (page) } } @else { a href=(file_name(page)) { (page) } }
                            " "
                        } }
                    }
                    div.scroll { table {
                        tr { th { "Level" } th { "Result" } @for title in entry::COLUMNS { th { (title) } } }
                        @for (number, entry) in self.entries.iter().enumerate() {
                            tr { td { a href={ "#level-" (number) } { (entry.title) } } (entry.cells) }
                        }
                    } }
                    @for (number, entry) in self.entries.iter().enumerate() {
                        section id={ "level-" (number) } { (entry.section) }
                    }
                }
            }
        }
    }
}
