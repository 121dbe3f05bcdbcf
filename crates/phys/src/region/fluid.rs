//! What a fluid does to a body. With ρ for its density, A for the area that the body has in it, W for the width of that
//! across the relative flow u, and g for gravity:
//!
//! ```text
//! buoyancy   F = -ρ A g            at the centroid of A
//! damping    F = c ρ ∫ u dA        with its moment
//! drag       F = ½ ρ Cd W |u| u    at the middle of W
//! ```

use std::ops::Range;

use super::def::{Fluid, RegionKind};
use super::outline::{Moments, Outlines, Plane, clip};
use super::set::Region;
use crate::math::{CenterPose, Spatial, Transform, Vec2, clamp, direction_and_length, max, min};

/// A float whose bobbing has ω h past this is damped by looking ahead. Slower bobbing is followed well enough.
const FAST_BOBBING: f32 = 0.07;
/// At this ω h it looks ahead by `MAX_LOOK_AHEAD` steps.
const FASTEST_BOBBING: f32 = 0.2;
const MAX_LOOK_AHEAD: f32 = 2.0;

/// A body, as a step of `seconds` begins.
pub(crate) struct ImmersedBody {
    pub pose: CenterPose,
    pub velocity: Spatial,
    /// Along an axis that is not locked.
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    pub outer_radius: f32,
    /// Where it is in [`Outlines`].
    pub outlines: Range<usize>,
    pub seconds: f32,
}

/// The sum of what fluids do to a body, and bounds on how fast that changes as it moves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FluidLoad {
    /// In the world, and about the centre of mass.
    pub force: Spatial,
    /// Acceleration per unit of displacement, of speed, and of the square of speed.
    pub stiffness: f32,
    pub damping: f32,
    pub drag: f32,
    pub is_wet: bool,
}

impl FluidLoad {
    /// The share of a body's `net` acceleration that a step of `seconds` can take, and stay stable. See "Stiff fluids" in
    /// docs/regions.md.
    pub fn stable_share(&self, net: f32, seconds: f32) -> f32 {
        // Drag at the terminal speed counts too, or a body at rest would shoot past that in one step.
        let damping = self.damping + (self.drag * net).sqrt();
        1.0 / max(seconds * (damping + seconds * self.stiffness), 1.0)
    }
}

/// Working memory. All its points are in the body's frame, about its centre of mass.
#[derive(Debug, Default)]
pub(crate) struct Immersion {
    /// Those of the region that may cut the body.
    planes: Vec<Plane>,
    polygon: Vec<Vec2>,
    spare: Vec<Vec2>,
    /// The corners of each collider's part in the fluid.
    points: Vec<Vec2>,
    parts: Vec<Range<usize>>,
    /// What each part covers, across the flow.
    spans: Vec<[f32; 2]>,
}

/// A region's fluid, with its flow in the world's frame.
fn substance(Region { def, frame, .. }: &Region) -> (RegionKind, Fluid) {
    (def.kind, Fluid { velocity: frame.rotation.apply(def.fluid.velocity), ..def.fluid })
}

