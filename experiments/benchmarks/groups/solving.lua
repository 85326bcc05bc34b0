-- Solves of middling models on one thread, by set, algorithm, objective and hard setting.
local rdt = require "redoubt"
local bench = require "bench"
local families = require "families"

local groups = {}

local L1, KL, SRECT = "l1:radius=0.2", "kl:radius=0.03", "srect:radius=0.2"

---Times each case, a name with options, against the subject's nominal solve.
---@param subject Subject
---@param cases table[]
local function against_nominal(subject, cases)
  local try = bench.baseline(subject, "nominal", (bench.solve(subject)))
  for _, case in ipairs(cases) do
    try(case[1], bench.solve, subject, case[2])
  end
end

---Each radius lets nature move about a tenth of the mass. `scenarios` on a model of one version is
---the cost of asking nature at all.
function groups.sets()
  local cases = {}
  for i, case in ipairs {
    { "l1", L1 }, { "interval", "interval:radius=0.05" }, { "cvar", "cvar:level=0.8" },
    { "contamination", "contamination:radius=0.1" }, { "kl", KL }, { "burg", "burg:radius=0.03" },
    { "chi2", "chi2:radius=0.06" }, { "l2", "l2:radius=0.05" },
    { "wasserstein", rdt.sets.wasserstein { radius = 1, x = function(state) return state end } },
    { "scenarios", "scenarios" }, { "srect l1", SRECT }, { "srect kl", "srect:ball=kl,radius=0.03" },
  } do
    cases[i] = { case[1], { set = case[2] } }
  end
  for subject in bench.subjects(families.names) do
    against_nominal(subject, cases)
  end
end

function groups.algorithms()
  for subject in bench.subjects(families.names, 0.05) do
    for _, set in ipairs { { "nominal" }, { "l1", L1 } } do
      local auto, solution = bench.solve(subject, { set = set[2] })
      local try = bench.baseline(subject, set[1] .. " auto", auto)
      for _, algorithm in ipairs { "vi", "gs", "pi", "mpi", "ppi" } do
        try(set[1] .. " " .. algorithm, bench.solve, subject, { set = set[2], algorithm = algorithm })
      end
      try(set[1] .. " evaluate", bench.solve, subject, { set = set[2] }, solution)
    end
  end
end

---The limit is the discounted solve under the same set.
function groups.objectives()
  local episodic = {
    { "reach", { objective = "reach", target = "goal" } },
    { "reach in 100", { objective = "reach", target = "goal", horizon = 100 } },
    { "total", { objective = "total", minimize = true } },
  }
  local lasting = {
    { "finite 100", { objective = "finite", horizon = 100 } },
    { "average", { objective = "average" } },
  }
  for subject in bench.subjects({ "garnet", "grid", "queue", "inventory", "crossing", "leaky", "stages" }, 0.1) do
    for _, set in ipairs { { "nominal" }, { "l1", "l1:radius=0.02" }, { "srect", "srect:radius=0.02" } } do
      local try = bench.baseline(subject, set[1] .. " discounted", (bench.solve(subject, { set = set[2] })))
      for _, case in ipairs(subject.model.labels.goal and episodic or lasting) do
        try(set[1] .. " " .. case[1], bench.solve, subject, bench.merge(case[2], { set = set[2] }))
      end
    end
  end
end

---@param first integer
---@param second integer
---@param third? integer
---@return number share from 0 to 1, which looks random
local function scattered(first, second, third)
  return (first * 7919 + second * 104729 + (third or 0) * 613) % 1000 / 1000
end

---A parameter's Lua function is called again in each solve, so its limit is a solve with a number in
---its place, plus as many calls.
---@param subject Subject
local function against_own_calls(subject)
  local function radius(state, action) return 0.4 * scattered(state, action) end
  local function weight(...) return 0.5 + scattered(...) end
  local function measure(name, with_function, with_number, call, count)
    local calls = bench.time(function()
      for i = 1, count do
        call(i, i, i)
      end
    end)
    local limit = calls.seconds + bench.solve(subject, { set = rdt.sets.l1(with_number) }).seconds
    bench.against(subject, "its calls and a solve", limit)(name, bench.solve, subject, {
      set = rdt.sets.l1(with_function),
    })
  end
  measure("l1, radius by row", { radius = radius }, { radius = 0.2 }, radius, subject.model.row_count)
  measure("l1, weighted", { radius = 0.2, weight = weight }, { radius = 0.2, weight = 1 }, weight, subject.transitions)
end

