"""A game that the page of release f32d310 kept in local storage opens in today's page."""

import json

from release.browsing import address_of, shown, storage_of
from release.stored import DATA, each_case


def with_moves_as_served(case):
    """The release's export listed coordinates. Its served page had the same games, in algebraic notation."""
    served = json.loads((DATA / "browser.json").read_text(encoding="utf-8"))["served"]

    def listed(step, twin):
        return step | {"shown": step["shown"] | {name: twin["shown"][name] for name in ("moves", "current")}}

    return listed(case, served) | {"steps": list(map(listed, case["steps"], served["steps"]))}


@each_case("browser.json", quick=[])
def test_a_saved_game_opens(browser, tmp_path, case):
    faults = []
    if case["form"] == "exported":
        case = with_moves_as_served(case)
    with address_of(case, tmp_path) as address, browser.new_context(offline=case["form"] == "exported") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.add_init_script(f"Object.assign(localStorage, {json.dumps(storage_of(case, tmp_path))})")
        page.goto(address)
        assert shown(page) == case["shown"]
        # The later moves, the earlier ones and the game that was put aside are all there.
        *steps, last = case["steps"]
        for step in steps:
            page.get_by_role("button", name=step["button"], exact=True).click()
            assert shown(page) == step["shown"], step["button"]
        # The release's last Undo, at the first position, put the earlier game in place of this one, which was lost.
        # Undo stops there, and the earlier game opens from the list.
        assert page.get_by_role("button", name=last["button"], exact=True).is_disabled()
        page.get_by_role("tab", name="Games").click()
        page.locator("#games .open").last.click()
        assert shown(page) == last["shown"]
    assert faults == []
