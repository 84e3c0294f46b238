(** * The rules of chess

    After the FIDE Laws, whose articles the comments cite. Draws by repetition, by the fifty-move
    rule and by a dead position are not part of them. This text must be trusted. *)

From Coq Require Import List BinInt.
Import ListNotations.

(** ** Logic. Unlike the standard library's, it evaluates no more than it needs. *)

Notation "a && b" := (match a with true => b | false => false end).
Notation "a || b" := (match a with true => true | false => b end).
Fixpoint any {A} (f : A -> bool) l := match l with [] => false | x :: l => f x || any f l end.
Fixpoint all {A} (f : A -> bool) l := match l with [] => true | x :: l => f x && all f l end.

Inductive colour := White | Black.
Inductive kind := King | Queen | Rook | Bishop | Knight | Pawn.
Inductive wing := Kingside | Queenside.
(** A file from a to h, or a rank from 1 to 8. *)
Inductive line := L1 | L2 | L3 | L4 | L5 | L6 | L7 | L8.

Scheme Equality for colour. Scheme Equality for kind.
Scheme Equality for wing. Scheme Equality for line.
Class Eq A := equal : A -> A -> bool.
Infix "==" := equal (at level 38).
#[export] Instance eq_colour : Eq colour := colour_beq.
#[export] Instance eq_kind : Eq kind := kind_beq.
#[export] Instance eq_wing : Eq wing := wing_beq.
#[export] Instance eq_line : Eq line := line_beq.
#[export] Instance eq_pair {A B} `{Eq A, Eq B} : Eq (A * B) :=
  fun x y => fst x == fst y && snd x == snd y.
#[export] Instance eq_option {A} `{Eq A} : Eq (option A) :=
  fun x y => match x, y with Some x, Some y => x == y | None, None => true | _, _ => false end.
Definition among {A} `{Eq A} (x : A) := any (fun y => x == y).

(** ** The board (2.1, 2.4) *)

Notation square := (line * line)%type. (* file and rank *)
Notation piece := (colour * kind)%type.
Notation a1 := (L1, L1). Notation b1 := (L2, L1). Notation c1 := (L3, L1). Notation d1 := (L4, L1).
Notation e1 := (L5, L1). Notation f1 := (L6, L1). Notation g1 := (L7, L1). Notation h1 := (L8, L1).
Notation a2 := (L1, L2). Notation b2 := (L2, L2). Notation c2 := (L3, L2). Notation d2 := (L4, L2).
Notation e2 := (L5, L2). Notation f2 := (L6, L2). Notation g2 := (L7, L2). Notation h2 := (L8, L2).
Notation a3 := (L1, L3). Notation b3 := (L2, L3). Notation c3 := (L3, L3). Notation d3 := (L4, L3).
Notation e3 := (L5, L3). Notation f3 := (L6, L3). Notation g3 := (L7, L3). Notation h3 := (L8, L3).
Notation a4 := (L1, L4). Notation b4 := (L2, L4). Notation c4 := (L3, L4). Notation d4 := (L4, L4).
Notation e4 := (L5, L4). Notation f4 := (L6, L4). Notation g4 := (L7, L4). Notation h4 := (L8, L4).
Notation a5 := (L1, L5). Notation b5 := (L2, L5). Notation c5 := (L3, L5). Notation d5 := (L4, L5).
Notation e5 := (L5, L5). Notation f5 := (L6, L5). Notation g5 := (L7, L5). Notation h5 := (L8, L5).
Notation a6 := (L1, L6). Notation b6 := (L2, L6). Notation c6 := (L3, L6). Notation d6 := (L4, L6).
Notation e6 := (L5, L6). Notation f6 := (L6, L6). Notation g6 := (L7, L6). Notation h6 := (L8, L6).
Notation a7 := (L1, L7). Notation b7 := (L2, L7). Notation c7 := (L3, L7). Notation d7 := (L4, L7).
Notation e7 := (L5, L7). Notation f7 := (L6, L7). Notation g7 := (L7, L7). Notation h7 := (L8, L7).
Notation a8 := (L1, L8). Notation b8 := (L2, L8). Notation c8 := (L3, L8). Notation d8 := (L4, L8).
Notation e8 := (L5, L8). Notation f8 := (L6, L8). Notation g8 := (L7, L8). Notation h8 := (L8, L8).
Definition lines := [L1; L2; L3; L4; L5; L6; L7; L8].
Definition squares : list square := list_prod lines lines.

Inductive eight A := Eight (x1 x2 x3 x4 x5 x6 x7 x8 : A).
Arguments Eight {A}.
Definition tabulate {A} (f : line -> A) :=
  Eight (f L1) (f L2) (f L3) (f L4) (f L5) (f L6) (f L7) (f L8).
Definition pick {A} (e : eight A) l :=
  let (x1, x2, x3, x4, x5, x6, x7, x8) := e in
  match l with
  | L1 => x1 | L2 => x2 | L3 => x3 | L4 => x4 | L5 => x5 | L6 => x6 | L7 => x7 | L8 => x8
  end.
Definition replace {A} (e : eight A) l x := tabulate (fun i => if i == l then x else pick e i).

Definition board := eight (eight (option piece)).
Definition on (b : board) (s : square) := pick (pick b (snd s)) (fst s).
Definition put (s : square) x (b : board) : board :=
  replace b (snd s) (replace (pick b (snd s)) (fst s) x).
Definition men b (c : colour) : list (square * kind) :=
  flat_map (fun s => match on b s with
                     | Some (owner, k) => if owner == c then [(s, k)] else []
                     | None => []
                     end) squares.

Definition other c := match c with White => Black | Black => White end.
(** A rank as a side counts it: Black's second is the seventh. *)
Definition own c l := match c with White => l | Black => pick (Eight L8 L7 L6 L5 L4 L3 L2 L1) l end.

(** ** How pieces move and attack (3.1 to 3.8.1) *)

Section Geometry.
  Local Open Scope Z_scope.
  Definition number : line -> Z := pick (Eight 1 2 3 4 5 6 7 8).
  Definition sideways (s t : square) := Z.abs (number (fst t) - number (fst s)).
  Definition ahead c (s t : square) := number (own c (snd t)) - number (own c (snd s)).

  (** On an empty board, would this piece attack [t] from [s]? *)
  Definition aims c k s t :=
    let x := sideways s t in
    let y := Z.abs (ahead c s t) in
    match k with
    | King => Z.max x y =? 1
    | Queen => (0 <? x + y) && ((x =? y) || (x =? 0) || (y =? 0))
    | Rook => (0 <? x + y) && ((x =? 0) || (y =? 0))
    | Bishop => (0 <? x) && (x =? y)
    | Knight => x * y =? 2
    | Pawn => (x =? 1) && (ahead c s t =? 1)
    end.

  Definition double_step c (s t : square) :=
    fst s == fst t && snd s == own c L2 && snd t == own c L4.
  Definition advances c s t := fst s == fst t && (ahead c s t =? 1) || double_step c s t.

  (** The lines strictly between [i] and [j], in order from [i]. *)
  Definition inside i j :=
    let upward i j := filter (fun l => (number i <? number l) && (number l <? number j)) lines in
    if number i <? number j then upward i j else rev (upward j i).
  Definition light (s : square) := Z.odd (number (fst s) + number (snd s)).
End Geometry.

(** The squares passed over along a file, a rank or a diagonal. A knight passes over none. *)
Definition between (s t : square) : list square :=
  if fst s == fst t then map (fun rank => (fst s, rank)) (inside (snd s) (snd t))
  else if snd s == snd t then map (fun file => (file, snd s)) (inside (fst s) (fst t))
  else combine (inside (fst s) (fst t)) (inside (snd s) (snd t)).
Definition clear b s t := all (fun u => on b u == None) (between s t).

Definition attacks b c t := any (fun '(s, k) => aims c k s t && clear b s t) (men b c).
(** 3.9.1 *)
Definition in_check b c := any (fun '(s, k) => k == King && attacks b (other c) s) (men b c).

(** ** Positions and moves *)

Record position := Position {
  placement : board;
  turn : colour;
  rights : list (colour * wing); (* to castle: neither that king nor that rook has moved *)
  passed : option square         (* by a pawn's double step, if that was the last move *)
}.

Inductive move :=
| Move (k : kind) (from to : square) (captured promoted : option kind)
| EnPassant (from to : square)
| Castles (w : wing).
Definition Goes k from to := Move k from to None None.
Definition Takes k from to captured := Move k from to (Some captured) None.
Definition Promotes from to captured k := Move Pawn from to captured (Some k).

Definition king_home c : square := (L5, own c L1).
Definition rook_home c w : square := (match w with Kingside => L8 | Queenside => L1 end, own c L1).
Definition king_goal c w : square := (match w with Kingside => L7 | Queenside => L3 end, own c L1).
Definition rook_goal c w : square := (match w with Kingside => L6 | Queenside => L4 end, own c L1).
Definition at_home b '((c, w) : colour * wing) :=
  on b (king_home c) == Some (c, King) && on b (rook_home c w) == Some (c, Rook).

(** A pawn advances if it does not capture. All else moves as it attacks. *)
Definition travels c k s t (captured : option kind) :=
  if k == Pawn && captured == None then advances c s t else aims c k s t.
(** 3.7.3.3 *)
Definition promotions c k (t : square) :=
  if k == Pawn && snd t == own c L8 then [Some Queen; Some Rook; Some Bishop; Some Knight]
  else [None].

(** Whether a move keeps to all the rules, but perhaps for leaving its king in check. *)
Definition possible p m :=
  let b := placement p in
  let c := turn p in
  match m with
  | Move k s t captured promoted =>
      on b s == Some (c, k) && on b t == option_map (pair (other c)) captured
      && negb (captured == Some King) && travels c k s t captured && clear b s t
      && among promoted (promotions c k t)
  | EnPassant s t => (* 3.7.3.1 *)
      passed p == Some t && snd t == own c L6 && on b s == Some (c, Pawn) && aims c Pawn s t
      && on b t == None && on b (fst t, snd s) == Some (other c, Pawn)
  | Castles w => (* 3.8.2 *)
      among (c, w) (rights p) && at_home b (c, w) && clear b (king_home c) (rook_home c w)
      && negb (attacks b (other c) (king_home c)) && negb (attacks b (other c) (rook_goal c w))
  end.

Definition arriving (k : kind) promoted := match promoted with Some k => k | None => k end.
Definition after b (c : colour) m :=
  match m with
  | Move k s t _ promoted => put t (Some (c, arriving k promoted)) (put s None b)
  | EnPassant s t => put t (Some (c, Pawn)) (put s None (put (fst t, snd s) None b))
  | Castles w =>
      put (king_goal c w) (Some (c, King)) (put (rook_goal c w) (Some (c, Rook))
        (put (king_home c) None (put (rook_home c w) None b)))
  end.
Definition passes c m : option square :=
  match m with
  | Move Pawn s t None _ => if double_step c s t then Some (fst s, own c L3) else None
  | _ => None
  end.

(** A right to castle ends for good when its king or its rook is gone from its square. *)
Definition play p m :=
  let b := after (placement p) (turn p) m in
  Position b (other (turn p)) (filter (at_home b) (rights p)) (passes (turn p) m).

(** 3.9.2 *)
Definition legal p m := possible p m && negb (in_check (after (placement p) (turn p) m) (turn p)).
Definition Legal p m := legal p m = true.

(** 5.1.1 and 5.2.1 *)
Definition Checkmate p := in_check (placement p) (turn p) = true /\ forall m, ~ Legal p m.
Definition Stalemate p := in_check (placement p) (turn p) = false /\ forall m, ~ Legal p m.

(** ** Diagrams, and the initial position (2.3) *)

Definition ranks r8 r7 r6 r5 r4 r3 r2 r1 : board := Eight r1 r2 r3 r4 r5 r6 r7 r8.
Definition row := @Eight (option piece).
Definition __ : option piece := None.
Definition wK := Some (White, King).   Definition bK := Some (Black, King).
Definition wQ := Some (White, Queen).  Definition bQ := Some (Black, Queen).
Definition wR := Some (White, Rook).   Definition bR := Some (Black, Rook).
Definition wB := Some (White, Bishop). Definition bB := Some (Black, Bishop).
Definition wN := Some (White, Knight). Definition bN := Some (Black, Knight).
Definition wP := Some (White, Pawn).   Definition bP := Some (Black, Pawn).

Definition initial := Position
  (ranks (row bR bN bB bQ bK bB bN bR)
         (row bP bP bP bP bP bP bP bP)
         (row __ __ __ __ __ __ __ __)
         (row __ __ __ __ __ __ __ __)
         (row __ __ __ __ __ __ __ __)
         (row __ __ __ __ __ __ __ __)
         (row wP wP wP wP wP wP wP wP)
         (row wR wN wB wQ wK wB wN wR))
  White [(White, Kingside); (White, Queenside); (Black, Kingside); (Black, Queenside)] None.
