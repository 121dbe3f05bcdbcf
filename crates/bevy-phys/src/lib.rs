//! The [`phys`] 2D physics engine as a Bevy plugin, with exact rollback.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_phys::prelude::*;
//!
//! fn setup(mut commands: Commands) {
//!     commands.spawn(Collider::rectangle(20.0, 1.0));
//!     commands.spawn((RigidBody::Dynamic, Collider::circle(0.5), Transform::from_xyz(0.0, 5.0, 0.0)));
//! }
//!
//! App::new().add_plugins((MinimalPlugins, PhysicsPlugin::default())).add_systems(Startup, setup).update();
//! ```
//!
//! Start from [`PhysicsPlugin`], [`RigidBody`] and [`Collider`]. The manual is `docs/bevy.md`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `ggrs` | `PhysicsRollbackPlugin`, for `bevy_ggrs` |
//! | `gizmos` | `PhysicsDebugPlugin`, which draws the world |
//! | `parallel` | Threads within a tick of a large world, with the same bits |

mod collisions;
mod components;
#[cfg(feature = "gizmos")]
mod debug;
mod error;
mod events;
mod hooks;
mod interpolation;
mod links;
mod math;
mod placement;
mod plugin;
mod query;
#[cfg(feature = "ggrs")]
mod rollback;
mod settings;
mod step;
mod sync;
mod world;
mod writeback;

pub use phys;

pub use error::Cause;
pub use math::{angle_of, rotation};
pub use prelude::*;

/// Everything that a game usually needs.
pub mod prelude {
    // Bevy's prelude has a `Mix` of its own.
    pub use phys::Mix as CoefficientCombine;
    pub use phys::{Cell, ContactSurface, Falloff, Response, TileGrid};

    pub use crate::collisions::{Collisions, Contact};
    pub use crate::components::body::*;
    pub use crate::components::character::{CharacterController, CharacterOutput, CharacterSurface};
    pub use crate::components::collider::Collider;
    pub use crate::components::forces::{ConstantForce, ConstantLocalForce, ConstantTorque, Forces};
    pub use crate::components::joint::{Anchors, Joint, JointDisabled, JointKind, Motor, Spring};
    pub use crate::components::region::{Region, RegionEffect};
    pub use crate::components::surface::*;
    #[cfg(feature = "gizmos")]
    pub use crate::debug::{PhysicsDebugPlugin, PhysicsDebugView, PhysicsGizmos};
    pub use crate::error::PhysicsError;
    pub use crate::events::{CollisionEnd, CollisionStart, Impact, JointBroken};
    pub use crate::hooks::{CollisionHooks, ContactPair};
    pub use crate::math::{ToBevy, ToPhys};
    pub use crate::plugin::{PhysicsPlugin, PhysicsSystems};
    pub use crate::query::{Hit, SpatialQuery, SpatialQueryFilter};
    #[cfg(feature = "ggrs")]
    pub use crate::rollback::PhysicsRollbackPlugin;
    pub use crate::settings::{Gravity, InsertionOrder, PhysicsTime, SubstepCount};
    pub use crate::world::PhysicsWorld;
}

/// Has the tests compile and run the manual's code.
#[cfg(all(doctest, feature = "ggrs"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
