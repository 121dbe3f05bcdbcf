//! The end of a tick for each awake body: its new pose, its count towards sleep, and whether it needs more care.

use std::f32::consts::PI;

use crate::body::{Course, Motions, rest, stride};
use crate::broadphase::is_in_range;
use crate::island::count_calm;
use crate::limits::MIN_LENGTH;
use crate::math::Row;
use crate::simd::{Kernel, Lanes, Point, Wide, each_lane, padded, point};
use crate::store::for_each_bit;
use crate::threads::{self, Window};
use crate::tuning::Tuning;

/// Radians. An angle is wrapped only past this, so that a body resting at ±π does not jump to and fro.
const WRAP_ANGLE: f32 = 1.25 * PI;
/// Fewer bodies are not worth a thread.
const LEAST_FOR_A_THREAD: usize = 4096;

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
        let parts = threads::parts_for(awake.len(), LEAST_FOR_A_THREAD);
        self.parts.resize_with(parts.max(self.parts.len()), Exceptions::default);
        let Motions { poses, frames, courses, velocities, accelerations, .. } = motions;
        let (mut poses, mut frames, mut courses) =
            (Window::new(poses), Window::new(frames), Window::new(courses));
        let jobs =
            threads::runs(awake, parts).zip(&mut self.parts).map(|((awake, end), exceptions)| Finish {
                awake,
                poses: poses.take_before(end),
                frames: frames.take_before(end),
                courses: courses.take_before(end),
                velocities,
                accelerations,
                travel,
                tuning,
                exceptions,
            });
        threads::for_each(jobs, |job| Lanes::<()>::new(max_lanes).run(job));
        &self.parts[..parts]
    }
}

struct Finish<'a> {
    awake: &'a [u32],
    poses: Window<'a, Row>,
    frames: Window<'a, Row>,
    courses: Window<'a, Course>,
    velocities: &'a [Row],
    accelerations: &'a [Row],
    travel: &'a [Row],
    tuning: &'a Tuning,
    exceptions: &'a mut Exceptions,
}

impl Kernel<()> for Finish<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(mut self, cpu: W::Cpu, (): &mut ()) {
        self.exceptions.unusual.clear();
        self.exceptions.straying.clear();
        let (mut any, mut all) = (0, u64::MAX >> (64 - N));
        for group in self.awake.chunks(64) {
            let (mut unusual, mut straying) = (0, 0);
            for (index, slots) in group.chunks(N).enumerate() {
                let bits = self.finish::<N, W>(cpu, &padded(slots));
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

impl Finish<'_> {
    /// Returns which lanes are unusual, which are straying and which are drowsy.
    #[inline(always)]
    fn finish<const N: usize, W: Wide<N>>(&mut self, cpu: W::Cpu, slots: &[u32; N]) -> [u64; 3] {
        let (tuning, courses) = (self.tuning, each_lane::<_, N>(|lane| &self.courses[slots[lane]]));
        let [center_x, center_y, radius, _] = W::pick(cpu, courses, |course| course.build);
        let (travel, velocity) = (W::gather(cpu, self.travel, slots), W::gather(cpu, self.velocities, slots));

        let [x, y, angle, reach] = W::pick(cpu, *slots, |slot| self.poses[slot] + self.travel[slot as usize]);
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
        for (lane, &slot) in slots.iter().enumerate() {
            (self.poses[slot], self.frames[slot]) = (poses[lane], frames[lane]);
            let course = &mut self.courses[slot];
            (course.calm, course.last_travel) = (calms[lane], self.travel[slot as usize]);
        }
        [W::bits(is_fast | is_kinematic), W::bits(!fits), W::bits(is_drowsy)]
    }
}
