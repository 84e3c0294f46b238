(** * Every game ends in a history

    Legal moves keep a position plausible, and before the initial position the knights may have
    gone out and back any number of times. *)

From Coq Require Import List PeanoNat Morphisms.
From Matein Require Import Rules Past Moves Retro.
Import ListNotations.

(** ** Counting pieces *)

Definition weight c k (zone : square -> bool) s (x : option piece) :=
  if x == Some (c, k) && zone s then 1 else 0.
Definition tally b c := count (men b c).

Lemma tally_sum b c k zone :
  tally b c k zone = list_sum (map (fun s => weight c k zone s (on b s)) squares).
Proof.
  unfold tally, count, men. induction squares as [|s l IH]; [easy|].
  cbn [flat_map map list_sum fold_right]. rewrite filter_app, app_length. f_equal; [|exact IH].
  destruct (on b s) as [[o j]|]; [|easy]. unfold weight.
  change (Some (o, j) == Some (c, k)) with (o == c && j == k).
  destruct (o == c); [cbn [filter]|easy]. now destruct (j == k), (zone s).
Qed.

Lemma sum_but_one (f g : square -> nat) s :
  (forall t, t <> s -> f t = g t) ->
  list_sum (map f squares) + g s = list_sum (map g squares) + f s.
Proof.
  intro H.
  assert (forall l, let n := length (filter (fun t => t == s) l) in
                    list_sum (map f l) + n * g s = list_sum (map g l) + n * f s) as E.
  { induction l as [|t l IH]; [easy|]. cbn [filter map list_sum fold_right]. unfold list_sum in IH.
    destruct (equal_spec t s) as [->|N]; cbn [length Nat.mul].
    - rewrite Nat.add_shuffle1, IH, (Nat.add_comm (f s)). apply Nat.add_shuffle1.
    - now rewrite <- !Nat.add_assoc, IH, (H t N). }
  specialize (E squares). replace (length _) with 1 in E by now destruct s as [[] []].
  cbv zeta in E. now rewrite !Nat.mul_1_l in E.
Qed.

Lemma tally_put b s x c k zone :
  tally (put s x b) c k zone + weight c k zone s (on b s) = tally b c k zone + weight c k zone s x.
Proof.
  rewrite !tally_sum.
  rewrite (sum_but_one _ (fun t => weight c k zone t (on b t)) s);
    [now rewrite on_put, equal_refl|].
  intros t N. rewrite on_put. now destruct (equal_spec t s).
Qed.

Definition Sane (n : kind -> (square -> bool) -> nat) :=
  n King anywhere = 1 /\ n Pawn back_rank = 0 /\ pawns_used n <= 8.
Definition Stocked b := forall c, Sane (tally b c).

Lemma plausible_army_true b c : plausible_army (men b c) = true <-> Sane (tally b c).
Proof. unfold plausible_army, Sane, tally. rewrite !and_true, !Nat.eqb_eq, Nat.leb_le. tauto. Qed.

Lemma fewer_used n n' : (forall k zone, n' k zone <= n k zone) -> pawns_used n' <= pawns_used n.
Proof. intro H. unfold pawns_used. repeat apply Nat.add_le_mono; auto using Nat.sub_le_mono_r. Qed.

Lemma stocked_remove b s :
  (forall c, on b s <> Some (c, King)) -> Stocked b -> Stocked (put s None b).
Proof.
  intros K S c. destruct (S c) as (A & B & C).
  assert (E : forall k z, tally (put s None b) c k z + weight c k z s (on b s) = tally b c k z)
    by (intros; rewrite tally_put; apply Nat.add_0_r).
  repeat split.
  - rewrite <- E in A. unfold weight in A. destruct (equal_spec (on b s) (Some (c, King))) as [X|].
    + destruct (K c X).
    + now rewrite Nat.add_0_r in A.
  - rewrite <- E in B. now apply Nat.eq_add_0 in B.
  - eapply Nat.le_trans; [apply fewer_used|exact C]. intros. rewrite <- E. apply Nat.le_add_r.
Qed.

Lemma one_more a n : S a - n <= S (a - n).
Proof. apply Nat.le_sub_le_add_r. apply le_n_S, Nat.sub_add_le. Qed.

#[local] Instance add_monotone : Proper (le ==> le ==> le) Nat.add.
Proof. intros ? ? ? ? ? ?. now apply Nat.add_le_mono. Qed.

(** A piece goes to an empty square, and may change from a pawn to an officer. *)
Lemma stocked_shift b c k j s t :
  on b s = Some (c, k) -> on (put s None b) t = None ->
  j = k \/ k = Pawn /\ j <> King -> (j = Pawn -> back_rank t = false) ->
  (k = Bishop -> light s = light t) ->
  Stocked b -> Stocked (put t (Some (c, j)) (put s None b)).
