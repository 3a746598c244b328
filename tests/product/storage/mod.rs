//! What a workspace keeps, whatever happens to it.

mod corrections;
mod damage;
mod durability;
pub mod merging;
mod model;
mod old_workspaces;
mod provenance;
mod safety;
