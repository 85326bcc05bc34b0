import pickle
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy as np
import pandas
import pytest
import scipy.sparse
from conftest import near, oracle_q, random_arrays, refused

import redoubt
from redoubt import Model


def values(model, **options):
    return redoubt.solve(model, **{"discount": 0.8, "set": "l1:radius=0.3", **options}).values


def by_transition(P, seed=1):
    return np.random.default_rng(seed).normal(size=P.shape) * (P > 0)


def pairs(P, R, order, matrix):
    state, action = np.divmod(order, R.shape[1])
    return Model.from_arrays(matrix(P[state, action]), R[state, action], s_indices=state, a_indices=action)


def wide_indices(P):
    matrix = scipy.sparse.csr_array(P.reshape(-1, len(P)))
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int64), matrix.indptr.astype(np.int64)
    return matrix


def long_table(P, R):
    s, a, t = np.nonzero(P)
    return {"state": s, "action": a, "next_state": t, "probability": P[s, a, t], "reward": R[s, a]}


SHUFFLED = np.random.default_rng(2).permutation(18)
FORMS = {
    "dense": Model.from_arrays,
    "lists": lambda P, R: Model.from_arrays(P.tolist(), R.tolist()),
    "fortran": lambda P, R: Model.from_arrays(np.asfortranarray(P), np.asfortranarray(R)),
    "big-endian": lambda P, R: Model.from_arrays(P.astype(">f8"), R.astype(">f8")),
    "reward by transition": lambda P, R: Model.from_arrays(P, np.broadcast_to(R[..., None], P.shape)),
    "matrix": lambda P, R: Model.from_arrays(P.reshape(-1, 6), R.ravel()),
    "csr": lambda P, R: Model.from_arrays(scipy.sparse.csr_matrix(P.reshape(-1, 6)), R),
    "csc": lambda P, R: Model.from_arrays(scipy.sparse.csc_array(P.reshape(-1, 6)), R),
    "coo in three dimensions": lambda P, R: Model.from_arrays(scipy.sparse.coo_array(P), R),
    "64-bit indices": lambda P, R: Model.from_arrays(wide_indices(P), R),
    "pairs": lambda P, R: pairs(P, R, np.arange(18), scipy.sparse.csr_array),
    "shuffled pairs": lambda P, R: pairs(P, R, SHUFFLED, scipy.sparse.csr_array),
    "shuffled dense pairs": lambda P, R: pairs(P, R, SHUFFLED, np.array),
    "quantecon": lambda P, R: Model.from_quantecon(SimpleNamespace(Q=P, R=R, s_indices=None, a_indices=None)),
    "mdptoolbox": lambda P, R: Model.from_mdptoolbox(P.transpose(1, 0, 2), R),
    "sparse mdptoolbox": lambda P, R: Model.from_mdptoolbox([scipy.sparse.csr_matrix(P[:, a]) for a in range(3)], R),
    "columns": lambda P, R: Model.from_table(long_table(P, R)),
    "pandas": lambda P, R: Model.from_table(pandas.DataFrame(long_table(P, R)).sample(frac=1, random_state=0)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_model(form, arrays):
    model = FORMS[form](*arrays)
    near(redoubt.solve(model, discount=0.8, set="l1:radius=0.3").q, oracle_q(*arrays, 0.8, 0.3))
    for got, given in zip(model.to_arrays(), arrays, strict=True):
        near(got, given, 1e-15)


def test_rewards_by_transition_in_every_form(arrays):
    P, R = arrays[0], by_transition(arrays[0])
    near(values(Model.from_arrays(P, R), set=None), oracle_q(P, (P * R).sum(-1), 0.8).max(1))
    matrix = scipy.sparse.csr_array(P.reshape(-1, 6))
    for model in [
        Model.from_arrays(matrix, R),
        Model.from_arrays(matrix, scipy.sparse.csr_array(R.reshape(-1, 6))),
        Model.from_arrays(matrix, scipy.sparse.csr_array(R.reshape(-1, 6) + (P.reshape(-1, 6) == 0))),
        Model.from_mdptoolbox(P.transpose(1, 0, 2), R.transpose(1, 0, 2)),
    ]:
        near(model.to_arrays()[1], R, 0)


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("varied", [False, True])
def test_lacking_actions_go_there_and_back(arrays, sparse, varied):
    P, R = arrays[0], by_transition(arrays[0]) if varied else arrays[1]
    mask = np.random.default_rng(3).random((6, 3)) < 0.6
    mask[2], mask[0] = False, True
    P[~mask] = np.nan
    model = Model.from_arrays(P, R, mask=mask)
    again = Model.from_arrays(*model.to_arrays(sparse=sparse))
    assert (again.mask == mask).all()
    assert (again.terminal == ~mask.any(1)).all()
    near(values(again), values(model), 1e-12)
    solution = redoubt.solve(model, discount=0.8)
    assert solution.actions[2] == -1 and not solution.policy[~mask].any()
    assert (solution.q[~mask & ~model.terminal[:, None]] == -np.inf).all()
    near(solution.q.max(1), solution.values)


def test_only_stored_zeros_are_open_to_nature():
    P, R = np.array([[[1.0, 0.0]], [[0.0, 1.0]]]), np.array([1.0, 0.0])
    stored = scipy.sparse.csr_array(([1.0, 0.0, 1.0], [0, 1, 1], [0, 2, 3]))
    with pytest.warns(UserWarning):
        near(values(Model.from_arrays(P, R))[0], 1 / (1 - 0.8))
    near(values(Model.from_arrays(stored, R))[0], 1 / (1 - 0.8 * 0.85))


def test_bounds(arrays):
    P, R = arrays
    lower, upper = np.maximum(P - 0.1, 0), np.minimum(P + 0.1, 1) * (P > 0)
    expected = values(Model.from_arrays(P, R), set="interval:radius=0.1")
    matrices = [scipy.sparse.csr_array(each.reshape(-1, 6)) for each in (P, lower, upper)]
    for nominal, low, high in [(P, lower, upper), (None, lower, upper), matrices, (None, *matrices[1:])]:
        model = Model.from_arrays(nominal, R, lower=low, upper=high)
        near(values(model, set=None), expected)
        near(model.column("upper"), upper, 0)


def test_outcomes():
    versions = np.array([random_arrays(seed=seed)[0] for seed in range(3)])
    model = Model.from_arrays(versions, random_arrays()[1], outcomes=["dry", "wet", "icy"])
    assert list(model.outcomes) == ["dry", "wet", "icy"]
    near(model.to_arrays()[0], versions, 1e-15)
    near(model.outcome(1).to_arrays()[0], versions[1], 1e-15)
    near(model.outcome(None).to_arrays()[0], versions.mean(0), 1e-15)


def pickled(model):
    return pickle.loads(pickle.dumps(model))


def tabled(model):
    return Model.from_table(model.to_table().to_pandas())


def saved(model):
    model.save("model.csv")
    return redoubt.load(Path("model.csv"))


@pytest.mark.parametrize("trip", [pickled, tabled, saved])
def test_everything_comes_along(trip):
    P = np.array([random_arrays(seed=seed)[0] for seed in range(2)])
    model = Model.from_arrays(
        P,
        by_transition(P),
        states=["low", "a,b", 'say "x"', "é", "7", "top"],
        actions=["run", "fix", "wait"],
        start={"low": 0.25, "top": 0.75},
        labels={"goal": [3, 5]},
        columns={"fuel": np.arange(18).reshape(6, 3)},
    )
    again = trip(model)
    assert list(again.states) == ["low", "a,b", 'say "x"', "é", 7, "top"]
    assert list(again.actions) == ["run", "fix", "wait"] and list(again.labels["goal"]) == [3, 5]
    near(again.start, [0.25, 0, 0, 0, 0, 0.75], 0)
    near(again.column("fuel"), model.column("fuel"), 0)
    near(values(again, set=None), values(model, set=None), 1e-12)


def test_a_checkers_variables_survive_a_pickle():
    Path("m.tra").write_text("2 2 2\n0 0 1 1\n1 0 1 1\n")
    Path("m.sta").write_text("(x)\n0:(4)\n1:(7)\n")
    assert list(pickled(redoubt.load("m.tra")).where("x > 5")) == [False, True]


def test_a_programs_formulas_and_properties_survive_a_pickle():
    Path("m.prism").write_text("""mdp const double p; formula won = x = 1;
        module coin x : [0..2]; [] x = 0 -> p : (x' = 1) + 1 - p : (x' = 2); endmodule""")
    Path("m.props").write_text('"win": Pmax=? [F won];')
    stored = pickle.dumps(redoubt.load("m.prism", constants={"p": 0.3}, property="win").replace(labels={"a": [1]}))
    Path("m.prism").unlink(), Path("m.props").unlink()
    again = pickled(pickle.loads(stored))
    near(redoubt.solve(again, property="win").initial_value, 0.3)
    assert list(again.labels["a"]) == [1]


@pytest.mark.parametrize("derive", [Model.part, lambda model: model.outcome(None), lambda model: model.resample(10**9)])
def test_a_derived_model_keeps_its_questions_in_a_pickle(derive):
    Path("m.prism").write_text("""mdp const double p; formula won = x = 1;
        module coin x : [0..2]; [] x = 0 -> p : (x' = 1) + 1 - p : (x' = 2); endmodule
        rewards "time" x = 0 : 2; endrewards rewards "fuel" x = 0 : 5; endrewards""")
    Path("m.props").write_text('"win": Pmax=? [F won]; "fuel": R{"fuel"}min=? [F x > 0];')
    whole = pickled(derive(redoubt.load("m.prism", constants={"p": 0.3}, property_file="m.props")))
    assert redoubt.solve(whole, property="win").initial_value == pytest.approx(0.3, abs=1e-3)
    near(redoubt.solve(whole, property="fuel").initial_value, 5)
    partial = pickled(derive(redoubt.load("m.prism", constants={"p": 0.3}, property="win")))
    assert redoubt.solve(partial).initial_value == pytest.approx(0.3, abs=1e-3)
    with pytest.raises(ValueError, match="explored only as far"):
        redoubt.solve(partial, property="Pmax=? [F x = 2]")


def test_an_explicit_model_keeps_its_properties_in_a_pickle():
    Path("m.tra").write_text("3 1 2\n0 0 1 0.3\n0 0 2 0.7\n")
    Path("m.lab").write_text('0="init" 1="goal"\n0: 0\n1: 1\n')
    Path("m.props").write_text('"win": Pmax=? [F "goal"];')
    near(redoubt.solve(pickled(redoubt.load("m.tra", property="win"))).initial_value, 0.3)


def test_a_misspelt_state_is_still_refused_after_a_pickle():
    Path("m.csv").write_text("state,action,next_state,probability,reward\nhome,go,Home,1,1\n")
    with pytest.raises(ValueError, match="looks like the state"):
        redoubt.solve(pickled(redoubt.load("m.csv")), discount=0.9)


def test_tables_name_their_columns_and_their_ends():
    steps = {"s": [0, 0, 1], "a": [0, 0, 0], "sp": [0, 1, 1], "p": [0.5, 0.5, 1], "r": [1, 3, 9]}
    names = {"state": "s", "action": "a", "next_state": "sp", "probability": "p", "reward": "r"}
    model = Model.from_table(pandas.DataFrame({**steps, "done": [False, True, False]}), columns=names)
    assert list(model.states) == [0, 1, "(end) 1"]
    near(redoubt.solve(model, discount=0.5, set="nominal").values, [2 / 0.75, 18, 0])


def test_parts_and_copies(arrays, model):
    only_first = np.arange(18).reshape(6, 3) % 3 == 0
    near(values(model.part(mask=only_first)), values(Model.from_arrays(arrays[0][:, :1], arrays[1][:, :1])))
    assert model.replace(start=4).start[4] == 1 and model.start[4] == pytest.approx(1 / 6)
    with refused(AttributeError, "model.replace"):
        model.start = np.eye(6)[0]
    chain = Model.from_arrays(np.eye(3)[[1, 2, 1], None], [1, 2, 3]).part([1, 2])
    assert list(chain.states) == [1, 2] and list(chain.to_arrays()[1][:, 0]) == [2, 3]


def test_frozen_lake_keeps_its_ends_apart():
    model = Model.from_gymnasium(gymnasium.make("FrozenLake-v1"))
    assert list(model.states) == [*range(16), *(f"(end) {stop}" for stop in (5, 7, 11, 12, 15))]
    near(redoubt.solve(model, objective="total").initial_value, 14 / 17)
    near(redoubt.solve(model, objective="reach", target=15).initial_value, 14 / 17)
    robust = redoubt.solve(model, discount=0.99, set=redoubt.Set("l1", radius=np.full((16, 4), 0.1)))
    near(redoubt.evaluate(model, robust.actions[:16], discount=0.99, set="l1:radius=0.1").values, robust.values)


def test_an_end_stops_what_the_table_would_go_on_with():
    model = Model.from_gymnasium(gymnasium.make("CliffWalking-v1"))
    near(redoubt.solve(model, objective="total").initial_value, -13)


def changed(array, index, value):
    array = array.copy()
    array[index] = value
    return array


def broken(P, **parts):
    matrix = scipy.sparse.csr_array(P.reshape(-1, 6))
    for name, (index, value) in parts.items():
        getattr(matrix, name)[index] = value
    return matrix


P, R = random_arrays(successors=6)
ROWS = {"s_indices": np.arange(18) // 3, "a_indices": np.arange(18) % 3}


@pytest.mark.parametrize(
    ("given", "kind", "message"),
    [
        ({"P": changed(P, (1, 2, 3), -0.5)}, ValueError, "P[1, 2, 3] is -0.5"),
        ({"P": changed(P, (1, 2, 3), np.nan)}, ValueError, "P[1, 2, 3] is nan"),
        ({"P": changed(P, (4, 0), 0.1)}, ValueError, "P[4, 0] sums to 0.6"),
        ({"P": changed(P, (4, 0), 0)}, ValueError, "P[4, 0] sums to 0, not 1; mask"),
        ({"P": P[:, :, :5]}, ValueError, "P must have the shape"),
        ({"P": P.transpose(1, 0, 2)}, ValueError, "from_mdptoolbox"),
        ({"P": np.zeros((0, 0, 0))}, ValueError, "P must have the shape"),
        ({"P": 1.0}, ValueError, "P must have the shape"),
        ({"P": P.astype(complex)}, TypeError, "P must hold real numbers"),
        ({"P": P.astype(str)}, TypeError, "P must hold real numbers"),
        ({"P": [[[1.0], [0.5, 0.5]]]}, ValueError, "P must be a rectangular array"),
        ({"P": None}, TypeError, "P may be None only"),
        ({"P": broken(P, data=(8, np.inf))}, ValueError, "P[1, 2] is inf"),
        ({"P": broken(P, indices=(8, 6))}, ValueError, "P.indices[8] is 6"),
        ({"P": broken(P, indices=(8, -1))}, ValueError, "P.indices[8] is -1"),
        ({"P": broken(P, indptr=(18, 999))}, ValueError, "P.indices must have 999"),
        ({"P": broken(P, indptr=(3, 999))}, ValueError, "P.indptr[3] is 999"),
        ({"R": changed(R, (5, 1), np.nan)}, ValueError, "R[5, 1] is nan"),
        ({"R": changed(R, (5, 1), np.inf)}, ValueError, "R[5, 1] is inf"),
        ({"R": changed(P, (5, 1, 2), -np.inf)}, ValueError, "R[5, 1, 2] is -inf"),
        ({"R": R.T}, ValueError, "R must have the shape (6, 3) or (6, 3, 6), not (3, 6)"),
        ({"R": None}, TypeError, "R must hold real numbers"),
        ({"mask": np.ones((3, 6), bool)}, ValueError, "mask must have the shape"),
        ({"mask": np.full((6, 3), 2)}, ValueError, "mask[0, 0] is 2"),
        ({"terminal": [1, 6]}, ValueError, "terminal[1] is 6"),
        ({"start": 6}, ValueError, "start is 6"),
        ({"start": [1, 0]}, ValueError, "start must have the shape (6,)"),
        ({"start": [2, -1, 0, 0, 0, 0]}, ValueError, "start[1] is -1"),
        ({"labels": {"goal": [-1]}}, ValueError, "labels['goal'][0] is -1"),
        ({"states": "abc"}, ValueError, "states must be a list of 6 names"),
        ({"actions": ["a", "b", "a"]}, ValueError, "both named 'a'"),
        ({"lower": changed(P / 2, (1, 1, 1), 2), "upper": P}, ValueError, "lower"),
        ({"P": P.reshape(18, 6), **ROWS, "s_indices": np.arange(18)}, ValueError, "s_indices[6] is 6"),
        ({"P": P.reshape(18, 6), **ROWS, "R": R.ravel(), "a_indices": np.zeros(18, int)}, ValueError, "given twice"),
    ],
)
def test_bad_arrays_are_named(given, kind, message):
    with refused(kind, message):
        Model.from_arrays(**{"P": P, "R": R, **given})


def test_bad_tables_and_files_are_named(arrays):
    table = long_table(*arrays)
    with refused(ValueError, "table, row 5"):
        Model.from_table({**table, "probability": changed(table["probability"], 5, -1)})
    with refused(ValueError, "table, row 3"):
        Model.from_table(pandas.DataFrame({**table, "reward": changed(table["reward"], 3, np.nan)}))
    with refused(ValueError, "differ in length"):
        Model.from_table({**table, "reward": [1]})
    with refused(FileNotFoundError, "absent.csv"):
        redoubt.load("absent.csv")
    with refused(TypeError, "did you mean 'normalize'"):
        redoubt.load("absent.csv", normalise=True)
    with refused(TypeError, "lacks the attribute P"):
        Model.from_gymnasium(gymnasium.make("CartPole-v1"))
