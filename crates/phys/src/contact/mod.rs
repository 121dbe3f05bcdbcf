//! Contacts: one for each pair of parts whose fat boxes overlap and that may meet.
//! A fixed side comes first, and then a kinematic one. Each moving collider has a linked list of its contacts.

mod block;
mod forecast;
mod jacobian;
mod masses;
mod pairs;
mod refresh;
mod seam;
mod survey;
mod touch;
mod update;

pub(crate) use block::{Block, RELEASED};
pub(crate) use jacobian::Jacobian;
pub(crate) use masses::Masses;
pub(crate) use pairs::{PairFinder, may_meet};
pub(crate) use survey::drift;
pub(crate) use touch::note_touches;
pub use update::Pair;
pub(crate) use update::{Active, NarrowPhase, Scene};

use crate::body::{Bodies, Part, PartId, STILL};
use crate::event::{Journal, Touch};
use crate::id::NONE;
use crate::math::{Row, Vec2, max};
use crate::store::{BitSet, LinkWalk, Links, Pool, digest_fields, state_fields};
use crate::tuning::Tuning;

/// The contact slot that fills a batch's empty lanes.
pub(crate) const NULL: u32 = 0;
/// The gap of a point that does not exist: no speed closes it.
pub(crate) const FAR: f32 = 1.0e12;

/// What a contact's two colliders make it, one bit each.
pub(crate) mod traits {
    /// The first side is not dynamic.
    pub const ANCHORED: u8 = 1;
    pub const BOUNCY: u8 = 2;
    pub const ONE_WAY: u8 = 4;
    pub const KINEMATIC: u8 = 8;
    pub const SENSOR: u8 = 16;
    pub const EVENTS: u8 = 32;
    pub const HOOKED: u8 = 64;
    pub const CONVEYOR: u8 = 128;
}

/// What a contact remembers, one bit each.
pub(crate) mod latch {
    /// An impact was reported, and its approach has not yet died away.
    pub const REPORTED: u8 = 1;
    /// Its beginning was reported, and its end not yet.
    pub const TOUCHING: u8 = 2;
    /// It is on its way through a one-way part.
    pub const PASSING: u8 = 4;
}

/// How a contact's manifold is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// In lanes, between shapes of up to four corners.
    Quads,
    /// In lanes, between shapes of up to eight.
    Octagons,
    Alone,
    /// A sensor has none.
    Never,
}

impl Route {
    fn of(parts: &[Part<'_>; 2]) -> Self {
        let is_special =
            |part: &Part<'_>| part.is_one_way() || part.collider.grid != NONE || part.shape.plane().is_some();
        match parts[0].shape.corner_count().max(parts[1].shape.corner_count()) {
            _ if parts.iter().any(|part| part.collider.role.is_sensor) => Self::Never,
            _ if parts.iter().any(is_special) => Self::Alone,
            ..=4 => Self::Quads,
            5..=8 => Self::Octagons,
            _ => Self::Alone,
        }
    }
}

/// The solver's part comes as rows, which it loads whole. Aligning it to cache lines gains no speed, and would make
/// the pool hold two copies of itself while it grows.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Contact {
    /// Where the pair was when the manifold was built: second centre less first, and both angles.
    pub built_at: Row,
    /// Friction, rolling resistance as a length, the surfaces' own speed, and how far the pair may drift from
    /// `built_at` before the manifold is rebuilt.
    pub surface: Row,
    pub motions: [u32; 2],
    pub colliders: [u32; 2],
    /// Which part of the first collider, if that is a grid.
    pub number: u32,
    /// A whole number made of the manifold's edges and its count of points, or zero with no points.
    pub features: f32,
    pub route: Route,
    /// How many points it has. With none, the solver does not see it.
    pub count: u8,
    pub traits: u8,
    pub latches: u8,
    /// See [`Jacobian`]. With no points: a direction that parted the two at `built_at`, and by how much.
    pub axis: Row,
    pub arms: Row,
    /// The gap at each point less the lift, the lift, and the normal impulse of the whole last tick.
    pub gaps: Row,
    /// Of the last substep: normal at each point, friction, and rolling resistance.
    pub impulses: Row,
}

digest_fields!(Contact { built_at, surface, motions, colliders, number, features, count, traits, latches, axis, arms, gaps, impulses } derived { route });

