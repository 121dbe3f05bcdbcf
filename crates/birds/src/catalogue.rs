//! The levels that are built in.

use birds_rules::Level;
use birds_search::{Record, Solution};
use include_dir::{Dir, File, include_dir};

static LEVELS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../levels");

/// A level to play.
#[derive(Clone, Debug)]
pub struct Course {
    pub level: Level,
    /// `None` if it has not been measured.
    pub solution: Option<Solution>,
    /// Its place among the built-in levels.
    pub number: Option<usize>,
}

impl Course {
    pub fn new(level: Level, record: Option<Record>) -> Self {
        let solution = record.filter(|record| record.is_current(&level)).and_then(|record| record.solution);
        Self { level, solution, number: None }
    }

    /// What progress is kept under. A built-in level keeps its stars when it is moved or retouched.
    pub fn key(&self) -> String {
        if self.number.is_some() {
            self.level.name.clone()
        } else {
            format!("#{}", self.level.content_hash())
        }
    }
}

/// A level's name, as the start of a file's name on any system.
pub fn file_stem(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(40).collect();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "level".into() } else { words.join("-") }
}

pub fn built_in() -> Vec<Course> {
    let mut files: Vec<&File<'_>> = LEVELS.files().collect();
    files.sort_by_key(|file| file.path());
    let courses = files.into_iter().filter_map(|file| {
        let record = LEVELS.get_file(Record::path_for(file.path()))?;
        Some(Course::new(Level::from_json(file.contents()).ok()?, Record::from_json(record.contents()).ok()))
    });
    courses.enumerate().map(|(number, course)| Course { number: Some(number), ..course }).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use birds_rules::BirdKind;

    use super::*;

    #[test]
    fn the_levels_get_harder_and_each_bird_is_first_met_alone() {
        let (courses, mut met) = (built_in(), BTreeSet::new());
        assert_eq!(
            2 * courses.iter().map(Course::key).collect::<BTreeSet<_>>().len(),
            LEVELS.files().count()
        );
        let solutions: Vec<&Solution> =
            courses.iter().map(|course| course.solution.as_ref().unwrap()).collect();
        assert!(solutions.is_sorted_by(|a, b| a.difficulty.win_rate >= b.difficulty.win_rate));
        for Course { level, .. } in &courses {
            let kinds = BTreeSet::from_iter(level.birds.iter().copied());
            assert!(kinds.is_subset(&met) || (kinds.len() == 1 && level.hint.is_some()), "{}", level.name);
            met.extend(kinds);
        }
        assert_eq!(met.len(), BirdKind::ALL.len());
        assert!(3 * solutions.iter().filter(|solution| solution.birds_needed > 1).count() >= courses.len());
        assert!(3 * courses.iter().filter(|course| course.level.blocks.len() >= 40).count() >= courses.len());
    }
}
