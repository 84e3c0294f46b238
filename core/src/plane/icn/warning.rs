//! What a text in ICN leaves in doubt, though it can be read.

use core::fmt;

use super::foreign::ForeignRules;
use super::reader::Reader;
use crate::Color;
use crate::plane::Position;

/// A part of ICN that may not have been read as it was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IcnWarning {
    /// Only Black's promotion ranks have a list of pieces, as in `(8|1;n)`. It is taken to hold for
    /// both sides, as newer versions of the site mean it. Older ones mean Black alone.
    SharedPromotions,
}

impl fmt::Display for IcnWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SharedPromotions => {
                "the list of promotions is taken to hold for both sides, but older versions of the \
                 site mean Black alone; give each side its own, as in (8;q,r,b,n|1;n)"
            }
        })
    }
}

/// The warnings about a position or game in ICN, which [`str::parse`] has no way to return.
///
/// ```
/// use matein_core::plane::{IcnWarning, icn_warnings};
///
/// assert!(icn_warnings("w (8|1;n) P1,7|k5,5").eq([IcnWarning::SharedPromotions]));
/// assert_eq!(icn_warnings("w (8;n|1;n) P1,7|k5,5").next(), None);
/// ```
pub fn icn_warnings(text: &str) -> impl Iterator<Item = IcnWarning> + use<> {
    let header = Reader::new(text).header(&mut Position::empty(Color::White));
    let promotions = header.ok().and_then(|header| {
        header.promotions?.promotions(&|_, _| false, &mut ForeignRules::default()).ok()
    });
    promotions.filter(|read| read.is_ambiguous).map(|_| IcnWarning::SharedPromotions).into_iter()
}
