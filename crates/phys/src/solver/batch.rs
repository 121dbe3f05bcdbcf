//! Contacts in columns, one to a lane, for the length of a tick: loading them, and storing the results.

use super::colour::Colouring;
use super::softness::Softness;
use crate::body::{Motions, STILL};
use crate::contact::{Active, Block, Contact, Jacobian, NULL};
use crate::math::Row;
use crate::simd::{Kernel, PerWidth, Wide};
use crate::tuning::Tuning;

/// Lift cancels this share of a spring's compression. At 0.9, towers of posts rock for ever.
const LIFT_SHARE: f32 = 0.8;
/// Per second: how quickly lift follows the load. It must be slower than any stack's own sway.
const LIFT_RATE: f32 = 0.7;
/// A contact stays awake while it has more than this many slops of lift still to come.
const RISING_SLOPS: f32 = 2.0;

type Columns<const N: usize, const M: usize> = [[f32; N]; M];

#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Batch<const N: usize> {
    pub motions: [[u32; N]; 2],
    axis: Columns<N, 4>,
    arms: Columns<N, 4>,
    /// Inverse mass and inverse inertia of each body in turn.
    pub masses: Columns<N, 4>,
    block: Columns<N, 5>,
    /// Normal at each point, friction, and rolling resistance.
    pub impulses: Columns<N, 4>,
    /// As the bodies are now.
    pub gaps: Columns<N, 2>,
    /// How far each spring's rest position is raised.
    pub lift: [f32; N],
    /// As the bodies were when the tick began.
    pub start_gaps: Columns<N, 2>,
    /// The coefficient and effective mass of friction, then of rolling resistance.
    pub resistance: Columns<N, 4>,
    /// The normal impulse of all substeps so far.
    pub total: [f32; N],
    contacts: [u32; N],
}

pub(super) struct Batches;

impl PerWidth for Batches {
    type Of<const N: usize> = Vec<Batch<N>>;
}

impl<const N: usize> Batch<N> {
    const EMPTY: Self = Self {
        motions: [[STILL; N]; 2],
        axis: [[0.0; N]; 4],
        arms: [[0.0; N]; 4],
        masses: [[0.0; N]; 4],
        block: [[0.0; N]; 5],
        impulses: [[0.0; N]; 4],
        gaps: [[0.0; N]; 2],
        lift: [0.0; N],
        start_gaps: [[0.0; N]; 2],
        resistance: [[0.0; N]; 4],
        total: [0.0; N],
        contacts: [NULL; N],
    };

    #[inline(always)]
    pub fn jacobian<W: Wide<N>>(&self, cpu: W::Cpu) -> Jacobian<W> {
        Jacobian { axis: W::load_each(cpu, &self.axis), arms: W::load_each(cpu, &self.arms) }
    }

    #[inline(always)]
    pub fn block<W: Wide<N>>(&self, cpu: W::Cpu) -> Block<W> {
        let [mass_1, mass_2, coupling_1, coupling_2, gain] = W::load_each(cpu, &self.block);
        Block { effective_mass: [mass_1, mass_2], coupling: [coupling_1, coupling_2], gain }
    }

    /// Each lane's two bodies, from a table of rows by motion.
    #[inline(always)]
    pub fn gather<W: Wide<N>>(&self, cpu: W::Cpu, table: &[Row]) -> [[W; 4]; 2] {
        [W::gather(cpu, table, &self.motions[0]), W::gather(cpu, table, &self.motions[1])]
    }

    #[inline(always)]
    pub fn scatter<W: Wide<N>>(&self, bodies: [[W; 4]; 2], table: &mut [Row]) {
        W::scatter(bodies[0], table, &self.motions[0]);
        W::scatter(bodies[1], table, &self.motions[1]);
    }

    #[inline(always)]
    fn load<W: Wide<N>>(&mut self, cpu: W::Cpu, contacts: &[Contact], inverse_masses: &[Row]) {
        let [mut axis, mut arms, mut gaps, mut impulses, mut surface] = [[Row::ZERO; N]; 5];
        for lane in 0..N {
            let contact = &contacts[self.contacts[lane] as usize];
            (axis[lane], arms[lane], gaps[lane]) = (contact.axis, contact.arms, contact.gaps);
            (impulses[lane], surface[lane]) = (contact.impulses, contact.surface);
        }
        let jacobian = Jacobian { axis: W::columns(cpu, axis), arms: W::columns(cpu, arms) };
        let [gap_1, gap_2, lift, _] = W::columns(cpu, gaps);
        let [friction, rolling, ..] = W::columns(cpu, surface);
        let [a, b] = self.gather::<W>(cpu, inverse_masses);
        let masses = [a[0], a[2], b[0], b[2]];
        let Block { effective_mass, coupling, gain } = Block::new(cpu, &jacobian, masses);
        let friction_mass = jacobian.sliding_response(masses).inverse(cpu);

        self.axis = W::arrays(jacobian.axis);
        self.arms = W::arrays(jacobian.arms);
        self.masses = W::arrays(masses);
        self.block = W::arrays([effective_mass[0], effective_mass[1], coupling[0], coupling[1], gain]);
        self.impulses = W::arrays(W::columns(cpu, impulses));
        self.gaps = W::arrays([gap_1, gap_2]);
        self.start_gaps = self.gaps;
        self.lift = lift.array();
        self.resistance = W::arrays([friction, friction_mass, rolling, (a[2] + b[2]).inverse(cpu)]);
        self.total = [0.0; N];
    }

