-- Writes one of the benchmarks' models to a file, and prints its discount.
local rdt = require "redoubt"
local families = require "families"

local opt = rdt.options {
  family = { "garnet", "as in families.lua" },
  scale = { 1.0, "times the usual number of transitions" },
  width = { 0.0, "the share by which a probability may be off; 0 for a model without bounds" },
  file = { "model.csv", "its name gives the format" },
}

local model, discount = families.build(opt.family, opt.scale, opt.width > 0 and opt.width or nil)
model:save(opt.file, { drop = "rewards" })
print(discount)
