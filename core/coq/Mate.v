(** * A checker of wins and refutations, and its soundness *)

From Coq Require Import List BinPos PeanoNat.
From Matein Require Import Rules Forces Moves.
Import ListNotations.

(** Where the side that the claim favours is to move, a plan [Play]s one move. Where the other is,
    a [Fork] answers each, with so many moves [left] to the attacker. Its number only serves to
    recognise a transposition. *)
Inductive plan :=
| Ends
| Play (m : move) (next : plan)
| Fork (id : positive) (left : nat) (branches : list branch)
with branch := On (m : move) (next : plan).

Fixpoint answer m branches :=
  match branches with
  | [] => Ends
  | On n next :: rest => if m == n then next else answer m rest
  end.

Definition checkmate p := in_check (placement p) (turn p) && negb (can_move p).
Lemma checkmate_true p : checkmate p = true <-> Checkmate p.
Proof.
  unfold checkmate, Checkmate.
  rewrite and_true, not_true, <- Bool.not_true_iff_false, can_move_true.
  split; intros [? H]; (split; [assumption|]).
  - intros m ?. eauto.
  - intros [m ?]. now apply (H m).
Qed.

Lemma forces_later c n p : Forces c n p -> forall k, n <= k -> Forces c k p.
Proof.
  induction 1 as [|n p m ? ? ? IH|]; intros k L; [now apply Mated| |apply Defends; auto].
  destruct k; [inversion L|]. apply (Attacks c k p m); auto using le_S_n.
Qed.

Lemma attacker_forces c n p :
  Forces c n p -> turn p = c -> exists k m, n = S k /\ Legal p m /\ Forces c k (play p m).
Proof. destruct 1; intro; eauto; destruct (other_differs c); congruence. Qed.

Lemma defender_yields c n p m : Forces c n p -> turn p <> c -> Legal p m -> Forces c n (play p m).
Proof. destruct 1 as [n p ? [_ M]| |]; intros; auto; [now destruct (M m)|easy]. Qed.

Lemma turn_other (a c : colour) : a <> c -> a = other c.
Proof. now destruct a, c. Qed.

Lemma forces_now c n p : Forces c n p -> n = 0 \/ can_move p = false -> checkmate p = true.
Proof.
  destruct 1 as [|n p m|n p T [m L] F]; [intros _; now apply checkmate_true| |];
    (intros [E|E]; [|rewrite (proj2 (can_move_true p)) in E; [discriminate|now exists m]]).
  - discriminate.
  - destruct (attacker_forces _ _ _ (F m L)) as (? & ? & ? & _); [|congruence].
    change (other (turn p) = c). rewrite T. apply other_other.
Qed.

(** ** The forks that are already checked *)

Inductive table := Empty | Node (even : table) (here : list (nat * position)) (odd : table).

Fixpoint recall id t :=
  match t, id with
  | Empty, _ => []
  | Node _ here _, xH => here
  | Node even _ _, xO id => recall id even
  | Node _ _ odd, xI id => recall id odd
  end.
Fixpoint note id x t :=
  let '(even, here, odd) :=
    match t with Empty => (Empty, [], Empty) | Node a b c => (a, b, c) end in
  match id with
  | xH => Node even (x :: here) odd
  | xO id => Node (note id x even) here odd
  | xI id => Node even here (note id x odd)
  end.
Lemma recall_note x y i : forall j t, In y (recall j (note i x t)) -> x = y \/ In y (recall j t).
Proof.
  assert (E : forall j, recall j Empty = []) by now intros [].
  induction i; intros [j|j|] []; simpl; rewrite ?E; auto; intro H;
    apply IHi in H; now rewrite E in H.
Qed.

Fixpoint same_rights (a b : list (colour * wing)) :=
  match a, b with
  | [], [] => true
  | x :: a, y :: b => x == y && same_rights a b
  | _, _ => false
  end.
Definition same p q :=
  passed p == passed q && turn p == turn q && same_rights (rights p) (rights q)
  && equal (A := eight _) (placement p) (placement q).
Lemma same_true p q : same p q = true -> p = q.
Proof.
  assert (R : forall a b, same_rights a b = true -> a = b).
  { induction a; intros []; try easy. cbn [same_rights]. intro. unpack. f_equal; auto. }
  destruct p as [b c r s], q as [b' c' r' s'].
  unfold same. cbn [placement turn rights passed]. intro. unpack. f_equal; auto.
Qed.

(** ** The checker *)

Fixpoint each {A} (step : A -> table -> option table) l known :=
  match l with
  | [] => Some known
  | x :: l => match step x known with Some known => each step l known | None => None end
  end.

