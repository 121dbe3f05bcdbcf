//! The substepping solver. Everything here is scratch: it is filled from the state at the start of a tick, and
//! holds nothing that can change a later one. docs/solver.md and docs/joints.md derive the method.
//!
//! | Module | Job |
//! |---|---|
//! | `tick`, `island_solver` | The solver's part in a tick, and one substep. Start with `IslandSolver::substep` |
//! | `contacts`, `colour`, `packing` | The *coloured solver*: sequential impulses on contacts, in graph colours |
//! | `groups`, `direct` | The *direct solver*: connected joints, solved together by factoring K |
//! | `pressed` | Which contacts under a heavy body go to the direct solver too |
//! | `nets`, `hinges` | Joints with too many loops to factor, by sequential impulses |
//! | `free_islands` | The angular momentum of a floating mechanism whose bodies collide |
//! | `chunks`, `worker`, `release`, `island_set` | Sharing islands between threads |
//! | `strips` | Sharing one large island between threads |

mod chunks;
mod colour;
mod contacts;
mod direct;
mod free_islands;
mod groups;
mod hinges;
mod island_set;
mod island_solver;
mod nets;
mod packing;
mod pressed;
mod release;
mod strips;
mod tick;
mod worker;

pub(crate) use contacts::SeparationOverride;
pub(crate) use direct::{InstantContact, InstantSolver};
pub(crate) use free_islands::{FreeIslands, SolvedTick};
pub(crate) use island_set::Sources;
pub(crate) use island_solver::IslandSolver;
pub(crate) use release::Release;
pub(crate) use tick::Solver;
