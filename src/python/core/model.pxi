# Models: from arrays and files, and back.
from libc.signal cimport sig_atomic_t

import sys

cdef extern from "<redoubt/inspect.h>" nogil:
    const char *RDT_END
    ctypedef struct rdt_model
    ctypedef struct rdt_layout:
        cbool bounds_only, normalize
        size_t column_count
        const char *const *columns
    ctypedef struct rdt_arrays:
        size_t size, states, actions, outcomes
        const uint32_t *first_row
        const uint32_t *action
        const cbool *available
        const double *row_reward
        const uint32_t *first_transition
        const uint32_t *next_state
        const uint32_t *outcome
        const double *probability
        const double *reward
        const double *const *columns
        const char *const *state_names
        const char *const *action_names
        const char *const *outcome_names
    ctypedef struct rdt_reading:
        size_t reward_file_count
        const char *const *reward_files
        cbool rewards_unused, outline
        void (*progress)(void *, size_t, size_t) noexcept
        const sig_atomic_t *interrupted
    ctypedef struct rdt_questions:
        size_t size, paid_structure
        const char *title[4]
        const char *text[4]
        cbool cut_short
        const char *reward_structures
        const char *misspelling
    ctypedef struct rdt_writing:
        pass
    const rdt_option_table *rdt_reading_table()
    const rdt_option_table *rdt_writing_table()

    rdt_model *rdt_model_from_arrays(const rdt_arrays *, const rdt_layout *, rdt_error *)
    rdt_model *rdt_model_load(const char *, const rdt_reading *, rdt_error *)
    rdt_model *rdt_model_part(const rdt_model *, const uint32_t *, size_t, const cbool *, rdt_error *)
    rdt_model *rdt_model_of_outcome(const rdt_model *, size_t, rdt_error *)
    cbool rdt_model_save(const rdt_model *, const char *, const rdt_writing *, rdt_error *)
    void rdt_model_free(rdt_model *)
    void rdt_model_arrays(const rdt_model *, rdt_arrays *, uint32_t *, double *)
    size_t rdt_model_states(const rdt_model *)
    size_t rdt_model_actions(const rdt_model *)
    size_t rdt_model_rows(const rdt_model *)
    size_t rdt_model_transitions(const rdt_model *)
    size_t rdt_model_outcomes(const rdt_model *)
    size_t rdt_model_first_row(const rdt_model *, size_t)
    size_t rdt_model_action(const rdt_model *, size_t)
    const char *rdt_model_state_name(const rdt_model *, size_t)
    const char *rdt_model_name_of_action(const rdt_model *, size_t)
    const char *rdt_model_outcome_name(const rdt_model *, size_t)
    size_t rdt_model_find_state(const rdt_model *, const char *)
    size_t rdt_model_find_row(const rdt_model *, size_t, const char *)
    size_t rdt_model_columns(const rdt_model *)
    const char *rdt_model_column_name(const rdt_model *, size_t)
    const double *rdt_model_column(const rdt_model *, const char *)
    double rdt_model_start(const rdt_model *, size_t)
    cbool rdt_model_set_start(rdt_model *, const double *, rdt_error *)
    size_t rdt_model_labels(const rdt_model *)
    const char *rdt_model_label_name(const rdt_model *, size_t)
    const uint32_t *rdt_model_label_states(const rdt_model *, size_t, size_t *)
    cbool rdt_model_set_label(rdt_model *, const char *, const cbool *, rdt_error *)
    cbool rdt_model_mark(const rdt_model *, const char *, cbool *, rdt_error *)
    void rdt_model_questions(const rdt_model *, rdt_questions *)
    cbool rdt_model_set_questions(rdt_model *, const rdt_questions *, rdt_error *)
    const double *rdt_model_structure(const rdt_model *, size_t, const char **)
    cbool rdt_model_add_structure(rdt_model *, const char *, const double *, rdt_error *)
    const char *rdt_model_setting_name(size_t)
    const char *rdt_model_setting_text(const rdt_model *, size_t)
    cbool rdt_model_add_setting(rdt_model *, const char *, rdt_error *)
    size_t rdt_model_variables(const rdt_model *)
    const char *rdt_model_variable_name(const rdt_model *, size_t)
    cbool rdt_model_variable_values(const rdt_model *, size_t, double *)
    const char *rdt_model_variable_text(const rdt_model *, size_t, size_t, char *)
    size_t rdt_model_valuation_text(const rdt_model *, size_t, char *, size_t)
    cbool rdt_model_set_valuation(rdt_model *, size_t, const char *, rdt_error *)

