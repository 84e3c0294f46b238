//! Tests of the guards themselves, and of each shortcut against the search without it.

#[cfg(all(test, feature = "deep"))]
mod deep;
#[cfg(test)]
mod guards;
pub(in crate::plane) mod probe;
#[cfg(all(test, feature = "site-rules"))]
mod site_rules;
