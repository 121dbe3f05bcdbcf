//! Validates one joint.

use std::collections::BTreeMap;

use super::values::{Key, MAX_SPEED, MAX_SPIN, check_keys, number, point, points};
use crate::file::{Extra, Invalid, unknown_name, within};
use crate::kinds::JointKind::{self, Chain, Hinge, Pulley, Rope, Slider, Spring};
use crate::kinds::PieceKind;
use crate::level::Joint;
use crate::limits::{MAX_LENGTH, MIN_LENGTH};
use crate::rules::MAX_STRENGTH;

/// Metres by which a rope may be shorter than the distance between its ends, to allow for rounded lengths.
const ROPE_TOLERANCE: f32 = 0.05;
/// Metres. No shorter chain, slider or spring has a sound direction.
const MIN_SPAN: f32 = 0.1;
const WITH_AN_END: &[JointKind] = &[Rope, Slider, Spring, Chain, Pulley];

pub(super) fn joint(joint: &Joint, ids: &BTreeMap<&str, PieceKind>) -> Result<(), Invalid> {
    let find = |id: &str| ids.get(id).ok_or_else(|| unknown_name("id", id, &ids.keys().collect::<Vec<_>>()));
    let held = *find(&joint.piece).map_err(Invalid::under("piece"))?;
    Invalid::unless(held != PieceKind::Terrain, "piece", "terrain needs no holding; name it as `to`")?;
    joint.to.as_deref().map(find).transpose().map_err(Invalid::under("to"))?;
    Invalid::unless(joint.to.as_ref() != Some(&joint.piece), "to", "a piece cannot be joined to itself")?;
    point(joint.at).map_err(Invalid::under("at"))?;
    within("the strength", joint.strength.unwrap_or(1.0), 1.0, MAX_STRENGTH)
        .map_err(Invalid::under("strength"))?;
    Extra::check(joint.extra.as_ref())?;
    keys(joint)?;
    joint.end.map_or(Ok(()), point).map_err(Invalid::under("end"))?;
    points("through", &joint.through)?;
    lengths(joint)?;
    drive(joint)
}

/// Each kind has the keys that it needs, and none that it has no use for.
fn keys(joint: &Joint) -> Result<(), Invalid> {
    let (kind, has_spring) = (joint.kind, joint.stiffness.is_some());
    let table: [Key<'_, JointKind>; 9] = [
        ("to", joint.to.is_some(), JointKind::ALL, &[Pulley]),
        ("end", joint.end.is_some(), WITH_AN_END, WITH_AN_END),
        ("length", joint.length.is_some(), &[Rope, Spring], &[]),
        ("through", !joint.through.is_empty(), &[Chain, Pulley], &[Pulley]),
        ("limits", joint.limits.is_some(), &[Hinge, Slider], &[]),
        ("motor", joint.motor.is_some(), &[Hinge, Slider], &[]),
        ("stiffness", has_spring, &[Hinge, Slider, Spring], &[Spring]),
        ("damping", joint.damping.is_some(), &[Hinge, Slider, Spring], &[]),
        ("rest", joint.rest.is_some(), &[Hinge, Slider], &[]),
    ];
    check_keys(&format!("a {kind}"), kind, &table)?;
    Invalid::unless(has_spring || joint.damping.is_none(), "damping", "it needs a `stiffness` too")?;
    Invalid::unless(has_spring || joint.rest.is_none(), "rest", "it needs a `stiffness` too")
}

fn lengths(joint: &Joint) -> Result<(), Invalid> {
    let span = joint.ends()[0].distance(joint.ends()[1]);
    let length = |least: f32| {
        within("the length", joint.reach(), least, 3.0 * MAX_LENGTH).map_err(Invalid::under("length"))
    };
    match joint.kind {
        Rope => length(if span > MIN_LENGTH + ROPE_TOLERANCE { span - ROPE_TOLERANCE } else { MIN_LENGTH }),
        Pulley => {
            Invalid::unless(joint.through.len() == 2, "through", "a pulley's rope runs over two points")
        }
        Chain if !joint.through.is_empty() => Ok(()),
        Slider | Spring | Chain => {
            Invalid::unless(span >= MIN_SPAN, "end", &format!("it must be at least {MIN_SPAN} m from `at`"))?;
            length(MIN_LENGTH)
        }
        _ => Ok(()),
    }
}

fn drive(joint: &Joint) -> Result<(), Invalid> {
    let (travel, speed) = if joint.kind == Hinge { (3600.0, MAX_SPIN) } else { (MAX_LENGTH, MAX_SPEED) };
    if let Some([lower, upper]) = joint.limits {
        let where_it_starts =
            within("the lower", lower, -travel, 0.0).and(within("the upper", upper, 0.0, travel));
        where_it_starts.map_err(Invalid::under("limits"))?;
    }
    if let Some(motor) = joint.motor {
        number("speed", motor.speed, -speed, speed)
            .and(number("force", motor.force, 0.0, MAX_STRENGTH))
            .map_err(|invalid| invalid.within("motor"))?;
    }
    number("stiffness", joint.stiffness, 0.01, MAX_STRENGTH)?;
    number("damping", joint.damping, 0.0, MAX_STRENGTH)?;
    number("rest", joint.rest, -travel, travel)
}
