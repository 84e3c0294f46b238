(** * Lemmas about the rules, and the list of legal moves

    From here on Coq checks everything, and nothing need be trusted but each theorem's statement. *)

From Coq Require Import List.
From Matein Require Import Rules.
Import ListNotations.

(** ** Tests decide what they are named for *)

Lemma and_true (a b : bool) : a && b = true <-> a = true /\ b = true.
Proof. destruct a, b; intuition. Qed.
Lemma or_true (a b : bool) : a || b = true <-> a = true \/ b = true.
Proof. destruct a, b; intuition. Qed.
Lemma not_true a : negb a = true <-> a = false.
Proof. destruct a; intuition. Qed.
Lemma any_true {A} (f : A -> bool) l : any f l = true <-> exists x, In x l /\ f x = true.
Proof. rewrite <- existsb_exists. induction l; simpl; [tauto | destruct (f a); simpl; tauto]. Qed.
Lemma all_true {A} (f : A -> bool) l : all f l = true <-> forall x, In x l -> f x = true.
Proof. rewrite <- forallb_forall. induction l; simpl; [tauto | destruct (f a); simpl; tauto]. Qed.

Class Exact A `{Eq A} := equal_true : forall x y : A, x == y = true <-> x = y.

#[export] Instance exact_colour : Exact colour.
Proof. split; [apply internal_colour_dec_bl | apply internal_colour_dec_lb]. Qed.
#[export] Instance exact_kind : Exact kind.
Proof. split; [apply internal_kind_dec_bl | apply internal_kind_dec_lb]. Qed.
#[export] Instance exact_wing : Exact wing.
Proof. split; [apply internal_wing_dec_bl | apply internal_wing_dec_lb]. Qed.
#[export] Instance exact_line : Exact line.
Proof. split; [apply internal_line_dec_bl | apply internal_line_dec_lb]. Qed.

Lemma equal_refl {A} `{Exact A} (x : A) : x == x = true.
Proof. now apply equal_true. Qed.
Lemma equal_spec {A} `{Exact A} (x y : A) : Bool.reflect (x = y) (x == y).
Proof. apply Bool.iff_reflect. symmetry. apply equal_true. Qed.

(** Takes apart the tests that are known to hold. *)
Ltac unpack :=
  repeat match goal with
  | H : _ && _ = true |- _ => apply -> and_true in H; destruct H
  | H : negb _ = true |- _ => apply -> not_true in H
  | H : ?x == ?y = true |- _ => apply (proj1 (equal_true x y)) in H
  end.
Ltac conjuncts := repeat match goal with |- _ && _ = true => apply <- and_true; split end.

#[export] Instance exact_pair {A B} `{Exact A, Exact B} : Exact (A * B).
Proof.
  intros [a b] [c d]. change (a == c && b == d = true <-> (a, b) = (c, d)). split; intro E.
  - unpack. congruence.
  - injection E as -> ->. now rewrite !equal_refl.
Qed.
#[export] Instance exact_option {A} `{Exact A} : Exact (option A).
Proof.
  intros [x|] [y|]; try easy. change (x == y = true <-> Some x = Some y).
  rewrite (equal_true x y). split; congruence.
Qed.

Lemma among_true {A} `{Exact A} (x : A) l : among x l = true <-> In x l.
Proof.
  unfold among. rewrite any_true. split.
  - intros (y & ? & ?). unpack. now subst.
  - exists x. auto using equal_refl.
Qed.

#[export] Instance eq_move : Eq move := fun m n =>
  match m, n with
  | Move k s t x y, Move k' s' t' x' y' => t == t' && s == s' && k == k' && x == x' && y == y'
  | EnPassant s t, EnPassant s' t' => s == s' && t == t'
  | Castles w, Castles w' => w == w'
  | _, _ => false
  end.
#[export] Instance exact_move : Exact move.
Proof.
  intros m n. change (eq_move m n = true <-> m = n). split.
  - destruct m, n; try discriminate; cbv beta iota delta [eq_move]; intro; unpack; congruence.
  - intros <-. destruct m; cbv beta iota delta [eq_move]; conjuncts; apply equal_refl.
Qed.

(** ** The board *)

Lemma in_lines l : In l lines.
Proof. apply among_true. now destruct l. Qed.
Lemma in_squares s : In s squares.
Proof. destruct s. apply in_prod; apply in_lines. Qed.

Lemma pick_tabulate {A} (f : line -> A) l : pick (tabulate f) l = f l.
Proof. now destruct l. Qed.
Lemma pick_all {A} (x y : eight A) : (forall l, pick x l = pick y l) -> x = y.
Proof.
  intro H. transitivity (tabulate (pick x)); [now destruct x|].
  unfold tabulate. rewrite !H. now destruct y.
Qed.
#[export] Instance eq_eight {A} `{Eq A} : Eq (eight A) :=
  fun x y => all (fun l => pick x l == pick y l) lines.
#[export] Instance exact_eight {A} `{Exact A} : Exact (eight A).
Proof.
  intros x y. etransitivity; [apply all_true|]. split.
  - intro E. apply pick_all. intro l. apply equal_true, E, in_lines.
  - intros <- l _. apply equal_refl.
Qed.

Lemma on_all a b : (forall s, on a s = on b s) -> a = b.
Proof. intro H. apply pick_all. intro rank. apply pick_all. intro file. apply (H (file, rank)). Qed.
Lemma on_put b s x t : on (put s x b) t = if t == s then x else on b t.
Proof.
  destruct s as [f r], t as [g q]. change ((g, q) == (f, r)) with (g == f && q == r).
  unfold on, put, replace. cbn [fst snd]. rewrite pick_tabulate.
  destruct (equal_spec q r) as [->|]; [rewrite pick_tabulate|]; now destruct (g == f).
Qed.
Lemma in_men b c s k : on b s = Some (c, k) -> In (s, k) (men b c).
Proof.
  intro H. apply in_flat_map. exists s. split; [apply in_squares|].
  rewrite H, equal_refl. now left.
Qed.

Lemma other_other c : other (other c) = c.
Proof. now destruct c. Qed.
Lemma other_differs c : c <> other c.
Proof. now destruct c. Qed.

(** ** Legal moves *)

(** A table of [f], which the virtual machine fills once. *)
Definition atlas (f : colour -> kind -> square -> list square) :=
  let kinds := pick (Eight King Queen Rook Bishop Knight Pawn King King) in
  let table c := tabulate (fun k => tabulate (fun r => tabulate (fun l => f c (kinds k) (l, r)))) in
  (table White, table Black).
Definition look (a : eight (eight (eight (list square))) * _) c k (s : square) :=
  let k := match k with
           | King => L1 | Queen => L2 | Rook => L3 | Bishop => L4 | Knight => L5 | Pawn => L6
           end in
  pick (pick (pick (match c with White => fst a | Black => snd a end) k) (snd s)) (fst s).
Lemma look_atlas f c k s : look (atlas f) c k s = f c k s.
Proof.
  destruct s, c; unfold look, atlas; cbn [fst snd]; rewrite !pick_tabulate; now destruct k.
Qed.

Definition may_travel c k s t := aims c k s t || k == Pawn && advances c s t.
Lemma travels_may c k s t x : travels c k s t x = true -> may_travel c k s t = true.
Proof.
  unfold travels, may_travel. destruct (aims c k s t), (k == Pawn), (x == None); auto; discriminate.
Qed.
Definition targets := atlas (fun c k s => filter (may_travel c k s) squares).

Definition candidates p :=
  let b := placement p in
  let c := turn p in
  Castles Kingside :: Castles Queenside ::
  flat_map (fun '(s, k) =>
    flat_map (fun t =>
      map (Move k s t (option_map snd (on b t))) (promotions c k t)
      ++ if passed p == Some t then [EnPassant s t] else [])
    (look targets c k s)) (men b c).

Lemma in_targets c k s t : may_travel c k s t = true -> In t (look targets c k s).
Proof. intro. unfold targets. rewrite look_atlas. apply filter_In. auto using in_squares. Qed.

Lemma in_candidates p m : possible p m = true -> In m (candidates p).
Proof.
  destruct m as [k s t x y|s t|[]]; [| |now left|now right; left];
    unfold possible; intro; unpack; do 2 right; apply in_flat_map.
  - exists (s, k). split; [now apply in_men|]. apply in_flat_map. exists t.
    split; [eauto using in_targets, travels_may|]. apply in_or_app. left.
    replace (option_map snd (on (placement p) t)) with x.
    + apply in_map. now apply among_true.
    + replace (on (placement p) t) with (option_map (pair (other (turn p))) x). now destruct x.
  - exists (s, Pawn). split; [now apply in_men|]. apply in_flat_map. exists t. split.
    + apply in_targets, or_true. now left.
    + apply in_or_app. right. replace (passed p) with (Some t). rewrite equal_refl. now left.
Qed.

Lemma legal_possible p m : Legal p m -> possible p m = true.
Proof. unfold Legal, legal. intro. now unpack. Qed.

Definition moves p := filter (legal p) (candidates p).
Lemma moves_exact p m : In m (moves p) <-> Legal p m.
Proof.
  unfold moves. rewrite filter_In. split; [easy|]. auto using in_candidates, legal_possible.
Qed.

Definition can_move p := any (legal p) (candidates p).
Lemma can_move_true p : can_move p = true <-> exists m, Legal p m.
Proof.
  unfold can_move. rewrite any_true. split; intros [m H]; exists m; [easy|].
  auto using in_candidates, legal_possible.
Qed.

(** Leaves the computation to the kernel, so that it runs once and not twice. *)
Ltac computation := vm_cast_no_check (eq_refl true).
