//! Checks that a level is stable. Displacement is measured from the positions in the file, so settling cannot hide a
//! collapse.

use std::collections::BTreeSet;

use birds_rules::phys::{Event, World, WorldDef};
use birds_rules::{FileError, Game, Layout, Level, Outline, Piece};

use crate::problem::list;
use crate::runner::{Runner, map, pause};
use crate::weak_joints::{self, Breaks, WeakJoint};
use crate::{Code, Problem, Severity, Stage};

/// Seconds simulated: five for settling, and ten idle.
const SECONDS: u32 = 15;
/// Metres. Real levels settle by less as their gaps and overlaps close, and anything that topples moves more.
const MAX_DISPLACEMENT: f32 = 0.5;
/// Metres. Rounded coordinates give shallower overlaps, which do no harm.
const DEEP_OVERLAP: f32 = 0.05;
/// Metres. A piece that falls freely this far had nothing under it.
const FREE_FALL: f32 = 0.1;

/// Every problem with how the level is built.
pub(crate) async fn check(level: &Level, runner: &Runner) -> Result<Vec<Problem>, FileError> {
    let layout = Layout::new(level)?;
    let mut problems = Vec::from_iter(overlaps(&layout));
    pause().await;
    problems.extend(floating(&layout));

    let without_sleep = Layout::with_world(level, WorldDef::default().sleep(false))?;
    let mut runs = vec![IdleRun::new(layout), IdleRun::new(without_sleep)];
    for second in 0..SECONDS {
        runner.reached(Stage::Standing, second, SECONDS);
        runs = map(runs, IdleRun::step_one_second).await;
    }
    let sleeps = runs[0].first.is_some() || runs[1].first.is_none();
    let (run, remark) = if sleeps {
        (&runs[0], "")
    } else {
        (&runs[1], " once sleep is off, so sleep only hides a slow collapse")
    };
    let mut weak = Vec::new();
    if !run.breaks.is_empty() {
        let layout = Layout::with_world(level, WorldDef::default().sleep(sleeps))?;
        weak = weak_joints::measure(level, layout, &run.breaks).await;
    }
    let (causes, others): (Vec<_>, Vec<_>) =
        weak.into_iter().partition(|joint| run.is_brought_down_by(joint));
    problems.extend(run.collapse(remark, &causes));
    problems.extend(weak_joints::warning(&others));
    Ok(problems)
}

fn overlaps(layout: &Layout) -> Option<Problem> {
    let overlaps = Some(layout.overlaps(DEEP_OVERLAP)).filter(|overlaps| !overlaps.is_empty())?;
    let named = list(overlaps.iter().map(|overlap| {
        let other = overlap.other.map_or("the ground".into(), |other| layout.pieces[other].to_string());
        format!("{} starts {:.2} m inside {other}", layout.pieces[overlap.piece], overlap.depth)
    }));
    let mut seen = BTreeSet::new();
    let pieces = overlaps.iter().flat_map(|overlap| [Some(overlap.piece), overlap.other]).flatten();
    let pieces = pieces.filter(|&piece| seen.insert(piece)).collect();
    Some(Problem::new(Severity::Warning, Code::Overlap, format!("{named}. Move them apart")).about(pieces))
}

fn floating(layout: &Layout) -> Option<Problem> {
    let mut world = layout.world.clone();
    let gravity = world.gravity().length();
    let ticks = ((2.0 * FREE_FALL / gravity).sqrt() / world.tick_seconds()).ceil();
    (0..ticks as u32).for_each(|_| world.step());
    let free_speed = 0.98 * gravity * ticks * world.tick_seconds();
    let falls = |piece: &Piece| world.body(piece.body).is_ok_and(|body| -body.velocity().y > free_speed);

    let mut pieces: Vec<usize> =
        (0..layout.pieces.len()).filter(|&index| falls(&layout.pieces[index])).collect();
    // Lowering the lowest may be all that the others need.
    pieces.sort_by(|&a, &b| layout.pieces[a].at.y.total_cmp(&layout.pieces[b].at.y));
    let named = list(pieces.iter().map(|&index| layout.pieces[index].to_string()));
    let message = format!("in mid-air at the start: {named}. Lower them onto something");
    (!pieces.is_empty()).then(|| Problem::new(Severity::Warning, Code::Floating, message).about(pieces))
}

/// A simulation of the level without shots.
struct IdleRun {
    layout: Layout,
    /// Each piece's maximum displacement so far.
    movement: Vec<f32>,
    /// The first piece to move too far, and the tick.
    first: Option<(usize, u64)>,
    breaks: Breaks,
}

impl IdleRun {
    fn new(layout: Layout) -> Self {
        Self { movement: vec![0.0; layout.pieces.len()], layout, first: None, breaks: Breaks::new() }
    }

    fn step_one_second(mut self) -> Self {
        let Layout { world, pieces, .. } = &mut self.layout;
        for _ in 0..Game::TICK_RATE {
            world.step();
            for event in world.events() {
                if let &Event::JointBroke { user_data, .. } = event {
                    self.breaks.insert(user_data as usize, world.tick());
                }
            }
            for (index, (piece, most)) in pieces.iter().zip(&mut self.movement).enumerate() {
                let now = displacement(piece, world);
                *most = if now > *most { now } else { *most };
                if now > MAX_DISPLACEMENT {
                    self.first.get_or_insert((index, world.tick()));
                }
            }
        }
        self
    }

    /// Whether the joint broke before anything had moved too far, and one of its pieces then did.
    fn is_brought_down_by(&self, joint: &WeakJoint) -> bool {
        self.first.is_some_and(|(_, tick)| joint.tick <= tick)
            && joint.pieces.iter().any(|&piece| self.movement[piece] > MAX_DISPLACEMENT)
    }

    fn collapse(&self, remark: &str, causes: &[WeakJoint]) -> Option<Problem> {
        let (first, tick) = self.first?;
        let mut movers: Vec<usize> =
            (0..self.movement.len()).filter(|&index| self.movement[index] > MAX_DISPLACEMENT).collect();
        movers.sort_by(|&a, &b| self.movement[b].total_cmp(&self.movement[a]));
        let (pieces, worst) = (&self.layout.pieces, movers[0]);
        let mut message = format!(
            "the level does not stand{remark}: {} moves {:.1} m",
            pieces[worst], self.movement[worst]
        );
        if movers.len() > 1 {
            let first = if first == worst { "it".into() } else { pieces[first].to_string() };
            message += &format!(", the most of {} pieces, and {first} goes first", movers.len());
        }
        message += &match causes {
            [] => format!(", at tick {tick}. Give it more support"),
            _ => format!(", because {}", weak_joints::describe(causes)),
        };
        let joints = causes.iter().map(|joint| joint.index).collect();
        Some(Problem { joints, ..Problem::new(Severity::Error, Code::Unstable, message).about(movers) })
    }
}

/// An upper bound on the displacement of any point of a piece. A circle's rotation does not count.
fn displacement(piece: &Piece, world: &World) -> f32 {
    let Ok(body) = world.body(piece.body) else { return f32::INFINITY };
    let shift = body.position().distance(piece.at);
    if matches!(piece.outline, Outline::Circle(_)) {
        return shift;
    }
    let turn = (body.angle() - piece.angle).abs() % std::f32::consts::TAU;
    let turn = if turn > std::f32::consts::PI { std::f32::consts::TAU - turn } else { turn };
    shift + turn * piece.reach
}
