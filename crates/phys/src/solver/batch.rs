//! Contacts in columns, one to a lane, for the length of a tick: loading them, and storing the results.

use super::colour::Colouring;
use super::grip::Grip;
use super::stepper::Places;
use crate::body::{Motions, STILL};
use crate::contact::{Block, Contact, Jacobian, Masses, NULL};
use crate::math::Row;
use crate::simd::{Kernel, PerWidth, Real, Wide, each_lane};
use crate::tuning::{Softness, Tuning};

/// Lift cancels this share of a spring's compression. The rest keeps the spring a spring.
const LIFT_SHARE: f32 = 0.8;
/// Per second: how quickly lift follows the load. Much faster, and it shakes a tall pyramid.
const LIFT_RATE: f32 = 1.0;
/// How much stiffer a contact is made as its points draw together. Wide faces are stiff against rocking
/// already; narrow ones, such as a post's foot, hold a tower up by their normal stiffness alone.
const NARROW_STIFFENING: f32 = 2.0;
/// A contact stays awake while it has more than this many slops of lift still to come.
const RISING_SLOPS: f32 = 2.0;

type Columns<const N: usize, const M: usize> = [[f32; N]; M];

#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Batch<const N: usize> {
    motions: [[u32; N]; 2],
    axis: Columns<N, 4>,
    arms: Columns<N, 4>,
    masses: Columns<N, 6>,
    block: Columns<N, 5>,
    /// Normal at each point, friction, and rolling resistance.
    pub impulses: Columns<N, 4>,
    /// As the bodies are now.
    pub gaps: Columns<N, 2>,
    /// The share of the rigid impulse that each spring applies.
    pub firmness: [f32; N],
    grip: Columns<N, 6>,
    /// As the bodies were when the tick began.
    pub start_gaps: Columns<N, 2>,
    /// The friction coefficient, the length and effective mass of rolling resistance, and the surfaces' own speed.
    pub resistance: Columns<N, 4>,
    /// The normal impulse of all substeps so far.
    pub total: [f32; N],
    lift: [f32; N],
    contacts: [u32; N],
    /// Whether any lane resists rolling.
    pub rolls: bool,
    /// Lanes share their first bodies, which nothing may change.
    is_anchored: bool,
    /// Whether those are all fixed, and so all zeros.
    is_on_fixed: bool,
}

/// Each lane's two bodies.
#[derive(Clone, Copy)]
pub(super) struct Sides<'a, const N: usize> {
    motions: &'a [[u32; N]; 2],
    pub is_anchored: bool,
    is_on_fixed: bool,
}

impl<const N: usize> Sides<'_, N> {
    #[inline(always)]
    pub fn gather<W: Wide<N>>(&self, cpu: W::Cpu, table: &[Row]) -> [[W; 4]; 2] {
        let zero = W::splat(cpu, 0.0);
        let first = if self.is_on_fixed { [zero; 4] } else { W::gather(cpu, table, &self.motions[0]) };
        let second = W::gather(cpu, table, &self.motions[1]);
        // The spare column is always zero. Saying so frees two registers.
        [[first[0], first[1], first[2], zero], [second[0], second[1], second[2], zero]]
    }

    #[inline(always)]
    pub fn scatter<W: Wide<N>>(&self, bodies: [[W; 4]; 2], table: &mut [Row]) {
        if !self.is_anchored {
            W::scatter(bodies[0], table, &self.motions[0]);
        }
        W::scatter(bodies[1], table, &self.motions[1]);
    }
}

