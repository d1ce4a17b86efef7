"""Chapter 10: AdaBoost by hand on the ten borrowers."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from treebook.core.adaboost import AdaBoost
from treebook.core.by_hand import Split, all_splits, best_splits
from treebook.lessons.listings.ten_borrowers import X_ten, y_ten
from treebook.lessons.plain.adaboost import vote_weight
from treebook.lessons.shared.borrowers import borrower_plot, borrower_rows, named_split
from treebook.shapes import plots, trees

results: dict[str, Any] = {}
ours = AdaBoost(n_estimators=3).fit(X_ten, y_ten)
labels = y_ten.to_numpy()


def stump_answers(split: Split, rows: Any) -> Any:
    says_yes = np.asarray(rows)[:, split.feature] <= split.threshold
    return np.where(says_yes, split.left.prediction, split.right.prediction)


def weighted_error(split: Split, weights: Any) -> Any:
    return weights[stump_answers(split, X_ten) != labels].sum()


def work_round(split: Split, weights: Any) -> dict[str, Any]:
    """One round, with exact fractions for the weights."""
    wrong = stump_answers(split, X_ten) != labels
    error = weighted_error(split, weights)
    alpha = vote_weight(float(error))
    scaled = weights * np.where(wrong, math.exp(alpha), math.exp(-alpha))
    return {
        "feature": X_ten.columns[split.feature],
        "threshold": split.threshold,
        "answers": [split.left.prediction, split.right.prediction],
        "weights": weights,
        "wrong": wrong,
        "missed": list(X_ten.index[wrong]),
        "missed_weights": weights[wrong],
        "first_missed": np.argmax(wrong),
        "error": error,
        "say": alpha,
        "up": math.exp(alpha),
        "down": math.exp(-alpha),
        "scaled": scaled,
        "total": scaled.sum(),
        # Normalising leaves half of the weight on each group, so no e is needed.
        "after": weights / np.where(wrong, 2 * error, 2 * (1 - error)),
    }


worked: list[dict[str, Any]] = []
stumps: list[Split] = []
weights = np.full(len(labels), Fraction(1, len(labels)))
for _ in range(ours.n_estimators + 1):  # the last round is an exercise
    stumps.append(best_splits(all_splits(X_ten, y_ten, weights=weights))[0])
    worked.append(work_round(stumps[-1], weights))
    weights = worked[-1]["after"]
*rounds, next_round = worked
alphas = np.array([each["say"] for each in rounds])


def signed_alphas(rows: Any) -> Any:
    """One line a row: each stump's α, positive if it answers "not paid"."""
    answers = np.array([stump_answers(split, rows) for split in stumps[:-1]])
    return (2 * answers.T - 1) * alphas


second_weights = rounds[1]["weights"]
second_splits = all_splits(X_ten, y_ten, weights=second_weights)
fewest_errors = min(second_splits, key=lambda s: weighted_error(s, second_weights))
newcomers = [(700, 0.105), (660, 0.152)]

# The stumps' thresholds cut the plane into cells, each with one answer.
x_edges = [635, stumps[0].threshold, 770]
y_edges = [0.1, stumps[2].threshold, stumps[1].threshold, 0.157]
cells = [
    [int(signed_alphas([(fico, rate)]).sum() > 0) for rate in y_edges[1:]]
    for fico in x_edges[1:]
]
errors = np.linspace(0.02, 0.5, 49)
ballots = signed_alphas(X_ten)
margins = (2 * labels[:, None] - 1) * ballots.cumsum(axis=1)  # a column a round


def newcomer(fico: int, rate: float) -> dict[str, Any]:
    (ballot,) = signed_alphas([(fico, rate)])
    return {
        "fico": fico,
        "rate": rate,
        "ballot": ballot,
        "answers": (ballot > 0).astype(int),
        "score": ballot.sum(),
        "unweighted": np.sign(ballot).sum(),
        "unsigned": np.abs(ballot).sum(),
    }


