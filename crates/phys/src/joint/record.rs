//! What a joint keeps from tick to tick.

use std::ops::Range;

use super::class::{Class, RowKind};
use super::def::JointDef;
use super::drive::{Drive, Springs};
use super::geometry::{EndPose, Placement};
use super::settings::JointKind;
use crate::body::{Bodies, Motions, STATIC_SLOT};
use crate::math::{Planar, Point, Rotation, Transform, Vec2, clamp, max, min};
use crate::simd::{Real, packed};
use crate::store::{NONE, digest_fields, digest_packed};
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct JointImpulses<T = f32> {
    /// Of the last substep, by row.
    pub rows: [T; 3],
    /// The joint's angle, which counts whole turns.
    pub angle: T,
}

/// From each centre of mass, in its body's frame; in the world for a fixed body.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct Anchors<T = f32> {
    pub a: Point<T>,
    pub b: Point<T>,
}

packed!(JointImpulses { rows: [along, across, turn], angle } as [along, across, turn, angle]);
packed!(Anchors { a: Point { x: ax, y: ay }, b: Point { x: bx, y: by } } as [ax, ay, bx, by]);
digest_packed!(JointImpulses);
digest_fields!(Planar { x, y, angular });

/// What only the direct solver keeps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RowState {
    /// By row: the part of its drive's law that held last, from -2 to 2. It is the next solve's first guess.
    pub segments: [i8; 3],
    /// Of the last substep.
    pub motor_impulse: f32,
    /// A gear's C.
    pub slip: f32,
    /// Its group's energy debt, if it is the group's first joint. See "The ledger" in docs/joints.md.
    pub energy_debt: f32,
}

digest_fields!(RowState { segments, motor_impulse, slip, energy_debt });

/// Edits to the length of a rod or rope, as changes of length. See "Winches" in docs/joints.md.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Winch {
    /// Since the last tick. The next spreads it over its substeps.
    pub pending: f32,
    /// The change that the last tick made.
    pub last: f32,
}

digest_fields!(Winch { pending, last });

impl Winch {
    /// The part of the pending change that continues the last tick's. The load keeps that part's speed, and is only
    /// displaced by the rest.
    pub fn steady(self) -> f32 {
        /// A winch may speed up by this factor in a tick.
        const SPEEDING_UP: f32 = 2.0;
        let most = SPEEDING_UP * self.last;
        clamp(self.pending, min(most, 0.0), max(most, 0.0))
    }
}

/// What a tick's solve leaves in a joint.
#[derive(Clone, Copy)]
pub(crate) struct SolvedJoint {
    pub impulses: JointImpulses,
    pub reaction: Planar,
    /// `None` for a plain hinge of a net.
    pub rows: Option<RowState>,
    pub is_broken: bool,
}

/// What a plain hinge needs comes first, in two cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Joint {
    pub motions: [u32; 2],
    /// Whether each side is dynamic.
    pub is_dynamic: [bool; 2],
    /// One of its bodies is disabled, or neither is dynamic.
    pub is_idle: bool,
    /// A motor drives it, so its bodies must not sleep.
    pub is_running: bool,
    /// It gave way at its rating in this tick, and is about to be removed.
    pub is_broken: bool,
    pub class: Class,
    /// The angle of B's motion less A's, when the joint's angle is zero.
    pub reference_angle: f32,
    /// The impulse on B over the last tick, about its anchor.
    pub reaction: Planar,
    pub impulses: JointImpulses,
    pub anchors: Anchors,
    /// In the frame of A's motion.
    pub axis: Point,
    pub rows: RowState,
    pub winch: Winch,
    pub springs: Springs,
    /// Resolved to the bodies' frames.
    pub def: JointDef,
}

digest_fields!(Joint { motions, reaction, impulses, rows, winch, springs, def } derived { is_dynamic, is_idle, is_running, is_broken, class, reference_angle, anchors, axis });

impl Joint {
    #[inline(always)]
    pub fn store(&mut self, solved: SolvedJoint) {
        (self.impulses, self.reaction) = (solved.impulses, solved.reaction);
        if let Some(rows) = solved.rows {
            (self.rows, self.is_broken) = (rows, solved.is_broken);
            self.winch = Winch { pending: 0.0, last: self.winch.pending };
        }
    }

    /// The sides whose motions list it: only one, if both have the same motion.
    pub fn sides(&self) -> Range<usize> {
        usize::from(self.motions[0] == self.motions[1])..2
    }

    pub fn find_motions(&mut self, bodies: &Bodies) {
        self.motions =
            self.def.bodies.map(|id| id.map_or(STATIC_SLOT, |id| bodies.records[id.0.slot].motion));
    }

    /// The body with which one side may not collide.
    pub fn filtered_body(&self, side: usize) -> u32 {
        self.def.bodies[1 - side].filter(|_| !self.def.collides).map_or(NONE, |id| id.0.slot)
    }

    pub fn involves(&self, body: u32) -> bool {
        self.def.bodies.iter().flatten().any(|id| id.0.slot == body)
    }

    pub(super) fn has_enabled_bodies(&self, bodies: &Bodies) -> bool {
        self.def.bodies.iter().flatten().all(|id| bodies.records[id.0.slot].enabled)
    }

