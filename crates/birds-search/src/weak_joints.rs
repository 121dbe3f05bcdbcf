//! Explains the joints that break with no shot. A joint never bears more than its strength, so its load is measured in
//! a second run, in which no joint can break.

use std::collections::BTreeMap;

use birds_rules::phys::{JointDef, JointRef};
use birds_rules::{Game, Layout, Level};

use crate::problem::list;
use crate::runner::pause;
use crate::{Code, Problem, Severity};

/// Newtons, or newton metres: the greatest strength that a level can give.
const UNBREAKABLE: f32 = 1.0e9;
const UNITS: [&str; 2] = ["N", "N·m"];

/// The tick in which each joint broke, by its index in the level.
pub(crate) type Breaks = BTreeMap<usize, u64>;

pub(crate) struct WeakJoint {
    /// Its index in the level.
    pub index: usize,
    pub tick: u64,
    /// The pieces that it joins, the held one first.
    pub pieces: Vec<usize>,
    description: String,
}

/// The joints that broke from their own load, earliest first. One that broke only because another did is left out.
/// `layout` has not been stepped.
pub(crate) async fn measure(level: &Level, mut layout: Layout, breaks: &Breaks) -> Vec<WeakJoint> {
    let ratings = |joint: JointRef<'_>| {
        (joint.id(), joint.user_data() as usize, [joint.break_force(), joint.break_torque()])
    };
    let joints: Vec<_> = layout.world.joints().map(ratings).collect();
    for &(id, _, [_, torque]) in &joints {
        let unbreakable = |def: JointDef| if torque.is_some() { def.break_torque(UNBREAKABLE) } else { def };
        layout.world.edit_joint(id, |def| unbreakable(def).break_force(UNBREAKABLE)).ok();
    }

    // A load may still be rising when it breaks its joint, so the run goes on for a second.
    let mut peaks = vec![[0.0_f32; 2]; joints.len()];
    let ticks = breaks.values().max().map_or(0, |last| last + u64::from(Game::TICK_RATE));
    for _ in 0..ticks {
        layout.step();
        for (&(id, ..), peak) in joints.iter().zip(&mut peaks) {
            let loads = layout
                .world
                .joint(id)
                .map_or([0.0; 2], |joint| [joint.force().length(), joint.torque().abs()]);
            *peak = [0, 1].map(|part| if loads[part] > peak[part] { loads[part] } else { peak[part] });
        }
        pause().await;
    }

    let pieces = &layout.pieces;
    let explain = |(&(_, index, strengths), peak): (&(_, usize, [Option<f32>; 2]), [f32; 2])| {
        let (&tick, joint) = (breaks.get(&index)?, level.joints.get(index)?);
        let excess = |part: usize| Some((part, strengths[part].filter(|&strength| peak[part] > strength)?));
        let (part, strength) = (0..2).filter_map(excess).max_by(|a, b| peak[a.0].total_cmp(&peak[b.0]))?;
        let find = |id: &String| pieces.iter().position(|piece| piece.id.as_ref() == Some(id));
        let joined: Vec<usize> = [&joint.piece].into_iter().chain(&joint.to).filter_map(find).collect();
        let (held, load, unit) = (&pieces[*joined.first()?], peak[part], UNITS[part]);
        let description = format!(
            "joints[{index}], the {} that holds {held}, breaks at tick {tick} under a load of {load:.0} {unit}, with a \
             strength of {strength:.0} {unit}",
            joint.kind
        );
        Some(WeakJoint { index, tick, pieces: joined, description })
    };
    let mut weak: Vec<WeakJoint> = joints.iter().zip(peaks).filter_map(explain).collect();
    weak.sort_by_key(|joint| (joint.tick, joint.index));
    // A chain has a hinge for each link.
    weak.dedup_by_key(|joint| joint.index);
    weak
}

/// What happens to some joints, and what to do about it.
pub(crate) fn describe(joints: &[WeakJoint]) -> String {
    let named = list(joints.iter().map(|joint| joint.description.clone()));
    format!("{named}. Raise the `strength`, or lighten the load")
}

/// The warning for joints whose breaking brings nothing down.
pub(crate) fn warning(joints: &[WeakJoint]) -> Option<Problem> {
    let mut pieces: Vec<usize> = joints.iter().flat_map(|joint| joint.pieces.clone()).collect();
    pieces.sort_unstable();
    pieces.dedup();
    let problem =
        Problem::new(Severity::Warning, Code::WeakJoint, format!("with no shot, {}", describe(joints)));
    let indices = joints.iter().map(|joint| joint.index).collect();
    (!joints.is_empty()).then_some(Problem { pieces, joints: indices, ..problem })
}
