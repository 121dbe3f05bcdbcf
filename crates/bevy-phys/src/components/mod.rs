//! The components that a game sets, and those that the plugin keeps beside them.

pub mod body;
pub mod character;
pub mod collider;
pub mod forces;
pub mod joint;
pub mod node;
pub mod region;
pub mod surface;
pub mod synced;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use crate::prelude::*;

/// Does something for each of a list of component types.
pub(crate) trait ComponentVisitor {
    fn visit<C: Component<Mutability = Mutable> + Clone>(&mut self);
}

/// Every component that describes a body, collider or joint, and that only the game changes. Change detection and
/// rollback share this list, so neither can miss one.
pub(crate) fn visit_definitions(visitor: &mut impl ComponentVisitor) {
    macro_rules! visit {
        ($($component:ty),*) => { $(visitor.visit::<$component>();)* };
    }
    visit!(RigidBody, RigidBodyDisabled, Sleeping, SleepingDisabled, LockedAxes, GravityScale);
    visit!(LinearDamping, AngularDamping, MaxLinearSpeed, MaxAngularSpeed, Mass, MassOverride);
    visit!(ConstantForce, ConstantLocalForce, ConstantTorque);
    visit!(
        Collider,
        ColliderDisabled,
        ColliderDensity,
        Friction,
        Restitution,
        RollingResistance,
        SurfaceSpeed
    );
    visit!(OneWay, Sensor, CollisionLayers, CollisionEventsEnabled, ActiveCollisionHooks);
    visit!(Joint, JointDisabled, CharacterController, Region);
}