function groups.stress()
  local plane = rdt.sets.wasserstein {
    radius = 1, x = function(state) return state // 10 end, y = function(state) return state % 10 end,
  }
  local cases = {
    { "nominal, discount 0.9999", { discount = 0.9999, tolerance = 1e-4 } },
    { "wasserstein in a plane", { set = plane } },
  }
  for _, set in ipairs { { "l1", L1, 2 }, { "kl", KL, 50 }, { "srect", SRECT, 200 } } do
    local name = set[1]
    for _, case in ipairs {
      { "discount 0.9999", { set = set[2], discount = 0.9999, tolerance = 1e-4 } },
      { "radius 1e-6", { set = name .. ":radius=1e-6" } },
      { "radius 1", { set = name .. ":radius=1" } },
      { "saturated", { set = name .. ":radius=" .. set[3] } },
      { "nature helps", { set = set[2], nature = "best" } },
      { "support all", { set = set[2], support = "all", unlisted_reward = 0 } },
    } do
      cases[#cases + 1] = { name .. ", " .. case[1], case[2] }
    end
  end
  for subject in bench.subjects(families.names, 0.2) do
    against_nominal(subject, cases)
    against_own_calls(subject)
  end
end

---The limit of a nominal solve is the time that as many transitions take in `queue`.
function groups.further()
  local model, discount = families.build("queue", bench.options.scale)
  local usual = bench.solve { name = "queue", model = model, discount = discount, transitions = 0 }
  for subject in bench.subjects(families.further) do
    local nominal = bench.solve(subject)
    local scaled = usual.seconds * subject.transitions / model.transition_count
    bench.record(subject, "nominal", nominal, "queue, scaled", scaled)
    local try = bench.against(subject, "nominal", nominal.seconds)
    for _, set in ipairs { L1, "interval:radius=0.05", KL, SRECT } do
      try(set:match "%w+", bench.solve, subject, { set = set })
    end
  end
end

---Files from other programs need not number their states in any useful order.
function groups.shuffled()
  for subject in bench.subjects { "grid", "queue", "ring", "engine", "clusters" } do
    local model = families.shuffled(subject.name, bench.options.scale, subject.model.state_count)
    for _, case in ipairs { { "nominal" }, { "l1", { set = L1 } }, { "average", { objective = "average" } } } do
      local try = bench.against(subject, "in order", bench.solve(subject, case[2]).seconds)
      try(case[1], bench.solve, bench.merge(subject, { model = model }), case[2])
    end
  end
end

-- Ho, Petrik and Wiesemann (arXiv 2602.05591) logged these microseconds for one state's update, on an
-- AMD Rome core and on instances that they did not publish. Each is the median of their faster method.
local PUBLISHED = {
  { states = 10, actions = 10, l1 = 4, l2 = 31, kl = 72, burg = 39 },
  { states = 50, actions = 10, l1 = 67, l2 = 240, kl = 271, burg = 115 },
  { states = 100, actions = 10, l1 = 132, l2 = 1076, kl = 642, burg = 254 },
  { states = 100, actions = 100, l1 = 725, l2 = 3829, kl = 2145, burg = 1251 },
}

---@param states integer
---@param actions integer
---@return rdt.Model
local function full_model(states, actions)
  return rdt.model { normalize = true, transitions = function(add)
    for i = 0, states * actions * states - 1 do
      add(i // (actions * states), i // states % actions, i % states, math.random(), math.random())
    end
  end }
end

---One s-rectangular update from a cold start, with random values and rewards, at their middle budget.
function groups.updates()
  for _, shape in ipairs(PUBLISHED) do
    local name, values = ("%d × %d"):format(shape.states, shape.actions), {}
    local states = math.min(bench.scaled(shape.states), shape.states)
    local model = full_model(states, shape.actions)
    for state = 0, states - 1 do
      values[state] = math.random()
    end
    for _, ball in ipairs(bench.wants_model(name) and { "l1", "l2", "kl", "burg" } or {}) do
      local radius = ({ l1 = 0.1, l2 = 0.01, kl = 0.005, burg = 0.005 })[ball]
      local set = rdt.sets.srect { ball = ball, radius = radius, squared = ball == "l2" or nil }
      local subject = { name = name, transitions = model.transition_count }
      bench.against(subject, "published", shape[ball] / 1e6)(ball, function()
        local sweep = bench.time(function() rdt.backup(model, values, { discount = 0.99, set = set, threads = 1 }) end)
        return { seconds = sweep.seconds / states }
      end)
    end
  end
end

return groups
