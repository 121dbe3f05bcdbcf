//! Throws a ragdoll down some stairs, and prints how its joints end up.

use phys::{BodyDef, BodyId, ColliderDef, Error, Filter, JointDef, Shape, Vec2, World, WorldDef};

/// A bone's name, its parent's index, where it starts and ends, its radius, and its joint's limits.
type Bone = (&'static str, usize, [f32; 2], f32, [f32; 2]);

/// Seen from the side, standing upright, so a bone's ends are heights.
const BONES: [Bone; 10] = [
    ("torso", 0, [1.0, 1.45], 0.14, [0.0, 0.0]),
    ("head", 0, [1.6, 1.7], 0.11, [-0.6, 0.5]),
    ("left thigh", 0, [0.95, 0.55], 0.08, [-0.4, 1.8]),
    ("left shin", 2, [0.5, 0.1], 0.06, [-2.2, 0.0]),
    ("right thigh", 0, [0.95, 0.55], 0.08, [-0.4, 1.8]),
    ("right shin", 4, [0.5, 0.1], 0.06, [-2.2, 0.0]),
    ("left arm", 0, [1.45, 1.2], 0.05, [-1.0, 3.0]),
    ("left forearm", 6, [1.15, 0.9], 0.04, [0.0, 2.4]),
    ("right arm", 0, [1.45, 1.2], 0.05, [-1.0, 3.0]),
    ("right forearm", 8, [1.15, 0.9], 0.04, [0.0, 2.4]),
];

fn main() -> Result<(), Error> {
    let mut world = World::new(WorldDef::default())?;
    let stairs = world.add_body(BodyDef::fixed())?;
    world.add_collider(stairs, ColliderDef::new(Shape::half_plane(Vec2::new(0.0, -3.0), Vec2::Y)?))?;
    for step in 0..10 {
        let slab =
            Shape::rect(0.4, 3.0)?.placed(Vec2::new(0.4 * step as f32, -1.5 - 0.3 * step as f32), 0.0)?;
        world.add_collider(stairs, ColliderDef::new(slab))?;
    }

    let mut bones: Vec<BodyId> = Vec::new();
    for (index, (_, parent, heights, radius, [lower, upper])) in BONES.into_iter().enumerate() {
        let [start, end] = heights.map(|y| Vec2::new(0.0, y));
        let bone = world.add_body(BodyDef::dynamic().velocity(Vec2::new(3.0, 0.0)))?;
        // A negative group keeps one doll's bones from colliding with each other.
        let flesh = ColliderDef::new(Shape::capsule(start, end, radius)?)
            .density(100.0)
            .filter(Filter::default().group(-1));
        world.add_collider(bone, flesh)?;
        if index > 0 {
            // A motor at zero speed is friction in the joint.
            let joint = JointDef::revolute(bones[parent], bone, start).limits(lower, upper).motor(0.0, 1.0);
            world.add_joint(joint.user_data(index as u64))?;
        }
        bones.push(bone);
    }

    println!(
        "at rest after {:?} ticks, at {:.2}",
        world.settle(1200),
        world.body(bones[0])?.center_of_mass()
    );
    for joint in world.joints() {
        println!("{:14} {:4.0}°", BONES[joint.user_data() as usize].0, joint.angle().to_degrees());
    }
    Ok(())
}