/// Visits each batch with a copy of its sides, which no write to a table can change. Each sort of batch gets its
/// own code. Both let the compiler check an index once, however often it is used.
#[inline(always)]
pub(super) fn sweep<const N: usize>(
    batches: &mut [Batch<N>],
    mut visit: impl FnMut(&mut Batch<N>, Sides<'_, N>),
) {
    for batch in batches {
        let (motions, is_on_fixed) = (&{ batch.motions }, batch.is_on_fixed);
        if batch.is_anchored {
            visit(batch, Sides { motions, is_anchored: true, is_on_fixed });
        } else {
            visit(batch, Sides { motions, is_anchored: false, is_on_fixed: false });
        }
    }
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
        masses: [[0.0; N]; 6],
        block: [[0.0; N]; 5],
        impulses: [[0.0; N]; 4],
        gaps: [[0.0; N]; 2],
        lift: [0.0; N],
        start_gaps: [[0.0; N]; 2],
        resistance: [[0.0; N]; 4],
        firmness: [0.0; N],
        grip: [[0.0; N]; 6],
        total: [0.0; N],
        rolls: false,
        is_on_fixed: false,
        is_anchored: false,

        contacts: [NULL; N],
    };

    #[inline(always)]
    pub fn jacobian<W: Wide<N>>(&self, cpu: W::Cpu) -> Jacobian<W> {
        Jacobian { axis: W::load_each(cpu, &self.axis), arms: W::load_each(cpu, &self.arms) }
    }

    #[inline(always)]
    pub fn masses<W: Wide<N>>(&self, cpu: W::Cpu) -> Masses<W> {
        Masses(W::load_each(cpu, &self.masses))
    }

    #[inline(always)]
    pub fn block<W: Wide<N>>(&self, cpu: W::Cpu) -> Block<W> {
        let [mass_1, mass_2, coupling_1, coupling_2, gain] = W::load_each(cpu, &self.block);
        Block { effective_mass: [mass_1, mass_2], coupling: [coupling_1, coupling_2], gain }
    }

    #[inline(always)]
    pub fn grip<W: Wide<N>>(&self, cpu: W::Cpu) -> Grip<W> {
        let [coupling_1, coupling_2, shift_1, shift_2, free_mass, held_mass] = W::load_each(cpu, &self.grip);
        Grip { coupling: [coupling_1, coupling_2], shift: [shift_1, shift_2], free_mass, held_mass }
    }

    #[inline(always)]
    fn load<W: Wide<N>>(
        &mut self,
        cpu: W::Cpu,
        contacts: &[Contact],
        inverse_masses: &[Row],
        softness: &Softness,
    ) {
        let contacts = each_lane::<_, N>(|lane| &contacts[self.contacts[lane] as usize]);
        let motions =
            [each_lane(|lane| contacts[lane].motions[0]), each_lane(|lane| contacts[lane].motions[1])];
        let is_on_fixed =
            self.is_anchored && motions[0].iter().fold(STILL, |all, motion| all | motion) == STILL;
        (self.motions, self.is_on_fixed) = (motions, is_on_fixed);
        self.impulses = W::arrays(W::pick(cpu, contacts, |contact| contact.impulses));
        let [gap_1, gap_2, lift, _] = W::pick(cpu, contacts, |contact| contact.gaps);
        self.gaps = W::arrays([gap_1, gap_2]);
        (self.start_gaps, self.lift) = (self.gaps, lift.array());
        let [friction, rolling, surface_speed, _] = W::pick(cpu, contacts, |contact| contact.surface);
        let jacobian = Jacobian {
            axis: W::pick(cpu, contacts, |contact| contact.axis),
            arms: W::pick(cpu, contacts, |contact| contact.arms),
        };
        let [a, b] = Sides { motions: &motions, is_anchored: self.is_anchored, is_on_fixed }
            .gather::<W>(cpu, inverse_masses);
        let masses = Masses::of([a, b]);
        let block = Block::new(cpu, &jacobian, &masses);
        let Block { effective_mass, coupling, gain } = block;
        let grip = Grip::new(cpu, &jacobian, &block, &masses);
        let stiffness = stiffness(cpu, &block, softness);

        self.axis = W::arrays(jacobian.axis);
        self.arms = W::arrays(jacobian.arms);
        self.masses = W::arrays(masses.0);
        self.block = W::arrays([effective_mass[0], effective_mass[1], coupling[0], coupling[1], gain]);
        self.firmness = (stiffness / (stiffness + W::splat(cpu, 1.0))).array();
        self.grip = W::arrays([
            grip.coupling[0],
            grip.coupling[1],
            grip.shift[0],
            grip.shift[1],
            grip.free_mass,
            grip.held_mass,
        ]);
        self.resistance = W::arrays([friction, rolling, (a[2] + b[2]).inverse(cpu), surface_speed]);
        self.total = [0.0; N];
        self.rolls =
            W::bits((rolling + W::load(cpu, &self.impulses[3]).magnitude()).above(W::splat(cpu, 0.0))) != 0;
    }

    /// Adds to `support` the change of velocity that the stored impulses make in a substep.
    #[inline(always)]
    fn warm_start<W: Wide<N>>(&self, cpu: W::Cpu, sides: Sides<'_, N>, support: &mut [Row]) {
        let mut bodies = sides.gather::<W>(cpu, support);
        let (jacobian, masses) = (self.jacobian::<W>(cpu), self.masses(cpu));
        let [first, second, friction, rolling] = W::load_each(cpu, &self.impulses);
        jacobian.apply(&mut bodies, &masses, [first, second], friction);
        masses.twist(&mut bodies, rolling, rolling);
        sides.scatter(bodies, support);
    }

    /// The lift for the next tick. It rises towards a share of the springs' compression, and falls only
    /// when it would exceed that compression. Following a swaying load both ways would pump the sway.
    #[inline(always)]
    fn next_lift<W: Wide<N>>(&self, cpu: W::Cpu, softness: &Softness, tick: f32) -> W {
        let zero = W::splat(cpu, 0.0);
        let [first, second, ..] = W::load_each(cpu, &self.impulses);
        let block = self.block::<W>(cpu);
        let ([need_1, need_2], [mass_1, mass_2]) =
            (block.needs([first, second], [zero, zero]), block.effective_mass);
        // Each point's compression is need / (mass x stiffness x rate). A mean weighted by impulse does not
        // jump when a point takes up load.
        let weighted = first * need_1 * mass_1.inverse(cpu) + second * need_2 * mass_2.inverse(cpu);
        let scale = (first + second) * stiffness(cpu, &block, softness) * W::splat(cpu, softness.rate);
        // The squares overflow for the heaviest bodies.
        let compression = (weighted * scale.inverse(cpu)).smaller(W::splat(cpu, crate::limits::MAX_LENGTH));

        let lift = W::load(cpu, &self.lift);
        let rise =
            (compression * W::splat(cpu, LIFT_SHARE) - lift).larger(zero) * W::splat(cpu, LIFT_RATE * tick);
        (lift + rise).smaller(compression).larger(zero)
    }
}

