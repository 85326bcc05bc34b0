-- How fast are models written and read in each format, and logs simulated and estimated? Times are
-- of the processor, in nanoseconds for each transition or step. The CSV models stay in the run's
-- folder, for loading.c.
local rdt = require "redoubt"
local families = require "families"

local opt = rdt.options {
  families = { families.names, "families of models", choices = families.names },
  scale = { 1.0, "times the models' usual size" },
  steps = { 1000000, "in each log" },
}

---@param count integer
---@param work fun(): any
---@return number nanoseconds for each of `count`
---@return any result
local function time(count, work)
  collectgarbage()
  local began = os.clock()
  local result = work()
  return (os.clock() - began) / count * 1e9, result
end

local files = rdt.table { name = "files", columns = { "family", "format", "write", "read" }, decimals = 0 }
local logs = rdt.table { name = "logs", columns = { "family", "task", "time" }, decimals = 0 }
for _, family in ipairs(opt.families) do
  local model = families.build(family, opt.scale)
  for _, format in ipairs { "csv", "tra", "drn" } do
    local path, size = rdt.output(family .. "." .. format), model.transition_count
    local write = time(size, function() model:save(path, { drop = "rewards,zeros" }) end)
    local read, copy = time(size, function() return rdt.model(path) end)
    rdt.check(copy.transition_count == size, "the model reads back whole")
    files:add { family = family, format = format, write = write, read = read }
  end
  local simulation, log = time(opt.steps, function()
    return rdt.simulate(model, { steps = opt.steps, episode_length = 100 })
  end)
  logs:add { family = family, task = "simulate", time = simulation }
  for _, method in ipairs { "weissman", "clopper-pearson" } do
    local options = { method = method, support = model, reward_range = { -100, 100 } }
    local estimation = time(opt.steps, function() return rdt.estimate(log, options) end)
    logs:add { family = family, task = method, time = estimation }
  end
end
files:print "Nanoseconds for each transition":save()
logs:print "Nanoseconds for each step":save()
