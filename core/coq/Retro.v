(** * Taking moves back: the enumeration is complete, and what follows from it *)

From Coq Require Import List PeanoNat.
From Matein Require Import Rules Past Moves.
Import ListNotations.

(** ** Deciding [Fits] *)

Definition takes_en_passant p :=
  match passed p with Some t => any (fun s => legal p (EnPassant s t)) squares | None => false end.
Lemma takes_en_passant_true p : takes_en_passant p = true <-> exists s t, Legal p (EnPassant s t).
Proof.
  unfold takes_en_passant. split.
  - destruct (passed p); [|discriminate]. intros (s & _ & ?)%any_true. eauto.
  - intros (s & t & L). pose proof (legal_possible _ _ L) as P. unfold possible in P. unpack.
    replace (passed p) with (Some t). apply any_true. eauto using in_squares.
Qed.

Definition fits p g :=
  match capture g with
  | Unknown => true
  | NotAllowed => negb (takes_en_passant p)
  | JustPassed s => passed p == Some s
  end
  && all (fun right => among right (rights p)) (known_rights g)
  && turn p == to_move g && equal (A := eight _) (placement p) (shown g).
Lemma fits_true p g : fits p g = true <-> Fits p g.
Proof.
  unfold fits, Fits. split.
  - intros [[[C R]%and_true T]%and_true B]%and_true. unpack. repeat split; try assumption.
    + intros r I. apply among_true. now apply (proj1 (all_true _ _) R).
    + destruct (capture g); unpack; auto. intros s t L.
      rewrite (proj2 (takes_en_passant_true p)) in C; [discriminate|eauto].
  - intros (B & T & R & C). conjuncts; try now apply equal_true.
    + destruct (capture g); [easy| |now apply equal_true].
      apply not_true, Bool.not_true_iff_false. intros (s & t & L)%takes_en_passant_true.
      now apply (C s t).
    + apply all_true. intros. now apply among_true, R.
Qed.

(** ** One move back *)

Definition undo b c m :=
  match m with
  | Move k s t captured _ => put s (Some (c, k)) (put t (option_map (pair (other c)) captured) b)
  | EnPassant s t =>
      put s (Some (c, Pawn)) (put (fst t, snd s) (Some (other c, Pawn)) (put t None b))
  | Castles w =>
      put (king_home c) (Some (c, King)) (put (rook_home c w) (Some (c, Rook))
        (put (king_goal c w) None (put (rook_goal c w) None b)))
  end.

(** All that is known of the position before [m]. *)
Definition before g m :=
  let c := other (to_move g) in
  Given (undo (shown g) c m) c
    (match m with Castles w => (c, w) :: known_rights g | _ => known_rights g end)
    (match m with EnPassant _ t => JustPassed t | _ => Unknown end).

(** Of the positions that fit, the one with the fewest rights. It stands for them all. *)
Definition least g :=
  Position (shown g) (to_move g) (known_rights g)
    (match capture g with JustPassed s => Some s | _ => None end).

Definition retracts g m :=
  let p := least (before g m) in
  possible p m && fits (play p m) g && plausible p && legal p m.

Definition sources := atlas (fun c k t => filter (fun s => may_travel c k s t) squares).
Definition victims := [None; Some Queen; Some Rook; Some Bishop; Some Knight; Some Pawn].

Definition arrivals_from b c t k promoted :=
  flat_map (fun s =>
    if on b s == None then EnPassant s t :: map (fun x => Move k s t x promoted) victims else [])
  (look sources c k t).
Definition arrivals g :=
  let b := shown g in
  let c := other (to_move g) in
  Castles Kingside :: Castles Queenside ::
  flat_map (fun '(t, k) =>
    arrivals_from b c t k None
    ++ if snd t == own c L8 then arrivals_from b c t Pawn (Some k) else []) (men b c).

Definition retractions g := filter (retracts g) (arrivals g).

Lemma castling_room b c w :
  clear b (king_home c) (rook_home c w) = true ->
  on b (king_goal c w) = None /\ on b (rook_goal c w) = None.
Proof.
  unfold clear. rewrite all_true. intro H.
  split; apply equal_true, H, among_true; now destruct c, w.
Qed.

Ltac each_square u :=
  repeat match goal with |- context [u == ?s] => destruct (equal_spec u s); [congruence|] end.

