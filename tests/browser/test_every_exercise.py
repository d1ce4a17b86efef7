"""Every exercise and every version of every drill, on the built site."""

import math
import re
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal

import pytest
from axe_support import violations

from treebook.book.drills.catalogue import CHAPTER_OF
from treebook.book.paths import DOCS, this_book
from treebook.press import sources
from treebook.press.pages.source import page_paths

PAGES = [
    path.relative_to(DOCS).with_suffix("").as_posix()
    for path in page_paths(this_book())
    if path.parent.name == "chapters" and "<% exercise" in sources.read(path)
]

ANOTHER = """window.another = (drill) => new Promise((shown, fail) => {
    setTimeout(fail, 30_000, "No other version appeared.");
    new MutationObserver(shown).observe(drill.querySelector(".tb-exercise-body"), {
        childList: true,
    });
    drill.querySelector(".tb-another").click();
})"""

# Answers each part as a student would, and returns the answers that got the wrong reply.
ANSWER_EVERYTHING = """async () => {
    const faults = [];
    let tried = 0;
    function reply(form, typed) {
        tried += 1;
        form.elements.answer.value = typed;
        form.requestSubmit();
        return form.querySelector("[role=status]").textContent;
    }
    // The forms that docs/reference/answers.md lists.
    function formsOf(printed, rule) {
        const [whole, part = ""] = printed.split(".");
        const percent = rule.percent ? printed : +(printed * 100).toPrecision(12);
        return [
            printed,
            printed.replace(/^(-?)0\\./, "$1."),
            printed.replace(".", ","),
            `${whole}${part}/${10 ** part.length}`,
            ...(rule.places === null ? [] : [`${percent}%`]),
        ];
    }
    // Each number in the worked answer that is this answer, to two digits or more.
    function printedAs(rule, exercise) {
        const walk = document.createTreeWalker(
            exercise.querySelector(".tb-answer"), NodeFilter.SHOW_TEXT);
        let text = "";
        while (walk.nextNode()) {
            if (!walk.currentNode.parentElement.closest("svg")) text += ` ${walk.currentNode.data}`;
        }
        const printed = [...text.matchAll(/(\\d+(?:\\.(\\d+))?)(%?)/g)].flatMap((found) => {
            const shift = found[3] && !rule.percent ? 2 : 0;
            const places = (found[2] ?? "").length + shift;
            const size = (found[1] / 10 ** shift).toFixed(places);
            const roundsFrom = (value) => Math.abs(Math.abs(value) - size) <= 0.5001 / 10 ** places;
            const telling = places >= Math.max(2, rule.places - 1) && size * 10 ** places >= 10;
            const itself = telling && roundsFrom(rule.value) && !rule.mistakes.some(roundsFrom);
            return itself ? [`${rule.value < 0 ? "-" : ""}${size}`] : [];
        });
        return [...new Set([rule.shown.replace("−", "-"), ...printed])];
    }
    function check(exercise, form) {
        const rule = JSON.parse(form.dataset.rule);
        const part = `${exercise.id} part ${form.dataset.part}`;
        for (const [at, mistake] of rule.mistakes.entries()) {
            const name = `[data-explains="${form.dataset.part}-${at}"]`;
            const why = exercise.querySelector(name);
            const printed = why.previousElementSibling.textContent.replace(/^Wrong: /, "");
            for (const typed of rule.shown ? [mistake, printed] : [mistake]) {
                const said = reply(form, typed);
                const named = why.textContent.trim() && said.endsWith(why.textContent);
                if (!named || !said.startsWith("Not right.")) faults.push([part, typed, said]);
            }
        }
        const carried = rule.carried.map((end) => end.toFixed(4));
        for (const typed of [rule.value, rule.shown ?? rule.value, ...carried]) {
            const said = reply(form, typed);
            if (!said.startsWith("Right.")) faults.push([part, typed, said]);
        }
        if (typeof rule.value === "string") return;
        for (const typed of printedAs(rule, exercise).flatMap((each) => formsOf(each, rule))) {
            const said = reply(form, typed);
            if (!said.startsWith("Right.")) faults.push([part, typed, said]);
        }
        const step = rule.places === null ? 1 : 2.3 * 10 ** -Math.min(2, rule.places);
        const miss = (rule.value + step + 2 * rule.within).toFixed(4);
        if (reply(form, miss).startsWith("Right.")) faults.push([part, miss, "accepted"]);
    }
    for (const exercise of document.querySelectorAll(".tb-exercise")) {
        for (let version = 0; version < (exercise.dataset.versions ?? 1); version++) {
            for (const form of exercise.querySelectorAll("form")) check(exercise, form);
            if (exercise.dataset.drill) await another(exercise);
        }
    }
    return { faults, tried };
}"""