    /// Adds to `support` the change of velocity that the stored impulses make in a substep.
    #[inline(always)]
    fn warm_start<W: Wide<N>>(&self, cpu: W::Cpu, support: &mut [Row]) {
        let (jacobian, masses) = (self.jacobian::<W>(cpu), W::load_each(cpu, &self.masses));
        let [first, second, friction, rolling] = W::load_each(cpu, &self.impulses);
        let mut bodies = self.gather::<W>(cpu, support);
        jacobian.turn_by_normal(&mut bodies, masses, [first, second]);
        jacobian.turn_by_friction(&mut bodies, masses, friction);
        twist(&mut bodies, masses, rolling);
        jacobian.push(&mut bodies, masses, first + second, friction);
        self.scatter(bodies, support);
    }

    /// The lift for the next tick. It follows a share of the springs' mean compression, and never exceeds
    /// that mean, so it cannot push harder than the load does.
    #[inline(always)]
    fn next_lift<W: Wide<N>>(&self, cpu: W::Cpu, softness: &Softness, tick: f32) -> W {
        let (zero, one) = (W::splat(cpu, 0.0), W::splat(cpu, 1.0));
        let [first, second, ..] = W::load_each(cpu, &self.impulses);
        let block = self.block::<W>(cpu);
        let [need_1, need_2] = block.needs([first, second], [zero, zero]);
        let (loaded_1, loaded_2) = (first.above(zero), second.above(zero));
        let speeds = W::select(loaded_1, need_1 / block.effective_mass[0], zero)
            + W::select(loaded_2, need_2 / block.effective_mass[1], zero);
        let mean = speeds * W::select(loaded_1 & loaded_2, W::splat(cpu, 0.5), one);
        let compression = mean * W::splat(cpu, softness.compliance);

        let lift = W::load(cpu, &self.lift);
        let change = (compression * W::splat(cpu, LIFT_SHARE) - lift) * W::splat(cpu, LIFT_RATE * tick);
        (lift + change).smaller(compression).larger(zero)
    }
}

/// An equal and opposite angular impulse.
#[inline(always)]
pub(super) fn twist<const N: usize, W: Wide<N>>([a, b]: &mut [[W; 4]; 2], masses: [W; 4], impulse: W) {
    a[2] = a[2] - masses[1] * impulse;
    b[2] = b[2] + masses[3] * impulse;
}

/// Fills the batches, and sums each body's support.
pub(super) struct Prepare<'a> {
    pub active: &'a [Active],
    pub colouring: &'a Colouring,
    pub contacts: &'a [Contact],
    pub motions: &'a Motions,
    pub support: &'a mut [Row],
}

impl Kernel<Batches> for Prepare<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, batches: &mut Vec<Batch<N>>) {
        batches.resize(self.colouring.batches, Batch::EMPTY);
        for batch in batches.iter_mut() {
            (batch.contacts, batch.motions) = ([NULL; N], [[STILL; N]; 2]);
        }
        for (active, &lane) in self.active.iter().zip(&self.colouring.lanes) {
            let (batch, lane) = (&mut batches[lane as usize / N], lane as usize % N);
            batch.contacts[lane] = active.contact;
            (batch.motions[0][lane], batch.motions[1][lane]) = (active.motions[0], active.motions[1]);
        }
        for batch in batches {
            batch.load::<W>(cpu, self.contacts, &self.motions.inverse_masses);
            batch.warm_start::<W>(cpu, self.support);
        }
    }
}

/// A change to one contact's gaps, from the impact pass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Regap {
    /// An index into the active contacts.
    pub active: u32,
    pub start: [f32; 2],
    pub now: [f32; 2],
}

pub(super) struct ApplyRegaps<'a> {
    pub regaps: &'a [Regap],
    pub colouring: &'a Colouring,
}

impl Kernel<Batches> for ApplyRegaps<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, _: W::Cpu, batches: &mut Vec<Batch<N>>) {
        for regap in self.regaps {
            let lane = self.colouring.lanes[regap.active as usize] as usize;
            let batch = &mut batches[lane / N];
            for point in 0..2 {
                batch.start_gaps[point][lane % N] = regap.start[point];
                batch.gaps[point][lane % N] = regap.now[point];
            }
        }
    }
}

/// Writes impulses, gaps and lift back to the contacts.
pub(super) struct Store<'a> {
    pub contacts: &'a mut [Contact],
    pub softness: &'a [Softness; 2],
    pub first_anchored: usize,
    pub tuning: &'a Tuning,
    pub rising: &'a mut Vec<u32>,
}

impl Kernel<Batches> for Store<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, batches: &mut Vec<Batch<N>>) {
        let tick = self.tuning.tick;
        let least_rise = W::splat(cpu, RISING_SLOPS * self.tuning.slop * LIFT_RATE * tick);
        self.rising.clear();
        for (index, batch) in batches.iter().enumerate() {
            let softness = &self.softness[usize::from(index >= self.first_anchored)];
            let lift = batch.next_lift::<W>(cpu, softness, tick);
            let rising = W::bits((lift - W::load(cpu, &batch.lift)).above(least_rise));
            if rising != 0 {
                self.rising
                    .extend((0..N).filter(|lane| rising >> lane & 1 == 1).map(|lane| batch.motions[1][lane]));
            }
            let [gap_1, gap_2] = W::load_each(cpu, &batch.gaps);
            let gaps = W::rows([gap_1, gap_2, lift, W::load(cpu, &batch.total)]);
            let impulses = W::rows(W::load_each(cpu, &batch.impulses));
            for lane in 0..N {
                let contact = &mut self.contacts[batch.contacts[lane] as usize];
                (contact.gaps, contact.impulses) = (gaps[lane], impulses[lane]);
            }
        }
        // Empty lanes wrote here, and how many there are depends on the width.
        self.contacts[NULL as usize] = Contact::default();
    }
}
