//! The solver's part in a tick: `begin`, `prepare_main`, the main solver's substeps, `solve_chunks` and `store`.

use super::chunks::Chunks;
use super::island_set::{IslandSet, PerKind, SolverIndices, Sources};
use super::island_solver::IslandSolver;
use super::release::Release;
use crate::body::{Motions, STATIC_SLOT};
use crate::constraint::ConstraintEdge;
use crate::contact::{Contacts, Crowds};
use crate::joint::{Class, Joints};
use crate::math::Spatial;
use crate::narrow_phase::NarrowPhase;
use crate::tuning::Tuning;

/// The awake bodies and joints of a tick.
#[derive(Default)]
struct Awake {
    bodies: Vec<u32>,
    joints: Vec<ConstraintEdge>,
    hinges: Vec<ConstraintEdge>,
}

impl Awake {
    fn with<'a>(&'a self, contacts: &'a [ConstraintEdge]) -> IslandSet<'a> {
        IslandSet {
            bodies: &self.bodies,
            edges: PerKind { contacts, joints: &self.joints, hinges: &self.hinges },
        }
    }
}

pub(crate) struct Solver {
    /// Bodies that must not sleep however slow they are: those moved by a motor, a conveyor or a kinematic body.
    /// In no set order.
    pub kept_awake: Vec<u32>,
    /// Bodies whose sag offset is rising, in no set order.
    pub unsettled: Vec<u32>,
    /// Joints that gave way at their rating in the last tick, in slot order.
    pub broken_joints: Vec<u32>,
    /// Solves every island that is in no chunk, in the world's own arrays. It ends up with every body's delta pose.
    main: IslandSolver,
    awake: Awake,
    chunks: Chunks,
    is_divided: bool,
    /// Bodies that must stay in the main solver: awake kinematic ones, those that they touch or hold, and tracked ones.
    kinematic_links: Vec<u32>,
    has_breakable: bool,
}

impl Solver {
    pub fn new(max_lanes: u32) -> Self {
        Self {
            kept_awake: Vec::new(),
            unsettled: Vec::new(),
            broken_joints: Vec::new(),
            main: IslandSolver::new(max_lanes),
            awake: Awake::default(),
            chunks: Chunks::new(max_lanes),
            is_divided: false,
            kinematic_links: Vec::new(),
            has_breakable: false,
        }
    }

    pub fn width(&self) -> usize {
        self.main.width()
    }

    /// The motion slots of the bodies that the tick solves.
    pub fn bodies(&self) -> &[u32] {
        &self.awake.bodies
    }

    /// The joints that the tick solves.
    pub fn joints(&self) -> impl Iterator<Item = &ConstraintEdge> {
        self.awake.joints.iter().chain(&self.awake.hinges)
    }

    /// By motion slot: how far the tick moves each body.
    pub fn deltas(&self) -> &[Spatial] {
        &self.main.integrator.deltas
    }

    pub fn bodies_and_deltas_mut(&mut self) -> (&[u32], &mut Vec<Spatial>) {
        (&self.awake.bodies, &mut self.main.integrator.deltas)
    }

    /// Lists the tick's work, and divides a large world into chunks.
    pub fn begin(
        &mut self,
        motions: &Motions,
        contacts: &Contacts,
        joints: &Joints,
        narrow_phase: &NarrowPhase,
    ) {
        if self.is_divided {
            self.awake
                .bodies
                .iter()
                .for_each(|&slot| self.main.integrator.deltas[slot as usize] = Spatial::ZERO);
        }
        self.main.integrator.clear(motions.poses.len());
        motions.awake.list(&mut self.awake.bodies);
        self.kept_awake.clone_from(&narrow_phase.driven);
        self.kinematic_links.clone_from(&narrow_phase.kinematic_touches);
        self.unsettled.clear();
        self.broken_joints.clear();
        self.list_joints(joints, motions);

        let with_impacts = narrow_phase.fast.iter().map(|&slot| contacts.pool[slot].motions[1]);
        let serial = with_impacts.chain(self.kinematic_links.iter().copied());
        self.is_divided =
            self.chunks.divide(self.awake.with(&narrow_phase.active), motions.poses.len(), serial);
    }

