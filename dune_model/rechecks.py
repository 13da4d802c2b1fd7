"""`prove --cvc5`: asking a second solver every question that closed an obligation."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import attrs

from dune_model.checkers.result import Method, Result, Verdict
from dune_model.checkers.second_opinion import Exported, Opinion, ask_cvc5, content, require_cvc5
from dune_model.jobs import Job, Progress
from dune_model.request import Request, run_all
from dune_model.spec.properties import Family

AGREEMENT, CONTRADICTION = "cvc5-agrees", "cvc5 CONTRADICTS Z3, so neither answer can be trusted"
#: Questions for each job. Most take cvc5 less time than a fork does.
_BATCH = 50


@attrs.frozen
class Recheck:
    #: With the reason, where cvc5 gave up.
    opinions: dict[Exported, tuple[Opinion, str]]
    unasked: Sequence[Exported]
    why_not: str

    @property
    def contradicted(self) -> list[Exported]:
        return [one for one, (opinion, _) in self.opinions.items() if opinion is Opinion.CONTRADICTED]

    def result(self, request: Request) -> Result:
        """It is no verdict on the rules. Where cvc5 gives up, Z3's answer stands alone."""
        said = defaultdict(set)
        for one, (opinion, _) in self.opinions.items():
            said[one.property, one.rule].add(opinion)
        for one in self.unasked:
            said[one.property, one.rule].add(Opinion.GAVE_UP)
        # An obligation that was asked in parts is as good as the worst of them.
        counts = Counter(max(opinions, key=list(Opinion).index) for opinions in said.values())
        tally = ", ".join(f"{counts[opinion]:,} {opinion}" for opinion in Opinion)
        reasons = Counter(why for _, why in self.opinions.values() if why)
        lines = [f"{tally}, of the {len(said):,} obligations that needed a solver"]
        lines += [f"{one.property}: {one.rule}: {CONTRADICTION}" for one in self.contradicted]
        lines += [f"{len(self.unasked):,} questions were not asked: {self.why_not}"] * bool(self.unasked)
        lines += [f"it gave up on {count:,} questions: {why}" for why, count in reasons.most_common(3)]
        agrees = counts[Opinion.CONFIRMED] and not counts[Opinion.CONTRADICTED] and not self.unasked
        verdict = Verdict.REACHED if agrees else Verdict.UNDECIDED
        return Result("any", AGREEMENT, Family.REACH, Method.PROVE, verdict, "\n".join(lines), rulings=request.rulings)


@attrs.frozen
class _Question:
    """All the texts would not fit in memory, so each is read when it is asked, or sent to another machine."""

    name: str
    source: Path | str

    @property
    def text(self) -> str:
        return self.source.read_text(encoding="utf-8") if isinstance(self.source, Path) else self.source

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return _Question, (self.name, self.text)


def _ask(request: Request, batch: Sequence[_Question], progress: Progress) -> list[tuple[Opinion, str]]:
    require_cvc5()
    budget, opinions = request.budget(progress), []
    for one in batch:
        if budget.seconds_left <= 0:
            break
        progress(one.name)
        opinions.append(ask_cvc5(one.text))
    return opinions


def recheck(request: Request, questions: Sequence[Exported], show: Progress) -> Recheck:
    first: dict[str, Exported] = {}
    alike = {one: first.setdefault(content(one), one) for one in questions}
    distinct = list(first.values())
    batches = [distinct[at : at + _BATCH] for at in range(0, len(distinct), _BATCH)]
    asked = ([_Question(f"{one.property}: {one.rule}", one.path) for one in batch] for batch in batches)
    answers, why_not = run_all(
        request,
        [Job("cvc5", partial(_ask, request, batch)) for batch in asked],
        show,
        lambda opinions: any(opinion is Opinion.CONTRADICTED for opinion, _ in opinions),
    )
    said = {one: its for at in answers for one, its in zip(batches[at], answers[at], strict=False)}
    opinions = {one: said[alike[one]] for one in questions if alike[one] in said}
    return Recheck(opinions, [one for one in questions if one not in opinions], why_not)
