//! The obligations in SMT-LIB 2, stated afresh from the rules of play. Nothing is computed here:
//! every sum is left to the solver.

use std::io::{self, BufWriter, Write};

use matein_core::Color;

use super::check::{Duty, answers_by_turn};
use super::format::{Frame, Place, Play, Region, Sum, Turn, Way};
use super::rules::{Rules, Step};

const PREAMBLE: &str = "\
; The claim holds if every check-sat answers unsat.
; Man i is on the board if b<i>, and then on the square x<i>,y<i>.
(set-logic QF_LIA)";

/// For each man: whether it is on the board, its x and its y.
type Men = Vec<[String; 3]>;

fn number(value: impl Into<i128>) -> String {
    let value = value.into();
    if value < 0 { format!("(- {})", value.unsigned_abs()) } else { value.to_string() }
}

fn all(parts: impl IntoIterator<Item = String>) -> String {
    format!("(and true {})", Vec::from_iter(parts).join(" "))
}

fn any(cases: impl IntoIterator<Item = String>) -> String {
    format!("(or false {})", Vec::from_iter(cases).join(" "))
}

fn spread(men: &Men) -> String {
    men.concat().join(" ")
}

fn ray_name((x, y): Step) -> String {
    format!("ray_{x}_{y}")
}

struct Script<'a, W> {
    out: W,
    rules: &'a Rules,
    regions: &'a [Region],
    /// The men as variables, and as the parameters of a definition.
    men: Men,
    parameters: String,
}

pub(in crate::proof) fn write(
    rules: &Rules,
    regions: &[Region],
    out: impl Write,
) -> io::Result<()> {
    let men: Men =
        (0..rules.men.len()).map(|i| ["b", "x", "y"].map(|it| format!("{it}{i}"))).collect();
    let parameters =
        Vec::from_iter(men.iter().map(|[b, x, y]| format!("({b} Bool) ({x} Int) ({y} Int)")));
    let mut script =
        Script { out: BufWriter::new(out), rules, regions, men, parameters: parameters.join(" ") };
    let verb = if rules.wins { "forces" } else { "cannot force" };
    writeln!(script.out, "; {}", rules.start.to_string().replace(['\n', '\r'], " "))?;
    writeln!(
        script.out,
        "; Claim: {} {verb} mate within {}.\n{PREAMBLE}",
        rules.attacker, rules.moves
    )?;
    script.define_rules()?;
    script.define_regions()?;
    for [_, x, y] in &script.men {
        writeln!(script.out, "(declare-const {x} Int) (declare-const {y} Int)")?;
    }
    writeln!(script.out, "(declare-const t Int)")?;
    script.start()?;
    regions.iter().enumerate().try_for_each(|(index, region)| script.region(index, region))?;
    script.out.flush()
}