    /// Derives all that follows from its definition and bodies.
    pub(super) fn derive(&mut self, class: Class, is_enabled: bool, bodies: &Bodies) {
        self.is_dynamic = self.motions.map(|motion| bodies.motions.details[motion].is_dynamic);
        (self.class, self.is_running) = (class, self.def.is_running());
        self.is_idle = !is_enabled || self.is_dynamic == [false; 2];

        // A fixed body has no motion to carry its pose, so that goes into the joint.
        let [(frame_a, angle_a), (frame_b, angle_b)] =
            self.def.bodies.map(|id| match id.map(|id| &bodies.records[id.0.slot]) {
                None => (Transform::default(), 0.0),
                Some(body) if body.motion == STATIC_SLOT => (body.frame, body.angle),
                Some(body) => {
                    (Transform::new(-bodies.motions.caches[body.motion as usize].local_center(), 0.0), 0.0)
                }
            });
        self.anchors = Anchors {
            a: frame_a.apply(self.def.anchors[0]).into(),
            b: frame_b.apply(self.def.anchors[1]).into(),
        };
        self.axis = frame_a.rotation.apply(self.def.axis).into();
        self.reference_angle = self.def.reference_angle.unwrap_or(0.0) + angle_a - angle_b;

        if class == Class::HINGE {
            self.rows = RowState::default();
        }
        if self.is_idle {
            // A body that was lost may have left a NaN here.
            let angle = Some(self.impulses.angle).filter(|angle| angle.is_finite()).unwrap_or(0.0);
            self.impulses = JointImpulses { rows: [0.0; 3], angle };
            (self.reaction, self.rows, self.winch) = Default::default();
        }
    }

    /// See [`Springs`].
    pub fn measure_springs(&mut self, motions: &Motions, tuning: &Tuning) {
        self.springs = Springs::default();
        if self.def.has_spring() && !self.is_idle {
            let located =
                self.placement(motions, tuning).locate((), self.class.geometry, self.start_poses(motions));
            let inverse_masses = self.motions.map(|motion| motions.inverse_masses[motion as usize].into());
            self.springs =
                self.def.measure_springs(self.class.rows, &located, inverse_masses, tuning.substep);
        }
    }

    /// Keeps its forces, and the speed of its winch, through a change in the length of ticks or substeps.
    pub fn retime(&mut self, motions: &Motions, old: &Tuning, new: &Tuning) {
        let (of_substep, of_tick) = (new.substep / old.substep, new.tick / old.tick);
        self.impulses.rows = self.impulses.rows.map(|impulse| impulse * of_substep);
        self.rows.motor_impulse *= of_substep;
        (self.reaction, self.winch.last) = (self.reaction * of_tick, self.winch.last * of_tick);
        self.measure_springs(motions, new);
    }

    /// Its bodies, as a tick begins.
    pub fn start_poses(&self, motions: &Motions) -> [EndPose; 2] {
        self.motions.map(|motion| EndPose {
            rotation: Rotation::new(motions.poses[motion as usize].angle),
            delta: Planar::default(),
        })
    }

    #[inline]
    pub fn placement(&self, motions: &Motions, tuning: &Tuning) -> Placement {
        let poses = self.motions.map(|motion| motions.poses[motion as usize]);
        let (mut anchors, mut centers) = ([self.anchors.a, self.anchors.b], poses.map(|pose| pose.center));
        for side in (0..2).filter(|&side| self.motions[side] == STATIC_SLOT) {
            centers[side] = std::mem::take(&mut anchors[side]);
        }
        let (origins, ratio, least_lengths) =
            match self.class.has_length() && self.def.kind == JointKind::Pulley {
                true => (
                    self.def.pulley_points.map(Point::from),
                    self.def.ratio.unwrap_or(1.0),
                    self.least_lengths(motions, tuning),
                ),
                false => ([centers[0]; 2], 1.0, [0.0; 2]),
            };
        let last = self.impulses.angle;
        Placement {
            anchors,
            centers: [centers[0] - origins[0], centers[1] - origins[1]],
            axis: self.axis,
            angle: last + (poses[1].angle - poses[0].angle - self.reference_angle - last).wrap_angle(()),
            ratio,
            least_lengths,
        }
    }

    /// A load that reaches its pulley stops there. Otherwise it would be flung to and fro across the point, each
    /// time seeming to pay out rope, while the other load fell.
    fn least_lengths(&self, motions: &Motions, tuning: &Tuning) -> [f32; 2] {
        /// Metres, and the share of a small load's radius that is used instead.
        const PULLEY_RADIUS: f32 = 0.05;
        const LOAD_SHARE: f32 = 0.25;
        [0, 1].map(|side| {
            let cache = &motions.caches[self.motions[side] as usize];
            let most = PULLEY_RADIUS * tuning.settings.units_per_metre;
            let radius = clamp(LOAD_SHARE * cache.extents.outer_radius, 0.1 * most, most);
            // No load may jump over it. For one that is not slow, this is the speed of its fastest point.
            let travel = cache.sleep.start_speed * tuning.substep;
            if self.is_dynamic[side] { max(radius, travel) } else { 0.0 }
        })
    }

    /// Of a row that is locked or driven.
    #[inline]
    pub fn drive(&self, row: usize, substep: f32) -> Drive {
        debug_assert!(matches!(self.class.rows[row], RowKind::Locked | RowKind::Driven));
        self.def.drive(self.class.rows[row], row, &self.springs, substep)
    }

    /// The length that a winch changes: a rod's, or a rope's upper limit.
    pub fn wound_length(&self) -> Option<f32> {
        let length =
            if self.def.is_driven() { self.def.limits.map(|limits| limits.upper) } else { self.def.target };
        length.filter(|_| self.def.has_length())
    }

    /// Its mean force on B over the last tick.
    pub fn force(&self, tuning: &Tuning) -> Vec2 {
        Vec2::from(self.reaction.linear()) / tuning.tick
    }
}
