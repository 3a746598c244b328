//! The product's behaviour, through its keys and commands. Needs no network and no other data.

// Tests that need a Unix terminal or `sh` are left out elsewhere, and with them the use of helpers.
#![cfg_attr(not(unix), allow(unused))]

#[path = "../support/mod.rs"]
mod support;

mod commands;
mod guidance;
mod layers;
mod learning;
mod manual;
mod reading;
mod reprints;
mod screens;
mod storage;
mod team;
mod test_set;
mod views;
