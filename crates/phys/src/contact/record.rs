//! What a contact keeps from tick to tick. Each job has a record of its own, which lanes load whole.

use std::hint::select_unpredictable;

use super::flags::{property, state};
use crate::body::{Bodies, PartId, STATIC_SLOT};
use crate::constraint::{ConstraintEdge, ContactAxis, ContactJacobian};
use crate::event::Touch;
use crate::math::{CenterPose, Point, Spatial, Vec2, min};
use crate::simd::{Packed, Real, columns, packed};
use crate::store::{NONE, digest_fields, digest_packed};
use crate::tuning::Tuning;

/// The separation of a point that does not exist: no speed closes it.
pub(crate) const NO_POINT: f32 = 1.0e12;

/// How a contact's manifold is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum ManifoldRoutine {
    /// In lanes, between two circles.
    Circles,
    /// In lanes, between shapes of up to four corners.
    Quads,
    /// In lanes, between shapes of up to eight.
    Octagons,
    /// One pair at a time.
    Scalar,
    /// A sensor has no manifold.
    Sensor,
}

/// For the narrow phase: where a pair was when its manifold was built.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct RelativePose<T = f32> {
    /// xB - xA.
    pub offset: Point<T>,
    pub angle_a: T,
    pub angle_b: T,
}

impl<W: Real> RelativePose<W> {
    #[inline(always)]
    pub fn new([a, b]: [CenterPose<W>; 2]) -> Self {
        Self { offset: b.center - a.center, angle_a: a.angle, angle_b: b.angle }
    }

    /// A bound on how far any corner has moved since, as the other body sees it.
    #[inline(always)]
    pub fn drift(&self, [a, b]: &[CenterPose<W>; 2]) -> W {
        let moved = b.center - a.center - self.offset;
        (moved.x.abs() + a.core_radius * (a.angle - self.angle_a).abs())
            + (moved.y.abs() + b.core_radius * (b.angle - self.angle_b).abs())
    }
}

/// The mixed material, and the manifold's tolerance.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct ContactParameters<T = f32> {
    pub friction: T,
    /// The most rolling torque per unit of normal force, which is a length.
    pub rolling_resistance: T,
    /// How fast the surfaces themselves move along the tangent, as a conveyor's does.
    pub tangent_speed: T,
    /// How far the pair may drift from `built_at` before the manifold is rebuilt.
    pub allowed_drift: T,
}

/// For a contact with no points: the axis that separated the pair at `built_at`. It is kept in place of the
/// Jacobian's [`ContactAxis`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeparatingAxis<T = f32> {
    pub normal: Point<T>,
    pub separation: T,
    pub padding: T,
}

impl<T: Copy> From<SeparatingAxis<T>> for ContactAxis<T> {
    #[inline(always)]
    fn from(axis: SeparatingAxis<T>) -> Self {
        Self::unpack(axis.pack())
    }
}

/// What the solver carries from tick to tick.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct ContactResult<T = f32> {
    /// At each point, less `sag_offset`.
    pub separations: [T; 2],
    /// Grows under load, so that the contact's spring is compressed while the shapes barely overlap. See "Sag
    /// compensation" in docs/solver.md.
    pub sag_offset: T,
    /// The normal impulse of the whole last tick.
    pub total_impulse: T,
}

/// The accumulated impulses of the last substep, for warm starting.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct ContactImpulses<T = f32> {
    pub normal: [T; 2],
    pub tangent: T,
    pub rolling: T,
}

packed!(RelativePose { offset: Point { x, y }, angle_a, angle_b } as [x, y, angle_a, angle_b]);
packed!(ContactParameters { friction, rolling_resistance, tangent_speed, allowed_drift } as [friction, rolling_resistance, tangent_speed, allowed_drift]);
packed!(SeparatingAxis { normal: Point { x, y }, separation, padding } as [x, y, separation, padding]);
packed!(ContactResult { separations: [first, second], sag_offset, total_impulse } as [first, second, sag_offset, total_impulse]);
packed!(ContactImpulses { normal: [first, second], tangent, rolling } as [first, second, tangent, rolling]);
digest_packed!(RelativePose, ContactParameters, ContactResult, ContactImpulses);
columns!(ContactImpulses { normal, tangent, rolling });

/// What a tick's solve leaves in a contact.
#[derive(Clone, Copy)]
pub(crate) struct SolvedContact {
    pub result: ContactResult,
    pub impulses: ContactImpulses,
}

/// A pair of parts whose fat AABBs overlap, with its manifold and impulses.
///
/// Aligning this to cache lines gains no speed, and would make the pool hold two copies of itself while it grows.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Contact {
    pub built_at: RelativePose,
    pub parameters: ContactParameters,
    pub motions: [u32; 2],
    pub colliders: [u32; 2],
    /// Which part of collider A, if that is a grid.
    pub part_a: u32,
    /// The manifold's id: a whole number made of its two edges and its count of points. Zero with no points.
    pub feature_id: f32,
    pub routine: ManifoldRoutine,
    /// With no points, the solver does not see it.
    pub point_count: u8,
    /// A set of [`property`] flags.
    pub properties: u8,
    /// A set of [`state`] flags.
    pub state: u8,
    /// The mixed one.
    pub restitution: f32,
    pub jacobian: ContactJacobian,
    pub result: ContactResult,
    pub impulses: ContactImpulses,
}

digest_fields!(Contact { built_at, parameters, motions, colliders, part_a, feature_id, point_count, properties, state, jacobian, result, impulses } derived { routine, restitution });

