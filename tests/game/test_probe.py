from support.table import position, rules


def contact(away=10, hand=("lasgun", "chaumas", "shield-1"), spice=7, on_tupile=1):
    forces = {"choam": {"kaitain": away}, "emperor": {}, "harkonnen": {"tupile": on_tupile}, "guild": {}}
    return position("charity", forces, modules=["homeworlds"], hands={"emperor": list(hand)}, spice={"emperor": spice})


@rules("HWC-10", "SEE-3")
def test_choam_alone_learns_the_spice_and_one_count_once():
    table = contact().play("choam", "probe", faction="emperor", counts_weapons=True)
    report = table.view("choam").leeway.schemes.report
    assert (report.spice, report.count) == (7, 2)
    other = contact(spice=8).play("choam", "probe", faction="emperor", counts_weapons=True)
    assert table.told_apart_by(other) == {"choam", "emperor"}
    other = contact(hand=("stunner", "slip-tip", "kulon")).play(
        "choam", "probe", faction="emperor", counts_weapons=True
    )
    assert table.told_apart_by(other) == {"emperor"}
    assert table.refusal("choam", "probe", faction="emperor") == "not-an-option"


@rules("HWC-10")
def test_it_needs_contact_and_a_low_unoccupied_tupile():
    assert contact().play("choam", "probe", faction="harkonnen").view("choam").leeway.schemes.report.spice == 10
    assert contact().refusal("choam", "probe", faction="guild") == "not-an-option"
    for away in (9, 20):
        assert contact(away).refusal("choam", "probe", faction="emperor") == "not-an-option"
