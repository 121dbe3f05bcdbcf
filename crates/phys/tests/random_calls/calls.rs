//! Makes one random call at a time.

use std::time::Duration;

use phys::*;
use scenes::Random;

use crate::hooks::Whims;
use crate::town::town;

const ABSURD: [f32; 14] = [
    0.0,
    -0.0,
    f32::NAN,
    f32::INFINITY,
    f32::MIN,
    1.0e-38,
    1.0e-12,
    1.0e-4,
    -1.0,
    1.0e4,
    999_999.0,
    -1.0e6,
    1.0e15,
    1.0e18,
];

#[derive(Clone)]
pub struct Caller {
    random: Random,
    /// One number in this many is absurd.
    sanity: usize,
    /// Whether its world is a [`town`].
    is_large: bool,
    /// Whether it starts among machines, and often makes a [`machinery_call`](Self::machinery_call).
    has_machinery: bool,
    /// Whether it often makes a [`weather_call`](Self::weather_call).
    has_weather: bool,
    /// Stale ones are kept.
    bodies: Vec<BodyId>,
    colliders: Vec<ColliderId>,
    joints: Vec<JointId>,
    regions: Vec<RegionId>,
}

impl Caller {
    pub fn new(seed: u64, is_large: bool) -> Self {
        let (bodies, colliders, joints) = (
            vec![BodyId::from_bits(u64::MAX)],
            vec![ColliderId::from_bits(0)],
            vec![JointId::from_bits(1 << 32 | 1)],
        );
        Self {
            random: Random::new(seed),
            sanity: [8, 40, 1000][seed as usize % 3],
            is_large,
            has_machinery: false,
            has_weather: false,
            bodies,
            colliders,
            joints,
            regions: vec![RegionId::from_bits(1 << 32)],
        }
    }

    pub fn with_machinery(self) -> Self {
        Self { has_machinery: true, ..self }
    }

    pub fn with_weather(self) -> Self {
        Self { has_weather: true, ..self }
    }

    pub fn world(&mut self) -> World {
        let def =
            WorldDef::default().sleep(self.random.below(4) > 0).substeps(1 + self.random.below(6) as u32);
        let def = def
            .tick_rate([60, 60, 1, 30, 10_000][self.random.below(5)])
            .max_lanes([1, 4, 8][self.random.below(3)]);
        let world = match self.flag() {
            _ if self.is_large => town(def.tick_rate(60), &mut self.random),
            true if self.has_machinery => scenes::machine_hall(1).build_with(def).world,
            true => scenes::fairground(),
            false => World::new(def).unwrap(),
        };
        self.bodies.extend(world.bodies().map(|body| body.id()));
        self.colliders.extend(world.bodies().flat_map(|body| body.colliders()).map(|collider| collider.id()));
        self.joints.extend(world.joints().map(|joint| joint.id()));
        world
    }

    fn flag(&mut self) -> bool {
        self.random.below(2) == 0
    }

    fn rarely(&mut self) -> bool {
        self.random.below(8) == 0
    }

    fn number(&mut self, low: f32, high: f32) -> f32 {
        if self.random.below(self.sanity) == 0 {
            ABSURD[self.random.below(ABSURD.len())]
        } else {
            self.random.between(low, high)
        }
    }

    fn vector(&mut self, extent: f32) -> Vec2 {
        Vec2::new(self.number(-extent, extent), self.number(-extent, extent))
    }

    fn pick<T: Copy>(random: &mut Random, ids: &[T]) -> T {
        ids[random.below(ids.len()).max(random.below(ids.len()))]
    }

    fn body(&mut self) -> BodyId {
        Self::pick(&mut self.random, &self.bodies)
    }

    fn kind(&mut self) -> BodyKind {
        [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic][self.random.below(6).min(2)]
    }

    fn cell(&mut self) -> Cell {
        [
            Cell::EMPTY,
            Cell::SOLID,
            Cell::ONE_WAY,
            Cell::slope(self.number(0.0, 1.0), self.number(0.0, 1.0)).hanging(),
        ][self.random.below(4)]
    }

    fn shape(&mut self) -> Result<Shape, Error> {
        match self.random.below(9) {
            0 | 1 => Shape::circle(self.number(0.1, 1.5)),
            2 | 3 => Shape::rect(self.number(0.1, 5.0), self.number(0.1, 2.0)),
            4 => Shape::capsule(self.vector(1.0), self.vector(1.0), self.number(0.1, 1.0)),
            5 => Shape::segment(self.vector(4.0), self.vector(4.0)),
            6 => Shape::hull(
                &(0..3 + self.random.below(40)).map(|_| self.random.point(1.5)).collect::<Vec<_>>(),
            ),
            7 => Shape::rect(1.0, 0.5)?
                .rounded(self.number(0.01, 0.5))?
                .placed(self.vector(2.0), self.number(-9.0, 9.0)),
            _ => Shape::half_plane(self.vector(2.0) - Vec2::Y * 4.0, self.vector(0.5) + Vec2::Y),
        }
    }

