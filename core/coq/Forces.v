(** * A forced mate

    What the theorems about mate mean. This text must be trusted. *)

From Matein Require Import Rules.

(** Side [c] mates within [n] of its own moves, whatever the other side plays. *)
Inductive Forces (c : colour) : nat -> position -> Prop :=
| Mated n p : turn p = other c -> Checkmate p -> Forces c n p
| Attacks n p m : turn p = c -> Legal p m -> Forces c n (play p m) -> Forces c (S n) p
| Defends n p :
    turn p = other c ->
    (exists m, Legal p m) -> (* or else a stalemate would count as a win *)
    (forall m, Legal p m -> Forces c n (play p m)) ->
    Forces c n p.