Lemma undo_after p m :
  possible p m = true -> undo (after (placement p) (turn p) m) (turn p) m = placement p.
Proof.
  intro H. apply on_all. intro u.
  destruct m; unfold possible, at_home in H; unpack; unfold undo, after; rewrite !on_put.
  3: edestruct castling_room; [eassumption|].
  all: each_square u; reflexivity.
Qed.

Lemma in_arrivals_from b c k s t y m :
  may_travel c k s t = true -> on b s = None ->
  In m (EnPassant s t :: map (fun x => Move k s t x y) victims) -> In m (arrivals_from b c t k y).
Proof.
  intros T E I. apply in_flat_map. exists s. split; [|now rewrite E].
  unfold sources. rewrite look_atlas. apply filter_In. auto using in_squares.
Qed.

Lemma vacated b s t x : s <> t -> on (put t x (put s None b)) s = None.
Proof. intro. rewrite !on_put, equal_refl. now destruct (equal_spec s t). Qed.

Lemma promotion_cases c k t y :
  among y (promotions c k t) = true ->
  y = None /\ ~ (k = Pawn /\ snd t = own c L8) \/
  exists j, y = Some j /\ k = Pawn /\ snd t = own c L8 /\ j <> Pawn /\ j <> King.
Proof.
  intros I%among_true. unfold promotions in I. destruct (k == Pawn && snd t == own c L8) eqn:E.
  - right. unpack. destruct I as [<-|[<-|[<-|[<-|[]]]]]; eexists; now repeat split.
  - left. destruct I as [<-|[]]. split; [easy|]. intros [-> R]. now rewrite R, !equal_refl in E.
Qed.

Lemma in_arrivals p m g :
  possible p m = true -> shown g = after (placement p) (turn p) m -> other (to_move g) = turn p ->
  In m (arrivals g).
Proof.
  intros H B T. unfold arrivals. rewrite B, T. clear B T.
  destruct m as [k s t x y|s t|[]]; [| |now left|now right; left];
    unfold possible in H; unpack; do 2 right; apply in_flat_map; unfold after.
  - assert (s <> t) by (intros ->; destruct x; cbn [option_map] in *;
      pose (other_differs (turn p)); congruence).
    exists (t, arriving k y). split; [apply in_men; now rewrite on_put, equal_refl|].
    assert (In x victims) by (apply among_true; now destruct x as [[]|]). apply in_or_app.
    destruct (promotion_cases (turn p) k t y) as [[-> _]|(j & -> & -> & -> & _)];
      [assumption|left|right; rewrite equal_refl];
      (apply (in_arrivals_from _ _ _ s); [eauto using travels_may|now apply vacated|]);
      right; apply in_map_iff; now exists x.
  - exists (t, Pawn). split; [apply in_men; now rewrite on_put, equal_refl|]. apply in_or_app. left.
    apply (in_arrivals_from _ _ _ s); [apply or_true; now left|apply vacated; congruence|now left].
Qed.

Lemma fits_before p m g : Legal p m -> Fits (play p m) g -> Fits p (before g m).
Proof.
  intros P%legal_possible (B & T & R & _). unfold Fits, before.
  cbn [play placement turn rights shown to_move known_rights capture] in *.
  rewrite <- B, <- T, other_other, undo_after by assumption.
  assert (incl (known_rights g) (rights p)) by (eapply incl_tran; [exact R|apply incl_filter]).
  destruct m; repeat split; try assumption; unfold possible in P; unpack; [assumption|].
  apply incl_cons; [now apply among_true|assumption].
Qed.

Lemma plausible_least p g : Fits p g -> plausible p = true -> plausible (least g) = true.
Proof.
  intros (B & T & R & C). unfold plausible, least. cbn [placement turn rights passed].
  rewrite <- B, <- T. intros [[[[H S]%and_true ?]%and_true ?]%and_true ?]%and_true.
  conjuncts; try assumption.
  - rewrite all_true in *. auto.
  - destruct (capture g); [easy|easy|now rewrite <- C].
Qed.

Lemma retracts_complete p m g :
  plausible p = true -> Legal p m -> Fits (play p m) g -> retracts g m = true.
