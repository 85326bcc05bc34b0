# Whole models: joining them, boxes of parameters, and the gradient in the chances.

cdef extern from "<redoubt/across.h>" nogil:
    ctypedef struct rdt_across_result:
        double gap
        size_t nodes, models, parameters
        double *returns
        double *weights
        double *point
    ctypedef rdt_model *rdt_model_function(void *, const double *, rdt_error *) noexcept
    ctypedef struct rdt_box:
        size_t size, count
        const char *const *names
        const double *low
        const double *high
        cbool affine
        rdt_model_function *function
        void *context

    rdt_model *rdt_model_join(const rdt_model *const *, const char *const *, size_t, rdt_error *)
    cbool rdt_chance_gradient(const rdt_model *, const rdt_options *, const rdt_schedule *, double *, rdt_error *)


def join(list models not None, list names):
    cdef rdt_error error
    cdef size_t count = len(models)
    kept = []
    cdef const rdt_model **pointers = <const rdt_model **>room(count * sizeof(void *), kept)
    for i in range(count):
        pointers[i] = (<Model?>models[i]).c
    return model_of(rdt_model_join(pointers, c_texts(names, count, kept), count, &error), &error)


@cython.no_gc_clear
cdef class Box:
    """An rdt_box for one request, which keeps it last. Its function takes an array and gives a Model."""

    cdef rdt_box c
    cdef object function
    cdef list names, kept, failures

    def __init__(self, Request request not None, list names not None, low, high, bint affine, function):
        self.function, self.kept, self.failures = function, [low, high], request.failures
        self.names = names
        self.c.size, self.c.count, self.c.affine = sizeof(self.c), len(names), affine
        self.c.names = c_texts(names, len(names), self.kept)
        self.c.low, self.c.high = doubles(low, len(names), "low"), doubles(high, len(names), "high")
        self.c.function, self.c.context = model_at, <void *>self
        request.options.box = &self.c
        request.kept.append(self)


cdef rdt_model *model_at(void *context, const double *point, rdt_error *error) noexcept with gil:
    """Python keeps its model, so the library gets a copy."""
    cdef Box box = <Box>context
    cdef Model model
    try:
        model = box.function(copy_of(point, box.c.count, cnp.NPY_DOUBLE))
        return rdt_model_part(model.c, NULL, 0, NULL, error)
    except BaseException as failure:
        box.failures.append(failure)
        refuse(error, RDT_SYSTEM, "its function raised an exception")
        return NULL


def across_results(Solution solution not None):
    """The results that only a solution across whole models has."""
    cdef rdt_across_result *result = <rdt_across_result *>solution.c.across
    if not result:
        return {}
    found = dict(gap=result.gap, nodes=result.nodes)
    if result.point:
        point = copy_of(result.point, result.parameters, cnp.NPY_DOUBLE)
        found["parameters"] = dict(zip((<Box>solution.request.kept[-1]).names, point.tolist()))
    else:
        found["returns"] = view(result.returns, result.models, cnp.NPY_DOUBLE, solution)
        found["weights"] = view(result.weights, result.models, cnp.NPY_DOUBLE, solution)
    return found


def chance_gradient(Request request not None, Schedule policy not None):
    """By transition."""
    cdef rdt_error error
    result = np.empty(request.model.transitions)
    cdef double *room = <double *>cnp.PyArray_DATA(result)
    with request, nogil:
        done = rdt_chance_gradient(request.model.c, &request.options, policy.c, room, &error)
    require(done, &error)
    return result
