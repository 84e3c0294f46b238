//! Tests of the guards themselves, since a wrong guard seldom changes the verdict of a whole search.

#[cfg(test)]
mod guards;
pub(in crate::space) mod probe;