Proof.
  intros V L F. pose proof (fits_before _ _ _ L F) as E. apply (plausible_least _ _ E) in V.
  destruct E as (B & T & _ & C). unfold retracts. set (q := least (before g m)) in *.
  change (placement p = placement q) in B. change (turn p = turn q) in T.
  assert (M : Legal q m).
  { revert L. unfold Legal, legal, possible. rewrite <- B, <- T. destruct m as [| |w]; [easy| |].
    - now rewrite C.
    - replace (among (turn p, w) (rights q)) with true; [now destruct (among _ _)|].
      symmetry. apply among_true. rewrite T. now left. }
  conjuncts; auto using legal_possible. apply fits_true. unfold Fits, play in *. rewrite <- B, <- T.
  destruct F as (? & ? & R & ?). repeat split; try assumption.
  intros r I. apply filter_In. split; [|now apply R, filter_In in I]. destruct m; simpl; auto.
Qed.

(** No last move is missed, and each that is listed is one. *)
Lemma retractions_exact g m :
  In m (retractions g) <-> exists p, plausible p = true /\ Legal p m /\ Fits (play p m) g.
Proof.
  unfold retractions. rewrite filter_In. split.
  - intros [_ [[[_ F%fits_true]%and_true V]%and_true L]%and_true]. eauto.
  - intros (p & V & L & F). split; [|eauto using retracts_complete]. destruct F as (B & T & _).
    apply (in_arrivals p); [now apply legal_possible|now rewrite <- B|].
    rewrite <- T. apply other_other.
Qed.

(** ** That there is no history *)

(** No history has a move at [ply] that passes [test]. With ply 0, there is no history at all. *)
Fixpoint barren plies g ply (test : move -> bool) :=
  match plies with
  | 0 => false
  | S plies =>
      all (fun m => negb ((negb (ply =? 1) || test m) && retracts g m)
                    || barren plies (before g m) (pred ply) test) (arrivals g)
  end.

Lemma barren_sound test ms p : Leads ms p -> forall g ply,
  Fits p g -> (forall m, at_ply ply ms = Some m -> test m = true) ->
  barren (length ms) g ply test = true -> False.
Proof.
  induction 1 as [|ms p m _ IH V L]; [discriminate|]. intros g ply F T B.
  assert (In m (retractions g)) as [I R]%filter_In by (apply retractions_exact; eauto).
  apply (proj1 (all_true _ _) B), or_true in I as [I|I].
  - rewrite R in I. destruct ply as [|[|]]; try discriminate. now rewrite (T m eq_refl) in I.
  - apply (IH _ _ (fits_before _ _ _ L F)) in I; [easy|]. destruct ply as [|[|]]; easy.
Qed.

Lemma no_history plies g : barren plies g 0 (fun _ => true) = true -> ~ HasHistory plies g.
Proof. intros B (ms & <- & p & L & F). now apply (barren_sound _ _ _ L _ _ F) in B. Qed.

Definition always plies g ply test := barren plies g ply (fun m => negb (test m)).
Lemma always_sound plies g ply test m :
  always plies g ply test = true -> Could plies g ply m -> test m = true.
Proof.
  intros B (ms & (<- & p & L & F) & A). destruct (test m) eqn:E; [easy|].
  apply (barren_sound _ _ _ L _ _ F) in B; [easy|]. intros n N. apply not_true. congruence.
Qed.

(** ** That there is one *)

Fixpoint replay start ms :=
  match ms with
  | [] => Some start
  | m :: ms =>
      match replay start ms with
      | Some p => if plausible p && legal p m then Some (play p m) else None
      | None => None
      end
  end.
Lemma replay_sound start ms : forall p, replay start ms = Some p -> Leads ms p.
Proof.
  induction ms as [|m ms IH]; [constructor|]. cbn [replay].
  destruct (replay start ms) as [q|]; [|easy].
  destruct (plausible q) eqn:?, (legal q m) eqn:?; try discriminate. intros p [= <-].
  constructor; auto.
Qed.

Definition is_history plies g ms :=
  (length ms =? plies)
  && match replay (least (fold_left before ms g)) ms with Some p => fits p g | None => false end.
Lemma history_by ms plies g :
  is_history plies g ms = true -> HasHistory plies g /\ History plies g ms.