    fn list_joints(&mut self, joints: &Joints, motions: &Motions) {
        self.awake.joints.clear();
        self.awake.hinges.clear();
        self.has_breakable = false;
        joints.awake.for_each(|slot| {
            let joint = &joints.table[slot];
            let [a, b] = joint.motions;
            let [other, dynamic] = if joint.is_dynamic[1] { [a, b] } else { [b, a] };
            let is_one_body = joint.is_dynamic != [true; 2];
            let has_moving_kinematic = is_one_body && motions.awake.contains(other);
            let list = if joint.class == Class::HINGE && !has_moving_kinematic {
                &mut self.awake.hinges
            } else {
                &mut self.awake.joints
            };
            list.push(ConstraintEdge {
                slot,
                motions: [if is_one_body { STATIC_SLOT } else { other }, dynamic],
            });
            self.has_breakable |= joint.class.is_rated;
            if has_moving_kinematic {
                self.kinematic_links.extend([other, dynamic]);
            }
            if joint.class.has_second_term {
                // A gear also feels the bodies that carry its joints.
                let ends = joints.geared_by(joint).into_iter().flatten().flat_map(|joint| joint.motions);
                for end in ends.filter(|&end| motions.awake.contains(end) && !motions.details[end].is_dynamic)
                {
                    self.kinematic_links.extend([end, dynamic]);
                }
            }
            if joint.is_running || has_moving_kinematic {
                self.kept_awake.push(dynamic);
            }
        });
    }

    /// Takes every chunk through all its substeps, and stores its results.
    pub fn solve_chunks(
        &mut self,
        motions: &mut Motions,
        contacts: &mut Contacts,
        joints: &mut Joints,
        active: &[ConstraintEdge],
        releases: &[Release],
        tuning: &Tuning,
    ) {
        if self.is_divided {
            self.chunks.solve(
                self.awake.with(active),
                motions,
                contacts,
                joints,
                &mut self.main.integrator.deltas,
                releases,
                tuning,
            );
            self.chunks.store_joints(joints, &mut self.unsettled);
        }
    }

    /// Loads the main solver. Returns it, and which of the `active` contacts it has. The `steered` bodies are those that tracking
    /// or substep forces act on.
    pub fn prepare_main<'a>(
        &'a mut self,
        sources: Sources<'_>,
        active: &'a [ConstraintEdge],
        crowds: &Crowds,
        steered: &[u32],
    ) -> (&'a mut IslandSolver, &'a [ConstraintEdge]) {
        let islands = if self.is_divided { self.chunks.main_islands() } else { self.awake.with(active) };
        self.main.prepare(
            islands,
            SolverIndices::IDENTITY,
            &sources.motions.velocities,
            sources,
            crowds,
            Some(steered),
        );
        (&mut self.main, islands.edges.contacts)
    }

    /// Stores the main solver's results.
    pub fn store(
        &mut self,
        motions: &mut Motions,
        contacts: &mut Contacts,
        joints: &mut Joints,
        tuning: &Tuning,
    ) {
        self.main.store_strips(
            contacts.pool.slots_mut(),
            &mut motions.velocities,
            tuning,
            &mut self.unsettled,
        );
        self.main.store(
            tuning,
            &mut self.unsettled,
            |slot, solved| contacts.pool[slot].store(solved),
            |slot, solved| joints.table[slot].store(solved),
        );
        contacts.reset_null();
    }

    pub fn list_broken_joints(&mut self, joints: &Joints) {
        if self.has_breakable {
            let slots = self.awake.joints.iter().map(|joint| joint.slot);
            self.broken_joints.extend(slots.filter(|&slot| joints.table[slot].is_broken));
        }
    }
}
