//! The levels on the menu: those that are built in, or those of a pack.

use std::path::Path;

use birds_rules::{Fault, FileError, Level, Pack};
use birds_search::{Record, Solution};
use include_dir::{Dir, include_dir};

static LEVELS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../levels");
const BUILT_IN_PACK: &str = "featherfall.pack.json";

/// A level to play.
#[derive(Clone, Debug)]
pub struct PlayableLevel {
    pub level: Level,
    /// `None` if it has not been measured.
    pub solution: Option<Solution>,
    /// Its index on the menu.
    pub number: Option<usize>,
    /// The name of its pack, unless it is built in or was opened alone.
    pack: Option<String>,
}

impl PlayableLevel {
    pub fn new(level: Level, record: Option<Record>) -> Self {
        let solution = record.filter(|record| record.is_current(&level)).and_then(|record| record.solution);
        Self { level, solution, number: None, pack: None }
    }

    /// The key of its saved progress. One on the menu uses its name, so it keeps its stars when reordered or edited.
    pub fn key(&self) -> String {
        match (&self.pack, self.number) {
            (Some(pack), _) => format!("{pack}/{}", self.level.name),
            (None, Some(_)) => self.level.name.clone(),
            (None, None) => format!("#{}", self.level.content_hash()),
        }
    }
}

/// What the menu shows.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    pub title: String,
    /// Each with its number of levels.
    pub episodes: Vec<(String, usize)>,
    pub levels: Vec<PlayableLevel>,
}

impl Catalogue {
    pub fn built_in() -> Self {
        let contents = |path: &Path| Some(LEVELS.get_file(path)?.contents());
        let read = |path: &Path| {
            let level = Level::from_json(contents(path).unwrap_or_default())?;
            Ok(PlayableLevel::new(
                level,
                contents(&Record::path_for(path)).and_then(|bytes| Record::from_json(bytes).ok()),
            ))
        };
        let path = Path::new(BUILT_IN_PACK);
        // A test reads them all.
        Pack::from_json(contents(path).unwrap_or_default())
            .and_then(|pack| Self::new(&pack, path, read))
            .unwrap_or_default()
    }

    /// Reads a pack's file, with its levels and their records.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let pack = Pack::load(path)?;
        Self::new(&pack, path, |path| {
            let playable =
                PlayableLevel::new(Level::load(path)?.level, Record::beside(path).and_then(Result::ok));
            Ok(PlayableLevel { pack: Some(pack.name.clone()), ..playable })
        })
    }

    fn new(
        pack: &Pack,
        path: &Path,
        read: impl Fn(&Path) -> Result<PlayableLevel, FileError>,
    ) -> Result<Self, FileError> {
        let levels = pack.level_paths(path).enumerate().map(|(number, path)| {
            let in_level =
                |error: FileError| FileError::new(error.fault, format!("{}: {error}", path.display()));
            Ok(PlayableLevel { number: Some(number), ..read(&path).map_err(in_level)? })
        });
        let levels: Vec<PlayableLevel> = levels.collect::<Result<_, FileError>>()?;
        if levels.is_empty() {
            return Err(FileError::new(Fault::BadValue, "the pack lists no level"));
        }
        let episodes =
            pack.episodes.iter().map(|episode| (episode.name.clone(), episode.levels.len())).collect();
        Ok(Self { title: pack.name.clone(), episodes, levels })
    }
}

/// Converts a level's name to a file stem that is valid on any system.
pub fn file_stem(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(40).collect();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "level".into() } else { words.join("-") }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use birds_rules::BirdKind;

    use super::*;

    #[test]
    fn the_levels_are_varied_and_each_bird_is_first_met_alone() {
        let (levels, mut met) = (Catalogue::built_in().levels, BTreeSet::new());
        assert_eq!(
            2 * levels.iter().map(PlayableLevel::key).collect::<BTreeSet<_>>().len(),
            LEVELS.files().count() - 1
        );
        let solutions: Vec<&Solution> =
            levels.iter().map(|playable| playable.solution.as_ref().unwrap()).collect();
        for PlayableLevel { level, .. } in &levels {
            let kinds = BTreeSet::from_iter(level.birds.iter().copied());
            assert!(kinds.is_subset(&met) || (kinds.len() == 1 && level.hint.is_some()), "{}", level.name);
            met.extend(kinds);
        }
        assert_eq!(met.len(), BirdKind::ALL.len());
        assert!(3 * solutions.iter().filter(|solution| solution.birds_needed > 1).count() >= levels.len());
        assert!(
            3 * levels.iter().filter(|playable| playable.level.blocks.len() >= 40).count() >= levels.len()
        );
    }
}
