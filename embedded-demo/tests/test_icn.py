"""The firmware leaves out the rules of infinitechess.org, and names each one that it is given."""

REFUSED = {
    '[Variant "Classical"]': "a tag",
    "w 3,6 p3,5|K0,0": "an en passant square",
    "w 0/100 1 K0,0": "the move rule",
    "w 1 (8|1) K0,0": "a promotion rank",
    "w 1 1,8,_,8 K1,1": "a world border",
    "w K0,0+": "the special right `+`",
    "w K0,0 0,0>1,1": "a list of moves",
    "w P0,7 moves 0,7>0,8=Q": "promotion",
}


def test_rules_of_the_site_are_refused_by_name(stm32):
    for icn, name in REFUSED.items():
        lines = stm32.go(f"icn {icn}", "matein 1")
        assert f"{name} is not supported" in lines[0], lines
        assert lines[-1] == "bestmove (none)"
    assert stm32.verdict("icn w 12 k0,0|R-1,5|R1,5|R7,9", "matein 1") == "win white 1"