    fn collider(&mut self) -> Result<ColliderDef, Error> {
        let def = if self.random.below(12) == 0 {
            let mut grid = TileGrid::new(8, 4, Vec2::splat(self.number(0.5, 2.0)))?
                .side_walls(self.rarely())
                .y_down(self.flag());
            (0..20).try_for_each(|index| grid.set(index % 8, index / 8, self.cell()))?;
            ColliderDef::tiles(grid)
        } else {
            ColliderDef::new(self.shape()?)
        };
        Ok(self.dressed(def))
    }

    fn dressed(&mut self, def: ColliderDef) -> ColliderDef {
        let def =
            def.density(self.number(0.1, 10.0)).friction(self.number(0.0, 1.0)).contact_events(self.flag());
        match self.random.below(12) {
            0 => def.sensor(self.flag()),
            1 => def.one_way(self.vector(1.0)),
            2 => def.surface_speed(self.number(-3.0, 3.0)),
            3 => def.asks_hooks(true),
            4 => def.filter(
                Filter::default().group(self.random.below(3) as i32 - 1).mask(self.random.below(3) as u32),
            ),
            5 | 6 => def.restitution(self.number(0.0, 1.0)).rolling_resistance(self.number(0.0, 0.3)),
            _ => def,
        }
    }

    fn joint(&mut self) -> JointDef {
        let (a, b, at, other) = (self.body(), self.body(), self.vector(5.0), self.vector(5.0));
        let defs = [
            JointDef::revolute(a, b, at),
            JointDef::prismatic(a, b, at, other),
            JointDef::rope(a, b, at, other, self.number(0.0, 5.0)),
            JointDef::distance(a, b, at, other),
            JointDef::weld(a, b, at),
            JointDef::wheel(a, b, at, other),
            JointDef::motorized(a, b, at, self.number(0.0, 50.0), self.number(0.0, 50.0)),
            JointDef::drag(a, at, self.number(0.0, 100.0)).target_point(other),
        ];
        let def = defs[self.random.below(defs.len())];
        self.tuned(def)
    }

    fn tuned(&mut self, def: JointDef) -> JointDef {
        match self.random.below(8) {
            0 => def.limits(self.number(-1.0, 0.5), self.number(0.5, 2.0)),
            1 => def.spring(self.number(0.0, 20.0), self.number(0.0, 2.0)),
            2 => def.motor(self.number(-5.0, 5.0), self.number(0.0, 100.0)),
            3 => def.break_force(self.number(0.0, 200.0)).break_torque(self.number(0.0, 200.0)),
            4 => def.collide_connected(self.flag()),
            _ => def,
        }
    }

    /// A pulley, gear or bungee, a stiffness, a chain, or a turn of a winch.
    fn machinery_call(&mut self, world: &mut World) -> Result<(), Error> {
        let (a, b, at, other) = (self.body(), self.body(), self.vector(5.0), self.vector(5.0));
        let mut any_of = |wanted: fn(&JointRef<'_>) -> bool| {
            let ids: Vec<JointId> = world.joints().filter(wanted).map(|joint| joint.id()).collect();
            let stale = ids.is_empty() || self.rarely();
            Self::pick(&mut self.random, if stale { &self.joints } else { &ids })
        };
        let [first, second] = [0; 2].map(|_| {
            any_of(|joint| {
                matches!(joint.kind(), JointKind::Revolute | JointKind::Prismatic | JointKind::Wheel)
            })
        });
        let (rope, any) = (any_of(|joint| joint.is_rope()), any_of(|_| true));
        let (stiffness, damping) = (self.number(0.0, 2000.0), self.number(0.0, 20.0));
        let def = match self.random.below(12) {
            0 => JointDef::pulley(a, b, at, other, self.vector(9.0), self.vector(9.0))
                .ratio(self.number(0.2, 4.0)),
            1 => JointDef::bungee(a, b, at, other, self.number(0.0, 5.0), stiffness, damping),
            2 => JointDef::revolute(a, b, at),
            3..=5 => JointDef::gear(first, second, self.number(-4.0, 4.0)),
            6 if self.flag() => return world.edit_joint(any, |def| def.stiffness(stiffness, damping)),
            6 => return world.edit_joint(any, |def| def.ratio(self.number(-1.0, 4.0))),
            7 => return world.edit_joint(rope, |def| def.motor(self.number(-2.0, 2.0), stiffness)),
            8 if self.rarely() => {
                let def = ChainDef::new(&[at, self.vector(5.0), other], self.number(0.05, 0.3));
                let def = def.link_count(self.random.below(8)).mass(self.number(0.1, 9.0)).attach_start(a);
                let chain = world.add_chain(&if self.flag() {
                    def.attach_end(b).break_force(stiffness)
                } else {
                    def
                })?;
                self.bodies.extend(chain.links);
                self.joints.extend(chain.joints);
                return Ok(());
            }
            _ => {
                let length = world.joint(rope)?.translation() + self.number(-0.1, 0.05);
                return world.edit_joint(rope, |def| def.limits(0.0, length));
            }
        };
        let def = self.tuned(def);
        if self.rarely() {
            return world.edit_joint(any, |_| def);
        }
        world.add_joint(def).map(|id| self.joints.push(id))
    }

