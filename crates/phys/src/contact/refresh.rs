//! Rebuilds manifolds. Between rebuilds a contact's normal and lever arms are frozen and the solver carries its
//! gaps along. That saves the narrow phase, and keeps a tall column of soft contacts from buckling.

use super::forecast::{Forecast, Geometry};
use super::seam::Seam;
use super::{Contact, FAR, Scene, latch, traits};
use crate::body::{Collider, Part, STILL, stride};
use crate::collide::{Casts, Couple, Manifold, Outline, Path};
use crate::math::{Transform, min};
use crate::simd::{Frame, Wide, each_lane, padded, point};
use crate::store::for_each_bit;
use crate::threads::Window;
use crate::tuning::Tuning;

/// The cosine above which a new normal inherits the old one's impulses.
const SAME_NORMAL: f32 = 0.9;

/// Rebuilds contacts, and lists what it learns.
pub(super) struct Refresher<'a, 'b> {
    pub scene: &'a Scene<'a>,
    pub contacts: &'a mut Window<'b, Contact>,
    /// Contacts that had no points, and now have.
    pub arrivals: &'a mut Vec<u32>,
    /// Contacts that are left to `alone`, since they may touch a seam.
    pub at_seams: &'a mut Vec<u32>,
}

impl Refresher<'_, '_> {
    /// For shapes of at most `M` corners. Few pairs need a cast, so they wait in `flying` for lanes of their own.
    #[inline(always)]
    pub fn in_two_passes<const N: usize, W: Wide<N>, const M: usize>(
        &mut self,
        cpu: W::Cpu,
        stale: &mut Vec<u32>,
        flying: &mut Vec<u32>,
    ) {
        // One loop for both passes keeps to one copy of a long kernel.
        let mut is_first = true;
        while !stale.is_empty() {
            flying.clear();
            self.in_lanes::<N, W, M>(cpu, stale, is_first.then_some(&mut *flying));
            stale.clone_from(flying);
            is_first = false;
        }
    }

    /// With nowhere to put those that need a cast, it casts all.
    #[inline(always)]
    fn in_lanes<const N: usize, W: Wide<N>, const M: usize>(
        &mut self,
        cpu: W::Cpu,
        stale: &[u32],
        mut flying: Option<&mut Vec<u32>>,
    ) {
        let Scene { bodies, tuning, .. } = *self.scene;
        for real in stale.chunks(N) {
            let slots = padded::<N>(real);
            let contacts = each_lane::<_, N>(|lane| &self.contacts[slots[lane]]);
            let a = each_lane::<_, N>(|lane| &bodies.colliders[contacts[lane].colliders[0]]);
            let b = each_lane::<_, N>(|lane| &bodies.colliders[contacts[lane].colliders[1]]);
            let paths = [self.path::<N, W>(cpu, a, true), self.path(cpu, b, false)];
            let couple = [
                Outline::<W, M>::load(cpu, each_lane(|lane| &a[lane].shape)),
                Outline::load(cpu, each_lane(|lane| &b[lane].shape)),
            ];
            let thinnest = W::load(cpu, &each_lane(|lane| a[lane].inner_radius))
                .smaller(W::load(cpu, &each_lane(|lane| b[lane].inner_radius)));

            let manifolds = couple.manifolds(cpu, &[paths[0].frame, paths[1].frame], tuning.slop);
            let mut forecast = Forecast::new(cpu, manifolds, &paths, thinnest, tuning);
            if flying.is_none() {
                forecast.cast(cpu, &couple, &paths, tuning);
            }
            let lanes = u64::MAX >> (64 - real.len());
            let later = if flying.is_none() { 0 } else { W::bits(forecast.needs_cast) & lanes };
            let has_seams =
                a.iter().rev().fold(0, |bits, collider| bits << 1 | u64::from(collider.may_have_seams));
            let at_seams = has_seams & W::bits(forecast.touches) & lanes & !later;
            flying.iter_mut().for_each(|flying| for_each_bit(later, 0, |lane| flying.push(real[lane])));
            for_each_bit(at_seams, 0, |lane| self.at_seams.push(real[lane]));
            self.write(cpu, slots, lanes & !(later | at_seams), &forecast, &paths);
        }
    }

