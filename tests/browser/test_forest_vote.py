"""The forest vote shows scikit-learn's own draws, votes and probabilities."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.ensemble import RandomForestClassifier
from widget_support import CLASSES, PHONE, grid, opened

# Tap each point and read the widget.
SURVEY = """
const readings = argument.map((point) => {
  tap(point);
  return {
    place: all(".star")[0].ariaValueText,
    votes: texts(".ballot .class-name"),
    paths: all(".ballot .on-path > .marker").map((leaf) => +leaf.matches(".not-paid")),
    shares: texts(".score small"),
    answer: texts(".status .class-name")[0],
    shading: shadeUnder(all(".star")[0]),
  };
});
const draws = all(".ballot").map((card) => (card.click(), texts(".draws p")[0]));
return { readings, draws };
"""


@pytest.fixture
def vote(browser, site_url):
    with opened(browser, site_url, "forest-vote", reduced_motion="reduce") as widget:
        yield widget


def assert_agrees(widget, trees, seed, points):
    from treebook.lessons.listings.ten_borrowers import X_ten, y_ten

    forest = RandomForestClassifier(trees, random_state=seed).fit(X_ten, y_ten)
    survey = widget.run(SURVEY, points)
    assert [text.split()[3:] for text in survey["draws"]] == [
        list(X_ten.index[draws]) for draws in forest.estimators_samples_
    ]
    places = [re.findall(r"[\d.]+", seen["place"]) for seen in survey["readings"]]
    rows = pd.DataFrame(np.array(places, float), columns=X_ten.columns)
    votes = np.array([tree.predict(rows.to_numpy()) for tree in forest], int).T
    shares, answers = forest.predict_proba(rows), forest.predict(rows)
    # On a threshold the library's float32 may differ from the printed rule.
    cuts = np.concatenate([tree.tree_.threshold for tree in forest])
    clear = ~np.isclose(rows.to_numpy()[..., None], cuts, 0, 1e-6).any(axis=(1, 2))
    assert clear.mean() > 0.5
    for at in np.flatnonzero(clear):
        seen = survey["readings"][at]
        assert seen["votes"] == [CLASSES[label] for label in votes[at]]
        assert seen["paths"] == list(votes[at])
        shown = [float(text.split()[-1]) for text in seen["shares"]]
        assert shown == pytest.approx(shares[at], abs=0.005)
        assert (seen["answer"], seen["shading"]) == (CLASSES[answers[at]], answers[at])


def test_it_starts_on_the_chapters_forest_and_borrower(vote):
    vote.says("credit score 710, interest rate 0.11")
    vote.says("answers paid by 3 votes to 2")
    assert vote.texts(".ballot.not-paid > span:first-child") == ["Tree 1", "Tree 5"]
    assert vote.texts(".score small") == [
        "probability 3/5 = 0.6",
        "probability 2/5 = 0.4",
    ]
    assert vote.texts(".draws .out b") == ["B2", "B5", "B6", "B9"]
    assert vote.texts(".tree .question > text:not(.count)")[0] == "fico ≤ 682"


def test_the_chapters_forest_agrees_with_scikit_learn_on_a_grid(data, vote):
    assert_agrees(vote, 5, 0, grid(16, 16))


def test_thirty_more_forests_agree_with_scikit_learn(data, vote):
    for seed in range(1, 31):
        vote.run('press("Another forest")')
        vote.says(f"with seed {seed} ")
        assert_agrees(vote, 9, seed, grid(4, 3))
    vote.press("Another forest")
    vote.says("with seed 1 ")
    vote.press("Reset")
    vote.says("credit score 710, interest rate 0.11, the chapter's forest")


@pytest.mark.parametrize(
    ("motion", "draw_frames"), [("no-preference", 10), ("reduce", 1)]
)
def test_play_goes_tree_by_tree(browser, site_url, motion, draw_frames):
    with opened(
        browser, site_url, "forest-vote", frozen=True, reduced_motion=motion
    ) as vote:
        vote.run("""
            window.frames_seen = [];
            const note = () => frames_seen.push([...texts(".status"), ...texts(".draws p")]);
            new MutationObserver(note).observe(stage, { subtree: true, characterData: true });
        """)
        vote.press("Play")
        vote.page.clock.run_for(60_000)
        frames = vote.run("return frames_seen")
        expect(vote.button("Play")).to_be_visible()

    said = list(dict.fromkeys(status for status, _ in frames))
    steps = re.findall(r"Tree (\d) (draws|grows|votes)", " ".join(said[:-1]))
    assert list(dict.fromkeys(steps)) == [
        (tree, step) for tree in "12345" for step in ("draws", "grows", "votes")
    ]
    assert any("It leaves out B2, B5, B6 and B9." in text for text in said)
    tallies = re.findall(r"So far: (\d) paid, (\d) not paid", " ".join(said))
    assert ["".join(tally) for tally in tallies] == ["01", "11", "21", "31", "32"]
    assert len({drew for _, drew in frames if drew.startswith("Tree 2")}) == draw_frames
    assert "answers paid by 3 votes to 2" in said[-1]


def test_one_trees_view_shows_repeats_and_who_is_left_out(vote):
    vote.press("One tree")
    assert vote.texts(".borrower:has(.hollow)") == ["B2", "B5", "B6", "B9"]
    repeats = [name for name in vote.texts(".borrower") if "×" in name]
    assert repeats == ["B1 ×2", "B3 ×2", "B4 ×2", "B10 ×2"]


def test_mouse_finger_and_keys_move_the_star(browser, site_url):
    with opened(browser, site_url, "forest-vote", **PHONE) as vote:
        x, y = vote.centre(".star .reach")
        vote.drag((x, y), (x + 400, y + 200))
        vote.says("credit score 780, interest rate 0.1,")

        start = vote.centre(".star .reach")
        scrolled = vote.page.evaluate("scrollY")
        vote.swipe(start, (2, start[1] - 260))
        vote.says("credit score 635, interest rate 0.16,")
        assert vote.page.evaluate("scrollY") == scrolled

        for key in ("ArrowUp", "Shift+ArrowRight", "ArrowDown"):
            vote.slider("New borrower").press(key)
        vote.says("credit score 640, interest rate 0.159,")


def test_a_swipe_beside_the_star_scrolls_the_page(browser, site_url):
    with opened(browser, site_url, "forest-vote", **PHONE) as vote:
        x, y = vote.centre(".surface")
        scrolled = vote.page.evaluate("scrollY")
        vote.swipe((x, y), (x, y - 120))
        vote.page.wait_for_function("before => scrollY > before", arg=scrolled)
        vote.says("credit score 710, interest rate 0.11,")


def test_moving_the_star_does_not_stop_play_but_picking_a_tree_does(vote):
    vote.press("Play")
    vote.slider("New borrower").press("ArrowUp")
    expect(vote.button("Pause")).to_be_visible()
    vote.press("Tree 4")
    expect(vote.button("Play")).to_be_visible()
    assert len(vote.texts(".ballot .class-name")) == 5
