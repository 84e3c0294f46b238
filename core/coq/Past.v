(** * The past of a position

    What the theorems of retrograde analysis mean. They speak of forward moves only. This text must
    be trusted. *)

From Coq Require Import List.
From Matein Require Import Rules.
Import ListNotations.

(** What is given about a position. It may have more rights to castle than are known. *)
Inductive en_passant := Unknown | NotAllowed | JustPassed (s : square).
Record given := Given {
  shown : board; to_move : colour; known_rights : list (colour * wing); capture : en_passant
}.

Definition Fits p g :=
  placement p = shown g /\ turn p = to_move g /\ incl (known_rights g) (rights p) /\
  match capture g with
  | Unknown => True
  | NotAllowed => forall s t, ~ Legal p (EnPassant s t)
  | JustPassed s => passed p = Some s
  end.

(** ** Games *)

(** These moves, of which the last comes first, lead from the initial position to this one. *)
Inductive Game : list move -> position -> Prop :=
| Starts : Game [] initial
| GoesOn ms p m : Game ms p -> Legal p m -> Game (m :: ms) (play p m).

Definition Reaches (game : list move) g := exists p, Game (rev game) p /\ Fits p g.
Definition Illegal g := forall game, ~ Reaches game g.

(** ** Histories

    A history is how a game might end: legal moves from plausible positions. The lemma
    [game_could] proves that each move of a real game is that of a history. So what must hold of
    all histories holds of all games, even for a reader who skips [plausible]. *)

Definition count (army : list (square * kind)) k (zone : square -> bool) :=
  length (filter (fun '(s, j) => j == k && zone s) army).
Definition anywhere (s : square) := true.
Definition dark s := negb (light s).
Definition back_rank (s : square) := snd s == L1 || snd s == L8.

(** The pawns, and the pieces that must once have been pawns. Subtraction stops at 0. *)
Definition pawns_used (n : kind -> (square -> bool) -> nat) :=
  n Pawn anywhere + (n Queen anywhere - 1) + (n Rook anywhere - 2) + (n Knight anywhere - 2)
  + (n Bishop light - 1) + (n Bishop dark - 1).
Definition plausible_army army :=
  let n := count army in
  Nat.eqb (n King anywhere) 1 && Nat.eqb (n Pawn back_rank) 0 && Nat.leb (pawns_used n) 8.
Definition plausible_step b c (s : option square) :=
  match s with
  | Some (file, rank) =>
      rank == own c L3 && on b (file, own c L2) == None && on b (file, own c L3) == None
      && on b (file, own c L4) == Some (c, Pawn)
  | None => true
  end.
Definition plausible p :=
  let b := placement p in
  all (at_home b) (rights p) && plausible_step b (other (turn p)) (passed p)
  && negb (in_check b (other (turn p)))
  && plausible_army (men b White) && plausible_army (men b Black).

Inductive Leads : list move -> position -> Prop :=
| Begins p : Leads [] p
| Continues ms p m : Leads ms p -> plausible p = true -> Legal p m -> Leads (m :: ms) (play p m).

(** [ms] is a history of so many plies for what is given. Its last move comes first. *)
Definition History plies g ms := length ms = plies /\ exists p, Leads ms p /\ Fits p g.
Definition HasHistory plies g := exists ms, History plies g ms.

(** Some history has [m] at this ply, where ply 1 is the last move. *)
Definition at_ply ply (ms : list move) := match ply with 0 => None | S i => nth_error ms i end.
Definition Could plies g ply m := exists ms, History plies g ms /\ at_ply ply ms = Some m.

(** All histories have such a move at this ply. There is one, or else anything would hold. *)
Definition Must plies g ply (such : move -> Prop) :=
  (exists m, Could plies g ply m) /\ forall m, Could plies g ply m -> such m.

(** There is a history, and after each a capture en passant on [t] is legal. *)
Definition MayTakeEnPassant plies g t :=
  HasHistory plies g /\
  forall ms p, length ms = plies -> Leads ms p -> Fits p g -> exists s, Legal p (EnPassant s t).

Definition mover m :=
  match m with Move k _ _ _ _ => k | EnPassant _ _ => Pawn | Castles _ => King end.
Definition victim m :=
  match m with Move _ _ _ k _ => k | EnPassant _ _ => Some Pawn | Castles _ => None end.
Definition without_victim m :=
  match m with Move k s t _ promoted => Move k s t None promoted | _ => m end.