    fn region(&mut self) -> Result<RegionDef, Error> {
        let shape = if self.flag() { self.shape()? } else { Shape::circle(self.number(2.0, 30.0))? };
        let def = match self.random.below(4) {
            0 => RegionDef::water(shape, self.number(0.1, 500.0)).damping(self.number(0.0, 5.0)),
            1 => {
                RegionDef::wind(shape, self.vector(30.0), self.number(0.01, 2.0)).drag(self.number(0.0, 3.0))
            }
            2 => RegionDef::gravity(shape, self.vector(20.0)).replaces_gravity(self.flag()),
            _ => RegionDef::point_gravity(
                shape,
                self.vector(3.0),
                self.number(-20.0, 50.0),
                self.number(0.1, 3.0),
            ),
        };
        Ok(def.position(self.vector(5.0)).angle(self.number(-4.0, 4.0)))
    }

    /// A region, a lasting force or cap, a mixing rule, or a setting of the world.
    fn weather_call(&mut self, world: &mut World) -> Result<(), Error> {
        let (body, region) = (self.body(), Self::pick(&mut self.random, &self.regions));
        match self.random.below(18) {
            0 | 1 => world.add_region(self.region()?).map(|id| self.regions.push(id)),
            2 => self.region().and_then(|def| world.edit_region(region, |_| def)),
            3 => world
                .edit_region(region, |def| def.position(self.vector(5.0)).mask(self.random.below(4) as u32)),
            4 => world.remove_region(region),
            5 => world.set_constant_force(body, self.vector(50.0)),
            6 => world.set_constant_local_force(body, self.vector(50.0)),
            7 => world.set_constant_torque(body, self.number(-9.0, 9.0)),
            8 => world.set_body_max_speed(body, self.flag().then(|| self.number(0.0, 9.0))),
            9 => world.set_max_angular_velocity(body, self.flag().then(|| self.number(0.0, 9.0))),
            10 => world.apply_force_at_if_awake(body, self.vector(100.0), self.vector(5.0)),
            11 => {
                let added =
                    MassProperties::new(self.number(0.0, 9.0), self.vector(1.0), self.number(0.0, 9.0));
                world.set_mass(body, Mass::Added(added))
            }
            12 => {
                let [friction, restitution] = [0; 2].map(|_| {
                    self.random.pick(&[Mix::Standard, Mix::Average, Mix::Min, Mix::Multiply, Mix::Max])
                });
                let collider = Self::pick(&mut self.random, &self.colliders);
                world.edit_collider(collider, |def| def.friction_mix(friction).restitution_mix(restitution))
            }
            13 => world.set_time_scale(self.number(0.01, 2.0)),
            14 => world.set_substeps(self.random.below(9) as u32),
            15 => world.set_max_speed(self.number(1.0, 900.0)),
            16 => world.set_sleep_speed(self.number(0.0, 1.0)),
            _ => {
                world.set_sleep(!self.rarely());
                Ok(())
            }
        }
    }

