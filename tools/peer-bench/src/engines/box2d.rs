//! Box2D, through its C API.
//!
//! Every `unsafe` block here rests on the same facts: ids come from the world that this value owns and
//! outlive no restore, pointers are to locals that outlive the call, and only one thread calls Box2D.

use boxdd_sys::ffi::*;
use phys::{BodyKind, Vec2};
use scenes::{Body, Geometry, Joint, JointKind, Part, Scene};

use super::{Engine, threads};

pub struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

/// Box2D logs to standard output, where the result goes.
extern "C" fn discard(_message: *const std::ffi::c_char) {}

fn vector(v: Vec2) -> b2Vec2 {
    b2Vec2 { x: v.x, y: v.y }
}

#[expect(clippy::disallowed_methods, reason = "only Box2D's runs depend on it, and no hash is kept of them")]
fn rotation(angle: f32) -> b2Rot {
    b2Rot { c: f64::from(angle).cos() as f32, s: f64::from(angle).sin() as f32 }
}

/// The corners of a body that is all segments, which in these scenes form a clockwise loop.
fn loop_of(body: &Body) -> Option<Vec<b2Vec2>> {
    let start = |geometry: &Geometry| match *geometry {
        Geometry::Capsule(start, _, 0.0) => Some(vector(start)),
        _ => None,
    };
    body.geometries().map(start).collect()
}

/// A chain is what Box2D offers against ghost collisions.
fn add_loop(body: b2BodyId, part: &Part, points: &[b2Vec2]) {
    unsafe {
        let material = b2SurfaceMaterial {
            friction: part.friction,
            restitution: part.restitution,
            ..b2DefaultSurfaceMaterial()
        };
        let (count, points) = (points.len() as i32, points.as_ptr());
        let def = b2ChainDef {
            points,
            count,
            materials: &material,
            materialCount: 1,
            isLoop: true,
            ..b2DefaultChainDef()
        };
        b2CreateChain(body, &def);
    }
}

fn add_part(body: b2BodyId, part: &Part, geometry: &Geometry) {
    unsafe {
        let mut def = b2DefaultShapeDef();
        def.density = part.density;
        def.material.friction = part.friction;
        def.material.restitution = part.restitution;
        def.material.rollingResistance = part.rolling_resistance;
        def.filter.groupIndex = part.group;
        match *geometry {
            Geometry::Circle(radius) => {
                b2CreateCircleShape(body, &def, &b2Circle { center: vector(Vec2::ZERO), radius });
            }
            Geometry::Rect(width, height) => {
                b2CreatePolygonShape(body, &def, &b2MakeBox(0.5 * width, 0.5 * height));
            }
            Geometry::Capsule(a, b, radius) => {
                b2CreateCapsuleShape(
                    body,
                    &def,
                    &b2Capsule { center1: vector(a), center2: vector(b), radius },
                );
            }
            Geometry::Polygon(ref points) => {
                // Box2D's polygons have at most eight corners, so a larger one becomes a fan of them.
                let most = B2_MAX_POLYGON_VERTICES as usize;
                for start in (1..points.len() - 1).step_by(most - 2) {
                    let rim = points[start..].iter().take(most - 1);
                    let fan: Vec<b2Vec2> =
                        [&points[0]].into_iter().chain(rim).map(|&point| vector(point)).collect();
                    let hull = b2ComputeHull(fan.as_ptr(), fan.len() as i32);
                    assert!(hull.count >= 3, "Box2D refused a polygon");
                    b2CreatePolygonShape(body, &def, &b2MakePolygon(&hull, 0.0));
                }
            }
        }
    }
}

impl Box2d {
    /// Joints keep their default stiffness of 60 Hz, which is the most that Box2D allows at 4 substeps. The scene's
    /// bodies are the newest.
    fn join(&mut self, scene: &Scene, joint: &Joint) {
        let [a, b] = joint.bodies.map(|index| self.bodies[self.bodies.len() - scene.bodies.len() + index]);
        let frame = |side: usize| b2Transform {
            p: unsafe { b2Body_GetLocalPoint([a, b][side], vector(joint.kind.anchors()[side])) },
            q: rotation(-scene.bodies[joint.bodies[side]].angle),
        };
        let placed = |base: b2JointDef| b2JointDef {
            bodyIdA: a,
            bodyIdB: b,
            localFrameA: frame(0),
            localFrameB: frame(1),
            collideConnected: joint.collide_connected,
            ..base
        };
        match joint.kind {
            JointKind::Revolute { .. } => unsafe {
                let mut def = b2DefaultRevoluteJointDef();
                def.base = placed(def.base);
                if let Some(limits) = joint.limits {
                    (def.enableLimit, def.lowerAngle, def.upperAngle) = (true, limits.lower, limits.upper);
                }
                if let Some(spring) = joint.spring {
                    (def.enableSpring, def.hertz, def.dampingRatio) =
                        (true, spring.hertz, spring.damping_ratio);
                }
                if let Some(motor) = joint.motor {
                    (def.enableMotor, def.motorSpeed, def.maxMotorTorque) =
                        (true, motor.speed, motor.max_effort);
                }
                b2CreateRevoluteJoint(self.world, &def);
            },
            JointKind::Weld { .. } if !joint.has_spring() => unsafe {
                let mut def = b2DefaultWeldJointDef();
                def.base = placed(def.base);
                b2CreateWeldJoint(self.world, &def);
            },
            _ => panic!("only hinges and rigid welds can be compared"),
        }
    }
}

