//! Opening, saving and publishing.

use std::io;
use std::path::{Path, PathBuf};

use birds_rules::{Fault, FileError, Level, file};
use birds_search::Record;
use eframe::egui::Context;

use super::dialogs::{Chooser, Dialog, FileOperation};
use super::draft::Draft;
use super::history::History;
use super::state::Editor;
use crate::catalogue::file_stem;
use crate::host::{Host, Picked};
use crate::services::Services;

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

impl Editor {
    /// On an error the current level is kept.
    pub fn open(
        &mut self,
        Picked { path, bytes }: &Picked,
        services: &mut Services,
    ) -> Result<(), FileError> {
        let level = match Level::from_named_bytes(path, bytes) {
            Ok(loaded) => {
                loaded.notes.into_iter().take(1).for_each(|note| services.notify(note.message));
                loaded.level
            }
            // An invalid draft can be saved, so it must open again to be fixed.
            Err(error) if matches!(error.fault, Fault::BadValue) && is_json(path) => {
                services.notify(format!("This level needs mending: {error}"));
                file::from_json(bytes, Level::FORMAT)?
            }
            Err(error) => return Err(error),
        };
        // A draft has no place for the rest, so saving it would lose that.
        if level.lowest_format() > 1 {
            return Err(FileError::new(
                Fault::NewerFormat,
                "the editor opens only levels of format 1; edit this one as text",
            ));
        }
        let draft = Draft::from(level);
        *self = Self {
            history: History::starting_from(&draft),
            saved: draft.clone(),
            draft,
            path: Some(path.clone()),
            ..Self::default()
        };
        Ok(())
    }

    /// Determines the file for an operation, then runs it. With `reuses`, the level's own file is used without
    /// asking.
    pub(super) fn ask_for_file(
        &mut self,
        operation: FileOperation,
        reuses: bool,
        ctx: &Context,
        services: &mut Services,
    ) {
        let suggestion = match &self.path {
            Some(path) if operation == FileOperation::Open => path.with_file_name(""),
            Some(path) => path.with_extension("json"),
            None if operation == FileOperation::Open => PathBuf::new(),
            None => (file_stem(&self.draft.base.name) + ".json").into(),
        };
        match operation {
            FileOperation::Open if !Host::HAS_PATHS => services.host.pick(ctx),
            _ if !Host::HAS_PATHS || (reuses && self.path.as_ref() == Some(&suggestion)) => {
                self.run(operation, suggestion, services)
            }
            _ => self.dialog = Some(Dialog::Choose(Chooser::new(operation, &suggestion))),
        }
    }

    pub(super) fn chosen(&mut self, operation: FileOperation, path: PathBuf, services: &mut Services) {
        let path = if operation == FileOperation::Open || is_json(&path) {
            path
        } else {
            path.with_added_extension("json")
        };
        if operation != FileOperation::Open && path.exists() && self.path.as_ref() != Some(&path) {
            self.dialog = Some(Dialog::Replace(operation, path));
        } else {
            self.run(operation, path, services);
        }
    }

    pub(super) fn run(&mut self, operation: FileOperation, path: PathBuf, services: &mut Services) {
        let name = path.display().to_string();
        if operation == FileOperation::Open {
            let opened = file::read(&path).and_then(|bytes| self.open(&Picked { path, bytes }, services));
            return opened.unwrap_or_else(|error| services.notify(format!("{name} was not opened: {error}")));
        }
        services.notify(match self.write(operation, path, &services.host) {
            Ok(()) if operation == FileOperation::Publish => format!("Published {name}, with its record."),
            Ok(()) => format!("Saved {name}."),
            Err(error) => format!("{name} was not written: {}.", error.kind()),
        });
    }

    fn write(&mut self, operation: FileOperation, path: PathBuf, host: &Host) -> io::Result<()> {
        let record = (operation == FileOperation::Publish)
            .then(|| self.checker.passed().ok_or(io::ErrorKind::InvalidData))
            .transpose()?;
        host.save(&path, &self.draft.to_level().to_json())?;
        record.map_or(Ok(()), |record| host.save(&Record::path_for(&path), &record.to_json()))?;
        (self.saved, self.path) = (self.draft.clone(), Some(path));
        Ok(())
    }
}