END = text_of(RDT_END)
READING_OPTIONS = described(rdt_reading_table())
WRITING_OPTIONS = described(rdt_writing_table())


cdef class Model:
    """Owns an rdt_model. The Python half changes it only before anybody else can see it."""

    cdef rdt_model *c
    cdef readonly size_t states, actions, rows, transitions, outcomes

    def __init__(self):
        raise TypeError("a model comes from arrays or from a file")

    def __dealloc__(self):
        rdt_model_free(self.c)

    cdef rdt_arrays own_arrays(self, uint32_t *first_transition, double *row_reward) noexcept:
        cdef rdt_arrays arrays
        arrays.size = sizeof(arrays)
        rdt_model_arrays(self.c, &arrays, first_transition, row_reward)
        return arrays

    def row_arrays(self):
        """Each state's first row, and each row's action."""
        cdef rdt_arrays arrays = self.own_arrays(NULL, NULL)
        return (view(arrays.first_row, self.states + 1, cnp.NPY_UINT32, self),
                view(arrays.action, self.rows, cnp.NPY_UINT32, self))

    def transition_arrays(self):
        """The other keywords of from_arrays that give this model's numbers."""
        first, row_reward = np.empty(self.rows + 1, np.uint32), np.empty(self.rows)
        cdef rdt_arrays arrays = self.own_arrays(<uint32_t *>cnp.PyArray_DATA(first),
                                                 <double *>cnp.PyArray_DATA(row_reward))
        cdef const char *name
        columns = {}
        for i in range(rdt_model_columns(self.c)):
            name = rdt_model_column_name(self.c, i)
            columns[text_of(name)] = view(rdt_model_column(self.c, name), self.transitions, cnp.NPY_DOUBLE, self)
        return dict(first_transition=first, row_reward=row_reward, columns=columns,
                    next_state=view(arrays.next_state, self.transitions, cnp.NPY_UINT32, self),
                    outcome=view(arrays.outcome, self.transitions, cnp.NPY_UINT32, self),
                    probability=view(arrays.probability, self.transitions, cnp.NPY_DOUBLE, self),
                    reward=view(arrays.reward, self.transitions, cnp.NPY_DOUBLE, self))

    def state_names(self):
        return [text_of(rdt_model_state_name(self.c, i)) for i in range(self.states)]

    def action_names(self):
        return [text_of(rdt_model_name_of_action(self.c, i)) for i in range(self.actions)]

    def outcome_names(self):
        return [text_of(rdt_model_outcome_name(self.c, i)) for i in range(self.outcomes)]

    def find_state(self, name):
        kept = []
        cdef size_t state = rdt_model_find_state(self.c, c_text(name, kept))
        return None if state == RDT_NONE else state

    def start(self):
        start = np.empty(self.states)
        cdef double *chances = <double *>cnp.PyArray_DATA(start)
        for state in range(self.states):
            chances[state] = rdt_model_start(self.c, state)
        return start

    def set_start(self, chances not None):
        cdef rdt_error error
        require(rdt_model_set_start(self.c, doubles(chances, self.states, "start"), &error), &error)

    def labels(self):
        cdef size_t count = 0
        cdef const uint32_t *states
        labels = {}
        for i in range(rdt_model_labels(self.c)):
            states = rdt_model_label_states(self.c, i, &count)
            labels[text_of(rdt_model_label_name(self.c, i))] = (
                view(states, count, cnp.NPY_UINT32, self).astype(np.intp) if count else np.empty(0, np.intp))
        return labels

    def set_label(self, str name not None, marked not None):
        cdef rdt_error error
        kept = []
        require(rdt_model_set_label(self.c, c_text(name, kept), flags(marked, self.states, name), &error), &error)

    def mark(self, str names not None):
        cdef rdt_error error
        kept, marked = [], np.zeros(self.states, bool)
        require(rdt_model_mark(self.c, c_text(names, kept), <cbool *>cnp.PyArray_DATA(marked), &error), &error)
        return marked

    def questions(self):
        """The keywords of set_questions that give this model's."""
        cdef rdt_questions own
        cdef const char *name = NULL
        own.size = sizeof(own)
        rdt_model_questions(self.c, &own)
        structures = []
        while rewards := rdt_model_structure(self.c, len(structures), &name):
            structures.append((text_of(name), copy_of(rewards, self.rows, cnp.NPY_DOUBLE)))
        return dict(titles=[text_of(own.title[i]) for i in range(4)], texts=[text_of(own.text[i]) for i in range(4)],
                    cut_short=own.cut_short, offered=text_of(own.reward_structures), paid=own.paid_structure,
                    misspelling=text_of(own.misspelling), structures=structures)

    def set_questions(self, titles, texts, cut_short, offered, paid, misspelling, structures):
        cdef rdt_error error
        cdef rdt_questions given
        kept = []
        given.size, given.cut_short, given.paid_structure = sizeof(given), cut_short, paid
        given.reward_structures, given.misspelling = c_text(offered, kept), c_text(misspelling, kept)
        for i in range(4):
            given.title[i], given.text[i] = c_text(titles[i], kept), c_text(texts[i], kept)
        require(rdt_model_set_questions(self.c, &given, &error), &error)
        for name, rewards in structures:
            require(rdt_model_add_structure(self.c, c_text(name, kept), doubles(rewards, self.rows, name), &error),
                    &error)

    def settings(self):
        cdef size_t i = 0
        settings = {}
        while rdt_model_setting_name(i):
            if rdt_model_setting_text(self.c, i):
                settings[text_of(rdt_model_setting_name(i))] = text_of(rdt_model_setting_text(self.c, i))
            i += 1
        return settings

    def add_setting(self, name, value):
        cdef rdt_error error
        kept = []
        require(rdt_model_add_setting(self.c, c_text(f"{name}={value}", kept), &error), &error)

    def variables(self):
        """Each variable's values by state: numbers, with NaN for none, or else texts."""
        cdef char spare[32]
        cdef double[::1] numbers
        columns = {}
        for i in range(rdt_model_variables(self.c)):
            numbers = column = np.empty(self.states)
            if not rdt_model_variable_values(self.c, i, &numbers[0]):
                column = np.array([text_of(rdt_model_variable_text(self.c, s, i, spare)) for s in range(self.states)])
            columns[text_of(rdt_model_variable_name(self.c, i))] = column
        return columns

    def valuations(self):
        """The variables of each state that has any, as x=1&y=2."""
        cdef size_t size = 0, length
        cdef char *text = NULL
        kept, valuations = [], {}
        for state in range(self.states):
            length = rdt_model_valuation_text(self.c, state, text, size)
            if length >= size:
                size = 2 * length + 1
                text = <char *>room(size, kept)
                rdt_model_valuation_text(self.c, state, text, size)
            if length:
                valuations[state] = text_of(text)
        return valuations

    def set_valuation(self, size_t state, str text not None):
        cdef rdt_error error
        kept = []
        self.check_state(state)
        require(rdt_model_set_valuation(self.c, state, c_text(text, kept), &error), &error)

    cdef int check_state(self, size_t state) except -1:
        if state >= self.states:
            raise IndexError(f"there are {self.states} states, so none has the index {state}")
        return 0

    def part(self, states, rows):
        cdef rdt_error error
        cdef size_t count = self.states if states is None else len(states)
        cdef const uint32_t *kept_states = indices(states, count, "states")
        cdef const cbool *kept_rows = flags(rows, self.rows, "mask")
        with nogil:
            made = rdt_model_part(self.c, kept_states, count, kept_rows, &error)
        return model_of(made, &error)

    def of_outcome(self, outcome):
        cdef rdt_error error
        cdef size_t index = RDT_NONE if outcome is None else <size_t>outcome
        with nogil:
            made = rdt_model_of_outcome(self.c, index, &error)
        return model_of(made, &error)

    def save(self, str path not None, dict options):
        cdef rdt_error error
        cdef rdt_writing writing
        kept = []
        cdef const char *file = c_text(path, kept)
        fill(rdt_writing_table(), &writing, sizeof(writing), options, kept)
        with nogil:
            done = rdt_model_save(self.c, file, &writing, &error)
        require(done, &error)