def loss_parts(alpha: Any) -> dict[str, Any]:
    """What round 1's wrong rows and right rows would cost with this vote weight."""
    error = float(rounds[0]["error"])
    wrong, right = error * np.exp(alpha), (1 - error) * np.exp(-alpha)
    return {"alpha": alpha, "wrong": wrong, "right": right, "total": wrong + right}


def loss_plot() -> Any:
    grid = np.linspace(-1.2, 2.4, 37)
    return plots.plot(
        plots.line(
            [-1.2, 0, 2.4],
            [1, 0, 0],
            steps=True,
            label="1 if wrong, 0 if right",
            colour="ink",
        ),
        plots.line(grid, np.exp(-grid).round(4), label="exponential loss"),
        plots.note(-alphas[0], rounds[0]["up"], "wrong in round 1", dot=True),
        plots.note(alphas[0], rounds[0]["down"], "right in round 1", dot=True),
        x="Margin yF",
        y="What one row costs",
    )


def choice_plot() -> Any:
    parts = loss_parts(np.linspace(0, 1.6, 33))
    grid = parts["alpha"]
    return plots.plot(
        plots.rule(x=alphas[0]),
        plots.line(grid, parts["wrong"].round(4), label="wrong rows", colour="pink"),
        plots.line(grid, parts["right"].round(4), label="right rows", colour="green"),
        plots.line(grid, parts["total"].round(4), label="total Z", colour="violet"),
        plots.note(alphas[0], rounds[0]["total"], "lowest", dot=True),
        x="Vote weight α of the first stump",
        y=plots.axis("Exponential loss", limits=(0, 1.25)),
    )


results.update(
    borrowers=borrower_rows(X_ten, y_ten),
    rounds=rounds,
    next_round=next_round,
    second={
        "split": named_split(stumps[1], X_ten),
        "candidates": len(second_splits),
        "weights": [stumps[1].left.weight, stumps[1].right.weight],
        "spares_heavy": not (rounds[0]["wrong"] & rounds[1]["wrong"]).any(),
        "first_again": weighted_error(stumps[0], second_weights),
        "rival": {
            "feature": X_ten.columns[fewest_errors.feature],
            "threshold": fewest_errors.threshold,
            "weighted": fewest_errors.weighted,
        },
        "rival_error": weighted_error(fewest_errors, second_weights),
    },
    ballots=ballots,
    vote_scores=ballots.sum(axis=1),
    still_wrong=list(X_ten.index[margins[:, -1] < 0]),
    outvoted=list(X_ten.index[(margins[:, 0] < 0) & (margins[:, -1] > 0)]),
    ln_ten=math.log(10),
    tries=[loss_parts(math.log(f)) | {"factor": f} for f in (1, 1.25, 2, 4)],
    progress=[
        {"Z": each["total"], "loss": np.exp(-m).mean(), "wrong": np.mean(m < 0)}
        for each, m in zip(rounds, margins.T, strict=True)
    ],
    newcomers=[newcomer(*row) for row in newcomers],
    figures={
        "loss": loss_plot(),
        "choice": choice_plot(),
        "alpha": plots.plot(
            plots.line(errors, [vote_weight(error) for error in errors]),
            *(
                plots.note(each["error"], each["say"], f"round {number}", dot=True)
                for number, each in enumerate(rounds, start=1)
            ),
            x="Weighted error ε",
            y="Vote weight α",
            height="short",
        ),
        "rounds": plots.panels(
            *(
                borrower_plot(
                    X_ten,
                    y_ten,
                    under=[trees.regions(step.stump)],
                    sizes=step.weights * len(labels),
                    ringed=step.wrong,
                    title=f"Round {number}",
                )
                for number, step in enumerate(ours.rounds_, start=1)
            ),
            borrower_plot(
                X_ten,
                y_ten,
                under=[plots.class_map(x_edges, y_edges, cells)],
                ringed=ours.predict(X_ten) != labels,
                title="The vote",
            ),
        ),
    },
)
