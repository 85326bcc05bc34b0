"""Models, and the ways in which they come and go."""

import html
import os
import pathlib
import tempfile
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Flags, Floats, Integers, flags, frozen, indices, refuse
from ._build import Given, build
from ._convert import Transitions, by_state_first, from_transition_lists
from ._layout import ByState, Layout, States, names_of
from ._options import Seed, count_of, seed_of, with_options
from ._table import Table, as_file

Path: TypeAlias = str | os.PathLike[str]
Start: TypeAlias = int | str | ByState | None
Labels: TypeAlias = Mapping[str, States] | None
Names: TypeAlias = Iterable[object] | None


class Model:
    """A Markov decision process. It never changes, so threads and solutions can share it.

    States and actions are indexed from 0. A state without actions is terminal, and is worth 0.
    Make a model with one of the `from_` methods, or with `redoubt.load`.
    """

    def __init__(self, core: Any, start: Start = None, labels: Labels = None) -> None:
        if not isinstance(core, _core.Model):
            raise TypeError("make a model with Model.from_arrays, another from_ method or redoubt.load")
        self._core = core
        self._layout = Layout(core)
        self._reading: tuple[dict[str, Any], bool] | None = None  # how `load` read it
        for name, states in (labels or {}).items():
            core.set_label(str(name), self._layout.marks(states, f"labels[{name!r}]"))
        if start is not None:
            core.set_start(self._distribution(start))

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AttributeError(f"a model never changes, so {name} cannot be set; model.replace makes another")
        super().__setattr__(name, value)

    def _distribution(self, start: int | str | ByState) -> Floats:
        layout = self._layout
        if isinstance(start, str):
            start = {start: 1}
        elif isinstance(start, int | np.integer):
            return np.asarray(np.arange(layout.states) == indices(start, "start", layout.states, "states"), float)
        chances = layout.by_state(start, "start")
        if np.ndim(start) == 1:  # type: ignore[arg-type]
            chances[np.size(start) :] = 0  # type: ignore[arg-type]
        refuse(~(chances >= 0), chances, "start", "which is no probability")
        return chances

    @classmethod
    def from_arrays(
        cls,
        P: Any,
        R: Any,
        *,
        mask: ArrayLike | None = None,
        terminal: ArrayLike | None = None,
        start: Start = None,
        labels: Labels = None,
        states: Names = None,
        actions: Names = None,
        outcomes: Names = None,
        s_indices: ArrayLike | None = None,
        a_indices: ArrayLike | None = None,
        normalize: bool = False,
        lower: Any = None,
        upper: Any = None,
        columns: Mapping[str, Any] | None = None,
    ) -> "Model":
        """A model from dense arrays or SciPy's sparse matrices, which are copied.

        P: the chances P[s, a, t], or P[k, s, a, t] for several outcomes, or a matrix [s * A + a, t]. Nature moves
            mass among the entries that a sparse matrix stores, and among those of a dense array that are not 0.
        R: the rewards R[s, a], R[s], or one for each transition in the form of P. -inf marks a lacking action.
        mask: mask[s, a] is False where the state lacks the action.
        terminal: the states that have no actions, whatever the arrays say.
        start: a state, or each state's chance. It is uniform by default.
        labels: named sets of states, for `target` and `avoid`.
        states, actions, outcomes: their names.
        s_indices, a_indices: the state and the action of each row of a matrix P, as in QuantEcon.
        normalize: rescale rows that do not sum to one.
        lower, upper: bounds on the chances, in the form of P, which may then be None.
        columns: further numbers by name, in the form of P or R. A set's parameter takes the one of its name.
        """
        given_names = {"states": states, "actions": actions, "outcomes": outcomes}

        def names(kind: str, count: int) -> list[str] | None:
            given = given_names[kind]
            if given is None:
                return None
            if not isinstance(given, Iterable) or len(texts := [str(name) for name in given]) != count:
                raise ValueError(f"{kind} must be a list of {count} names")
            return texts

        further = {"lower": lower, "upper": upper, **(columns or {})}
        further = {name: value for name, value in further.items() if value is not None}
        return cls(build(Given(P, R, further, mask, terminal, s_indices, a_indices), names, normalize), start, labels)

    @classmethod
    def from_quantecon(cls, problem: Any, **keywords: Any) -> "Model":
        """From a DiscreteDP in either of its forms. Give its `beta` to `solve` as the discount.

        The keywords are those of `from_arrays`.
        """
        if not all(hasattr(problem, part) for part in ("Q", "R", "s_indices", "a_indices")):
            raise TypeError(f"problem must be a quantecon.markov.DiscreteDP, not {type(problem).__name__}")
        return cls.from_arrays(
            problem.Q, problem.R, s_indices=problem.s_indices, a_indices=problem.a_indices, **keywords
        )

    @classmethod
    def from_mdptoolbox(cls, P: Any, R: Any, **keywords: Any) -> "Model":
        """From P[a, s, t], or a list of one matrix for each action, and R[s, a], R[s] or R in the form of P.

        The keywords are those of `from_arrays`.
        """
        return cls.from_arrays(by_state_first(P, "P"), by_state_first(R, "R"), **keywords)

    @classmethod
    def from_gymnasium(
        cls, env: Any, *, start: Start = None, labels: Labels = None, normalize: bool = False
    ) -> "Model":
        """From an environment that keeps its table in `env.unwrapped.P`, as the toy-text ones do, with its start.

        A step that terminates in state X leads to a terminal state of its own, "(end) X". These ends come after
        the environment's states, which keep their indices. A time limit is no part of the model: give a `horizon`.
        """
        inner = getattr(env, "unwrapped", env)
        if not hasattr(inner, "P"):
            raise TypeError(
                f"env has no table of transitions: {type(inner).__name__} lacks the attribute P. "
                "Give its arrays to Model.from_arrays, or a log of its steps to redoubt.estimate"
            )
        core = from_transition_lists(inner.P, normalize)
        if start is None:
            start = getattr(inner, "initial_state_distrib", np.full(len(inner.P), 1 / len(inner.P)))
        return cls(core, start, labels)

    @classmethod
    @with_options(_core.READING_OPTIONS)
    def from_table(cls, table: Any, *, start: Start = None, labels: Labels = None, **options: Any) -> "Model":
        """From a DataFrame or a dict of columns, which mean what those of a CSV model do.

        They are state, action, next_state, probability and reward, and perhaps lower, upper, outcome, done and
        others. States that are whole numbers are indexed in ascending order.
        """
        with as_file(table, "table") as path:
            core = _core.load(path, options)
        notes = getattr(table, "attrs", {}).get("redoubt", {})
        for setting in notes.get("settings", {}).items():
            core.add_setting(*setting)
        return cls(core, notes.get("start") if start is None else start, {**notes.get("labels", {}), **(labels or {})})

    @property
    def n_states(self) -> int:
        """The number of states, with any that stand for an episode's end."""
        return self._layout.states

    @property
    def n_actions(self) -> int:
        """The number of different actions in all states."""
        return self._layout.actions

    @property
    def n_rows(self) -> int:
        """The number of pairs of a state and one of its actions."""
        return self._layout.rows

    @property
    def n_transitions(self) -> int:
        """The number of successors that the rows list."""
        return int(self._core.transitions)

    @property
    def n_outcomes(self) -> int:
        """The number of versions of the model."""
        return int(self._core.outcomes)

    @property
    def states(self) -> NDArray[Any]:
        """The name of each state."""
        return self._layout.state_names

    @property
    def actions(self) -> NDArray[Any]:
        """The name of each action."""
        return self._layout.action_names

    @cached_property
    def outcomes(self) -> NDArray[Any]:
        """The name of each outcome. It is empty for a model that has one version."""
        return names_of(self._core.outcome_names() if self.n_outcomes > 1 else [])

    @property
    def s_indices(self) -> Integers:
        """The state of each row."""
        return self._layout.row_state

    @property
    def a_indices(self) -> Integers:
        """The action of each row."""
        return self._layout.row_action

    @cached_property
    def mask(self) -> Flags:
        """mask[s, a] is True where the state has the action."""
        return frozen(self._layout.table(np.ones(self.n_rows, bool), False))

    @property
    def terminal(self) -> Flags:
        """True for each state that has no actions."""
        return self._layout.terminal

    @cached_property
    def start(self) -> Floats:
        """The chance of starting in each state."""
        return frozen(np.asarray(self._core.start()))

    @property
    def labels(self) -> dict[str, Integers]:
        """The indices of the states under each label."""
        return dict(self._core.labels())

    @property
    def variables(self) -> Table:
        """A model checker's variables, with a line for each state. False and true are 0 and 1."""
        return Table(self._core.variables())

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the further numbers on each transition, such as lower and upper."""
        return tuple(self._core.transition_arrays()["columns"])

    def index(self, state: object) -> int:
        """The index of the state with this name."""
        return self._layout.index(state, "state")

    def where(self, states: States) -> Flags:
        """True for each state that a label, a name or a condition such as "done & x > 1" stands for."""
        return self._layout.marks(states, "states")

    def to_arrays(self, *, sparse: bool = False) -> tuple[Any, Any]:
        """P and R, as `from_arrays` takes them. P is None for a model of bounds alone."""
        own = Transitions(self._layout)
        return None if own.probability is None else own.array(own.probability, sparse), own.rewards(sparse)

    def column(self, name: str, *, sparse: bool = False) -> Any:
        """One of the `columns`, in the form of P."""
        own = Transitions(self._layout)
        if name not in own.columns:
            raise KeyError(f"the model has no column {name!r}, but {list(own.columns)}")
        return own.array(own.columns[name], sparse)

    def to_table(self) -> Table:
        """A line for each transition, as `from_table` takes it. The start and the labels travel in its `attrs`."""
        table, names = Transitions(self._layout).table(), self.states.astype(str)
        table.attrs["redoubt"] = {
            "start": dict(zip(names[self.start > 0].tolist(), self.start[self.start > 0].tolist(), strict=True)),
            "labels": {label: names[states].tolist() for label, states in self.labels.items()},
            "settings": self._core.settings(),
        }
        return table

    @with_options(_core.WRITING_OPTIONS)
    def save(self, path: Path, **options: Any) -> None:
        """Writes the model as CSV, as PRISM's explicit files (.tra) or as Storm's DRN (.drn)."""
        self._core.save(os.fsdecode(path), options)

    def replace(self, *, start: Start = None, labels: Labels = None) -> "Model":
        """A copy with another start, or with further labels."""
        copy = Model(self._core.part(None, None), start, labels)
        copy._reading = self._reading
        return copy

    def part(self, states: States | None = None, *, mask: ArrayLike | None = None) -> "Model":
        """The submodel on some states, which are indexed anew, with the actions that mask[s, a] keeps."""
        layout = self._layout
        kept = None if states is None else np.flatnonzero(layout.marks(states, "states")).astype(np.uint32)
        return Model(self._core.part(kept, None if mask is None else layout.by_row(flags(mask, "mask"), "mask") > 0))

    def outcome(self, index: int | None) -> "Model":
        """One version of a model that has several, or their even mixture for None."""
        chosen = None if index is None else int(indices(index, "index", self.n_outcomes, "outcomes"))
        return Model(self._core.of_outcome(chosen))

    def with_reward(self, column: str) -> "Model":
        """The model that pays one of its columns in place of its reward."""
        return Model(_core.with_reward(self._core, column))

    def sample(self, state: ArrayLike, action: ArrayLike, *, seed: Seed = None) -> tuple[Any, Any]:
        """A next state and a reward. Arrays of states and actions give arrays, and are much faster."""
        states, actions = np.broadcast_arrays(
            indices(state, "state", self.n_states, "states"), indices(action, "action", self.n_actions, "actions")
        )
        next_states, rewards = _core.sample(self._core, states.flatten(), actions.flatten(), seed_of(seed))
        return next_states.reshape(states.shape)[()], rewards.reshape(states.shape)[()]

    def resample(self, n: int, *, seed: Seed = None) -> "Model":
        """The model of the frequencies in n draws from every row, with the same support and rewards."""
        return Model(_core.resample(self._core, count_of(n, "n"), seed_of(seed)))

    def __reduce__(self) -> tuple[Any, ...]:
        core = self._core
        questions = core.questions()
        program, properties = questions["texts"][:2]
        if program and self._reading:
            return _read_again, (program, properties, *self._reading, self.start, self.labels)
        first_row, action = core.row_arrays()
        arrays = {"first_row": first_row, "action": action, **core.transition_arrays()}
        if core.outcomes > 1:
            arrays |= {"probability": Transitions(self._layout).probability, "outcome_names": core.outcome_names()}
        for kind, names in [("state", core.state_names()), ("action", core.action_names())]:
            arrays[f"{kind}_names"] = None if names == list(map(str, range(len(names)))) else names
        sizes = core.states, core.actions, core.outcomes
        return _restore, (sizes, arrays, self.start, self.labels, core.settings(), core.valuations(), questions)

    def __repr__(self) -> str:
        parts = [f"{self.n_states:,} states", f"{self.n_actions:,} actions", f"{self.n_transitions:,} transitions"]
        parts += [f"{self.n_outcomes:,} outcomes"] * (self.n_outcomes > 1)
        parts += [
            f"{kind} {list(names)}" for kind, names in [("columns", self.columns), ("labels", self.labels)] if names
        ]
        return f"<redoubt.Model: {', '.join(parts)}>"

    def _repr_html_(self) -> str:
        lines = Transitions(self._layout).table()._repr_html_() if self.n_transitions <= 1_000_000 else ""
        return f"<p>{html.escape(repr(self)[1:-1])}</p>{lines}"


def _restore(
    sizes: tuple[int, int, int],
    arrays: dict[str, Any],
    start: Floats,
    labels: Labels,
    settings: dict[str, str],
    valuations: dict[int, str],
    questions: dict[str, Any] | None = None,
) -> Model:
    core = _core.from_arrays(*sizes, **arrays)
    if questions:
        core.set_questions(**questions)
    for setting in settings.items():
        core.add_setting(*setting)
    for valuation in valuations.items():
        core.set_valuation(*valuation)
    return Model(core, start, labels)


def _read_again(
    program: str, properties: str | None, options: dict[str, Any], rewards_unused: bool, start: Floats, labels: Labels
) -> Model:
    """A model that was read from the PRISM language travels as its text, which is far shorter than its arrays."""
    with tempfile.TemporaryDirectory() as folder:
        path, property_file = pathlib.Path(folder, "model.prism"), pathlib.Path(folder, "model.props")
        path.write_text(program, "utf-8", "surrogateescape")
        if properties is not None:
            property_file.write_text(properties, "utf-8", "surrogateescape")
        own = options | {"start": None, "property_file": None if properties is None else property_file}
        model = Model(_core.load(str(path), own, [], rewards_unused), start, labels)
    model._reading = options, rewards_unused
    return model


def layout_of(model: Model, name: str = "model") -> Layout:
    if not isinstance(model, Model):
        raise TypeError(f"{name} must be a redoubt.Model, not {type(model).__name__}; Model.from_arrays makes one")
    return model._layout


@with_options(_core.READING_OPTIONS)
def load(
    path: Path,
    *,
    start: Start | Path = None,
    labels: Labels = None,
    reward: str | int | bool | None = None,
    reward_files: Iterable[Path] = (),
    constants: Mapping[str, float | bool] | str | None = None,
    **options: Any,
) -> Model:
    """Reads a model from any file that the command line reads.

    start: as in Model.from_arrays, or the path of a table of state and probability.
    reward: the name or the number of one of the file's reward structures, or False for none.
    reward_files: state or transition rewards for a .tra file, in place of those beside it.
    constants: values for the constants of a model in the PRISM language.
    """
    if isinstance(constants, Mapping):  # a float of a sweep may stand for an integer
        constants = {name: int(x) if isinstance(x, float) and x.is_integer() else x for name, x in constants.items()}
    options.setdefault("const", constants)
    if isinstance(start, os.PathLike) or (isinstance(start, str) and os.path.isfile(start)):
        options["start"], start = start, None
    options["reward"] = None if reward is False else reward
    files = [reward_files] if isinstance(reward_files, str | os.PathLike) else reward_files
    model = Model(_core.load(os.fsdecode(path), options, list(map(os.fsdecode, files)), reward is False), start, labels)
    model._reading = options, reward is False
    return model
