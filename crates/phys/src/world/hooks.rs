//! Where a caller takes part in a tick. The world stores no closure, so hooks are passed to each call.

use super::stage::Stage;
use super::state::World;
use crate::contact::ContactSurface;
use crate::impact::{Impact, Response};
use crate::narrow_phase::Pair;

/// Callbacks that run during a tick. Pass them to [`World::step_with`] or [`World::advance_with`].
/// Every method has a default that does nothing.
///
/// ```
/// use phys::{Hooks, Impact, Response};
///
/// const GLASS: u64 = 1;
///
/// /// Glass breaks under any impact above 5 N·s.
/// struct Shatter;
///
/// impl Hooks for Shatter {
///     fn impact(&mut self, impact: &Impact) -> Response {
///         Response::smash(impact.user_data.map(|data| data == GLASS && impact.impulse > 5.0), 5.0)
///     }
/// }
/// # phys::World::new(Default::default()).unwrap().step_with(&mut Shatter);
/// ```
pub trait Hooks {
    /// Runs before each tick: the place for forces and input when `advance` may run several ticks or none.
    fn before_tick(&mut self, world: &mut World) {
        let _ = world;
    }

    /// Decides whether two colliders collide in this tick. It is asked only if one of them
    /// [asks for it](crate::ColliderDef::asks_hooks) and one is awake, and may be asked more than once.
    fn allow_contact(&mut self, pair: &Pair) -> bool {
        let _ = pair;
        true
    }

    /// Changes the friction, restitution or surface speed of one contact, for this tick. It is called after
    /// [`allow_contact`](Self::allow_contact) has let the pair collide, with the surface that the colliders give it.
    fn modify_surface(&mut self, pair: &Pair, surface: &mut ContactSurface) {
        let _ = (pair, surface);
    }

    /// Decides whether an impact breaks a body. It runs in mid-tick, in order of time, before the impact has
    /// slowed either body.
    fn impact(&mut self, impact: &Impact) -> Response {
        let _ = impact;
        Response::SOLID
    }

    /// Tells that a stage of the tick begins, and that the one before it has ended. [`Profile`](crate::Profile) times
    /// the stages this way.
    fn begin_stage(&mut self, stage: Stage) {
        let _ = stage;
    }
}

/// No hooks.
impl Hooks for () {}
