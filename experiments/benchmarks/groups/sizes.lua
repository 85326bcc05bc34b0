-- The smallest and the largest models.
local rdt = require "redoubt"
local bench = require "bench"
local families = require "families"

local groups = {}

local SETS = { { "nominal" }, { "l1", "l1:radius=0.2" }, { "srect", "srect:radius=0.2" } }
local LONGER = 12 -- times the usual limit on a solve

---What a solve from Lua or the shell costs over one from C.
function groups.tiny()
  local folder <close> = bench.scratch()
  for _, name in ipairs { "recycling_robot", "machine_replacement", "gridworld" } do
    if bench.wants_model(name) then
      local model, path = rdt.domains[name](), folder.path .. name .. ".csv"
      local subject = { name = name, transitions = model.transition_count }
      model:save(path)
      local try = bench.baseline(subject, "nominal in C", (bench.library("solve", path, 0.9)))
      try("nominal in Lua", bench.time_each, 200, function() rdt.solve(model, { discount = 0.9 }) end)
      for _, plugin in ipairs { "l1", "kl", "srect" } do
        local text = plugin .. ":radius=0.1"
        local in_c = bench.library("solve", path, 0.9, text)
        try(plugin .. " in C", function() return in_c end)
        bench.against(subject, plugin .. " in C", in_c.seconds)(plugin .. " in Lua", bench.time_each, 100, function()
          rdt.solve(model, { discount = 0.9, set = rdt.sets[plugin] { radius = 0.1 } })
        end)
      end
      bench.record(subject, "building in Lua", bench.time_each(200, rdt.domains[name]))
      local script = folder.path .. "empty.lua"
      assert(io.open(script, "w")):write('require "redoubt"\n'):close()
      try = bench.baseline(subject, "an empty process", bench.process("env", "true"))
      try("redoubt solve", bench.process, bench.redoubt, "solve", path, "--discount", 0.9, "--set", "l1:radius=0.1")
      try("redoubt run", bench.process, bench.redoubt, "run", script, "--out", folder.path .. "out")
    end
  end
end

---The second sweep of value iteration, which has no set-up. A wild start keeps it from passing over
---rows that cannot win.
---@param subject Subject
---@return Timing
local function one_sweep(subject)
  local start, least = {}, math.huge
  for _, state in ipairs(subject.model.states) do
    start[state] = 1e6 * math.random()
  end
  for _ = 1, 3 do
    local _, solution = bench.solve(subject, { algorithm = "vi", max_iterations = 2, start_values = start })
    least = math.min(least, solution.trace[2].seconds - solution.trace[1].seconds)
  end
  return { seconds = least }
end

---Ten times the usual sizes, against the usual ones scaled. A nominal sweep needs a chance for each
---transition and 16 bytes for each row, and a successor's 4 bytes too unless successors are consecutive.
function groups.large()
  for usual in bench.subjects(families.names) do
    local large = bench.subjects({ usual.name }, 10)() --[[@as Subject]]
    for _, set in ipairs(SETS) do
      local options = { set = set[2], max_seconds = 3 * bench.options.max_seconds }
      local scaled = bench.solve(usual, options).seconds * large.transitions / usual.transitions
      bench.against(large, "a tenth, scaled", scaled)(set[1], bench.solve, large, options)
    end
    local consecutive = large.name == "dense" or large.name == "inventory"
    local bytes = (consecutive and 8 or 12) * large.transitions + 16 * large.model.row_count
    bench.baseline(large, "streaming its bytes", (bench.library("stream", bytes)))("one sweep", one_sweep, large)
  end
end

---A million states with interval probabilities, on all cores.
function groups.million()
  for _, objective in ipairs(bench.wants_model "crossing" and { "reach", "total" } or {}) do
    if objective:find(bench.options.cases) then
      local began = os.clock()
      local model = families.build("crossing", 11.12 * bench.options.scale, 0.1, objective == "total")
      local subject = { name = "crossing", model = model, transitions = model.transition_count }
      local try = bench.baseline(subject, "building for " .. objective, { seconds = os.clock() - began })
      try(objective, bench.with_peak, bench.solve, subject, {
        objective = objective, target = "goal", minimize = objective == "total", threads = 0,
        max_seconds = LONGER * bench.options.max_seconds,
      })
    end
  end
end

---A garnet of 100 million transitions, built and solved from C on all cores, against a tenth of it.
function groups.huge()
  if bench.wants_model "garnet" then
    local states, limit = math.max(bench.scaled(104167), 12), LONGER * bench.options.max_seconds
    local tenth = { bench.library("garnet", states, limit) }
    for i, timing in ipairs { bench.library("garnet", 10 * states, limit) } do
      bench.record({ name = "garnet", transitions = 960 * states }, ({ "building", "nominal", "l1", "interval" })[i],
        timing, "a tenth, scaled", 10 * tenth[i].seconds)
    end
  end
end

return groups
