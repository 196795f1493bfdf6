-- usage: hang_up.lua WORLD SAVE. Moves a thing by name, saves, and says where the save has it.
-- docs/embedding.md says how to make diorama.cdef.

local ffi = require("ffi")
ffi.cdef(assert(io.open("diorama.cdef")):read("*a"))
local dio = ffi.load("diorama")

local function check(status)
  if status ~= dio.DIO_OK then error(ffi.string(dio.dio_error_message()), 2) end
end

local function open(file)
  local def, world = ffi.new("dio_world_def"), ffi.new("dio_world*[1]")
  check(dio.dio_world_def_init(def, ffi.sizeof(def)))
  def.file = file
  check(dio.dio_world_open(def, world))
  return ffi.gc(world[0], dio.dio_world_free)
end

local function find(world, name)
  local entity = ffi.new("dio_entity[1]")
  check(dio.dio_find(world, name, entity))
  return entity[0]
end

local world = open(arg[1])
check(dio.dio_move(world, find(world, "velvet cloak"), find(world, "brass hook")))
check(dio.dio_save(world, arg[2]))

local saved = open(arg[2])
print(ffi.string(dio.dio_name(saved, dio.dio_location(saved, find(saved, "velvet cloak")))))
