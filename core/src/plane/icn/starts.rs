//! The starts of the variants of infinitechess.org, with those that it has since replaced.

#![expect(clippy::inconsistent_digit_grouping, reason = "these numbers are dates")]

use crate::Role;

/// A rank of pieces: the square of its first sign, and a [sign](SIGNS) for each file.
pub(super) type Row = (i64, i64, &'static str);

/// The signs of the pieces that have no letter. Black's are in lower case.
pub(super) const SIGNS: [(char, Role); 10] = [
    ('A', Role::Archbishop),
    ('C', Role::Chancellor),
    ('E', Role::Centaur),
    ('G', Role::Guard),
    ('H', Role::Hawk),
    ('M', Role::Amazon),
    ('O', Role::Rose),
    ('S', Role::Knightrider),
    ('Y', Role::RoyalCentaur),
    ('#', Role::Obstacle),
];

#[derive(Clone, Copy)]
pub(super) struct Start {
    /// The site's code for the variant, and its name.
    pub names: [&'static str; 2],
    /// The first second of its use, in UTC, as the digits of `2024.03.12 00:00:00`.
    pub since: u64,
    /// The fields that the site writes for it.
    pub rules: &'static str,
    /// The signs of the pieces that have their right. Besides pawns, only those on their king's rank do.
    pub entitled: &'static str,
    /// If set, the rows are White's, and each has a twin on the rank that makes up this sum.
    pub mirror: Option<i64>,
    pub rows: &'static [&'static [Row]],
}

const CLASSICAL_ROWS: &[Row] = &[(1, 2, "PPPPPPPP"), (1, 1, "RNBQKBNR")];

const CLASSICAL: Start = Start {
    names: ["Classical"; 2],
    since: 0,
    rules: "w 0/100 (8|1)",
    entitled: "KPR",
    mirror: Some(9),
    rows: &[CLASSICAL_ROWS],
};

const PLANE_ROWS: &[Row] = &[
    (-1, 2, "PPPPPPPPPPPP"),
    (-2, 1, "PRCGNBQKBNGCRP"),
    (-2, -4, "P............P"),
    (-3, -5, "P.P..........P.P"),
];

const KNIGHTRIDERS: Start = Start {
    names: ["CoaIP_NO", "Chess on an Infinite Plane - Knightriders Option"],
    rules: "w 0/100 (8|1;n,b,r,q,gu,ch,nr)",
    entitled: "GKP",
    rows: &[PLANE_ROWS, &[(-4, -6, "P.S.P........P.S.P")]],
    ..CLASSICAL
};

const KNIGHTED_PAWNS: &[Row] = &[(1, 2, "PPPPPPPP"), (1, 0, "PPP..PPP")];

const KNIGHTED: Start = Start {
    names: ["Knighted_Chess", "Knighted Chess"],
    rules: "w 0/100 (8|1;ch,nr,ar,am)",
    entitled: "CPY",
    rows: &[KNIGHTED_PAWNS, &[(0, 1, "PCNAMYANCP")]],
    ..CLASSICAL
};

#[rustfmt::skip]
const OMEGA: Start = Start {
    names: ["Omega", "Showcase: Omega"],
    since: 0,
    rules: "b",
    entitled: "P",
    mirror: None,
    rows: &[&[
        (-2, 4, "r...r"), (-2, 2, "r...r"), (-2, 0, "r.r.r"), (0, -1, "k"),
        (1, -2, "R"), (-2, -3, "PQ..P"), (0, -4, "K"),
    ]],
};

#[rustfmt::skip]
const PAWNDARD: Start = Start {
    names: ["Pawndard"; 2],
    entitled: "KP",
    mirror: None,
    rows: &[&[
        (4, 14, "bb"), (4, 12, "rr"), (2, 10, "pp..pp"), (1, 9, "p......p"), (0, 8, "p.nnkqnn.p"),
        (1, 7, "pppppppp"), (1, 5, "PpP..pPp"), (1, 4, "pPp..PpP"), (1, 2, "PPPPPPPP"),
        (0, 1, "P.NNQKNN.P"), (1, 0, "P......P"), (2, -1, "PP..PP"), (4, -3, "RR"), (4, -5, "BB"),
    ]],
    ..CLASSICAL
};

#[rustfmt::skip]
const SPACE_CLASSIC: Start = Start {
    names: ["Space_Classic", "Space Classic"],
    since: 0,
    rules: "w 0/100 (4|-3)",
    entitled: "P",
    mirror: None,
    rows: &[&[
        (-3, 15, "p......q......p"), (-4, 14, "p.......b.......p"), (-5, 13, "p......r.b.r......p"),
        (3, 5, "ppp"), (3, 4, "nkn"), (-6, 3, "p......ppppppp"),
        (-8, 2, "pp.....................pp"), (-9, 1, "p.........................p"),
        (-9, 0, "P.........................P"), (-8, -1, "PP.....................PP"),
        (1, -2, "PPPPPPP......P"), (3, -3, "NKN"), (3, -4, "PPP"),
        (-5, -12, "P......R.B.R......P"), (-4, -13, "P.......B.......P"), (-3, -14, "P......Q......P"),
    ]],
};

/// All but Black's first rank.
#[rustfmt::skip]
const LATER_SPACE_CLASSIC: &[Row] = &[
    (-3, 18, "p....r.bb.r....p"), (-4, 17, "p................p"), (-5, 16, "p..................p"),
    (3, 9, "pppp"), (-6, 7, "p......pppppppp"),
    (-8, 6, "pp......................pp"), (-9, 5, "p..........................p"),
    (-9, 4, "P..........................P"), (-8, 3, "PP......................PP"),
    (1, 2, "PPPPPPPP......P"), (3, 1, "NKQN"), (3, 0, "PPPP"),
    (-5, -7, "P..................P"), (-4, -8, "P................P"), (-3, -9, "P....R.BB.R....P"),
];

/// Of the starts of one variant, the newest comes first.
#[rustfmt::skip]
pub(super) static STARTS: [Start; 23] = [
    CLASSICAL,
    Start { names: ["Chess"; 2], ..CLASSICAL },
    Start {
        names: ["Classical_Plus", "Classical+"],
        rows: &[&[(3, 4, "P..P"), (1, 2, "PPPPPPPP"), (0, 1, "PRNBQKBNRP"), (1, 0, "PPP..PPP")]],
        ..CLASSICAL
    },
    Start {
        names: ["Core"; 2],
        rows: &[&[
            (2, 5, "P....P"), (1, 4, "P......P"), (-3, 3, "P..............P"),
            (-2, 2, "P..PPPPPPPP..P"), (0, 1, "NRNBQKBNRN"), (0, 0, "P........P"),
            (-1, -1, "P...PPPP...P"),
        ]],
        ..CLASSICAL
    },
    Start {
        names: ["Confined_Classical", "Confined Classical"],
        rows: &[&[(0, 2, "#PPPPPPPP#"), (0, 1, "#RNBQKBNR#"), (0, 0, "##########")]],
        ..CLASSICAL
    },
    Start {
        names: ["Standarch"; 2],
        rules: "w 0/100 (8|1;n,b,r,q,ch,ar)",
        rows: &[&[
            (0, 2, "PPPPPPPPPP"), (0, 1, "PRNBQKBNRP"), (0, 0, "P...AC...P"), (1, -1, "PPP..PPP"),
            (4, -2, "PP"),
        ]],
        ..CLASSICAL
    },
    Start {
        names: ["Knightline"; 2],
        rules: "w 0/100 (8|1;n,q)",
        entitled: "P",
        rows: &[&[(-5, 2, "PPPPPPPPPPPPPPPPPPPPP"), (3, 1, "NNKNN")]],
        ..CLASSICAL
    },
    Start {
        names: ["Palace"; 2],
        rules: "w 0/100 (4|2;n,b,r,q,am)",
        entitled: "P",
        mirror: Some(6),
        rows: &[&[(1, 2, "PPPPPP"), (1, 1, "NQMKQN"), (-2, -1, "PPPP....PPPP"), (-3, -2, "PRRBBP..PBBRRP")]],
        ..CLASSICAL
    },
    Start {
        names: ["Abundance"; 2],
        rules: "w 0/100 (6|-6;n,b,r,q,gu,ha,ch)",
        mirror: Some(0),
        rows: &[&[
            (-1, -3, "PPP"), (-3, -4, "PPGCGPP"), (-4, -5, "PG.NQN.GP"), (-5, -6, "PGRBBKBBRGP"),
            (-2, -9, "PP.PP"), (-3, -10, "PHHRHHP"),
        ]],
        ..CLASSICAL
    },
    Start {
        names: ["Space"; 2],
        rules: "w 0/100 (4|-3;n,b,r,q,ha,ce,ar,ch)",
        rows: &[&[
            (4, 31, "q"), (4, 23, "c"), (-12, 18, "p...............b...............p"),
            (-11, 17, "pa.........p...b...p.........ap"), (-11, 16, "pp........p.........p........pp"),
            (-1, 15, "pr...h...rp"), (3, 6, "ppp"), (2, 5, "p.k.p"), (1, 4, "n..e..n"),
            (-10, 3, "p........pp.ppppp.pp"), (-12, 2, "pp.............................pp"),
            (-13, 1, "p.................................p"), (-13, 0, "P.................................P"),
            (-12, -1, "PP.............................PP"), (-1, -2, "PP.PPPPP.PP........P"),
            (1, -3, "N..E..N"), (2, -4, "P.K.P"), (3, -5, "PPP"), (-1, -14, "PR...H...RP"),
            (-11, -15, "PP........P.........P........PP"), (-11, -16, "PA.........P...B...P.........AP"),
            (-12, -17, "P...............B...............P"), (4, -22, "C"), (4, -30, "Q"),
        ]],
        ..SPACE_CLASSIC
    },
    Start {
        names: ["CoaIP", "Chess on an Infinite Plane"],
        rules: "w 0/100 (8|1;n,b,r,q,gu,ch,ha)",
        rows: &[PLANE_ROWS, &[(-4, -6, "P.H.P........P.H.P")]],
        ..KNIGHTRIDERS
    },
    Start {
        names: ["CoaIP_RO", "Chess on an Infinite Plane - Roses Option"],
        rules: "w 0/100 (8|1;n,b,r,q,gu,ch,ro)",
        rows: &[PLANE_ROWS, &[(-4, -6, "P.O.P........P.O.P")]],
        ..KNIGHTRIDERS
    },
    Start {
        since: 2025_12_25_01_43_47,
        rows: &[PLANE_ROWS, &[(-4, -6, "P...P........P...P"), (-2, -7, "S............S")]],
        ..KNIGHTRIDERS
    },
    KNIGHTRIDERS,
    Start { since: 2024_08_01_00_00_00, rows: &[KNIGHTED_PAWNS, &[(0, 1, "PCSAMYASCP")]], ..KNIGHTED },
    KNIGHTED,
    Start { since: 2024_05_15_00_00_00, entitled: "", ..OMEGA },
    OMEGA,
    Start { since: 2026_03_31_11_10_20, entitled: "P", ..PAWNDARD },
    PAWNDARD,
    Start {
        since: 2024_03_12_00_00_00,
        rules: CLASSICAL.rules,
        rows: &[LATER_SPACE_CLASSIC, &[(3, 8, "nkqn")]],
        ..SPACE_CLASSIC
    },
    Start {
        since: 2024_02_27_07_00_00,
        rules: CLASSICAL.rules,
        rows: &[LATER_SPACE_CLASSIC, &[(3, 8, "nqkn")]],
        ..SPACE_CLASSIC
    },
    SPACE_CLASSIC,
];

/// The other variants, and what keeps each start out.
pub(super) static REFUSED: [([&str; 2], &str); 6] = [
    (["CoaIP_HO", "Chess on an Infinite Plane - Huygens Option"], "the fairy piece huygen"),
    (["Pawn_Horde", "Pawn Horde"], "the win condition allpiecescaptured"),
    (["Omega_Cubed", "Showcase: Omega^3"], "the win condition royalcapture"),
    (["Omega_Fourth", "Showcase: Omega^4"], "the win condition royalcapture"),
    (["Omega_Squared", "Showcase: Omega^2"], "a start with more than 128 pieces"),
    (["Obstocean"; 2], "a start with more than 128 pieces"),
];