cdef Model model_of(rdt_model *made, const rdt_error *error):
    """Takes over the result of a call that makes a model, or raises that call's error."""
    require(made != NULL, error)
    cdef Model model = Model.__new__(Model)
    model.c = made
    model.states, model.actions, model.rows = rdt_model_states(made), rdt_model_actions(made), rdt_model_rows(made)
    model.transitions, model.outcomes = rdt_model_transitions(made), rdt_model_outcomes(made)
    return model


def rows_of_pairs(s_indices not None, a_indices not None, size_t states):
    """The keywords first_row and action, and the number of actions. None unless the indices are valid and
    the states ascend."""
    cdef size_t count = s_indices.size, row, state, earlier = 0, largest = 0
    cdef const size_t *given_state = <size_t *>address(s_indices, cnp.NPY_INTP, count, "s_indices")
    cdef const size_t *given_action = <size_t *>address(a_indices, cnp.NPY_INTP, count, "a_indices")
    first_row, action = np.zeros(states + 1, np.uint32), np.empty(count, np.uint32)
    cdef uint32_t *first = <uint32_t *>cnp.PyArray_DATA(first_row)
    cdef uint32_t *narrow = <uint32_t *>cnp.PyArray_DATA(action)
    for row in range(count):
        state = given_state[row]
        if state < earlier or state >= states:
            return None
        earlier, first[state + 1] = state, row + 1
        largest, narrow[row] = max(largest, given_action[row]), given_action[row]
    for state in range(states):
        if not first[state + 1]:
            first[state + 1] = first[state]
    return None if largest >= INT32_MAX else (dict(first_row=first_row, action=action), largest + 1)


