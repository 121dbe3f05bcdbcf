//! Creates a level's joints in its world.

use std::collections::BTreeMap;

use phys::{BodyDef, BodyId, ChainDef, Filter, JointDef, JointId, Vec2, World};

use super::piece::{GROUND, Piece, Plan};
use crate::file::{Fault, FileError, Invalid};
use crate::kinds::{JointKind, PieceKind};
use crate::level::Joint;
use crate::outline::Outline;

/// Metres.
const LINK_THICKNESS: f32 = 0.16;
/// Linear and angular damping of a piece that can swing, in 1/s. Without it a swing would outlast every shot.
const SWING_DAMPING: f32 = 0.25;
/// The same of a link. Its hinges have no friction, and a slack chain would go on rippling.
const LINK_DAMPING: f32 = 1.0;

/// A joint of the level and its counterpart in the world, whose user data is its index. A chain has one for
/// each hinge.
#[derive(Clone, Debug)]
pub(crate) struct JointInstance {
    pub def: Joint,
    pub id: JointId,
    /// The body of the joint's `piece`, or of a link.
    pub body: BodyId,
    /// The anchor, in that body's frame.
    pub local_anchor: Vec2,
}

/// The level has been checked, so every id names a piece. The links of chains are added to the `pieces`.
pub(super) fn add_all(
    world: &mut World,
    plan: Plan<'_>,
    pieces: &mut Vec<Piece>,
) -> Result<Vec<JointInstance>, Invalid> {
    let mut instances = Vec::new();
    if plan.level.joints.is_empty() {
        return Ok(instances);
    }
    let by_id: BTreeMap<&str, usize> =
        plan.level.entries().enumerate().filter_map(|(index, entry)| Some((entry.id?, index))).collect();
    // A separate body, because a piece hinged to the ground's body would not collide with the ground.
    let static_body = world.add_body(BodyDef::fixed().user_data(GROUND)).map_err(super::refused)?;
    for (index, joint) in plan.level.joints.iter().enumerate() {
        let held = &mut pieces[by_id[joint.piece.as_str()]];
        held.moves |= joint.motor.is_some_and(|motor| motor.speed != 0.0);
        let (body, is_damped) = (held.body, joint.kind != JointKind::Weld && !held.moves);
        let holder = joint.to.as_deref().map_or(static_body, |id| pieces[by_id[id]].body);
        let mut add = || -> Result<(), phys::Error> {
            if is_damped {
                damp(world, body)?;
            }
            let ids = match joint.kind {
                JointKind::Chain => add_chain(world, plan, index, [body, holder], pieces)?,
                _ => vec![world.add_joint(definition(joint, holder, body, plan))?],
            };
            for id in ids {
                world.edit_joint(id, |def| def.user_data(index as u64))?;
                let added = world.joint(id)?;
                let (body, local_anchor) = (added.bodies()[1].unwrap_or(body), added.local_anchors()[1]);
                instances.push(JointInstance { def: joint.clone(), id, body, local_anchor });
            }
            Ok(())
        };
        add().map_err(|error| {
            let reason = match error {
                phys::Error::BuriedLink { .. } => {
                    "the chain runs on inside a piece that it holds; end it at the surface".into()
                }
                _ => error.to_string(),
            };
            Invalid::in_item("joints", index)(FileError::new(Fault::BadValue, reason).into())
        })?;
    }
    Ok(instances)
}

/// It keeps any damping that it has.
fn damp(world: &mut World, id: BodyId) -> Result<(), phys::Error> {
    let body = world.body(id)?;
    let [linear, angular] = [body.linear_damping(), body.angular_damping()]
        .map(|own| if own > 0.0 { own } else { SWING_DAMPING });
    world.set_damping(id, linear, angular)
}

fn strength(joint: &Joint, plan: Plan<'_>) -> f32 {
    joint.strength.unwrap_or(plan.rules.joint(joint.kind).strength)
}

/// Not for a chain.
fn definition(joint: &Joint, holder: BodyId, held: BodyId, plan: Plan<'_>) -> JointDef {
    let ([at, end], strength) = (joint.ends(), strength(joint, plan));
    let unit = if joint.kind == JointKind::Hinge { 1.0_f32.to_radians() } else { 1.0 };
    let mut def = match joint.kind {
        JointKind::Rope => JointDef::rope(holder, held, end, at, joint.reach()).collide_connected(true),
        JointKind::Hinge | JointKind::Chain => JointDef::revolute(holder, held, at),
        JointKind::Weld => JointDef::weld(holder, held, at).break_torque(strength),
        JointKind::Slider => JointDef::prismatic(holder, held, at, end - at).limits(0.0, joint.reach()),
        JointKind::Spring => {
            JointDef::distance(holder, held, end, at).target(joint.reach()).collide_connected(true)
        }
        JointKind::Pulley => {
            JointDef::pulley(holder, held, end, at, joint.through[1].into(), joint.through[0].into())
                .collide_connected(true)
        }
    };
    if let Some([lower, upper]) = joint.limits {
        def = def.limits(lower * unit, upper * unit);
    }
    if let Some(motor) = joint.motor {
        def = def.motor(motor.speed * unit, motor.force);
    }
    if let Some(stiffness) = joint.stiffness {
        def = def.stiffness(stiffness, joint.damping.unwrap_or(0.0));
    }
    joint.rest.map_or(def, |rest| def.target(rest * unit)).break_force(strength)
}

/// Joins the `ends` with links, which become pieces. Returns its hinges.
fn add_chain(
    world: &mut World,
    plan: Plan<'_>,
    index: usize,
    ends: [BodyId; 2],
    pieces: &mut Vec<Piece>,
) -> Result<Vec<JointId>, phys::Error> {
    let (joint, rules) = (&plan.level.joints[index], plan.rules.links);
    let moves = pieces.iter().any(|piece| piece.moves && ends.contains(&piece.body));
    let filter = Filter::default().layers(plan.selectors.layers(["links"; 2]));
    let def = ChainDef::new(&joint.route(), LINK_THICKNESS)
        .link_count(joint.link_count())
        .collider(|def| def.density(rules.density).friction(rules.friction).filter(filter))
        .damping(if moves { 0.0 } else { LINK_DAMPING })
        .attach_start(ends[0])
        .attach_end(ends[1])
        .break_force(strength(joint, plan));
    let chain = world.add_chain(&def)?;
    for body in chain.links {
        world.set_user_data(body, pieces.len() as u64)?;
        let link = world.body(body)?;
        let ends = link.colliders().flat_map(|collider| collider.shape().vertices().collect::<Vec<_>>());
        let reach = ends.map(Vec2::length).max_by(f32::total_cmp).unwrap_or(0.0) + 0.5 * LINK_THICKNESS;
        pieces.push(Piece {
            kind: PieceKind::Link,
            index,
            id: None,
            body,
            outline: Outline::Capsule([2.0 * reach, LINK_THICKNESS]),
            at: link.position(),
            angle: link.angle(),
            reach,
            max_health: rules.health,
            own_kind: None,
            colour: None,
            goal: None,
            moves,
            profile: 0,
        });
    }
    Ok(chain.joints)
}
