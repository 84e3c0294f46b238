//! Drives the `matein` executable as its users do.

mod compositions;
mod conventions;
mod coq;
mod editor;
mod epd;
mod fairy;
mod field_reports;
mod goals;
mod harness;
mod help;
mod horizon;
mod icn;
mod input;
mod inputs;
mod jobs;
#[cfg(target_os = "linux")]
mod memory_caps;
mod misreadings;
mod pgn;
mod plane;
mod plane_goals;
mod plane_trees;
mod proofs;
mod retro;
mod scan;
mod site_rules;
mod solutions;
mod solve;
mod stated_keys;
mod stipulations;
mod tables;
mod uci_analysis;
mod uci_play;
mod uci_session;
mod uci_solve;