Proof.
  intros F T J P L S o. specialize (S o). set (b' := put t _ _).
  assert (E : forall i z, weight o i z s (Some (c, k)) + tally b' o i z
                          = weight o i z t (Some (c, j)) + tally b o i z).
  { intros i z. pose proof (tally_put b s None o i z) as A.
    pose proof (tally_put (put s None b) t (Some (c, j)) o i z) as B.
    rewrite F, Nat.add_0_r in A. rewrite T, Nat.add_0_r in B. unfold b'. rewrite B, <- A.
    rewrite Nat.add_comm, Nat.add_shuffle0. apply Nat.add_comm. }
  revert S E. generalize (tally b' o) (tally b o). clear b' F T. intros n' n (K & R & U) E.
  assert (X : forall i z, (if c == o && k == i && z s then 1 else 0) + n' i z
                          = (if c == o && j == i && z t then 1 else 0) + n i z) by exact E.
  clear E. destruct (c == o).
  2: { unfold Sane, pawns_used. cbn [Nat.add] in X. now rewrite !X. }
  repeat split.
  - specialize (X King anywhere). rewrite K in X.
    destruct J as [->|[-> ?]]; [now apply Nat.add_cancel_l in X|now destruct j].
  - specialize (X Pawn back_rank). rewrite R in X.
    destruct (equal_spec j Pawn); [rewrite P in X by easy|]; now apply Nat.eq_add_0 in X.
  - eapply Nat.le_trans; [|exact U]. destruct (equal_spec j k) as [->|N].
    + assert (Y : forall i z, (k = i -> z s = z t) -> n' i z = n i z).
      { intros i z Z. specialize (X i z). destruct (equal_spec k i); [rewrite Z in X by easy|];
          now apply Nat.add_cancel_l in X. }
      unfold pawns_used, dark. rewrite !Y; auto. intro. now rewrite L.
    + destruct J as [|[-> ?]]; [easy|]. unfold pawns_used.
      pose proof (X Pawn anywhere) as Y. pose proof (X Queen anywhere) as Q.
      pose proof (X Rook anywhere) as O. pose proof (X Knight anywhere) as I.
      pose proof (X Bishop light) as A. pose proof (X Bishop dark) as D.
      unfold dark at 1 3 in D. clear - N H Y Q O I A D.
      destruct j; try easy; destruct (light t); cbn in Y, Q, O, I, A, D;
        rewrite <- Y, Q, O, I, A, D;
        rewrite one_more, ?Nat.add_succ_r; reflexivity.
Qed.

(** ** Legal moves keep a position plausible *)

Lemma everywhere (f : colour -> square -> square -> bool) :
  all (fun s => all (fun t => f White s t && f Black s t) squares) squares = true ->
  forall c s t, f c s t = true.
Proof.
  rewrite all_true. intros H c s t. specialize (H s (in_squares s)). rewrite all_true in H.
  specialize (H t (in_squares t)). unpack. now destruct c.
Qed.

Lemma bishop_keeps_colour c s t : aims c Bishop s t = true -> light s = light t.
Proof.
  intro H. apply Bool.eqb_prop.
  unshelve epose proof (everywhere (fun c s t =>
    negb (aims c Bishop s t) || Bool.eqb (light s) (light t)) _ c s t) as E; [computation|].
  cbv beta in E. now rewrite H in E.
Qed.

Lemma pawn_goes_ahead c s t :
  may_travel c Pawn s t = true -> snd t <> own c L8 -> back_rank t = false.
Proof.
  intros H N.
  unshelve epose proof (everywhere (fun c s t =>
    negb (may_travel c Pawn s t) || snd t == own c L8 || negb (back_rank t)) _ c s t) as E;
      [computation|].
  cbv beta in E. rewrite H in E.
  destruct (equal_spec (snd t) (own c L8)); [easy|now apply not_true].
Qed.

Ltac same_board :=
  let u := fresh in
  apply on_all; intro u; rewrite !on_put;
  repeat match goal with |- context [u == ?s] => destruct (equal_spec u s) end; congruence.

Lemma stocked_after p m :
  possible p m = true -> Stocked (placement p) -> Stocked (after (placement p) (turn p) m).
Proof.
  destruct p as [b c r e]. unfold possible, at_home. cbn [placement turn rights passed]. intros H S.
  pose proof (other_differs c). destruct m as [k s t x y|s t|w]; unpack; unfold after.
  - assert (s <> t) by (intros ->; destruct x; cbn [option_map] in *; congruence).
    replace (put t _ _) with (put t (Some (c, arriving k y)) (put s None (put t None b)))
      by same_board.
    destruct (promotion_cases c k t y) as [[-> P]|(j & -> & -> & _ & ? & ?)]; [assumption| |].
    all: eapply stocked_shift; cbn [arriving];
      [rewrite on_put; destruct (equal_spec s t); [easy|eassumption]
      |rewrite !on_put, equal_refl; now destruct (t == s)
      |auto| | |apply stocked_remove; [|exact S]; intro o;
                replace (on b t) with (option_map (pair (other c)) x); now destruct x as [[]|]];
      try easy; intros ->.
    + apply (pawn_goes_ahead c s); eauto using travels_may.
    + now apply (bishop_keeps_colour c).
  - apply (stocked_shift _ c Pawn); try easy; auto.
    + rewrite on_put. destruct (equal_spec s (fst t, snd s)); congruence.
    + rewrite !on_put. now destruct (t == s), (t == (fst t, snd s)).
    + intros _. unfold back_rank. replace (snd t) with (own c L6). now destruct c.
    + apply stocked_remove; [congruence|exact S].
  - edestruct castling_room; [eassumption|].
    replace (put (king_goal c w) _ _) with
      (put (king_goal c w) (Some (c, King)) (put (king_home c) None
        (put (rook_goal c w) (Some (c, Rook)) (put (rook_home c w) None b)))) by same_board.
    apply (stocked_shift _ c King); [| | | | |apply (stocked_shift _ c Rook)]; auto; try easy;
      rewrite !on_put; destruct c, w; assumption.
Qed.

Lemma plausible_step_after p m :
  possible p m = true ->
  plausible_step (after (placement p) (turn p) m) (turn p) (passes (turn p) m) = true.
Proof.
  destruct p as [b c r e], m as [[] [f i] [g j] [x|] y| |]; try reflexivity.
  unfold possible, passes. cbn [placement turn]. destruct (double_step _ _ _) eqn:D; [|reflexivity].
  unfold double_step in D. cbn [fst snd] in *. intros [[_ C]%and_true P]%and_true. unpack. subst.
  apply promotion_cases in P as [[-> _]|(? & _ & _ & ? & _)]; [|now destruct c].
  assert (E : on b (g, own c L3) = None).
  { apply equal_true, (proj1 (all_true _ _) C). unfold between. cbn [fst snd].
    rewrite equal_refl. destruct c; now left. }
  unfold plausible_step, after. rewrite !on_put, E, !equal_refl. now destruct c, g.
Qed.

Lemma plausible_play p m : plausible p = true -> Legal p m -> plausible (play p m) = true.
Proof.
  intros [[_ W]%and_true B]%and_true [P C]%and_true. rewrite plausible_army_true in W, B.
  assert (S : Stocked (placement p)) by now intros [].
  apply (stocked_after _ _ P) in S. unfold plausible, play. cbn [placement turn rights passed].
  rewrite other_other. conjuncts; try now apply plausible_army_true.
  - apply all_true. now intros r []%filter_In.
  - now apply plausible_step_after.
  - exact C.
Qed.

Lemma game_plausible ms p : Game ms p -> plausible p = true.
Proof. induction 1; [computation|now apply plausible_play]. Qed.

(** ** Games of any length *)

Lemma initial_again ms :
  Leads ms initial -> exists more, Leads more initial /\ length ms < length more.
Proof.
  intro L.
  exists ([Goes Knight f6 g8; Goes Knight f3 g1; Goes Knight g8 f6; Goes Knight g1 f3] ++ ms).
  split; [|cbn; auto].
  replace initial with (fold_right (fun m p => play p m) initial
    [Goes Knight f6 g8; Goes Knight f3 g1; Goes Knight g8 f6; Goes Knight g1 f3]) by now vm_compute.
  cbn [fold_right app]. do 4 (constructor; [|computation|computation]). exact L.
Qed.

Lemma leads_firstn ms p : Leads ms p -> forall n, Leads (firstn n ms) p.
Proof. induction 1; intros []; constructor; auto. Qed.

Lemma game_leads ms p : Game ms p -> forall n,
  exists history, length history = n /\ Leads history p /\
                  forall i m, i < n -> nth_error ms i = Some m -> nth_error history i = Some m.
Proof.
  induction 1 as [|ms p m G IH L]; intro n.
  - assert (exists ms, Leads ms initial /\ n <= length ms) as (ms & L & N).
    { induction n as [|n (ms & (more & ? & ?)%initial_again & ?)]; [exists []; auto using Begins|].
      exists more. split; [easy|]. eapply Nat.le_lt_trans; eassumption. }
    exists (firstn n ms). repeat split; auto using firstn_length_le, leads_firstn. now intros [].
  - destruct n as [|n]; [exists []; repeat split; [constructor|easy]|].
    destruct (IH n) as (history & <- & H & A). exists (m :: history).
    repeat split; [eauto using Continues, game_plausible|]. intros [|i] x ?; [easy|].
    now apply A, Nat.succ_lt_mono.
Qed.

(** What is played in a game is what some history has, however long the histories are. *)
Lemma game_could plies g ply m ms p :
  Game ms p -> Fits p g -> at_ply ply ms = Some m -> ply <= plies -> Could plies g ply m.
Proof.
  intros G F A N. destruct (game_leads _ _ G plies) as (history & ? & ? & H).
  exists history. split; [split; eauto|]. destruct ply; [easy|now apply H].
Qed.

Lemma illegal_within plies g : barren plies g 0 (fun _ => true) = true -> Illegal g.
Proof.
  intros N%no_history game (p & G & F). destruct (game_leads _ _ G plies) as (history & ? & ? & _).
  apply N. exists history. split; eauto.
Qed.
Lemma no_history_or_game plies g :
  barren plies g 0 (fun _ => true) = true -> ~ HasHistory plies g /\ Illegal g.
Proof. split; eauto using no_history, illegal_within. Qed.