def from_arrays(size_t states, size_t actions, size_t outcomes=1, *, first_row=None, action=None, available=None,
                row_reward=None, first_transition=None, next_state=None, outcome=None, probability=None,
                reward=None, dict columns={}, state_names=None, action_names=None, outcome_names=None,
                bint normalize=False):
    """The keywords are the members of rdt_arrays."""
    cdef rdt_error error
    cdef rdt_arrays given
    cdef rdt_layout layout
    kept = []
    memset(&given, 0, sizeof(given))
    memset(&layout, 0, sizeof(layout))
    given.size, given.states, given.actions, given.outcomes = sizeof(given), states, actions, outcomes

    given.first_row = indices(first_row, states + 1, "first_row")
    cdef size_t rows = given.first_row[states] if given.first_row else states * actions
    given.action = indices(action, rows, "actions")
    given.available = flags(available, rows, "mask")
    given.row_reward = doubles(row_reward, rows, "R")

    given.first_transition = indices(first_transition, rows + 1, "P.indptr")
    cdef size_t count = given.first_transition[rows] if given.first_transition else outcomes * rows * states
    given.next_state = indices(next_state, count, "P.indices")
    given.outcome = indices(outcome, count, "outcomes")
    given.probability = doubles(probability, count, "P")
    given.reward = doubles(reward, count, "R")
    cdef const double **values = <const double **>room(len(columns) * sizeof(double *), kept)
    for i, (name, column) in enumerate(columns.items()):
        values[<size_t>i] = doubles(column, count, name)
    given.columns = values

    given.state_names = c_texts(state_names, states, kept)
    given.action_names = c_texts(action_names, actions, kept)
    given.outcome_names = c_texts(outcome_names, outcomes, kept)
    layout.bounds_only, layout.normalize = probability is None, normalize
    layout.column_count, layout.columns = len(columns), c_texts(list(columns), len(columns), kept)
    with nogil:
        made = rdt_model_from_arrays(&given, &layout, &error)
    return model_of(made, &error)


cdef void show_exploration(void *context, size_t explored, size_t found) noexcept with gil:
    print(f"redoubt: exploring: {explored} states done, {found} found", file=sys.stderr)


def load(str path not None, dict options, list reward_files=[], bint rewards_unused=False, bint outline=False):
    cdef rdt_error error
    cdef rdt_reading reading
    kept = []
    cdef const char *file = c_text(path, kept)
    fill(rdt_reading_table(), &reading, sizeof(reading), options, kept)
    reading.rewards_unused, reading.outline = rewards_unused, outline
    reading.reward_file_count, reading.reward_files = len(reward_files), c_texts(reward_files, len(reward_files), kept)
    cdef Call call = Call()
    reading.progress, reading.interrupted = show_exploration, &call.interrupted
    with call:
        with nogil:
            made = rdt_model_load(file, &reading, &error)
        return model_of(made, &error)