Section Checker.
  Variables (c : colour) (wins : bool).
  Definition Holds n p := if wins then Forces c n p else ~ Forces c n p.
  Definition Sound known := forall id n p, In (n, p) (recall id known) -> Holds n p.

  Definition mates p m := possible p m && checkmate (play p m) && legal p m.
  Definition settled n p :=
    if turn p == c then
      negb wins && match n with
                   | 0 => true
                   | 1 => negb (any (mates p) (candidates p))
                   | _ => negb (can_move p)
                   end
    else if wins then checkmate p
    else negb (checkmate p) && ((n =? 0) || negb (can_move p)).
  Definition may_choose n p := if turn p == c then wins && (0 <? n) else negb wins.
  Definition may_fork left n p :=
    if turn p == c then negb wins && (n <=? left) else wins && (left <=? n) && can_move p.
  Definition spent n p := if turn p == c then pred n else n.

  Fixpoint check fuel n p plan known :=
    match fuel, plan with
    | 0, _ => None
    | _, Ends => if settled n p then Some known else None
    | S fuel, Play m next =>
        if may_choose n p && legal p m then check fuel (spent n p) (play p m) next known else None
    | S fuel, Fork id l branches =>
        if any (fun '(k, q) => (k =? l) && (if wins then l <=? n else n <=? l) && same q p)
               (recall id known)
        then Some known
        else if may_fork l n p then
          let follow m := check fuel (spent l p) (play p m) (answer m branches) in
          option_map (note id (l, p)) (each follow (moves p) known)
        else None
    end.

  Lemma settled_sound n p : settled n p = true -> Holds n p.
  Proof.
    unfold settled, Holds. destruct (equal_spec (turn p) c) as [T|T], wins; try discriminate.
    - cbn [negb]. intros H F. destruct (attacker_forces _ _ _ F T) as ([|k] & m & -> & L & G);
        apply not_true, Bool.not_true_iff_false in H; apply H; [|apply can_move_true; eauto].
      apply any_true. exists m. pose proof (legal_possible _ _ L).
      split; [now apply in_candidates|]. unfold mates. conjuncts; eauto using forces_now.
    - intro. apply Mated; [now apply turn_other|now apply checkmate_true].
    - intros H F. apply and_true in H as [M H]. rewrite or_true, Nat.eqb_eq, not_true in H.
      now rewrite (forces_now _ _ _ F H) in M.
  Qed.

  Lemma choice_sound n p m :
    may_choose n p = true -> Legal p m -> Holds (spent n p) (play p m) -> Holds n p.
  Proof.
    unfold may_choose, spent, Holds.
    destruct (equal_spec (turn p) c), wins; try discriminate; [|eauto 6 using defender_yields].
    destruct n; [discriminate|]. intros. now apply (Attacks c n p m).
  Qed.

  Lemma holds_beyond l n p : (if wins then l <=? n else n <=? l) = true -> Holds l p -> Holds n p.
  Proof. unfold Holds. destruct wins; rewrite Nat.leb_le; eauto using forces_later. Qed.

  Lemma fork_sound l n p :
    may_fork l n p = true -> (forall m, Legal p m -> Holds (spent l p) (play p m)) ->
    Holds l p /\ (if wins then l <=? n else n <=? l) = true.
  Proof.
    unfold may_fork, spent, Holds.
    destruct (equal_spec (turn p) c) as [T|T], wins; try discriminate; intros M H.
    - split; [|exact M]. intro F.
      destruct (attacker_forces _ _ _ F T) as (k & m & -> & L & G). now apply (H m).
    - apply and_true in M as [? M]. apply can_move_true in M. auto using Defends, turn_other.
  Qed.

  Lemma each_sound {A} (P : A -> Prop) step :
    (forall x a b, step x a = Some b -> Sound a -> Sound b /\ P x) ->
    forall l a b, each step l a = Some b -> Sound a -> Sound b /\ Forall P l.
  Proof.
    intro H. induction l as [|x l IH]; simpl; intros a b E S; [injection E as <-; auto|].
    destruct (step x a) as [t|] eqn:X; [|discriminate].
    destruct (H _ _ _ X S) as [T ?], (IH _ _ E T). auto.
  Qed.

  Lemma check_sound fuel : forall n p plan a b,
    check fuel n p plan a = Some b -> Sound a -> Sound b /\ Holds n p.
  Proof.
    induction fuel as [|fuel IH]; [discriminate|].
    intros n p [|m next|id l branches] a b; cbn [check].
    - destruct (settled n p) eqn:E; [|discriminate]. intros [= <-]. auto using settled_sound.
    - destruct (may_choose n p) eqn:E, (legal p m) eqn:L; try discriminate.
      intros C S. destruct (IH _ _ _ _ _ C S). eauto using choice_sound.
    - destruct (any _ _) eqn:E.
      + intros [= <-] S. apply any_true in E as ([k q] & I & E).
        apply and_true in E as [E ->%same_true]. apply and_true in E as [->%Nat.eqb_eq E].
        split; [exact S|]. apply (holds_beyond l n p E), (S _ _ _ I).
      + destruct (may_fork l n p) eqn:M; [|discriminate].
        destruct (each _ _ _) as [t|] eqn:C; [|discriminate]. intros [= <-] S.
        apply (each_sound (fun m => Holds (spent l p) (play p m))) in C as [T C]; eauto.
        rewrite Forall_forall in C. destruct (fork_sound l n p M) as [H B].
        { intros m L. now apply C, moves_exact. }
        split; [|now apply (holds_beyond l)].
        intros j k q [[= <- <-]|I]%recall_note; [exact H|exact (T _ _ _ I)].
  Qed.

  Definition accepts n p plan := if check (2 * n + 3) n p plan Empty then true else false.
  Lemma accepts_sound plan n p : accepts n p plan = true -> Holds n p.
  Proof.
    unfold accepts. destruct (check _ _ _ _ _) eqn:C; [intros _|discriminate].
    apply check_sound in C; [easy|]. now intros [].
  Qed.
End Checker.

Lemma win_by plan c n p : accepts c true n p plan = true -> Forces c n p.
Proof. apply accepts_sound. Qed.
Lemma refutation_by plan c n p : accepts c false n p plan = true -> ~ Forces c n p.
Proof. apply (accepts_sound c false). Qed.