    /// The text is whatever the call returned.
    pub fn call(&mut self, world: &mut World) -> Result<String, Error> {
        if self.has_machinery && self.random.below(5) == 0 {
            return self.machinery_call(world).map(|()| String::new());
        }
        if self.has_weather && self.random.below(5) == 0 {
            return self.weather_call(world).map(|()| String::new());
        }
        let (body, at, angle) = (self.body(), self.vector(5.0), self.number(-4.0, 4.0));
        let (collider, joint) =
            (Self::pick(&mut self.random, &self.colliders), Self::pick(&mut self.random, &self.joints));
        let filter = QueryFilter::default().sensors(self.flag());
        let character = world.bodies().filter(BodyRef::is_character).last().map_or(body, |body| body.id());
        let mut hooks = Whims { edits: self.is_large, ..Whims::default() };
        match self.random.below(52) {
            0..=2 => {
                let def = BodyDef::new(self.kind())
                    .position(at)
                    .angle(angle)
                    .user_data(self.random.below(6) as u64);
                self.bodies.push(world.add_body(def)?);
            }
            3..=7 => {
                let (def, newest) = (self.collider()?, self.bodies[self.bodies.len() - 1]);
                let owner = if self.rarely() { body } else { newest };
                self.colliders.push(world.add_collider(owner, def)?);
            }
            8 | 9 => {
                let def = self.joint();
                self.joints.push(world.add_joint(def)?);
            }
            10 => world.remove_body(body)?,
            11 => world.remove_collider(collider)?,
            12 => world.remove_joint(joint)?,
            13 => world.edit_collider(collider, |def| self.dressed(def))?,
            14 => self.collider().and_then(|def| world.edit_collider(collider, |_| def))?,
            15 => {
                world.edit_joint(joint, |def| if self.rarely() { self.joint() } else { self.tuned(def) })?
            }
            16 => world.set_pose(body, at, angle)?,
            17 => world.set_kind(body, self.kind())?,
            18 => world.set_enabled(body, !self.rarely())?,
            19 => world.set_velocity(body, self.vector(40.0))?,
            20 => world.set_angular_velocity(body, self.number(-30.0, 30.0))?,
            21 => world.apply_force_at(body, self.vector(100.0), at)?,
            22 => world.apply_impulse_at(body, self.vector(10.0), at)?,
            23 => world.set_target_pose(body, at, angle)?,
            24 => world.set_mass(
                body,
                [
                    Mass::Total(self.number(0.1, 9.0)),
                    Mass::Exact(MassProperties::new(
                        self.number(0.1, 9.0),
                        self.vector(1.0),
                        self.number(0.0, 9.0),
                    )),
                ][self.random.below(2)],
            )?,
            25 => {
                world.set_locks(body, Locks { x: self.rarely(), y: self.rarely(), rotation: self.flag() })?
            }
            26 => world.set_damping(body, self.number(0.0, 3.0), self.number(0.0, 3.0))?,
            27 if self.rarely() => world.set_gravity(self.vector(3.0) - Vec2::Y * 10.0)?,
            27 if self.flag() => world.shift_origin(self.vector(3.0))?,
            27 => world.set_gravity_scale(body, self.number(-1.0, 2.0))?,
            28 => world.put_to_sleep(body)?,
            29 if self.flag() => world.wake(body)?,
            29 => world.set_can_sleep(body, !self.rarely())?,
            30 | 31 => {
                let grid = world
                    .bodies()
                    .flat_map(|body| body.colliders())
                    .filter(|collider| collider.tiles().is_some())
                    .last();
                world.set_cell(
                    grid.map_or(collider, |grid| grid.id()),
                    self.random.below(9) as u32,
                    self.random.below(4) as u32,
                    self.cell(),
                )?;
            }
            32 => {
                return Ok(format!(
                    "{:?}",
                    world.explode(
                        Explosion::new(at, self.number(0.5, 6.0), self.number(-5.0, 20.0))
                            .shielded(self.flag())
                    )?
                ));
            }
            33 => return Ok(format!("{:?}", world.cast_ray_all(at, self.vector(20.0), filter)?)),
            34 => {
                return Ok(format!(
                    "{:?}",
                    world.cast_shape(&self.shape()?, Pose::new(at, angle), self.vector(20.0), filter)?
                ));
            }
            35 => return Ok(format!("{:?}", world.nearest(at, self.number(0.0, 20.0), filter)?)),
            36 if self.rarely() => {
                let def = CharacterDef::new(self.shape()?).position(at).max_lift(self.number(0.0, 9.0));
                self.bodies.push(world.add_character(def)?);
            }
            36 if self.flag() => world.respawn_character(character, at)?,
            36 => return Ok(format!("{:?}", world.drop_through(character)?)),
            37..=39 => return Ok(format!("{:?}", world.move_character(character, self.vector(1.0))?)),
            40 => {
                world.advance_with(Duration::from_millis(self.random.below(200) as u64), &mut hooks);
                return Ok(format!("{:?} {:?} {}", world.events(), world.impacts(), hooks.asked));
            }
            _ => {
                world.step_with(&mut hooks);
                return Ok(format!("{:?} {:?} {}", world.events(), world.impacts(), hooks.asked));
            }
        }
        Ok(String::new())
    }
}
