-- Lesson 1: nominal and worst-case backups.
--
-- One backup of fixed values V gives Q = r + discount * q.V. The nominal backup takes the model's
-- row for q. The robust one lets nature choose the row, from a set around it, that makes q.V least.
local rdt = require "redoubt"

local DISCOUNT = 0.9
local V = { [0] = 1, 5, 0 }
local ROWS = {
  { state = 0, action = 0, reward = 1.0, p = { [0] = 0.8, 0.1, 0.1 } },
  { state = 0, action = 1, reward = 0.5, p = { [0] = 0.2, 0.7, 0.1 } },
  { state = 1, action = 0, reward = 0.0, p = { [0] = 0.1, 0.8, 0.1 } },
  { state = 1, action = 1, reward = 0.0, p = { [0] = 0.3, 0.3, 0.4 } },
  { state = 2, action = 0, reward = 2.0, p = { [0] = 0.1, 0.1, 0.8 } },
  { state = 2, action = 1, reward = 1.0, p = { [0] = 0.4, 0.4, 0.2 } },
}

local model = rdt.model(function(add)
  for _, row in ipairs(ROWS) do
    for next_state = 0, 2 do
      add(row.state, row.action, next_state, row.p[next_state], row.reward)
    end
  end
end)

---@param set? rdt.Set nil for the nominal model
---@return rdt.Solution
local function backup(set)
  return rdt.backup(model, V, { discount = DISCOUNT, set = set, tolerance = 1e-10 })
end

---@param radius number|function
---@return rdt.Set
local function l1(radius)
  return rdt.sets.l1 { radius = radius }
end

-- 1. Nature moves half the radius in mass, from the best successors to the worst. In rows (0, 0)
-- and (2, 0) the best one runs out, and the second best must give too.
local nominal = backup()
local backups = rdt.sweep {
  name = "backups",
  over = { { radius = { 0, 0.4 } }, { state = { 0, 1, 2 } }, { action = { 0, 1 } } },
  columns = { "nominal", "worst", "gap", "to_0", "to_1", "to_2" },
  decimals = 9,
  run = function(cell)
    local s, a, robust = cell.state, cell.action, backup(l1(cell.radius))
    local row = { nominal = nominal.q[s][a], worst = robust.q[s][a], gap = nominal.q[s][a] - robust.q[s][a] }
    for next_state = 0, 2 do
      row["to_" .. next_state] = robust.nature:probability(s, a, next_state)
    end
    rdt.check(cell.radius > 0 or row.gap == 0, "at radius 0 the two backups agree exactly")
    return row
  end,
}
backups:print "One backup in an L1 ball, with the row that nature picks"

local interval = backup(rdt.sets.interval { radius = 0.1 })
for i, expected in ipairs {
  { nominal = 2.17, worst = 1.63, to_0 = 0.7, to_1 = 0.0, to_2 = 0.3, interval = 1.72 },
  { nominal = 3.83, worst = 2.93, to_0 = 0.2, to_1 = 0.5, to_2 = 0.3, interval = 3.38 },
  { nominal = 3.69, worst = 2.79, to_0 = 0.1, to_1 = 0.6, to_2 = 0.3, interval = 3.24 },
  { nominal = 1.62, worst = 0.72, to_0 = 0.3, to_1 = 0.1, to_2 = 0.6, interval = 1.17 },
  { nominal = 2.54, worst = 2.00, to_0 = 0.0, to_1 = 0.0, to_2 = 1.0, interval = 2.09 },
  { nominal = 3.16, worst = 2.26, to_0 = 0.4, to_1 = 0.2, to_2 = 0.4, interval = 2.71 },
} do
  local row = backups:where { radius = 0.4 }[i]
  for column, value in pairs(expected) do
    local got = column == "interval" and interval.q[row.state][row.action] or row[column]
    rdt.check_near(got, value, 1e-9, ("%s of row (%d, %d)"):format(column, row.state, row.action))
  end
end

