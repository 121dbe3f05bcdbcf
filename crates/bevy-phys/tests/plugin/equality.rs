//! The plugin gives the same bits as the calls to `phys` that a person would write.

use bevy::prelude::*;
use bevy_phys::angle_of;
use bevy_phys::phys::{
    self, BodyDef, BodyId, CharacterDef, ColliderDef, JointDef, RegionDef, Shape, WorldDef,
};
use bevy_phys::prelude::*;

use crate::game::{Game, Random, at};
use crate::script::seeds;

/// The same scene, in both.
struct Twins {
    game: Game,
    plain: phys::World,
    bodies: Vec<(Entity, BodyId)>,
}

impl Twins {
    fn new(order: InsertionOrder) -> Self {
        let mut game = Game::with(PhysicsPlugin::default(), |app| _ = app.insert_resource(order));
        let mut plain = phys::World::new(WorldDef::default()).unwrap();
        game.spawn((Collider::rectangle(200.0, 2.0), at(0.0, -1.0)));
        let ground = plain.add_body(BodyDef::fixed().position(phys::Vec2::NEG_Y)).unwrap();
        plain.add_collider(ground, ColliderDef::new(Shape::rect(200.0, 2.0).unwrap())).unwrap();
        Self { game, plain, bodies: Vec::new() }
    }

    fn add_body(&mut self, random: &mut Random, height: f32) {
        let mut transform = random.transform(5.0);
        transform.translation.y = height;
        let (velocity, [size, friction, bounce, damping]) =
            (random.vector(3.0), [0; 4].map(|_| random.range(0.2, 0.7)));
        let (collider, shape) = match random.below(2) {
            0 => (Collider::circle(size), Shape::circle(size)),
            _ => (Collider::rectangle(size, 1.0), Shape::rect(size, 1.0)),
        };
        let surface = (Friction::new(friction), Restitution::new(bounce), ColliderDensity(2.0));
        let motion = (LinearVelocity(velocity), AngularDamping(damping));
        let entity = self.game.spawn((RigidBody::Dynamic, transform, collider, surface, motion));

        let def = BodyDef::dynamic()
            .position(transform.translation.truncate().to_phys())
            .angle(angle_of(transform.rotation));
        let id = self.plain.add_body(def.velocity(velocity.to_phys()).angular_damping(damping)).unwrap();
        let def = |shape| ColliderDef::new(shape).friction(friction).restitution(bounce);
        self.plain.add_collider(id, def(shape.unwrap()).density(2.0)).unwrap();
        if random.below(3) == 0 {
            let local = random.transform(0.5);
            self.game.spawn((Collider::rectangle(0.8, 0.3), local, ChildOf(entity)));
            let shape = Shape::rect(0.8, 0.3)
                .unwrap()
                .placed(local.translation.truncate().to_phys(), angle_of(local.rotation));
            self.plain.add_collider(id, def(shape.unwrap())).unwrap();
        }
        self.bodies.push((entity, id));
    }

    /// One of each kind, between successive bodies.
    fn add_joints(&mut self) {
        let mut hinges = Vec::new();
        for kind in 0..11 {
            let [(a, id_a), (b, id_b)] = [self.bodies[2 * kind], self.bodies[2 * kind + 1]];
            let [p, q] = [id_a, id_b].map(|id| self.plain.body(id).unwrap().position());
            let (x, zero, up) = (phys::Vec2::X, phys::Vec2::ZERO, phys::Vec2::Y * 9.0);
            let (joint, def) = match kind {
                0 | 1 => (
                    Joint::revolute(a, b).with_anchor(p.to_bevy()).with_motor(1.0, 3.0),
                    JointDef::revolute(id_a, id_b, p).motor(1.0, 3.0),
                ),
                2 => (
                    Joint::prismatic(a, b, Vec2::X).with_anchor(q.to_bevy()).with_limits(-1.0, 1.0),
                    JointDef::prismatic(id_a, id_b, q, x).local_axis(x).limits(-1.0, 1.0),
                ),
                3 => (
                    Joint::distance(a, b).with_anchors(p.to_bevy(), q.to_bevy()).with_break_force(90.0),
                    JointDef::distance(id_a, id_b, p, q).break_force(90.0),
                ),
                4 => (
                    Joint::rope(a, b, 10.0),
                    JointDef::rope(id_a, id_b, p, q, 10.0).local_anchors(zero, zero),
                ),
                5 => (
                    Joint::bungee(a, b, 2.0, 5.0, 1.0),
                    JointDef::bungee(id_a, id_b, p, q, 2.0, 5.0, 1.0).local_anchors(zero, zero),
                ),
                6 => (Joint::fixed(a, b).with_anchor(p.to_bevy()), JointDef::weld(id_a, id_b, p)),
                7 => (
                    Joint::wheel(a, b, Vec2::X).with_anchor(q.to_bevy()),
                    JointDef::wheel(id_a, id_b, q, x).local_axis(x),
                ),
                8 => (
                    Joint::motorized(a, b, 2.0, 1.0).with_anchor(q.to_bevy()),
                    JointDef::motorized(id_a, id_b, q, 2.0, 1.0),
                ),
                9 => (
                    Joint::drag(b, q.to_bevy(), 50.0).with_target_point(up.to_bevy()),
                    JointDef::drag(id_b, q, 50.0).target_point(up),
                ),
                _ => (
                    Joint::pulley(a, b, [(p + up).to_bevy(), (q + up).to_bevy()], 2.0),
                    JointDef::pulley(id_a, id_b, p, q, p + up, q + up).ratio(2.0).local_anchors(zero, zero),
                ),
            };
            hinges.push((self.game.spawn(joint), self.plain.add_joint(def).unwrap()));
        }
        self.game.spawn(Joint::gear(hinges[0].0, hinges[1].0, -2.0));
        self.plain.add_joint(JointDef::gear(hinges[0].1, hinges[1].1, -2.0)).unwrap();
    }

