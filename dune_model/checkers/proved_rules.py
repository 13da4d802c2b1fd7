"""One rule's obligations: those that an earlier run settled for the same code are recalled, and the rest are tried."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

import attrs

from dune_model.checkers.base_case import declared_cells
from dune_model.checkers.conditions import deep_terms
from dune_model.checkers.ground import Ground, Tops, ground_of
from dune_model.checkers.obligations import EFFORT
from dune_model.checkers.open_obligations import EVERY_RULE, Listed, doubted_in, set_aside
from dune_model.checkers.proof_cache import Store, version
from dune_model.checkers.proof_hints import Hints
from dune_model.checkers.prove import (
    ANY_STATE,
    CAN_DIFFER,
    CAN_FIRE,
    EMPTY,
    ENTRY,
    FOUNDATIONS,
    GAVE_UP,
    LISTED,
    POLICY,
    START,
    Failure,
    Proof,
    Prover,
    keepers_of,
    obligations_of,
    waiting_in,
)
from dune_model.checkers.prove_secrecy import Secrecy
from dune_model.compiler.digests import digest, digest_of
from dune_model.compiler.program import StepCode, compile_model
from dune_model.spec.model import Model
from dune_model.spec.policy import Who
from dune_model.spec.properties import BOUNDS, OPTIONS, PAIRED, VIEWS, Property
from dune_model.spec.survey import OUT_OF_TIME, Budget

_OF_TWO_STATES = {*PAIRED, POLICY, CAN_DIFFER}
#: A rule that fails more properties than this is broken, and more tries would only delay saying so.
_BY_BAD_LUCK = 2


@attrs.frozen(slots=False, eq=False)
class Task:
    """What to prove of a model, whichever the rule."""

    model: Model
    rulings: Mapping[str, str] = attrs.Factory(dict)
    #: The names of the properties, or None for all.
    wanted: Collection[str] | None = None
    #: The obligations that are known to be open. They fail without being tried, unless `tries_listed`.
    listed: Listed = attrs.Factory(dict)
    tries_listed: bool = False
    effort: int = EFFORT
    store: Store = attrs.Factory(lambda: Store(None))
    keeps_scripts: bool = False
    hints: Hints = attrs.Factory(Hints)
    #: Seconds for one obligation. Without it, Z3 is limited only by its own count of steps.
    patience: float | None = None

    def recall(self, rule: str) -> tuple[Proof, list[Property]]:
        """What is known without a solver, and what is left to try."""
        proof, left = Proof(rule), []
        entries = {} if self.keeps_scripts else self.store.get(self._key(rule)) or {}
        for prop in obligations_of(self.model, rule):
            if self.wanted is not None and prop.name not in self.wanted:
                continue
            proof.uses[prop.name] = frozenset()
            if prop.name in self._aside:
                proof.failures.append(Failure(prop.name, rule, "", f"it is set aside for {EVERY_RULE}"))
                continue
            whys = self._skipped(prop, rule)
            proof.failures += (Failure(prop.name, rule, "", LISTED + why) for why in whys)
            if whys and prop is not BOUNDS:
                continue
            entry = entries.get(prop.name)
            if entry and self._still_holds(prop, rule, entry):
                proof.uses[prop.name] = frozenset(entry[1])
                proof.failures += (Failure(prop.name, rule, where, why, tuple(state)) for where, why, state in entry[3])
            else:
                left.append(prop)
        return proof, left

    @deep_terms()
    def prove(self, rule: str, budget: Budget | None = None) -> Proof:
        proof, left = self.recall(rule)
        if left:
            budget = budget or Budget()
            tried = self._try(rule, left, budget, self._hints)
            for prop in left if len({one.property for one in tried.failures}) <= _BY_BAD_LUCK else ():
                self._try_again(tried, prop, budget)
            self._keep(tried, left)
            proof.uses |= tried.uses
            proof.failures += tried.failures
            proof.seconds, proof.scripts = tried.seconds, tried.scripts
        return proof

    @deep_terms()
    def prepare(self) -> None:
        """Build what most rules share, before the processes that prove them part."""
        assert self._ground

    def _try_again(self, proof: Proof, prop: Property, budget: Budget) -> None:
        """Whether Z3 gives up can turn on what was proved before, so it gets more chances with other approaches."""
        whys, name = [one.why for one in proof.failures if one.property == prop.name], (prop.name, proof.rule)
        is_hopeless = prop in (CAN_FIRE, CAN_DIFFER) or (self.tries_listed and name in self.listed)
        if not whys or is_hopeless or not all(why.endswith(GAVE_UP) for why in whys):
            return
        for hints in self._hints.others(*name):
            again = self._try(proof.rule, [prop], budget, hints)
            proof.seconds[prop.name] = proof.seconds.get(prop.name, 0) + again.seconds.get(prop.name, 0)
            if all(one.why == OUT_OF_TIME for one in again.failures):
                proof.failures = [one for one in proof.failures if one.property != prop.name] + again.failures
                proof.uses |= again.uses
                proof.scripts.pop(prop.name, None)
                proof.scripts |= again.scripts
                return

    def _try(self, rule: str, wanted: list[Property], budget: Budget, hints: Hints) -> Proof:
        ground, asker = self._ground, self._ground.asker
        asker.effort, asker.budget, asker.store = self.effort, budget, self.store
        asker.scripts = [] if self.keeps_scripts else None
        skipped = self._skipped(BOUNDS, rule)
        prover = Prover(ground, rule, set(wanted), self._doubted, skipped, hints, self.patience)
        pair = None if _OF_TWO_STATES.isdisjoint(wanted) else ground.pair
        if rule == START:
            prover.start()
            if pair:
                Secrecy(prover, pair, ground.stacks.every_kind).secrets_can_differ()
        elif rule == ANY_STATE:
            prover.corollaries()
        elif rule in self._frames:
            prover.states(self._frames[rule])
            if pair:
                Secrecy(prover, pair, (self._frames[rule],)).states()
        else:
            self._try_step(prover, self._steps[rule], wanted)
        return prover.proof

    def _try_step(self, prover: Prover, code: StepCode, wanted: list[Property]) -> None:
        ground, encoder = self._ground, self._ground.encoder
        every_top, open_tops = ground.tops(code), ground.open_tops(code)
        passes: dict[tuple[Tops, Property | None, int], set[Property]] = {}
        for prop in wanted:
            tops = every_top if prop in (BOUNDS, OPTIONS) else open_tops  # Only these speak of moves that are refused.
            most = 1 if prop in (CAN_FIRE, OPTIONS) else prover.hints.most_cases(prop.name, code.step.name)
            passes.setdefault((tops, prop if most > 1 else None, most), set()).add(prop)
        for (tops, by_cases, most), prover.wanted in passes.items():
            world = ground.assumed("a", tops)[0]
            whole = encoder.step(world, code, encoder.move(code, "a", ground.sole_actor(world, code)))
            is_secret = not _OF_TWO_STATES.isdisjoint(prover.wanted)
            secrecy = Secrecy(prover, ground.pair, tops) if ground.pair and is_secret else None
            for tried in encoder.cases(whole, code, ground.cells_read(by_cases), most) if by_cases else [whole]:
                prover.step(code, tops, tried)
                if secrecy:
                    secrecy.step(code, tried)

    def _skipped(self, prop: Property, rule: str) -> tuple[str, ...]:
        return () if self.tries_listed else self.listed.get((prop.name, rule), ())

    def _keep(self, proof: Proof, tried: list[Property]) -> None:
        entries = dict(self.store.get(key := self._key(proof.rule)) or {})
        for prop in tried:
            failures = [(one.where, one.why, one.state) for one in proof.failures if one.property == prop.name]
            if all(why != OUT_OF_TIME for _, why, _ in failures):
                uses = sorted(proof.uses[prop.name])
                state = self._state(prop, proof.rule, uses, has_failed=bool(failures))
                entries[prop.name] = [state, uses, sorted(self._doubted.intersection(uses)), failures]
                likely = self._hints.likely.get(prop.name, set())
                if likely - set(known := self.store.get(f"hints {prop.name}") or ()):
                    self.store.put(f"hints {prop.name}", sorted(likely.union(known)))
        self.store.put(key, entries)
        self.store.save()

    def _still_holds(self, prop: Property, rule: str, entry: list[Any]) -> bool:
        state, uses, doubted_then, failures = entry
        can_do_better = not self._doubted.intersection(uses) <= set(doubted_then)
        return not can_do_better and state == self._state(prop, rule, uses, has_failed=bool(failures))

    def _state(self, prop: Property, rule: str, uses: list[str], *, has_failed: bool) -> str:
        """It changes with all that an obligation's outcome rests on, beside its rule."""
        own = self._contents[prop.name] if prop.name in self._contents else ""
        if prop in _OF_TWO_STATES:
            own = self._policy(rule) + (self._view if prop is VIEWS else "")
        if has_failed or prop in (CAN_FIRE, CAN_DIFFER):
            hint = self.hints.enough.get((prop.name, rule))
            means = [self.effort, self.patience, hint if hint is None else sorted(hint)] if has_failed else self.effort
            return digest(own, self._all_invariants, means, self._skipped(prop, rule))
        if not uses and prop.name in self._contents:  # Most are so, and need no digest.
            return own
        used = [self._contents.get(name) for name in uses if not name.startswith(ENTRY)]
        return digest(own, used, self._skipped(prop, rule))

    def _key(self, rule: str) -> str:
        program = compile_model(self.model)
        if rule == START:
            return digest(self._common, program.start and digest_of(program.start), declared_cells(program))
        if rule == ANY_STATE:  # Each may rest only on those before it.
            return digest(self._common, [prop.name for prop in self.model.properties if prop.follows])
        if rule in self._frames:
            codes = [self._code(code) for code in program.steps if code.frame == self._frames[rule]]
            return digest(self._common, rule, codes, digest_of(program.is_over))
        return digest(self._common, rule, self._code(self._steps[rule]))

    def _code(self, code: StepCode) -> object:
        functions = [digest_of(one) if one else None for one in (code.gate, code.body, *code.options, *code.witnesses)]
        return code.frame, code.step.kind.name, [f"{one.name} {one.type}" for one in code.step.parameters], functions

    def _policy(self, rule: str) -> str:
        observations, policy = compile_model(self.model).observations, self.model.policy
        assert observations and policy
        parts: list[object] = [self._labels]
        if code := self._steps.get(rule):
            its = observations.steps[code.step]
            parts += [its.is_private, [*its.shown], [*its.attesting], digest_of(its.appearance)]
            parts += [its.attested and digest_of(its.attested)]
            parts += [label.to is Who.EVERYONE for label in policy.of(code.step).arguments.values()]
        return digest(parts)

    @cached_property
    def _hints(self) -> Hints:
        """With what earlier runs have learned."""
        names, given = [prop.name for prop in (*self.model.properties, *FOUNDATIONS)], self.hints.likely
        likely = {name: {*given.get(name, ()), *(self.store.get(f"hints {name}") or ())} for name in names}
        return Hints(likely, self.hints.enough)

    @cached_property
    def _labels(self) -> str:
        observations = compile_model(self.model).observations
        assert observations
        return digest(digest_of(observations.public), digest_of(observations.private))

    @cached_property
    def _view(self) -> str:
        observations = compile_model(self.model).observations
        assert observations
        return digest_of(observations.view)

    @cached_property
    def _common(self) -> str:
        """The prover, the rulings, and which frames there are and where they may sit."""
        program = compile_model(self.model)
        layout, public = program.layout, sorted(program.observations.public_cells) if program.observations else ()
        frames = [
            (layout.frames[kind], hasattr(cls, "waits_for"), [cls.fits_on(parent) for parent in (None, *layout.kinds)])
            for cls, kind in layout.kinds.items()
        ]
        asked = [digest_of(function) for function in (program.waiting, program.seated)]
        settings = self.model.settings(self.rulings)
        return digest(version(), settings, frames, layout.events, layout.seats, public, asked)

    @cached_property
    def _contents(self) -> dict[str, str]:
        """A lemma about a ledger depends on how the monitors write it."""
        claims = compile_model(self.model).claims
        return {
            prop.name: digest(
                prop.form.name + " that follows" * prop.follows,
                digest_of(its),
                [digest_of(claims[one]) for one in keepers_of(self.model, prop)],
            )
            for prop, its in claims.items()
            if prop.name not in self._aside
        }

    @cached_property
    def _all_invariants(self) -> str:
        return digest(self._contents)

    @cached_property
    def _aside(self) -> frozenset[str]:
        return frozenset() if self.tries_listed else set_aside(self.listed)

    @cached_property
    def _doubted(self) -> frozenset[str]:
        return doubted_in(self.listed)

    @cached_property
    def _frames(self) -> dict[str, int]:
        return {waiting_in(cls): kind for cls, kind in compile_model(self.model).layout.kinds.items()} | {EMPTY: 0}

    @cached_property
    def _steps(self) -> dict[str, StepCode]:
        return {code.step.name: code for code in compile_model(self.model).steps}

    @property
    def _ground(self) -> Ground:
        return ground_of(self.model, tuple(sorted(self.rulings.items())), self._aside)
