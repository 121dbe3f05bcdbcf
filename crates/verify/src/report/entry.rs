//! One level's part of the report.

use base64::prelude::{BASE64_STANDARD, Engine};
use birds_draw::raster::{self, PictureError};
use birds_rules::Game;
use birds_rules::file::printable;
use birds_search::{Solution, Status};
use maud::{Markup, html};

use super::{marks, score_map, spread};
use crate::level::Outcome;
use crate::output::{list_shots, severity_name};

/// The widths of the PNG and the GIF, in pixels.
const PNG_WIDTH: u32 = 800;
const GIF_WIDTH: u32 = 560;
pub const COLUMNS: [&str; 9] = [
    "Birds needed",
    "Best score",
    "Two stars",
    "Three stars",
    "Tries to win",
    "Tries to three stars",
    "Shaky wins",
    "With one bird",
    "Random wins",
];

pub struct Entry {
    pub status: Status,
    pub title: String,
    /// The cells that follow the title in the level's row of the summary table.
    pub cells: Markup,
    pub section: Markup,
}

impl Entry {
    pub fn of(outcome: &Outcome) -> Self {
        let (report, path) = (&outcome.report, printable(&outcome.portable_path()));
        let title = outcome.level.as_ref().map_or(path.clone(), |level| printable(&level.name));
        let game = outcome.level.as_ref().and_then(|level| Game::new(level).ok());
        let figures = game.as_ref().zip(report.solution()).map(|(game, solution)| figures(game, solution));
        let verdict = match report.status() {
            Status::Pass => html! { span.pass { "pass" } },
            Status::Fail => html! { span.error { "fail" } },
            Status::Error => html! { span.error { "error" } },
        };
        let section = html! {
            h2 { (title) " " (verdict) }
            p.path { (path) }
            @for problem in &report.problems {
                p { span.(severity_name(problem.severity)) { (problem.code) } " " (problem.message) }
                @if let Some(place) = &problem.place { pre { "line " (place.line) ": " (place.excerpt) } }
            }
            @if let Some(figures) = &figures {
                dl { @for (title, figure) in COLUMNS.iter().zip(figures) { div { dt { (title) } dd { (figure) } } } }
            }
            @if let Some(game) = &game { div.figures { (pictures(game, outcome)) } }
        };
        let cells = html! { td { (verdict) } @for figure in figures.unwrap_or_default() { td { (figure) } } };
        Self { status: report.status(), title, cells, section }
    }
}

fn figures(game: &Game, solution: &Solution) -> [String; COLUMNS.len()] {
    let percent = |share: f32| format!("{:.0}%", 100.0 * share);
    let learner = solution.difficulty.learner;
    [
        format!("{} of {}", solution.birds_needed, game.birds_left().len()),
        solution.best_score.to_string(),
        solution.stars.two.to_string(),
        solution.stars.three.to_string(),
        learner.map_or(String::new(), |learner| learner.first_win.to_string()),
        learner.map_or(String::new(), |learner| learner.three_stars.to_string()),
        percent(solution.difficulty.win_rate),
        percent(solution.difficulty.one_shot_rate),
        percent(solution.difficulty.random_win_rate),
    ]
}

fn pictures(game: &Game, outcome: &Outcome) -> Markup {
    let solution = outcome.report.solution();
    let shots = solution.and_then(Solution::best).map_or(&[][..], |best| &best.shots);
    let marks = marks::overlay(game, outcome, PNG_WIDTH);
    html! {
        figure {
            (image("png", "The level", raster::png(game, PNG_WIDTH)))
            @if let Some(marks) = &marks { (marks) }
            figcaption {
                "The level, once settled."
                @if marks.is_some() {
                    " Outlines mark the pieces with problems, dashed where the file puts them. A small ring marks a joint."
                }
            }
        }
        @if let Some(closest) = &outcome.report.closest_try {
            figure {
                (image("gif", "The closest try", raster::gif(game, &closest.shots, GIF_WIDTH)))
                figcaption {
                    "The closest try: " (list_shots(&closest.shots)) ". Pigs left: " (closest.pigs_left) "."
                }
            }
        }
        @if !shots.is_empty() {
            figure {
                (image("gif", "The best solution", raster::gif(game, shots, GIF_WIDTH)))
                figcaption { "The best solution: " (list_shots(shots)) "." }
            }
        }
        @if !game.birds_left().is_empty() { (score_map::figure(game, shots.first().copied())) }
        @if let Some(solution) = solution { (spread::figure(&outcome.report.shaky_scores, solution)) }
    }
}

fn image(format: &str, description: &str, picture: Result<Vec<u8>, PictureError>) -> Markup {
    match picture {
        Ok(bytes) => {
            html! { img alt=(description) src={ "data:image/" (format) ";base64," (BASE64_STANDARD.encode(bytes)) }; }
        }
        Err(error) => html! { p { (error) } },
    }
}