impl Default for Contact {
    fn default() -> Self {
        Self {
            built_at: Row::ZERO,
            surface: Row::ZERO,
            motions: [STILL; 2],
            colliders: [NONE; 2],
            number: 0,
            features: 0.0,
            route: Route::Never,
            count: 0,
            traits: 0,
            latches: 0,
            axis: Row::ZERO,
            arms: Row::ZERO,
            gaps: Row([FAR, FAR, 0.0, 0.0]),
            impulses: Row::ZERO,
        }
    }
}

impl Contact {
    #[inline(always)]
    pub fn jacobian(&self) -> Jacobian<f32> {
        Jacobian { axis: self.axis.0, arms: self.arms.0 }
    }

    /// How fast each gap opens, given every motion's velocity.
    #[inline(always)]
    pub fn opening(&self, velocities: &[Row]) -> [f32; 2] {
        self.jacobian()
            .opening(&[velocities[self.motions[0] as usize].0, velocities[self.motions[1] as usize].0])
    }

    #[inline(always)]
    pub fn normal(&self) -> Vec2 {
        self.axis.linear()
    }

    pub fn friction(&self) -> f32 {
        self.surface.0[0]
    }

    pub fn surface_speed(&self) -> f32 {
        self.surface.0[2]
    }

    pub fn restitution(&self, bodies: &Bodies) -> f32 {
        let [a, b] = self.colliders.map(|collider| bodies.colliders[collider].material.restitution);
        max(a, b)
    }

    /// Whether it has any of these [`traits`].
    #[inline(always)]
    pub fn is(&self, traits: u8) -> bool {
        self.traits & traits != 0
    }

    #[inline(always)]
    pub fn has(&self, latch: u8) -> bool {
        self.latches & latch != 0
    }

    /// `is` or `has`, in one test.
    #[inline(always)]
    pub fn is_or_has(&self, traits: u8, latch: u8) -> bool {
        u16::from_le_bytes([self.traits, self.latches]) & u16::from_le_bytes([traits, latch]) != 0
    }

    #[inline(always)]
    pub fn set(&mut self, latch: u8, is_set: bool) {
        self.latches = if is_set { self.latches | latch } else { self.latches & !latch };
    }

    #[inline(always)]
    pub fn part(&self, side: usize) -> PartId {
        PartId::new(self.colliders[side], if side == 0 { self.number } else { 0 })
    }

    pub fn touch(&self, bodies: &Bodies) -> Touch {
        let sensors = self.colliders.map(|collider| bodies.colliders[collider].role.is_sensor);
        Touch { parties: [0, 1].map(|side| bodies.party(self.part(side))), sensors }
    }

    /// Derives its surface and traits from its colliders.
    pub fn mix(&mut self, bodies: &Bodies) {
        let parts @ [a, b] = &[bodies.part(self.part(0)), bodies.part(self.part(1))];
        self.route = Route::of(parts);
        let ([first, second], roles) =
            ([&a.collider.material, &b.collider.material], [a.collider.role, b.collider.role]);
        let rolling = max(first.rolling_resistance, second.rolling_resistance)
            * max(a.shape.radius(), b.shape.radius());
        let friction = (first.friction * second.friction).sqrt();
        self.surface =
            Row([friction, rolling, first.surface_speed + second.surface_speed, self.surface.0[3]]);

        let is_anchored = !bodies.motions.details[self.motions[0]].is_dynamic;
        let flag = |flag: u8, is_set: bool| if is_set { flag } else { 0 };
        self.traits = flag(traits::ANCHORED, is_anchored)
            | flag(traits::BOUNCY, max(first.restitution, second.restitution) > 0.0)
            | flag(traits::ONE_WAY, a.is_one_way() || b.is_one_way())
            | flag(traits::KINEMATIC, is_anchored && self.motions[0] != STILL)
            | flag(traits::SENSOR, roles[0].is_sensor || roles[1].is_sensor)
            | flag(traits::EVENTS, roles[0].contact_events || roles[1].contact_events)
            | flag(traits::CONVEYOR, self.surface_speed() != 0.0)
            | flag(traits::HOOKED, roles[0].asks_hooks || roles[1].asks_hooks);
    }

    /// A skin between the surfaces that grows under load, so that the springs sink into it and not into
    /// the bodies.
    pub fn lift(&self) -> f32 {
        self.gaps.0[2]
    }

    /// The normal impulse of the whole last tick.
    pub fn tick_impulse(&self) -> f32 {
        self.gaps.0[3]
    }

    /// Whether it could have an impact later in this tick. A blow that reaches a point which already touched is
    /// load, and the solver's business.
    #[inline(always)]
    pub fn may_be_struck(&self, tuning: &Tuning) -> bool {
        let is_open = |point: usize| (self.gaps.0[point] > tuning.slop) & (point < usize::from(self.count));
        self.is(traits::BOUNCY) | (!self.has(latch::REPORTED) & (is_open(0) | is_open(1)))
    }

