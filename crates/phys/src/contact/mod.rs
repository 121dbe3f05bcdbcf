//! Contacts: one for each pair of colliders whose fat boxes overlap and whose filters agree.
//! If one of the two is fixed, it comes first. Each moving collider has a linked list of its contacts.

mod block;
mod jacobian;
mod pairs;
mod refresh;
mod update;

pub(crate) use block::{Block, RELEASED};
pub(crate) use jacobian::Jacobian;
pub(crate) use pairs::PairFinder;
pub(crate) use update::{Active, NarrowPhase};

use crate::body::{Bodies, Collider, STILL};
use crate::id::NONE;
use crate::math::{Row, Vec2, max};
use crate::store::{BitSet, Pool, digest_fields, state_fields};

/// The contact slot that ends a list, and that fills a batch's empty lanes.
pub(crate) const NULL: u32 = 0;
/// The gap of a point that does not exist: no speed closes it.
pub(crate) const FAR: f32 = 1.0e12;

/// The solver's part comes as rows, which it loads whole.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Contact {
    /// Where the pair was when the manifold was built: second centre less first, and both angles.
    pub built_at: Row,
    /// Friction, rolling resistance as a length, restitution, and how far the pair may drift from
    /// `built_at` before the manifold is rebuilt.
    pub surface: Row,
    pub motions: [u32; 2],
    pub colliders: [u32; 2],
    /// The next contact of each collider.
    next: [u32; 2],
    features: [u16; 2],
    /// How many points it has. With none, the solver does not see it.
    pub count: u8,
    /// An impact was reported, and its approach has not yet died away.
    pub reported: bool,
    /// See [`Jacobian`].
    pub axis: Row,
    pub arms: Row,
    /// The gap at each point less the lift, the lift, and the normal impulse of the whole last tick.
    pub gaps: Row,
    /// Of the last substep: normal at each point, friction, and rolling resistance.
    pub impulses: Row,
}

digest_fields!(Contact {
    built_at,
    surface,
    motions,
    colliders,
    next,
    features,
    count,
    reported,
    axis,
    arms,
    gaps,
    impulses
});

impl Default for Contact {
    fn default() -> Self {
        Self {
            built_at: Row::ZERO,
            surface: Row::ZERO,
            motions: [STILL; 2],
            colliders: [NONE; 2],
            next: [NULL; 2],
            features: [0; 2],
            count: 0,
            reported: false,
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

    #[inline(always)]
    pub fn normal(&self) -> Vec2 {
        self.axis.linear()
    }

    pub fn friction(&self) -> f32 {
        self.surface.0[0]
    }

    pub fn restitution(&self) -> f32 {
        self.surface.0[2]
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

    /// Has the manifold rebuilt before it is next used.
    pub fn invalidate(&mut self) {
        self.surface.0[3] = 0.0;
    }

    /// A point, from the second body's centre of mass.
    pub fn arm(&self, point: usize) -> Vec2 {
        // r x t = r . n and r x n = -r . t
        self.normal() * self.axis.0[3] - self.normal().perp() * self.arms.0[2 * point + 1]
    }

    /// Which of the two is `collider`.
    #[inline(always)]
    pub fn side_of(&self, collider: u32) -> usize {
        usize::from(self.colliders[1] == collider)
    }

    /// The motion that is not `motion`.
    #[inline(always)]
    pub fn other(&self, motion: u32) -> u32 {
        self.motions[usize::from(self.motions[0] == motion)]
    }
}

fn mix_surfaces(a: &Collider, b: &Collider) -> Row {
    let friction = (a.material.friction * b.material.friction).sqrt();
    let rolling = max(a.material.rolling_resistance, b.material.rolling_resistance);
    let radius = max(a.shape.radius(), b.shape.radius());
    Row([friction, rolling * radius, max(a.material.restitution, b.material.restitution), 0.0])
}

#[derive(Debug)]
pub(crate) struct Contacts {
    pub pool: Pool<Contact>,
    /// Those with an awake body.
    pub awake: BitSet,
    /// By proxy: the first of its contacts.
    heads: Vec<u32>,
}

state_fields!(Contacts { pool, awake, heads });

impl Default for Contacts {
    fn default() -> Self {
        Self { pool: Pool::with_null(), awake: BitSet::default(), heads: Vec::new() }
    }
}

/// Walks one collider's contacts without borrowing them. The one just returned may be removed.
pub(crate) struct ContactWalk {
    collider: u32,
    next: u32,
}

impl ContactWalk {
    #[inline]
    pub fn next(&mut self, contacts: &Contacts) -> Option<u32> {
        let slot = self.next;
        (slot != NULL).then(|| {
            let contact = &contacts.pool[slot];
            self.next = contact.next[contact.side_of(self.collider)];
            slot
        })
    }
}

impl Contacts {
    /// The contacts of a moving collider. A fixed or disabled one has no list.
    #[inline]
    pub fn walk(&self, bodies: &Bodies, collider: u32) -> ContactWalk {
        let head = self.heads.get(bodies.colliders[collider].proxy as usize);
        ContactWalk { collider, next: head.copied().unwrap_or(NULL) }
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

    fn insert(&mut self, bodies: &Bodies, mut colliders: [u32; 2]) {
        colliders.sort_unstable_by_key(|&slot| (bodies.colliders[slot].motion, slot));
        let [a, b] = colliders.map(|slot| &bodies.colliders[slot]);
        let motions = [a.motion, b.motion];
        let slot = self.pool.insert(Contact {
            motions,
            colliders,
            surface: mix_surfaces(a, b),
            ..Contact::default()
        });
        for (side, proxy) in [a.proxy, b.proxy].into_iter().enumerate().filter(|&(_, proxy)| proxy != NONE) {
            if self.heads.len() <= proxy as usize {
                self.heads.resize(proxy as usize + 1, NULL);
            }
            self.pool[slot].next[side] = std::mem::replace(&mut self.heads[proxy as usize], slot);
        }
        if motions.iter().any(|&motion| bodies.motions.awake.contains(motion)) {
            self.awake.insert(slot);
        }
    }

    pub fn remove(&mut self, bodies: &Bodies, slot: u32) {
        let Contact { colliders, next, motions, .. } = self.pool[slot];
        for side in (0..2).filter(|&side| motions[side] != STILL) {
            let collider = colliders[side];
            let mut link = &mut self.heads[bodies.colliders[collider].proxy as usize];
            while *link != slot {
                let at = *link;
                let before = &mut self.pool[at];
                link = &mut before.next[before.side_of(collider)];
            }
            *link = next[side];
        }
        self.pool.remove(slot);
        self.awake.remove(slot);
    }
}
