-- Times every set, objective, algorithm, reader and writer, and ranks the cases by how far each is
-- from a limit, such as the nominal solve of the same model. docs/benchmarks.md explains the groups.
local rdt = require "redoubt"
local bench = require "bench"
local summary = require "summary"

local GROUPS = { -- each is the function of its name in a file of groups/
  { "sets", "solving" }, { "algorithms", "solving" }, { "objectives", "solving" }, { "stress", "solving" },
  { "further", "solving" }, { "shuffled", "solving" }, { "updates", "solving" },
  { "tiny", "sizes" }, { "large", "sizes" }, { "million", "sizes" }, { "huge", "sizes" },
  { "building", "data" }, { "files", "data" }, { "logs", "data" }, { "results", "data" },
  { "language", "data" }, { "workers", "machine" }, { "busy", "machine" },
}
local names, files = {}, {}
for i, group in ipairs(GROUPS) do
  names[i], files[group[1]] = group[1], "groups." .. group[2]
end

local opt = rdt.options {
  groups = { names, "groups of cases", choices = names },
  models = { "", "a Lua pattern that picks the models by name" },
  cases = { "", "a Lua pattern that picks the cases by name; their limits are timed too" },
  scale = { 1.0, "times the usual number of transitions, steps and cells" },
  patience = { 0.2, "seconds for which a case is repeated, to take its least time" },
  max_seconds = { 5.0, "the limit on a solve; twelve times this for the largest models" },
  worst = { 2, "cases of each group in the ranking" },
}
bench.options = opt

-- A group that fails must not cost the others their times.
local failures = {}
for _, group in ipairs(opt.groups) do
  bench.group = group
  local done, problem = pcall(require(files[group])[group])
  failures[#failures + 1] = not done and ("%s: %s"):format(group, problem) or nil
end

bench.times:save()
bench.memory:save()
local text = summary(bench.times, bench.memory, opt.worst)
assert(io.open(rdt.output "summary.md", "w")):write(text):close()
print(text)
rdt.check(#failures == 0, "every group runs\n" .. table.concat(failures, "\n"))