    fn edit(&mut self, random: &mut Random) {
        let index = random.below(self.bodies.len());
        let ((entity, id), vector) = (self.bodies[index], random.vector(4.0));
        let (game, plain) = (&mut self.game, &mut self.plain);
        match random.below(6) {
            0 => {
                game.get_mut::<LinearVelocity>(entity).0 = vector;
                plain.set_velocity(id, vector.to_phys())
            }
            1 => {
                game.get_mut::<Forces>(entity).apply_linear_impulse(vector).apply_torque(2.0);
                plain.apply_impulse(id, vector.to_phys()).and(plain.apply_torque(id, 2.0))
            }
            2 => {
                game.edit(entity).insert(GravityScale(vector.x));
                plain.set_gravity_scale(id, vector.x)
            }
            3 => {
                let pose = plain.body(id).unwrap().pose();
                game.get_mut::<Transform>(entity).translation.y = 9.0;
                plain.set_pose(id, pose.position.with_y(9.0), pose.angle)
            }
            4 => {
                game.edit(entity).despawn();
                self.bodies.remove(index);
                plain.remove_body(id)
            }
            _ => return self.add_body(random, 12.0),
        }
        .unwrap();
    }

    #[track_caller]
    fn step(&mut self) {
        self.game.ticks(1);
        self.plain.step();
        let difference = || self.game.physics().engine().first_difference(&self.plain);
        assert_eq!(self.game.physics().state_hash(), self.plain.state_hash(), "{:?}", difference());
    }
}

#[test]
fn the_hash_is_that_of_plain_phys_with_joints_regions_a_character_and_edits() {
    for seed in seeds(2) {
        let (mut twins, random) = (Twins::new(InsertionOrder::AsSpawned), &mut Random::new(seed, 0));
        for _ in 0..40 {
            let height = random.range(1.0, 12.0);
            twins.add_body(random, height);
        }
        let hero =
            twins.game.spawn((CharacterController::default(), Collider::rectangle(0.5, 1.0), at(-9.0, 1.0)));
        let def = CharacterDef::rect(0.5, 1.0).unwrap().position(phys::Vec2::new(-9.0, 1.0));
        let hero_id = twins.plain.add_character(def).unwrap();
        twins.add_joints();
        twins.game.spawn((Region::water(Collider::rectangle(6.0, 4.0), 3.0), at(3.0, 2.0)));
        let water = RegionDef::water(Shape::rect(6.0, 4.0).unwrap(), 3.0).position(phys::Vec2::new(3.0, 2.0));
        twins.plain.add_region(water).unwrap();

        for tick in 0..300 {
            if tick % 5 == 4 {
                twins.edit(random);
            }
            twins.game.get_mut::<CharacterController>(hero).translation = Some(Vec2::new(0.03, -0.1));
            twins.plain.move_character(hero_id, phys::Vec2::new(0.03, -0.1)).unwrap();
            twins.step();
        }
        assert_eq!(twins.game.heard::<PhysicsError>(), []);
    }
}

#[test]
fn by_default_it_is_that_of_bodies_added_from_the_bottom_up() {
    let (mut twins, random) = (Twins::new(InsertionOrder::default()), &mut Random::new(1, 0));
    (0..60).for_each(|index| twins.add_body(random, 1.0 + 0.3 * index as f32));
    (0..300).for_each(|_| twins.step());
}
