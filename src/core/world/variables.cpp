#include <algorithm>

#include "core/variable_hint.hpp"
#include "core/variable_watch.hpp"
#include "schema/schema_rules.hpp"
#include "world_core.hpp"

namespace diorama {
namespace {

// Zero is stored as "not set", so that it hashes like a generator that was never touched.
Value stored_seed(std::uint64_t seed) noexcept { return seed != 0 ? Value(seed) : Value(); }

// Undoing an entity's creation would leave such a variable naming nothing.
void refuse_entities(std::string_view name, const Value& value) {
  for_each_entity(value, [&](Entity) {
    fail(ErrorCode::invalid_value, "state.{}: a variable that outlives undo cannot hold an entity",
         name);
  });
}

std::uint32_t next_revision(std::uint32_t revision) noexcept {
  return revision < UINT32_MAX ? revision + 1 : revision;
}

const core::Variables::Row& row_of(const core::State& state, std::string_view name) noexcept {
  return state.variables->rows[state.variables->names.find(name)];
}

void write_lasting(core::World& world, std::vector<Value> names) {
  core::check_definition_count(names.size(), "lasting variables");
  world.write_variable(core::kLastingVariable,
                       names.empty() ? Value() : Value::list(std::move(names)));
}

// Zero if it has none.
std::uint32_t hinted_symbol(const core::State& state, const Value& name,
                            VariableHint& hint) noexcept {
  auto symbol = static_cast<std::uint32_t>(hint.load(std::memory_order_relaxed));
  if (state.variables->names.is(symbol, name)) return symbol;
  symbol = state.variables->names.find(name.as_string());
  if (symbol <= core::kOwnVariables.size()) return 0;
  hint.store(symbol, std::memory_order_relaxed);
  return symbol;
}

// A name that has a symbol already is known to be good.
void write_named(core::World& world, std::string_view name, std::uint32_t symbol, Value value) {
  const core::ErrorPath state{nullptr, "state"};
  if (symbol == 0) core::check_text(name, world.validation(), state);
  if (value.kind() > Value::Kind::integer)
    value = core::conform(core::any_schema(), value, world.validation(), {&state, name});
  const bool lasting = world.state().is_lasting(name);
  if (lasting) refuse_entities(name, value);
  if (symbol == 0) symbol = world.journal.variable_symbol(name);
  const core::Variables::Row& row = world.state().variables->rows[symbol];
  const bool changes = lasting && row.value != value;
  world.write_variable(symbol, std::move(value), changes || row.changed,
                       changes ? next_revision(row.revision) : row.revision);
}

}  // namespace

const Value& WorldModel::variable(std::string_view name) const noexcept {
  VariableWatch::note_read(name);
  const std::uint32_t symbol = world_->state().variables->names.find(name);
  return symbol > core::kOwnVariables.size() ? world_->state().variable(symbol) : null_value();
}

const Value& hinted_variable(const WorldModel& world, const Value& name,
                             VariableHint& hint) noexcept {
  const core::State& state = core::World::of(world).state();
  return state.variable(hinted_symbol(state, name, hint));
}

void set_hinted_variable(WorldModel& world, const Value& name, VariableHint& hint, Value value) {
  core::World& core = core::World::of(world);
  write_named(core, name.as_string(), hinted_symbol(core.state(), name, hint), std::move(value));
}

Result<> WorldModel::set_variable(std::string_view name, Value value) {
  return guarded([&] { write_named(*world_, name, 0, std::move(value)); });
}

Result<std::vector<std::string_view>> WorldModel::variables() const {
  return guarded([&] {
    const core::Symbols& symbols = world_->state().variables->names;
    std::vector<std::string_view> names;
    for (std::uint32_t symbol = core::kOwnVariables.size() + 1; symbol <= symbols.last();
         ++symbol) {
      if (!world_->state().variable(symbol).is_null()) names.push_back(symbols.name(symbol));
    }
    std::ranges::sort(names);
    return names;
  });
}

Result<> WorldModel::set_lasting(std::string_view name, bool lasting) {
  return world_->change([&] {
    core::check_text(name, world_->validation(), {nullptr, "state"});
    if (world_->state().is_lasting(name) == lasting) return;
    std::vector<Value> names(lasting_variables().begin(), lasting_variables().end());
    const auto place = std::ranges::lower_bound(names, name, {}, &Value::as_string);
    if (lasting) {
      refuse_entities(name, variable(name));
      names.emplace(place, name);
      // A first value from the host gives way to a save in which play has changed it.
      if (row_of(world_->state(), name).revision == 0 &&
          variable(name) != row_of(*world_->settings->baseline, name).value) {
        world_->write_variable(world_->journal.variable_symbol(name), variable(name), false, 1);
      }
    } else {
      must(Loader(*this).set_revision(name, 0));
      names.erase(place);
    }
    write_lasting(*world_, std::move(names));
  });
}

Result<> Loader::set_lasting(std::vector<std::string_view> names) {
  core::World& world = core::World::of(world_);
  return guarded([&] {
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    if (std::ranges::equal(names, world_.lasting_variables(), {}, {}, &Value::as_string)) return;
    for (const std::string_view name : names) {
      core::check_text(name, world.validation(), {nullptr, "state"});
      refuse_entities(name, world_.variable(name));
    }
    write_lasting(world, {names.begin(), names.end()});
  });
}

std::uint32_t Loader::revision(const WorldModel& world, std::string_view name) noexcept {
  return row_of(core::World::of(world).state(), name).revision;
}

Result<> Loader::set_revision(std::string_view name, std::uint32_t revision) {
  core::World& world = core::World::of(world_);
  return guarded([&] {
    const core::Variables::Row row = row_of(world.state(), name);
    if (!world.state().is_lasting(name) || (!row.changed && row.revision == revision)) return;
    world.write_variable(world.journal.variable_symbol(name), row.value, false, revision);
  });
}

Result<bool> Loader::keep_over(std::string_view name, std::uint32_t revision) {
  core::World& world = core::World::of(world_);
  return guarded([&] {
    if (!world.state().is_lasting(name)) return false;
    const core::Variables::Row row = row_of(world.state(), name);
    if (!row.changed && row.revision != 0) return row.revision >= revision;
    // It may have been changed before it was made lasting.
    if (!row.changed && row.value == row_of(*world.settings->baseline, name).value) return false;
    if (row.revision <= revision) {
      world.write_variable(world.journal.variable_symbol(name), row.value, true,
                           next_revision(revision));
    }
    return true;
  });
}

std::span<const Value> WorldModel::lasting_variables() const noexcept {
  return world_->state().variable(core::kLastingVariable).items();
}

Entity WorldModel::player() const noexcept {
  return world_->state().variable(core::kPlayerVariable).as_entity();
}

Result<> WorldModel::set_player(Entity entity) {
  return guarded([&] {
    if (entity) must(check(entity));
    world_->write_variable(core::kPlayerVariable, entity);
  });
}

std::uint64_t WorldModel::random_state() const noexcept {
  return static_cast<std::uint64_t>(world_->state().variable(core::kRandomVariable).as_int());
}

Result<> WorldModel::seed_random(std::uint64_t seed) {
  return guarded([&] { world_->write_variable(core::kRandomVariable, stored_seed(seed)); });
}

void Loader::set_dice(Dice dice) noexcept { core::World::of(world_).dice.swap(dice); }

Result<std::int64_t> WorldModel::random(std::int64_t low, std::int64_t high) {
  return guarded([&] {
    if (low > high) fail(ErrorCode::invalid_value, "no number lies from {} to {}", low, high);
    if (const auto loaded = world_->dice ? world_->dice(low, high) : std::nullopt) return *loaded;
    const auto first = static_cast<std::uint64_t>(low);
    const std::uint64_t choices = static_cast<std::uint64_t>(high) - first + 1;
    // Draws below this would make the lowest numbers likelier. No choices means all 2^64.
    const std::uint64_t unfair = choices != 0 ? (0 - choices) % choices : 0;
    std::uint64_t seed = random_state();
    std::uint64_t draw = 0;
    do {
      seed += kGoldenGamma;
      draw = mix(seed);
    } while (draw < unfair);
    must(seed_random(seed));
    return static_cast<std::int64_t>(first + (choices != 0 ? draw % choices : draw));
  });
}

}  // namespace diorama
