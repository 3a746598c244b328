//! The product's behaviour, through its keys and commands. Needs no network and no other data.

#[path = "../support/mod.rs"]
mod support;

mod commands;
mod guidance;
mod layers;
mod learning;
mod manual;
mod reprints;
mod screens;
mod storage;
mod team;
mod test_set;
mod views;
