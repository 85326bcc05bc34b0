-- What does robustness cost? Each set's solve time, as a multiple of the nominal solve's. Times are
-- of the processor, on one thread, and the least of several runs.
local rdt = require "redoubt"
local families = require "families"

-- Each radius lets nature move about a tenth of the mass. `scenarios` on a model of one version is
-- the cost of asking nature at all.
local SETS = {
  l1 = { "l1", { radius = 0.2 } },
  interval = { "interval", { radius = 0.05 } },
  cvar = { "cvar", { level = 0.8 } },
  contamination = { "contamination", { radius = 0.1 } },
  kl = { "kl", { radius = 0.03 } },
  burg = { "burg", { radius = 0.03 } },
  chi2 = { "chi2", { radius = 0.06 } },
  l2 = { "l2", { radius = 0.05 } },
  wasserstein = { "wasserstein", { radius = 1, x = function(state) return state end } },
  scenarios = { "scenarios", {} },
  srect_l1 = { "srect", { radius = 0.2 } },
  srect_kl = { "srect", { ball = "kl", radius = 0.03 } },
}
local NAMES = {
  "l1", "interval", "cvar", "contamination", "kl", "burg", "chi2", "l2", "wasserstein", "scenarios",
  "srect_l1", "srect_kl",
}

local opt = rdt.options {
  families = { families.names, "families of models", choices = families.names },
  sets = { NAMES, "uncertainty sets", choices = NAMES },
  scale = { 1.0, "times the models' usual size" },
  runs = { 3, "solves to take the fastest of" },
}

---@param model rdt.Model
---@param discount number
---@param set? rdt.Set
---@return number seconds
---@return integer sweeps
local function time(model, discount, set)
  local best, sweeps = math.huge, 0
  for _ = 1, opt.runs do
    collectgarbage()
    local began = os.clock()
    sweeps = rdt.solve(model, { discount = discount, set = set, threads = 1 }).iterations
    best = math.min(best, os.clock() - began)
  end
  return best, sweeps
end

local times = rdt.table { name = "times", columns = { "family", "set", "seconds", "sweeps", "multiple" }, decimals = 4 }
local columns, multiples = { "set", table.unpack(opt.families) }, {}
for _, family in ipairs(opt.families) do
  local model, discount = families.build(family, opt.scale)
  local nominal, nominal_sweeps = time(model, discount)
  times:add { family = family, set = "nominal", seconds = nominal, sweeps = nominal_sweeps, multiple = 1 }
  for i, name in ipairs(opt.sets) do
    local seconds, sweeps = time(model, discount, rdt.sets[SETS[name][1]](SETS[name][2]))
    times:add { family = family, set = name, seconds = seconds, sweeps = sweeps, multiple = seconds / nominal }
    multiples[i] = multiples[i] or { set = name }
    multiples[i][family] = seconds / nominal
  end
end

times:save()
rdt.table { name = "multiples", columns = columns, rows = multiples, decimals = 1 }
  :print "Solve time as a multiple of the nominal solve's"
  :save()
