//! Finding the level files among the paths given.

use std::path::{Path, PathBuf};

use birds_rules::file::NOT_LEVELS;
use birds_rules::{Fault, FileError, Pack};
use walkdir::{DirEntry, WalkDir};

use crate::args::Args;

const RECORD_SUFFIX: &str = ".measured.json";

/// A level's path, or a path that cannot be opened and the reason.
#[derive(Clone)]
pub struct Found {
    pub path: PathBuf,
    pub fault: Option<FileError>,
}

pub enum Item {
    Level(Found),
    Record(PathBuf),
    Folder(PathBuf),
}

/// Every level, in the order of the paths given and then by name. A file among those paths may have any extension.
/// Records and replays are skipped even there, so that `verify levels/*` works.
pub fn levels(args: &Args) -> impl Iterator<Item = Found> + Send {
    items(args).filter_map(|item| if let Item::Level(found) = item { Some(found) } else { None })
}

/// The levels, with the records and folders among them.
pub fn items(args: &Args) -> impl Iterator<Item = Item> + Send {
    let items = args.paths.iter().flat_map(|root| {
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())).flat_map(
            |entry| match entry {
                Ok(entry) if !entry.file_type().is_dir() && Pack::is_pack(entry.path()) => {
                    pack_items(&entry, &args.paths)
                }
                _ => Vec::from_iter(entry.map_or_else(|error| unopened(&error, root), item)),
            },
        )
    });
    // A JUnit file or a baseline may be among the levels, with a level's extension.
    let is_own_file = |path: &Path| {
        let mut own = [&args.junit, &args.summary, &args.baseline].into_iter().flatten();
        own.any(|own| own.file_name() == path.file_name() && is_same_file(own, path))
    };
    items.filter(move |item| !matches!(item, Item::Level(found) if is_own_file(&found.path)))
}

fn item(entry: DirEntry) -> Option<Item> {
    if entry.file_type().is_dir() {
        Some(Item::Folder(entry.into_path()))
    } else if name(entry.path()).ends_with(RECORD_SUFFIX) {
        Some(Item::Record(entry.into_path()))
    } else {
        is_level(entry.path(), entry.depth())
            .then(|| Item::Level(Found { path: entry.into_path(), fault: None }))
    }
}

/// A pack among the paths given stands for its levels, in its order. One in a folder is only checked: the walk finds its
/// levels, unless they are missing. Nor does it stand for those that are given beside it, as by `verify levels/*`.
fn pack_items(entry: &DirEntry, given: &[PathBuf]) -> Vec<Item> {
    let found = |path: PathBuf, fault| Item::Level(Found { path, fault });
    let is_wanted = |level: &PathBuf| !given.contains(level) && (entry.depth() == 0 || !level.exists());
    match Pack::load(entry.path()) {
        Ok(pack) => {
            pack.level_paths(entry.path()).filter(is_wanted).map(|level| found(level, None)).collect()
        }
        Err(error) => vec![found(entry.path().to_owned(), Some(error))],
    }
}

fn unopened(error: &walkdir::Error, root: &Path) -> Option<Item> {
    let path = error.path().unwrap_or(root);
    let is_dangling = path.is_symlink() && !path.exists();
    let is_ignored =
        (error.depth() > 0 && is_hidden(path)) || (is_dangling && !is_level(path, error.depth()));
    // A symbolic link to an ancestor leads only to files that are visited anyway.
    if is_ignored || error.loop_ancestor().is_some() {
        return None;
    }
    let cause = error.io_error().map_or(String::new(), ToString::to_string);
    let fault = Some(FileError::new(Fault::Unreadable, format!("cannot open it: {cause}")));
    Some(Item::Level(Found { path: path.to_owned(), fault }))
}

/// A file's name, in lower case.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The path with `/` on every system, so that output can be compared between them.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

fn is_hidden(path: &Path) -> bool {
    name(path).starts_with('.')
}

fn is_level(path: &Path, depth: usize) -> bool {
    let name = name(path);
    !NOT_LEVELS.iter().any(|ending| name.ends_with(ending))
        && (depth == 0 || name.ends_with(".json") || name.ends_with(".xml"))
}