    #[inline(always)]
    fn path<const N: usize, W: Wide<N>>(
        &self,
        cpu: W::Cpu,
        colliders: [&Collider; N],
        may_be_fixed: bool,
    ) -> Path<W> {
        let Scene { bodies, tuning, .. } = *self.scene;
        let (motions, slots) = (&bodies.motions, each_lane(|lane| colliders[lane].motion));
        let count = motions.poses.len();
        let (frames, velocities, accelerations) =
            (&motions.frames[..count], &motions.velocities[..count], &motions.accelerations[..count]);
        let frame = W::pick(cpu, colliders, |collider| match collider.motion {
            STILL if may_be_fixed => bodies.records[collider.body].frame.row(),
            motion => frames[motion as usize],
        });
        let travel =
            stride(cpu, W::gather(cpu, velocities, &slots), W::gather(cpu, accelerations, &slots), tuning);
        Path { frame: Frame::of(frame), pose: W::gather(cpu, &motions.poses, &slots), travel }
    }

    /// For any shapes, with seams and one-way sides.
    #[inline(never)]
    pub fn alone(&mut self, slot: u32) {
        let (scene @ &Scene { bodies, tuning, .. }, contact) = (self.scene, &mut self.contacts[slot]);
        let parts @ [a, b] = &[bodies.part(contact.part(0)), bodies.part(contact.part(1))];
        let path =
            |part: &Part<'_>| bodies.sweep(part, bodies.motions.stride(part.collider.motion, tuning)).path;
        let (couple, paths) = ([a.shape, b.shape], [path(a), path(b)]);
        let thinnest = min(a.collider.inner_radius, b.collider.inner_radius);
        let manifolds = couple.manifolds((), &[paths[0].frame, paths[1].frame], tuning.slop);
        let mut forecast = Forecast::new((), manifolds, &paths, thinnest, tuning);

        let is_passing = contact.is(traits::ONE_WAY) && is_passing(contact, parts, &manifolds.into(), tuning);
        let hit = (forecast.needs_cast && !is_passing)
            .then(|| forecast.cast((), &couple, &paths, tuning))
            .filter(|cast| cast.hits);
        let is_guarded = contact.is(traits::ONE_WAY) || a.collider.may_have_seams;
        if is_passing || (forecast.touches && is_guarded) {
            let (manifold, fraction) =
                hit.as_ref().map_or((manifolds, 0.0), |hit| (hit.manifolds, hit.fraction));
            let frames =
                paths.map(|path| if hit.is_some() { path.frame_at((), fraction) } else { path.frame }.into());
            match (
                (!is_passing).then(|| admit(contact, parts, manifold.into(), frames, scene)).flatten(),
                hit,
            ) {
                (None, _) => (forecast.touches, forecast.allowed_drift) = (false, 0.0),
                (Some(manifold), Some(hit)) => {
                    forecast.geometry =
                        Geometry::at_hit((), &Casts { manifolds: manifold.into(), ..hit }, &paths)
                }
                (Some(manifold), None) => {
                    forecast = Forecast::new((), manifold.into(), &paths, thinnest, tuning)
                }
            }
        }
        self.write((), [slot], 1, &forecast, &paths);
    }