    /// Takes the solver's gaps and impulses.
    #[inline(always)]
    pub fn record(&mut self, result: [Row; 2]) {
        [self.gaps, self.impulses] = result;
    }

    /// Has the manifold rebuilt before it is next used.
    pub fn invalidate(&mut self) {
        self.surface.0[3] = 0.0;
    }

    /// A point, from the second body's centre of mass.
    pub fn arm(&self, point: usize) -> Vec2 {
        // r x t = r . n and r x n = -r . t
        self.normal() * self.axis.0[3] - self.normal().perp() * self.arms.0[2 * point + 1]
    }

    /// Leaves it without points until the next rebuild, which is due at once.
    pub fn let_go(&mut self) {
        let Self { count, features, axis, arms, gaps, impulses, .. } = Self::default();
        *self = Self { count, features, axis, arms, gaps, impulses, ..*self };
        self.invalidate();
    }

    /// The motion that is not `motion`.
    #[inline(always)]
    pub fn other(&self, motion: u32) -> u32 {
        self.motions[usize::from(self.motions[0] == motion)]
    }
}

#[derive(Debug)]
pub(crate) struct Contacts {
    pub pool: Pool<Contact>,
    /// Those with an awake body.
    pub awake: BitSet,
    /// Nodes are proxies. Each end notes the other's proxy, or `NONE` if that one is fixed.
    pub links: Links,
}

state_fields!(Contacts { pool, awake, links });

impl Default for Contacts {
    fn default() -> Self {
        Self { pool: Pool::with_null(), awake: BitSet::default(), links: Links::default() }
    }
}

/// Walks one collider's contacts without borrowing them. The one just returned may be removed.
pub(crate) struct ContactWalk(LinkWalk);

impl ContactWalk {
    #[inline]
    pub fn next(&mut self, contacts: &Contacts) -> Option<u32> {
        self.0.next(&contacts.links).map(|link| link.edge)
    }
}

impl Contacts {
    /// Empty lanes write their results there, and how many there are depends on the width.
    pub fn reset_null(&mut self) {
        self.pool[NULL] = Contact::default();
    }

    /// The contacts of a moving collider. A fixed or disabled one has no list.
    #[inline]
    pub fn walk(&self, bodies: &Bodies, collider: u32) -> ContactWalk {
        ContactWalk(self.links.walk(bodies.colliders[collider].proxy))
    }

    /// Visits each contact of a moving body.
    #[inline]
    pub fn for_each_of(&mut self, bodies: &Bodies, motion: u32, mut visit: impl FnMut(&mut Self, u32)) {
        for collider in bodies.colliders_of(bodies.motions.details[motion].body) {
            let mut walk = self.walk(bodies, collider);
            while let Some(slot) = walk.next(self) {
                visit(self, slot);
            }
        }
    }

    fn insert(&mut self, bodies: &Bodies, mut parts: [PartId; 2]) {
        let rank = |part: PartId| {
            let motion = bodies.colliders[part.collider()].motion;
            (bodies.motions.details[motion].is_dynamic, motion)
        };
        if rank(parts[0]) > rank(parts[1]) {
            parts.swap(0, 1);
        }
        let colliders = parts.map(PartId::collider);
        let [a, b] = colliders.map(|slot| &bodies.colliders[slot]);
        let motions = [a.motion, b.motion];
        let mut contact = Contact { motions, colliders, number: parts[0].number(), ..Contact::default() };
        contact.mix(bodies);
        let slot = self.pool.insert(contact);
        if a.proxy != NONE {
            self.links.insert(a.proxy, slot, 0, b.proxy);
        }
        self.links.insert(b.proxy, slot, 1, a.proxy);
        if motions.iter().any(|&motion| bodies.motions.awake.contains(motion)) {
            self.awake.insert(slot);
        }
    }

    pub fn remove(&mut self, bodies: &Bodies, slot: u32, journal: &mut Journal) {
        if self.pool[slot].has(latch::TOUCHING) {
            journal.lapsed.push(self.pool[slot].touch(bodies));
        }
        for (side, collider) in self.pool[slot].colliders.into_iter().enumerate() {
            match bodies.colliders[collider].proxy {
                NONE => {}
                proxy => self.links.remove(proxy, slot, side),
            }
        }
        self.pool.remove(slot);
        self.awake.remove(slot);
    }
}
