//! The end of a tick for each awake body: its new pose, its count towards sleep, and whether it needs more care.

use std::f32::consts::PI;

use crate::body::{Course, Motions, rest, stride};
use crate::broadphase::is_in_range;
use crate::island::count_calm;
use crate::limits::MIN_LENGTH;
use crate::math::Row;
use crate::simd::{Kernel, Lanes, Point, Wide, each_lane, padded, point};
use crate::store::for_each_bit;
use crate::threads::{self, BODIES_FOR_A_THREAD, Window};
use crate::tuning::Tuning;

/// Radians. An angle is wrapped only past this, so that a body resting at ±π does not jump to and fro.
const WRAP_ANGLE: f32 = 1.25 * PI;

/// The bodies that need more than the common treatment, in rising order.
#[derive(Debug, Default)]
pub(crate) struct Exceptions {
    /// Kinematic, or perhaps past the speed cap.
    pub unusual: Vec<u32>,
    /// Their fat boxes may not cover their next stride.
    pub straying: Vec<u32>,
    /// Whether any body, and whether every body, has been calm for long enough to sleep.
    pub drowsy: [bool; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Finisher {
    parts: Vec<Exceptions>,
}

impl Finisher {
    /// Moves each of `awake` by its `travel`.
    pub fn run(
        &mut self,
        motions: &mut Motions,
        awake: &[u32],
        travel: &[Row],
        tuning: &Tuning,
        max_lanes: u32,
    ) -> &[Exceptions] {
        let parts = threads::parts_for(awake.len(), BODIES_FOR_A_THREAD);
        self.parts.resize_with(parts.max(self.parts.len()), Exceptions::default);
        let Motions { poses, frames, courses, velocities, accelerations, .. } = motions;
        let (mut poses, mut frames, mut courses) =
            (Window::new(poses), Window::new(frames), Window::new(courses));
        let jobs = threads::runs(awake, parts).zip(&mut self.parts).map(|((awake, end), exceptions)| {
            let first = poses.first();
            let tables = Tables {
                poses: poses.take_before(end).into_items(),
                frames: frames.take_before(end).into_items(),
                courses: courses.take_before(end).into_items(),
                velocities: &velocities[first as usize..],
                accelerations: &accelerations[first as usize..],
                travel: &travel[first as usize..],
            };
            Finish { awake, first, tables, tuning, exceptions }
        });
        threads::for_each(jobs, |job| Lanes::<()>::new(max_lanes).run(job));
        &self.parts[..parts]
    }
}

struct Finish<'a> {
    awake: &'a [u32],
    /// The slot at which the tables begin.
    first: u32,
    tables: Tables<'a>,
    tuning: &'a Tuning,
    exceptions: &'a mut Exceptions,
}

struct Tables<'a> {
    poses: &'a mut [Row],
    frames: &'a mut [Row],
    courses: &'a mut [Course],
    velocities: &'a [Row],
    accelerations: &'a [Row],
    travel: &'a [Row],
}

impl Kernel<()> for Finish<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, (): &mut ()) {
        let mut tables = self.tables.trimmed();
        self.exceptions.unusual.clear();
        self.exceptions.straying.clear();
        let (mut any, mut all) = (0, u64::MAX >> (64 - N));
        for group in self.awake.chunks(64) {
            let (mut unusual, mut straying) = (0, 0);
            for (index, slots) in group.chunks(N).enumerate() {
                let slots = padded::<N>(slots);
                let bits = tables.finish::<N, W>(
                    cpu,
                    &each_lane(|lane| slots[lane].wrapping_sub(self.first)),
                    self.tuning,
                );
                (unusual, straying) = (unusual | bits[0] << (index * N), straying | bits[1] << (index * N));
                (any, all) = (any | bits[2], all & bits[2]);
            }
            let real = u64::MAX >> (64 - group.len());
            for_each_bit(unusual & real, 0, |index| self.exceptions.unusual.push(group[index]));
            for_each_bit(straying & real, 0, |index| self.exceptions.straying.push(group[index]));
        }
        self.exceptions.drowsy = [any != 0, all.count_ones() as usize == N];
    }
}

impl Tables<'_> {
    /// All cut to one length, so that an index is checked once.
    #[inline(always)]
    fn trimmed(self) -> Self {
        let count = self.poses.len();
        Self {
            poses: self.poses,
            frames: &mut self.frames[..count],
            courses: &mut self.courses[..count],
            velocities: &self.velocities[..count],
            accelerations: &self.accelerations[..count],
            travel: &self.travel[..count],
        }
    }

    /// Returns which lanes are unusual, which are straying and which are drowsy.
    #[inline(always)]
    fn finish<const N: usize, W: Wide<N>>(
        &mut self,
        cpu: W::Cpu,
        slots: &[u32; N],
        tuning: &Tuning,
    ) -> [u64; 3] {
        let courses = each_lane::<_, N>(|lane| &self.courses[slots[lane] as usize]);
        let [center_x, center_y, radius, _] = W::pick(cpu, courses, |course| course.build);
        let (travel, velocity) = (W::gather(cpu, self.travel, slots), W::gather(cpu, self.velocities, slots));

        let [x, y, angle, reach] =
            W::pick(cpu, *slots, |slot| self.poses[slot as usize] + self.travel[slot as usize]);
        let angle = W::select(angle.magnitude().above(W::splat(cpu, WRAP_ANGLE)), angle.wrapped(cpu), angle);
        let (pose, turn) = ([x, y, angle, reach], Point::turn(cpu, angle));
        let origin = point(x, y) - point(center_x, center_y).rotated(turn);

        let (calm, is_drowsy) =
            count_calm(cpu, W::pick(cpu, courses, |course| course.calm), radius, velocity, travel, tuning);
        let next_stride = stride(cpu, velocity, W::gather(cpu, self.accelerations, slots), tuning);
        let fits = is_in_range(W::pick(cpu, courses, |course| course.range), calm[3], pose, next_stride);
        let rim_speed = velocity[2].magnitude() * radius.larger(W::splat(cpu, MIN_LENGTH));
        let is_fast = (velocity[0].magnitude() + velocity[1].magnitude() + rim_speed)
            .above(W::splat(cpu, tuning.max_speed));
        let is_kinematic = W::splat(cpu, rest::NEVER).above(calm[2]);

        let (poses, frames, calms) =
            (W::rows(pose), W::rows([origin.x, origin.y, turn.x, turn.y]), W::rows(calm));
        for lane in 0..N {
            let slot = slots[lane] as usize;
            (self.poses[slot], self.frames[slot]) = (poses[lane], frames[lane]);
            let course = &mut self.courses[slot];
            (course.calm, course.last_travel) = (calms[lane], self.travel[slot]);
        }
        [W::bits(is_fast | is_kinematic), W::bits(!fits), W::bits(is_drowsy)]
    }
}