impl Immersion {
    /// Adds what the fluids in some `regions` do to `load`. `gravity` is that on the fluids.
    pub fn add<'a>(
        &mut self,
        regions: impl Iterator<Item = &'a Region> + Clone,
        body: &ImmersedBody,
        outlines: &Outlines,
        gravity: Vec2,
        load: &mut FluidLoad,
    ) {
        // Regions of one fluid are taken together, or a body across a seam would show its width to each.
        for (index, region) in regions.clone().enumerate().filter(|(_, region)| region.def.is_fluid()) {
            let is_alike = |other: &&Region| substance(other) == substance(region);
            if !regions.clone().take(index).any(|other| is_alike(&other)) {
                self.add_one(regions.clone().skip(index).filter(is_alike), body, outlines, gravity, load);
            }
        }
    }

    /// The `regions` hold the same fluid.
    fn add_one<'a>(
        &mut self,
        regions: impl Iterator<Item = &'a Region> + Clone,
        body: &ImmersedBody,
        outlines: &Outlines,
        gravity: Vec2,
        load: &mut FluidLoad,
    ) {
        let Some(region) = regions.clone().next() else { return };
        let Fluid { density, velocity: flow, drag, damping } = region.def.fluid;
        let lift = if region.def.kind == RegionKind::Water { -gravity } else { Vec2::ZERO };
        let width = 2.0 * body.outer_radius;
        // The inverse mass at an arm, and its mean over the body's width.
        let mobility = |arm: f32| body.inverse_mass + arm * arm * body.inverse_inertia;
        let mean_mobility = mobility(body.outer_radius / 3.0_f32.sqrt());
        let stiffness = density * lift.length() * width * mean_mobility;
        // Buoyancy at x + τ v is that at x, less τ K v.
        let phase = body.seconds * stiffness.sqrt();
        let look_ahead = MAX_LOOK_AHEAD
            * body.seconds
            * clamp((phase - FAST_BOBBING) / (FASTEST_BOBBING - FAST_BOBBING), 0.0, 1.0);
        let pose = body.pose + body.velocity * look_ahead;
        let frame = Transform::new(pose.position(), pose.angle);
        self.points.clear();
        self.parts.clear();
        let mut moments = Moments::default();
        // Where regions overlap, their buoyancy adds up.
        let layers = regions.filter(|region| self.cut(region, frame, body, outlines, &mut moments)).count();
        if layers == 0 {
            return;
        }

        // The flow is that past the centre of mass. At an arm r it is less by ω × r.
        let flow = frame.rotation.undo(region.frame.rotation.apply(flow) - body.velocity.linear());
        let (lift, spin) = (frame.rotation.undo(lift), body.velocity.angular);
        let Moments { area, first, second } = moments;
        let per_area = lift + flow * damping;
        let mut force = (per_area * area - first.perp() * (spin * damping)) * density;
        let mut torque = (first.perp_dot(per_area) - second * spin * damping) * density;

        let middle = if area > 0.0 {
            first / area
        } else {
            self.points.iter().sum::<Vec2>() / self.points.len() as f32
        };
        let (downstream, _) = direction_and_length(flow - middle.perp() * spin, Vec2::ZERO);
        let pressure = 0.5 * density * drag;
        for &[low, high] in self.shadow(downstream.perp()) {
            let offset = 0.5 * (low + high);
            let local_speed = flow.dot(downstream) + spin * offset;
            let resistance = pressure * (high - low) * local_speed.abs();
            force += downstream * (resistance * local_speed);
            torque -= offset * resistance * local_speed;
            load.damping += 2.0 * resistance * mobility(offset);
        }

        load.force += Spatial::new(frame.rotation.apply(force), torque);
        let stiffness = stiffness * layers as f32;
        load.stiffness += stiffness;
        load.damping += density * damping * (area * body.inverse_mass + second * body.inverse_inertia)
            + look_ahead * stiffness;
        load.drag += pressure * width * body.inverse_mass;
        load.is_wet = true;
    }

    /// Adds the parts of a body that are in a region, with its centre of mass in `frame`. Returns whether there are any.
    fn cut(
        &mut self,
        region: &Region,
        frame: Transform,
        body: &ImmersedBody,
        outlines: &Outlines,
        moments: &mut Moments,
    ) -> bool {
        let center = region.frame.undo(frame.position);
        let to_body = frame.rotation.relative(region.frame.rotation);
        self.planes.clear();
        for plane in region.planes.as_deref().unwrap_or_default() {
            let offset = plane.offset - plane.normal.dot(center);
            // The corners of a round collider's outline stand a little outside it.
            let reach = 1.01 * body.outer_radius;
            if offset < -reach {
                return false;
            }
            if offset < reach {
                self.planes.push(Plane { normal: to_body.apply(plane.normal), offset });
            }
        }
        let before = self.parts.len();
        for outline in outlines.of(body.outlines.clone(), region.def.mask) {
            outline.clone_into(&mut self.polygon);
            self.planes.iter().for_each(|&plane| clip(&mut self.polygon, plane, &mut self.spare));
            if !self.polygon.is_empty() {
                moments.add(&self.polygon);
                self.parts.push(self.points.len()..self.points.len() + self.polygon.len());
                self.points.extend_from_slice(&self.polygon);
            }
        }
        self.parts.len() > before
    }

    /// The stretches along `across` that the parts cover. One part that is behind another adds nothing.
    fn shadow(&mut self, across: Vec2) -> &[[f32; 2]] {
        self.spans.clear();
        for part in &self.parts {
            let offsets = self.points[part.clone()].iter().map(|point| point.dot(across));
            self.spans
                .push(offsets.fold([f32::MAX, f32::MIN], |[low, high], at| [min(low, at), max(high, at)]));
        }
        self.spans.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        self.spans.dedup_by(|next, kept| {
            let overlaps = next[0] <= kept[1];
            kept[1] = if overlaps { max(kept[1], next[1]) } else { kept[1] };
            overlaps
        });
        &self.spans
    }
}