# Walks away from each answer, and returns the refusals that are closer than an acceptance.
CLOSER_BUT_REFUSED = """async (address) => {
    const { judge } = await import(address);
    return [...document.querySelectorAll("form.tb-part")].flatMap((form) => {
        const rule = JSON.parse(form.dataset.rule);
        if (rule.places === null) return [];
        const tries = [0, 1, 2].flatMap((more) => {
            const places = rule.places + more;
            const near = (_, at) => (rule.value + (at - 150) / 10 ** places).toFixed(places);
            return Array.from({ length: 300 }, near);
        });
        const gap = (typed) => Math.abs(typed - rule.value);
        const verdictOn = (typed) => judge(typed, { ...rule, percent: false }).verdict;
        const given = (...verdicts) => tries.filter((typed) => verdicts.includes(verdictOn(typed)));
        const furthest = Math.max(...given("right").map(gap));
        return given("wrong", "close", "sign")
            .filter((typed) => gap(typed) < furthest)
            .map((typed) => [rule.value, typed]);
    });
}"""


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.add_init_script(ANOTHER)
        yield context.new_page()


@pytest.fixture
def unseen_page(page):
    """Laying out a whole chapter after each answer would take most of the time."""
    page.add_init_script(
        """document.adoptedStyleSheets = [new CSSStyleSheet()];
        document.adoptedStyleSheets[0].replaceSync("html { display: none }")"""
    )
    return page


def chapter_of(kind):
    return next(name for name in PAGES if f"/{CHAPTER_OF[kind]:02}-" in name)


@pytest.mark.parametrize("name", PAGES)
def test_right_answers_pass_near_misses_fail_and_mistakes_are_named(
    unseen_page, site_url, name
):
    unseen_page.goto(f"{site_url}{name}/")
    judge = f"{site_url}assets/js/exercises/judge.js"
    assert unseen_page.evaluate(CLOSER_BUT_REFUSED, judge) == []
    outcome = unseen_page.evaluate(ANSWER_EVERYTHING)
    assert outcome["tried"] >= 6
    assert outcome["faults"] == []


@pytest.mark.parametrize(
    ("chapter", "rates"),
    [
        (
            "08-regression-trees",
            {
                "leaf-error": "11.13%",
                "two-new-scores": "12.84%",
                "slipped-point": "33.33%",
            },
        ),
        ("11-gradient-boosting", {"predict-rate": "13.08%", "fourth-round": "-0.458%"}),
    ],
)
def test_a_rate_may_have_its_per_cent_sign(page, site_url, chapter, rates):
    page.goto(f"{site_url}chapters/{chapter}/")
    for name, typed in rates.items():
        form = page.locator(f"#exercise-{name} form").first
        form.get_by_role("textbox").fill(typed)
        form.get_by_role("textbox").press("Enter")
        assert form.get_attribute("data-state") == "right", name


def test_the_right_option_has_no_favourite_place(site):
    pages = ((site / name / "index.html").read_text(encoding="utf-8") for name in PAGES)
    letters = Counter(re.findall(r">([A-Z]) is right<", "".join(pages)))
    assert all(1 / 8 <= letters[letter] / letters.total() <= 1 / 2 for letter in "ABC")


@pytest.mark.parametrize("kind", CHAPTER_OF)
def test_each_drill_is_in_its_chapter(site, kind):
    html = (site / chapter_of(kind) / "index.html").read_text(encoding="utf-8")
    assert f'data-drill="{kind}"' in html


def gini_by_hand(split, r):
    def gini(group):
        return r(1 - sum(r(r(count / group["n"]) ** 2) for count in group["counts"]))

    sides = [split["left"], split["right"]]
    weighted = sum(r(s["n"] / split["parent"]["n"] * gini(s)) for s in sides)
    return [gini(split["parent"]), *map(gini, sides), weighted]