impl Engine for Box2d {
    type Save = (Vec<u8>, Vec<b2BodyId>);

    fn new(scene: &Scene) -> Self {
        let world = unsafe {
            b2SetLogFcn(Some(discard));
            b2CreateWorld(&b2WorldDef {
                gravity: vector(scene.gravity),
                enableSleep: scene.sleep,
                workerCount: threads(),
                ..b2DefaultWorldDef()
            })
        };
        let mut engine = Self { world, bodies: Vec::new() };
        engine.append(scene);
        engine
    }

    fn append(&mut self, scene: &Scene) {
        scene.bodies.iter().for_each(|body| self.add(body));
        scene.joints.iter().for_each(|joint| self.join(scene, joint));
    }

    fn remove(&mut self, index: usize) {
        unsafe { b2DestroyBody(self.bodies[index]) }
    }

    fn set_velocity(&mut self, index: usize, velocity: Vec2) {
        unsafe { b2Body_SetLinearVelocity(self.bodies[index], vector(velocity)) }
    }

    fn apply_impulse(&mut self, index: usize, impulse: Vec2, point: Vec2) {
        unsafe { b2Body_ApplyLinearImpulse(self.bodies[index], vector(impulse), vector(point), true) }
    }

    fn velocity(&self, index: usize) -> Vec2 {
        let velocity = unsafe { b2Body_GetLinearVelocity(self.bodies[index]) };
        Vec2::new(velocity.x, velocity.y)
    }

    fn add(&mut self, body: &Body) {
        let id = unsafe {
            let def = b2BodyDef {
                type_: match body.kind {
                    BodyKind::Fixed => b2BodyType_b2_staticBody,
                    BodyKind::Kinematic => b2BodyType_b2_kinematicBody,
                    _ => b2BodyType_b2_dynamicBody,
                },
                position: vector(body.position),
                rotation: rotation(body.angle),
                linearVelocity: vector(body.velocity),
                angularVelocity: body.spin,
                angularDamping: body.angular_damping,
                isBullet: body.bullet,
                ..b2DefaultBodyDef()
            };
            b2CreateBody(self.world, &def)
        };
        match loop_of(body) {
            Some(points) => add_loop(id, &body.part, &points),
            None => body.geometries().for_each(|geometry| add_part(id, &body.part, geometry)),
        }
        self.bodies.push(id);
    }

    fn step(&mut self) {
        unsafe { b2World_Step(self.world, 1.0 / 60.0, 4) }
    }

    fn is_asleep(&self) -> bool {
        unsafe { b2World_GetAwakeBodyCount(self.world) == 0 }
    }

    #[expect(
        clippy::disallowed_methods,
        reason = "only Box2D's runs depend on it, and no hash is kept of them"
    )]
    fn pose(&self, index: usize) -> (Vec2, f32) {
        let id = self.bodies[index];
        let (position, turn) = unsafe { (b2Body_GetPosition(id), b2Body_GetRotation(id)) };
        (Vec2::new(position.x, position.y), f64::from(turn.s).atan2(f64::from(turn.c)) as f32)
    }

    fn has_lost_a_body(&self) -> bool {
        !self.bodies.iter().all(|&id| unsafe { b2Body_IsEnabled(id) })
    }

    fn wake(&mut self, index: usize) {
        unsafe { b2Body_SetAwake(self.bodies[index], true) }
    }

    fn cast_ray(&self, origin: Vec2, travel: Vec2) -> Option<f32> {
        let result = unsafe {
            b2World_CastRayClosest(self.world, vector(origin), vector(travel), b2DefaultQueryFilter())
        };
        result.hit.then_some(result.fraction)
    }

    fn save(&self) -> Self::Save {
        let size = unsafe { b2World_Snapshot(self.world, std::ptr::null_mut(), 0) };
        let mut save = (vec![0; size as usize], Vec::new());
        self.save_again(&mut save);
        save
    }

    fn save_again(&self, (image, bodies): &mut Self::Save) {
        let size = unsafe { b2World_Snapshot(self.world, image.as_mut_ptr(), image.len() as i32) };
        assert_eq!(size as usize, image.len(), "the world has changed size");
        bodies.clone_from(&self.bodies);
    }

    fn restore(&mut self, (image, bodies): &Self::Save) {
        assert!(unsafe { b2World_Restore(self.world, image.as_ptr(), image.len() as i32) });
        self.bodies.clone_from(bodies);
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) }
    }
}