impl Default for Contact {
    fn default() -> Self {
        Self {
            built_at: RelativePose::default(),
            parameters: ContactParameters::default(),
            motions: [STATIC_SLOT; 2],
            colliders: [NONE; 2],
            part_a: 0,
            feature_id: 0.0,
            routine: ManifoldRoutine::Sensor,
            point_count: 0,
            properties: 0,
            state: 0,
            restitution: 0.0,
            jacobian: ContactJacobian::default(),
            result: ContactResult { separations: [NO_POINT; 2], ..ContactResult::default() },
            impulses: ContactImpulses::default(),
        }
    }
}

impl Contact {
    /// Starts to bring all of it into the cache.
    #[inline(always)]
    pub fn prefetch<W: Real>(&self, cpu: W::Cpu) {
        W::prefetch(cpu, &self.built_at);
        W::prefetch(cpu, &self.jacobian);
        W::prefetch(cpu, &self.impulses);
    }
}

/// Flags.
impl Contact {
    /// Whether it has any of these [`property`] flags.
    #[inline(always)]
    pub fn is(&self, properties: u8) -> bool {
        self.properties & properties != 0
    }

    /// Whether it has any of these [`state`] flags.
    #[inline(always)]
    pub fn has(&self, state: u8) -> bool {
        self.state & state != 0
    }

    /// `is` or `has`, in one test.
    #[inline(always)]
    pub fn is_or_has(&self, properties: u8, state: u8) -> bool {
        u16::from_le_bytes([self.properties, self.state]) & u16::from_le_bytes([properties, state]) != 0
    }

    #[inline(always)]
    pub fn set(&mut self, state: u8, is_set: bool) {
        self.state = if is_set { self.state | state } else { self.state & !state };
    }
}

/// The pair.
impl Contact {
    #[inline(always)]
    pub fn part(&self, side: usize) -> PartId {
        PartId::new(self.colliders[side], if side == 0 { self.part_a } else { 0 })
    }

    /// The motion that is not `motion`.
    #[inline(always)]
    pub fn other(&self, motion: u32) -> u32 {
        self.motions[usize::from(self.motions[0] == motion)]
    }

    #[inline(always)]
    pub fn edge(&self, slot: u32) -> ConstraintEdge {
        let [a, b] = self.motions;
        ConstraintEdge {
            slot,
            motions: [select_unpredictable(self.is(property::ONE_BODY), STATIC_SLOT, a), b],
        }
    }

    pub fn touch(&self, bodies: &Bodies) -> Touch {
        let sensors = self.colliders.map(|collider| bodies.colliders[collider].role.is_sensor);
        Touch { parties: [0, 1].map(|side| bodies.party(self.part(side))), sensors }
    }
}

/// The manifold.
impl Contact {
    #[inline(always)]
    pub fn normal(&self) -> Vec2 {
        self.jacobian.axis.normal.into()
    }

    /// The normal, turned to point into one side's body.
    #[inline]
    pub fn normal_towards(&self, side: usize) -> Vec2 {
        if side == 1 { self.normal() } else { -self.normal() }
    }

    /// Only for a contact with no points.
    #[inline(always)]
    pub fn separating_axis(&self) -> SeparatingAxis {
        SeparatingAxis::unpack(self.jacobian.axis.pack())
    }

    /// rB: from B's centre of mass to a point.
    pub fn arm(&self, point: usize) -> Vec2 {
        // r × t = r · n and r × n = -r · t
        let ContactJacobian { axis, arms } = self.jacobian;
        self.normal() * axis.tangent_arms.b - self.normal().perp() * arms.points[point].b
    }

    /// The true separation of the deepest point.
    pub fn min_separation(&self) -> f32 {
        min(self.result.separations[0], self.result.separations[1]) + self.result.sag_offset
    }

    /// The normal velocity at each point, given every motion's velocity.
    #[inline(always)]
    pub fn normal_velocities(&self, velocities: &[Spatial]) -> [f32; 2] {
        self.jacobian
            .normal_velocities(&[velocities[self.motions[0] as usize], velocities[self.motions[1] as usize]])
    }

    /// Whether it could have an impact later in this tick. An impulse through a point that already touches is
    /// load, and is left to the solver.
    #[inline(always)]
    pub fn may_have_impact(&self, tuning: &Tuning) -> bool {
        let is_open = |point: usize| {
            (self.result.separations[point] > tuning.slop) & (point < usize::from(self.point_count))
        };
        self.is(property::BOUNCY) | (!self.has(state::IMPACT_REPORTED) & (is_open(0) | is_open(1)))
    }

    #[inline(always)]
    pub fn store(&mut self, solved: SolvedContact) {
        (self.result, self.impulses) = (solved.result, solved.impulses);
    }

    /// Keeps its forces, and its true separations, through a change in the length of ticks or substeps.
    pub fn retime(&mut self, old: &Tuning, new: &Tuning) {
        self.impulses =
            ContactImpulses::unpack(self.impulses.pack().map(|part| part * (new.substep / old.substep)));
        self.result.total_impulse *= new.tick / old.tick;
        // Sag goes with the square of the spring's period.
        let softening = new.spring_substep / old.spring_substep;
        self.lower_sag_offset(self.result.sag_offset * (1.0 - softening * softening));
    }

    /// Keeps its true separations.
    pub fn lower_sag_offset(&mut self, drop: f32) {
        self.result.sag_offset -= drop;
        self.result.separations = self.result.separations.map(|separation| separation + drop);
    }

    /// Has the manifold rebuilt before it is next used.
    pub fn invalidate(&mut self) {
        self.parameters.allowed_drift = 0.0;
    }

    /// Leaves it without points until the next rebuild, which is due at once.
    pub fn clear_points(&mut self) {
        let Self { point_count, feature_id, jacobian, result, impulses, .. } = Self::default();
        *self = Self { point_count, feature_id, jacobian, result, impulses, ..*self };
        self.invalidate();
    }
}