def entropy_by_hand(split, r):
    def bits(group):
        shares = [r(count / group["n"]) for count in group["counts"]]
        return r(-sum(r(p * r(math.log2(p))) for p in shares))

    sides = [split["left"], split["right"]]
    weighted = sum(r(s["n"] / split["parent"]["n"] * bits(s)) for s in sides)
    return [bits(split["parent"]), *map(bits, sides), bits(split["parent"]) - weighted]


def adaboost_by_hand(version, r):
    weights = version["weights"]
    error = r(sum(weights[row] for row in version["wrong"]))
    alpha = r(math.log(r((1 - error) / error)) / 2)
    up, down = r(math.exp(alpha)), r(math.exp(-alpha))
    scaled = [
        r(w * (up if at in version["wrong"] else down)) for at, w in enumerate(weights)
    ]
    return [error, alpha, *(scaled[row] / sum(scaled) for row in version["asked"])]


def pruning_by_hand(version, r):
    """From the impurities in the diagram, where the key starts from the counts."""
    tree = version["tree"]
    link = version["asks"]["link"]["right"]
    cut = tree["notes"].index(f"Node {link}")
    costs = [
        r(r(impurity) * sum(counts) / sum(tree["counts"][0]))
        for impurity, counts in zip(tree["impurities"], tree["counts"], strict=True)
    ]
    below = [
        cost
        for cost, address, feature in zip(
            costs, tree["addresses"], tree["features"], strict=True
        )
        if address.startswith(tree["addresses"][cut]) and not feature
    ]
    return [link, (costs[cut] - sum(below)) / (len(below) - 1), 5 - len(below)]


def residual_by_hand(version, r):
    rates = version["rates"]
    start = r(sum(rates) / len(rates))
    step = r(
        sum(rates[row] - start for row in version["in_leaf"]) / len(version["in_leaf"])
    )
    after = start + r(version["learning_rate"] * step)
    return [start, rates[version["row"]] - start, step, after]


@pytest.mark.parametrize("places", [3, 4])
@pytest.mark.parametrize(
    ("kind", "by_hand"),
    [
        ("node-gini", lambda version, r: gini_by_hand(version["split"], r)),
        ("entropy-gain", lambda version, r: entropy_by_hand(version["split"], r)),
        ("adaboost-round", adaboost_by_hand),
        ("pruning-step", pruning_by_hand),
        ("residual-step", residual_by_hand),
    ],
)
def test_a_student_who_rounds_every_step_is_right(
    unseen_page, site_url, record, kind, by_hand, places
):
    def half_up(value):
        return float(
            Decimal(f"{value:.12f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        )

    def written(value):
        return value if isinstance(value, str) else f"{half_up(value):.{places}f}"

    answers = [
        list(map(written, by_hand(version, half_up)))
        for version in record["drills"][kind.replace("-", "_")]
    ]
    unseen_page.goto(f"{site_url}{chapter_of(kind)}/")
    refused = unseen_page.locator(f"#drill-{kind}").evaluate(
        """async (drill, answers) => {
            const refused = [];
            for (const typed of answers) {
                for (const [part, form] of drill.querySelectorAll("form").entries()) {
                    form.elements.answer.value = typed[part];
                    form.requestSubmit();
                    const { state, rule } = form.dataset;
                    if (state !== "right") refused.push([typed[part], rule]);
                }
                await another(drill);
            }
            return refused;
        }""",
        answers,
    )
    assert refused == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_answered_and_opened_exercises_are_accessible_on_a_phone(
    page, site_url, scheme
):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site_url}{chapter_of('bootstrap-vote')}/")
    page.locator(".tb-exercise form").evaluate_all(
        """(forms) => forms.forEach((form, at) => {
            const { value, mistakes } = JSON.parse(form.dataset.rule);
            form.elements.answer.value = at % 2 ? value : (mistakes[0] ?? 0);
            form.requestSubmit();
            form.closest(".tb-exercise").querySelector(".tb-answer").open = true;
        })"""
    )
    assert violations(page, ".tb-exercise") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_answers_and_drills_stay_out_of_the_search_index(site):
    index = (site / "search" / "search_index.json").read_text(encoding="utf-8")
    for words in ("Worked answer", "Another one", "these real borrowers", "A is wrong"):
        assert index.count(words) == 0, words