impl<W: Write> Script<'_, W> {
    fn define(&mut self, name: &str, more: &str, body: &str) -> io::Result<()> {
        writeln!(self.out, "(define-fun {name} ({more}{}) Bool\n  {body})", self.parameters)
    }

    fn side(&self, color: Color) -> impl Iterator<Item = usize> + use<'_, W> {
        (0..self.men.len()).filter(move |&man| self.rules.men[man].color == color)
    }

    fn define_rules(&mut self) -> io::Result<()> {
        let (rules, men) = (self.rules, self.men.clone());
        let (here, square) = (spread(&men), "(x Int) (y Int) ");
        let mut rays: Vec<_> = rules.men.iter().flat_map(|man| man.rays.iter().copied()).collect();
        rays.sort_unstable();
        rays.dedup();
        writeln!(
            self.out,
            "; A slide from u,v reaches x,y if that lies on its ray, with no man between."
        )?;
        for ray in rays {
            let [a, b] = [ray.0, ray.1].map(number);
            let ahead = |[u, v]: [&str; 2], [x, y]: [&str; 2]| {
                format!(
                    "(and (= (* {b} (- {x} {u})) (* {a} (- {y} {v}))) (> (+ (* {a} (- {x} {u})) (* {b} (- {y} {v}))) 0))"
                )
            };
            let clear = men.iter().map(|[on, x, y]| {
                format!(
                    "\n    (not (and {on} {} {}))",
                    ahead(["u", "v"], [x, y]),
                    ahead([x, y], ["x", "y"])
                )
            });
            let body = all([ahead(["u", "v"], ["x", "y"])].into_iter().chain(clear));
            self.define(&ray_name(ray), &format!("(u Int) (v Int) {square}"), &body)?;
        }
        let empty = all(men.iter().map(|[b, x, y]| format!("(not (and {b} (= {x} x) (= {y} y)))")));
        self.define("empty", square, &empty)?;
        for (index, (man, [b, u, v])) in rules.men.iter().zip(&men).enumerate() {
            let leaps = man.capturing_leaps.iter().map(|&(x, y)| {
                format!("(and (= x (+ {u} {})) (= y (+ {v} {})))", number(x), number(y))
            });
            let slides =
                man.rays.iter().map(|&ray| format!("({} {u} {v} x y {here})", ray_name(ray)));
            writeln!(self.out, "; Man {index} is a {} {:?}.", man.color, man.role)?;
            self.define(
                &format!("attacks{index}"),
                square,
                &all([b.clone(), any(leaps.chain(slides))]),
            )?;
        }
        for color in [Color::White, Color::Black] {
            let attacks = |king: usize| {
                let [_, x, y] = &men[king];
                any(self.side(!color).map(|man| format!("(attacks{man} {x} {y} {here})")))
            };
            let body = any(rules.king(color).map(attacks));
            self.define(&format!("{color}_in_check"), "", &body)?;
        }
        let pairs =
            men.iter().enumerate().flat_map(|(i, one)| men[..i].iter().map(move |it| (one, it)));
        let apart = pairs
            .map(|([b, x, y], [c, u, v])| format!("(not (and {b} {c} (= {x} {u}) (= {y} {v})))"));
        self.define("apart", "", &all(apart))?;
        // A step of the king is legal. A man that it captures neither attacks nor shields that square.
        let defender = !rules.attacker;
        let flights = rules.king(defender).into_iter().flat_map(|king| {
            let step = |&(x, y): &Step| {
                let (mut after, [_, u, v]) = (men.clone(), &men[king]);
                let (x, y) = (format!("(+ {u} {})", number(x)), format!("(+ {v} {})", number(y)));
                let vacant = self.side(defender).map(|it| &men[it]);
                let vacant =
                    all(vacant.map(|[b, u, v]| format!("(not (and {b} (= {u} {x}) (= {v} {y})))")));
                [after[king][1], after[king][2]] = [x, y];
                format!("\n    (and {vacant} (not ({defender}_in_check {})))", spread(&after))
            };
            Vec::from_iter(rules.men[king].leaps.iter().map(step))
        });
        let flights = any(flights);
        self.define("escapes", "", &format!("(or (not ({defender}_in_check {here})) {flights})"))?;
        let settled = if rules.wins {
            "false".to_owned()
        } else {
            format!("(or (< left 0) (and (= left 0) (or attacking (escapes {here}))))")
        };
        writeln!(
            self.out,
            "; The claim holds at sight, when the attacker has so many moves left."
        )?;
        self.define("settled", "(attacking Bool) (left Int) ", &settled)
    }

    fn offset(&self, man: usize, axis: usize) -> String {
        let king =
            self.rules.king(!self.rules.attacker).map_or("0", |king| &self.men[king][axis + 1]);
        format!("(- {} {king})", self.men[man][axis + 1])
    }

    fn sum(&self, sum: &Sum) -> String {
        let terms = sum.terms.iter().flat_map(|&(man, x, y)| {
            [(x, 0), (y, 1)]
                .map(|(by, axis)| format!("(* {} {})", number(by), self.offset(man.into(), axis)))
        });
        format!("(+ 0 {} {})", number(sum.constant), Vec::from_iter(terms).join(" "))
    }

    fn define_regions(&mut self) -> io::Result<()> {
        writeln!(self.out, "; The regions. Squares count from the defender's king.")?;
        for (index, region @ Region { frame, rows, .. }) in self.regions.iter().enumerate() {
            let places = frame.men.iter().enumerate().map(|(man, place)| match *place {
                Place::Gone => format!("(not b{man})"),
                Place::Free => format!("b{man}"),
                Place::At(x, y) => {
                    let [u, v] = [0, 1].map(|axis| self.offset(man, axis));
                    format!("b{man} (= {u} {}) (= {v} {})", number(x), number(y))
                }
            });
            let rows = rows.iter().map(|row| match row.modulus {
                0 => format!("(>= {} 0)", self.sum(&row.sum)),
                modulus => format!("(= (mod {} {modulus}) 0)", self.sum(&row.sum)),
            });
            let order = if self.rules.wins { ">=" } else { "<=" };
            let question =
                format!("(= attacking {}) ({order} left {})", frame.attacker_to_move, frame.moves);
            let escapes =
                self.rules.must_escape(region).then(|| format!("(escapes {})", spread(&self.men)));
            let body = all([question].into_iter().chain(places).chain(rows).chain(escapes));
            self.define(&format!("region{index}"), "(attacking Bool) (left Int) ", &body)?;
        }
        Ok(())
    }

    fn covered(&self, question: &str, men: &Men, links: &[u32]) -> String {
        let known = links.iter().filter(|&&link| (link as usize) < self.regions.len());
        let names = known.map(|link| format!("region{link}")).chain(["settled".to_owned()]);
        any(names.map(|name| format!("({name} {question} {})", spread(men))))
    }

    fn refute(&mut self, statement: &str) -> io::Result<()> {
        writeln!(self.out, "(push 1) (assert (not {statement})) (check-sat) (pop 1)")
    }

    fn start(&mut self) -> io::Result<()> {
        let (rules, turn) = (self.rules, self.rules.start.side_to_move());
        let men: Men = rules
            .start
            .pieces()
            .map(|(at, _)| ["true".into(), number(at.x), number(at.y)])
            .collect();
        let attacking = turn == rules.attacker;
        let covered = match rules.king(!rules.attacker) {
            Some(_) => self.covered(&format!("{attacking} {}", rules.moves), &men, &[0]),
            None => format!("(not {})", rules.wins),
        };
        writeln!(self.out, "; The start. A side to move whose opponent is in check has won.")?;
        self.refute(&format!(
            "(ite ({}_in_check {}) (= {} {attacking}) {covered})",
            !turn,
            spread(&men),
            rules.wins
        ))
    }

    /// When a move is legal, and the men after it.
    fn play(&self, turn: Turn, steps: &str) -> (String, Men) {
        let (man, mut after, here) = (usize::from(turn.man), self.men.clone(), spread(&self.men));
        let [_, u, v] = &self.men[man];
        let moved = |x: i8, y: i8, times| {
            [(u, x), (v, y)].map(|(from, step)| format!("(+ {from} (* {} {times}))", number(step)))
        };
        let ([x, y], is_possible) = match turn.way {
            Way::Leap(a, b) => {
                let [x, y] = moved(a, b, "1");
                ([x.clone(), y.clone()], format!("(empty {x} {y} {here})"))
            }
            Way::Slide(a, b) => {
                let [x, y] = moved(a, b, steps);
                let ray = ray_name((a, b));
                (
                    [x.clone(), y.clone()],
                    format!("(empty {x} {y} {here}) ({ray} {u} {v} {x} {y} {here})"),
                )
            }
            Way::Capture(victim) => {
                let [b, x, y] = &mut after[usize::from(victim)];
                *b = "false".into();
                ([x.clone(), y.clone()], format!("(attacks{man} {x} {y} {here})"))
            }
        };
        [after[man][1], after[man][2]] = [x, y];
        let color = self.rules.men[man].color;
        (format!("(and {is_possible} (not ({color}_in_check {})))", spread(&after)), after)
    }

    /// Names the men of a region by what its frame says, which spares the solver those equations.
    fn take_frame(&mut self, frame: &Frame) {
        let king = self.rules.king(!self.rules.attacker);
        for (man, (names, place)) in self.men.iter_mut().zip(&frame.men).enumerate() {
            let [x, y] = match (*place, king.filter(|&king| king != man)) {
                (Place::At(x, y), Some(king)) => [("x", x), ("y", y)]
                    .map(|(axis, by)| format!("(+ {axis}{king} {})", number(by))),
                _ => ["x", "y"].map(|axis| format!("{axis}{man}")),
            };
            *names = [(*place != Place::Gone).to_string(), x, y];
        }
    }

    fn region(&mut self, index: usize, region: &Region) -> io::Result<()> {
        self.take_frame(&region.frame);
        let (rules, frame, here) = (self.rules, &region.frame, spread(&self.men));
        let (attacking, moves) = (frame.attacker_to_move, frame.moves);
        let next = format!("{} (- {moves} {})", !attacking, u8::from(attacking));
        writeln!(self.out, "; Region {index}\n(push 1)")?;
        writeln!(self.out, "(assert (region{index} {attacking} {moves} {here}))")?;
        writeln!(
            self.out,
            "(assert (and (apart {here}) (not ({}_in_check {here}))))",
            rules.side(!attacking)
        )?;
        let (answers, turns) = (answers_by_turn(region), rules.turns_in(frame));
        let check = format!("({}_in_check {here})", !rules.attacker);
        for duty in rules.duties(region) {
            let serves = |play: &Play| {
                let (length, divisor) = (self.sum(&play.length), play.divisor);
                let (is_legal, after) = self.play(play.turn, &format!("(div {length} {divisor})"));
                let covered =
                    (duty == Duty::Play).then(|| self.covered(&next, &after, play.link.as_slice()));
                all([format!("(= (mod {length} {divisor}) 0)"), is_legal]
                    .into_iter()
                    .chain(covered))
            };
            let plays = region.plays.iter().filter(|play| turns.contains(&play.turn)).map(serves);
            let statement = match duty {
                Duty::Answer(turn) => {
                    let (is_legal, after) = self.play(turn, "t");
                    let links = answers.get(&turn).map_or(&[][..], Vec::as_slice);
                    format!("(=> {is_legal} {})", self.covered(&next, &after, links))
                }
                Duty::Play => any(plays),
                Duty::NoStalemate => any(plays.chain([check.clone()])),
            };
            self.refute(&statement)?;
        }
        writeln!(self.out, "(pop 1)")
    }
}