#[inline(always)]
fn stiffness<W: Real>(cpu: W::Cpu, block: &Block<W>, softness: &Softness) -> W {
    let narrowness = block.coupling[0] * block.coupling[1];
    W::splat(cpu, softness.stiffness) * (W::splat(cpu, 1.0) + W::splat(cpu, NARROW_STIFFENING) * narrowness)
}

/// Fills the batches, and sums each body's support.
pub(super) struct Prepare<'a> {
    pub places: Places<'a>,
    pub colouring: &'a Colouring,
    pub contacts: &'a [Contact],
    pub motions: &'a Motions,
    pub softness: &'a [Softness; 2],
    pub support: &'a mut [Row],
}

impl Kernel<Batches> for Prepare<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, batches: &mut Vec<Batch<N>>) {
        batches.resize(self.colouring.seats.len() / N, Batch::EMPTY);
        for (index, (batch, seats)) in batches.iter_mut().zip(self.colouring.seats.as_chunks().0).enumerate()
        {
            batch.contacts = *seats;
            let is_anchored = index >= self.colouring.first_anchored;
            batch.is_anchored = is_anchored;
            batch.load::<W>(
                cpu,
                self.contacts,
                &self.motions.inverse_masses,
                &self.softness[usize::from(is_anchored)],
            );
            self.places.convert(&mut batch.motions);
        }
        sweep(
            batches,
            #[inline(always)]
            |batch, sides| batch.warm_start::<W>(cpu, sides, self.support),
        );
    }
}

/// A change to one contact's gaps, from the impact pass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Regap {
    pub contact: u32,
    pub start: [f32; 2],
    pub now: [f32; 2],
}

pub(super) struct ApplyRegaps<'a> {
    pub regaps: &'a [Regap],
    /// By contact: its batch x width + lane, if it has been looked up in this tick.
    pub lanes: &'a mut Vec<u32>,
}

impl Kernel<Batches> for ApplyRegaps<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, _: W::Cpu, batches: &mut Vec<Batch<N>>) {
        for regap in self.regaps {
            let is_there = |&lane: &u32| {
                batches
                    .get(lane as usize / N)
                    .is_some_and(|batch| batch.contacts[lane as usize % N] == regap.contact)
            };
            if !self.lanes.get(regap.contact as usize).is_some_and(is_there) {
                index(batches, self.lanes);
            }
            let lane = self.lanes[regap.contact as usize] as usize;
            let batch = &mut batches[lane / N];
            for point in 0..2 {
                batch.start_gaps[point][lane % N] = regap.start[point];
                batch.gaps[point][lane % N] = regap.now[point];
            }
        }
    }
}

fn index<const N: usize>(batches: &[Batch<N>], lanes: &mut Vec<u32>) {
    for (lane, &contact) in (0..).zip(batches.iter().flat_map(|batch| &batch.contacts)) {
        lanes.resize(lanes.len().max(contact as usize + 1), 0);
        lanes[contact as usize] = lane;
    }
}

/// Hands out each contact's gaps, lift and impulses.
pub(super) struct Store<'a, F> {
    pub record: F,
    pub softness: &'a [Softness; 2],
    pub tuning: &'a Tuning,
    pub rising: &'a mut Vec<u32>,
}

impl<F: FnMut(u32, [Row; 2])> Kernel<Batches> for Store<'_, F> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(mut self, cpu: W::Cpu, batches: &mut Vec<Batch<N>>) {
        let tick = self.tuning.tick;
        let least_rise = W::splat(cpu, RISING_SLOPS * self.tuning.slop * LIFT_RATE * tick);
        for batch in batches {
            let softness = &self.softness[usize::from(batch.is_anchored)];
            let lift = batch.next_lift::<W>(cpu, softness, tick);
            let rise = lift - W::load(cpu, &batch.lift);
            let rising = W::bits(rise.above(least_rise));
            if rising != 0 {
                self.rising
                    .extend((0..N).filter(|lane| rising >> lane & 1 == 1).map(|lane| batch.motions[1][lane]));
            }
            let [gap_1, gap_2] = W::load_each(cpu, &batch.gaps);
            let gaps = W::rows([gap_1 - rise, gap_2 - rise, lift, W::load(cpu, &batch.total)]);
            let impulses = W::rows(W::load_each(cpu, &batch.impulses));
            for lane in 0..N {
                (self.record)(batch.contacts[lane], [gaps[lane], impulses[lane]]);
            }
        }
    }
}