Proof.
  intros [N%Nat.eqb_eq F]%and_true. destruct (replay _ _) as [p|] eqn:R; [|discriminate].
  apply fits_true in F. apply replay_sound in R. unfold HasHistory, History. eauto 9.
Qed.
Lemma has_history ms plies g : is_history plies g ms = true -> HasHistory plies g.
Proof. apply history_by. Qed.

Definition witnessed histories plies g ply m :=
  any (fun ms => at_ply ply ms == Some m && is_history plies g ms) histories.
Lemma witnessed_sound histories plies g ply m :
  witnessed histories plies g ply m = true -> Could plies g ply m.
Proof. intros (ms & _ & [? [_ ?]%history_by]%and_true)%any_true. unpack. now exists ms. Qed.

(** ** The findings *)

Lemma exactly histories plies g ply list :
  all (witnessed histories plies g ply) list && always plies g ply (fun m => among m list) = true ->
  forall m, Could plies g ply m <-> In m list.
Proof.
  intros [W A]%and_true m. rewrite all_true in W. split; [|eauto using witnessed_sound].
  intro C. apply among_true, (always_sound _ _ _ _ _ A C).
Qed.

Class Test (P : Prop) := { passing : bool; passing_sound : passing = true -> P }.
#[export, refine] Instance test_equal {A} `{Exact A} (x y : A) : Test (x = y) :=
  { passing := x == y }.
Proof. apply equal_true. Defined.
#[export, refine] Instance test_some {A} (x : option A) : Test (x <> None) :=
  { passing := if x then true else false }.
Proof. now destruct x. Defined.
#[export, refine] Instance test_and {P Q} (p : Test P) (q : Test Q) : Test (P /\ Q) :=
  { passing := @passing P p && @passing Q q }.
Proof. intros [? ?]%and_true. split; now apply passing_sound. Defined.

Lemma must ms plies g ply such (t : forall m, Test (such m)) :
  match at_ply ply ms with Some m => witnessed [ms] plies g ply m | None => false end
  && always plies g ply (fun m => @passing _ (t m)) = true ->
  Must plies g ply such.
Proof.
  intros [W A]%and_true. split.
  - destruct (at_ply ply ms) as [m|]; [eauto using witnessed_sound|discriminate].
  - intros m C. apply (@passing_sound _ (t m)), (always_sound _ _ _ _ _ A C).
Qed.
Ltac must_by ms :=
  match goal with |- Must ?plies ?g ?ply ?such =>
    let t :=
      constr:(fun m : move => ltac:(let P := eval cbv beta in (such m) in exact (_ : Test P))) in
    apply (must ms plies g ply such t)
  end.

Lemma en_passant_by ms plies g t :
  is_history (S plies) g ms
  && any (fun s => legal (Position (shown g) (to_move g) [] (Some t)) (EnPassant s t)) squares
  && always (S plies) g 1 (fun m => passes (other (to_move g)) m == Some t) = true ->
  MayTakeEnPassant (S plies) g t.
Proof.
  intros [[H%has_history (s & _ & E)%any_true]%and_true A]%and_true. split; [exact H|].
  intros history p N L F. exists s. destruct L as [|history p m L]; [discriminate|].
  apply (always_sound _ _ _ _ m) in A.
  - destruct F as (B & T & _). rewrite <- T in A. cbn [play turn] in A. rewrite other_other in A.
    unpack. rewrite <- B, <- T, <- A in E at 1. exact E.
  - exists (m :: history). repeat split; [exact N|]. exists (play p m). auto using Continues.
Qed.

Fixpoint play_out ms :=
  match ms with
  | [] => Some initial
  | m :: ms =>
      match play_out ms with
      | Some p => if legal p m then Some (play p m) else None
      | None => None
      end
  end.
Lemma reaches game g :
  match play_out (rev game) with Some p => fits p g | None => false end = true -> Reaches game g.
Proof.
  unfold Reaches. destruct (play_out _) as [p|] eqn:E; [|discriminate]. intros F%fits_true.
  exists p. split; [clear F|exact F]. revert p E.
  induction (rev game) as [|m ms IH]; cbn [play_out]; [intros p [= <-]; constructor|].
  destruct (play_out ms) as [q|]; [|easy]. destruct (legal q m) eqn:?; [|easy].
  intros p [= <-]. constructor; auto.
Qed.