-- 2. Q falls as the radius grows, and faster for an action that counts on the best state. Where two
-- curves of one state cross, its greedy action flips. Those of state 1 meet at 1.8, and only tie.
local RADII = rdt.linspace(0, 2, 41)
local curves = rdt.sweep {
  name = "q_values",
  over = { { state = { 0, 1, 2 } }, { action = { 0, 1 }, radius = RADII } },
  decimals = 9,
  run = function(cell)
    local q = backup(l1(cell.radius)).q[cell.state][cell.action]
    rdt.check(q <= nominal.q[cell.state][cell.action] + 1e-12, "the worst case never exceeds the nominal one")
    return { q = q }
  end,
}
local flips = rdt.flips { over = RADII, decimals = 6, solve = function(radius) return backup(l1(radius)) end }
flips:print "Radii at which the greedy action flips":save()
rdt.check(#flips == 2 and flips[1].state == 2 and flips[2].state == 0, "state 2 flips, then state 0, and state 1 never")
rdt.check_near(flips[1].at, 116 / 225, 1e-6, "the flip of state 2")
rdt.check_near(flips[2].at, 101 / 90, 1e-6, "the flip of state 0")
rdt.check_near(backup(l1(1.8)).q[1][0], backup(l1(1.8)).q[1][1], 1e-9, "Q(1, 0) at the tie")

local marks = {}
for _, flip in ipairs(flips) do
  table.insert(marks, { x = flip.at, label = ("state %d flips"):format(flip.state) })
  table.insert(marks, { x = flip.at, y = backup(l1(flip.at)).values[flip.state] })
end
curves:plot {
  x = "radius", y = "q", by = { "state", "action" }, marks = marks,
  title = "Worst-case Q after one backup", xlabel = "L1 radius", ylabel = "Q",
}

-- 3. An interval of radius R holds the L1 ball of radius 2R. An s-rectangular set makes a state's
-- actions share one L1 budget, which an agent can spread thin by choosing at random.
rdt.sweep {
  name = "sets",
  over = { { set = { "l1", "interval", "srect" } }, { radius = rdt.linspace(0, 1, 41) } },
  decimals = 6,
  run = function(cell)
    local value = backup(rdt.sets[cell.set] { radius = cell.radius }).values[2]
    local above_l1 = value - backup(l1(cell.radius)).values[2]
    rdt.check(cell.set ~= "interval" or above_l1 <= 1e-9, "an interval is at least as harsh as L1")
    rdt.check(cell.set ~= "srect" or above_l1 >= -1e-9, "a shared budget is at most as harsh as L1")
    return { value = value }
  end,
}:plot { x = "radius", y = "value", by = "set", title = "Three sets, one backup", ylabel = "new value of state 2" }

-- 4. A radius may differ by state. One backup of a state reads only that state's rows, so doubt
-- about a second state adds a flip there, and leaves the first where it was.
local AMBIGUOUS = { ["2"] = { [2] = true }, ["0 and 2"] = { [0] = true, [2] = true } }
local partial = rdt.sweep {
  name = "ambiguous_states",
  over = { ambiguous = { "2", "0 and 2" } },
  columns = { "at", "state", "from", "to" },
  decimals = 6,
  run = function(cell)
    return rdt.flips {
      over = RADII,
      solve = function(radius)
        return backup(l1(function(state) return AMBIGUOUS[cell.ambiguous][state] and radius or 0 end))
      end,
    }
  end,
}
partial:print "Flips when only some states are ambiguous"
rdt.check(#partial == 3 and #partial:where { state = 2, at = flips[1].at } == 2, "the flip of state 2 does not move")

-- 5. The flips belong to this V. Iterated to convergence, the policy is the same at every radius.
local SOLVED = {
  [0] = { [0] = 12.135794, 11.806196, 14.838497 },
  [0.4] = { [0] = 7.995758, 7.253446, 10.169671 },
  [1] = { [0] = 3.414634, 2.195122, 4.784497 },
}
rdt.sweep {
  name = "solved",
  over = { radius = { 0, 0.4, 1 }, state = { 0, 1, 2 } },
  decimals = 6,
  run = function(cell)
    local solution = rdt.solve(model, { discount = DISCOUNT, set = l1(cell.radius), tolerance = 1e-10 })
    local action, value = solution.actions[cell.state], solution.values[cell.state]
    rdt.check(action == (cell.state == 1 and 1 or 0), "the solved policy is (0, 1, 0)")
    rdt.check_near(value, SOLVED[cell.radius][cell.state], 1e-6, "the solved value")
    return { action = action, value = value }
  end,
}:print "Solved to convergence"

-- 6. Here the solved policy does change. A machine may run fast, at the risk of a costly jam,
-- steadily, at the risk of a cheap one, or slowly, at none. A robust policy gives up some nominal
-- return, the price of robustness, for a better worst case.
local machine = rdt.model {
  start = "running",
  transitions = {
    { "running", "fast", "running", 0.95, 10 },
    { "running", "fast", "jammed", 0.05, -20 },
    { "running", "steady", "running", 0.95, 7 },
    { "running", "steady", "jammed", 0.05, -3 },
    { "running", "slow", "running", 1, 4 },
    { "jammed", "clear", "running", 1, 0 },
  },
}

---@param radius number
---@return rdt.SolverOptions
local function within(radius)
  return { discount = DISCOUNT, set = l1(radius), tolerance = 1e-10 }
end

local BUDGETS = rdt.linspace(0, 0.48, 65) -- steps over 0.2, where two policies tie
local changes = rdt.flips {
  name = "policy_flips", over = BUDGETS, decimals = 6,
  solve = function(radius) return rdt.solve(machine, within(radius)) end,
}
changes:print "Radii at which the solved policy changes":save()
rdt.check_near(changes[1].at, 1 / 5, 1e-6, "the change from fast to steady")
rdt.check_near(changes[2].at, 29 / 85, 1e-6, "the change from steady to slow")

local trusting = rdt.solve(machine, within(0))
local price = rdt.sweep {
  name = "price",
  over = { radius = BUDGETS },
  columns = { "policy", "model", "value" },
  decimals = 6,
  run = function(cell)
    local robust = rdt.solve(machine, within(cell.radius))
    local cautious = rdt.evaluate(machine, robust, within(0))
    local betrayed = rdt.evaluate(machine, trusting, within(cell.radius))
    local rows = {
      { policy = "nominal", model = "nominal", value = trusting.initial_value },
      { policy = "robust", model = "nominal", value = cautious.initial_value },
      { policy = "robust", model = "worst", value = robust.initial_value },
      { policy = "nominal", model = "worst", value = betrayed.initial_value },
    }
    for i = 2, #rows do
      rdt.check(rows[i].value <= rows[i - 1].value + 1e-9, "each policy is the best on its own ground")
    end
    return rows
  end,
}
local last = price:where { radius = 0.48 }:print "The price of robustness"
rdt.check(last[2].value < last[1].value and last[4].value < last[3].value, "robustness has a price and a gain")
price:plot {
  x = "radius", y = "value", by = { "policy", "model" },
  marks = { { x = changes[1].at, label = "to steady" }, { x = changes[2].at, label = "to slow" } },
  title = "The price of robustness", xlabel = "L1 radius", ylabel = "return",
}