    /// Stores some `lanes` of a forecast, keeping what impulses still apply.
    #[inline(always)]
    fn write<const N: usize, W: Wide<N>>(
        &mut self,
        cpu: W::Cpu,
        slots: [u32; N],
        lanes: u64,
        forecast: &Forecast<W>,
        [a, b]: &[Path<W>; 2],
    ) {
        let (&Forecast { touches, geometry, manifolds, .. }, zero) = (forecast, W::splat(cpu, 0.0));
        let Geometry { jacobian, gaps, features, count } = geometry;
        let old = each_lane::<_, N>(|lane| &self.contacts[slots[lane]]);
        let ([old_x, old_y, ..], old_features) =
            (W::pick(cpu, old, |old| old.axis), W::load(cpu, &each_lane(|lane| old[lane].features)));
        let inherits = touches
            & point(old_x, old_y)
                .dot(point(jacobian.axis[0], jacobian.axis[1]))
                .above(W::splat(cpu, SAME_NORMAL));
        let [.., lift, load] = W::select_each(inherits, W::pick(cpu, old, |old| old.gaps), [zero; 4]);
        let [first, second, friction, rolling] =
            W::select_each(inherits, W::pick(cpu, old, |old| old.impulses), [zero; 4]);

        // Where the edges have changed the load is the same, but other points bear it now.
        let on_deepest =
            W::select_each(gaps[0].above(gaps[1]), [zero, first + second], [first + second, zero]);
        let [first, second] =
            W::select_each((features - old_features).magnitude().above(zero), on_deepest, [first, second]);
        let [gap_1, gap_2] =
            W::select_each(touches, [gaps[0] - lift, gaps[1] - lift], [W::splat(cpu, FAR); 2]);
        let [features, count] = W::select_each(touches, [features, count], [zero; 2]);

        let axis = W::rows(W::select_each(
            touches,
            jacobian.axis,
            [manifolds.normal.x, manifolds.normal.y, manifolds.gap, zero],
        ));
        let (arms, gaps) = (W::rows(jacobian.arms), W::rows([gap_1, gap_2, lift, load]));
        let impulses = W::rows([first, second, friction, rolling]);
        let built_at = W::rows([b.pose[0] - a.pose[0], b.pose[1] - a.pose[1], a.pose[2], b.pose[2]]);
        let (features, count, allowed_drift) =
            (features.array(), count.array(), forecast.allowed_drift.array());
        for lane in (0..N).filter(|lane| lanes >> lane & 1 == 1) {
            let contact = &mut self.contacts[slots[lane]];
            (contact.axis, contact.arms, contact.gaps) = (axis[lane], arms[lane], gaps[lane]);
            (contact.impulses, contact.built_at, contact.surface.0[3]) =
                (impulses[lane], built_at[lane], allowed_drift[lane]);
            (contact.features, contact.count) =
                (features[lane], u8::from(count[lane] > 0.0) + u8::from(count[lane] > 1.0));
        }
        for_each_bit(lanes & W::bits(touches & !old_features.above(zero)), 0, |lane| {
            self.arrivals.push(slots[lane])
        });
    }
}

/// What is left of a manifold after seams and one-way sides have had their say.
fn admit(
    contact: &Contact,
    parts: &[Part<'_>; 2],
    manifold: Manifold,
    frames: [Transform; 2],
    scene: &Scene<'_>,
) -> Option<Manifold> {
    let seam = Seam { scene, id: contact.part(0), anchor: parts[0], mover: parts[1] };
    let manifold = if parts[0].collider.may_have_seams { seam.mend(manifold, frames)? } else { manifold };
    faces_up(parts, &manifold).then_some(manifold)
}

fn faces_up([a, b]: &[Part<'_>; 2], manifold: &Manifold) -> bool {
    a.is_solid_towards(manifold.normal) && b.is_solid_towards(-manifold.normal)
}

/// Whatever has got into a one-way part passes until it is out again, so that it is never popped on top.
fn is_passing(contact: &mut Contact, parts: &[Part<'_>; 2], manifold: &Manifold, tuning: &Tuning) -> bool {
    let is_held = contact.count > 0 && faces_up(parts, manifold);
    let depth = if contact.has(latch::PASSING) { tuning.slop } else { tuning.margin };
    contact.set(latch::PASSING, !is_held && manifold.gap < -depth);
    contact.has(latch::PASSING)
}
