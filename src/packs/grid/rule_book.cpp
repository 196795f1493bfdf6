#include "rule_book.hpp"

#include "diorama/text.hpp"

namespace diorama::grid {
namespace {

constexpr std::string_view kRulesName = "grid";

template <class Stock>
const Stock* find_stock(std::span<const Stock> stock, std::string_view name) noexcept {
  const auto found = std::ranges::find(stock, name, &Stock::name);
  return found != stock.end() ? &*found : nullptr;
}

template <class Stock, class Rule>
const Rule& find_hosts(const Board& board, std::string_view field, std::string_view name,
                       std::span<const Stock> stock,
                       const std::map<std::string, Rule, std::less<>>& hosts) {
  if (const auto found = hosts.find(name); found != hosts.end()) return found->second;
  Suggestions suggestions(name);
  for (const Stock& rule : stock) suggestions.consider(rule.name);
  for (const auto& rule : hosts) suggestions.consider(rule.first);
  fail(ErrorCode::invalid_value, "{}: grid.{}: no rule is registered as \"{}\"{}",
       board.world.describe(board.level), field, name, suggestions.hint());
}

void require_function(bool given) {
  if (!given) fail(ErrorCode::invalid_value, "a rule needs a function");
}

template <class Stock>
void require_free_name(std::span<const Stock> stock, std::string_view name) {
  if (name.empty()) fail(ErrorCode::invalid_value, "a rule needs a name");
  if (find_stock(stock, name) != nullptr) {
    fail(ErrorCode::conflict, "the rule \"{}\" is built in; choose another name", name);
  }
}

template <class Edit>
Result<> amend_rules(WorldModel& world, Edit&& edit) {
  return guarded([&] {
    const auto old = host_rules(world);
    auto amended = std::make_shared<HostRules>(old ? *old : HostRules{});
    edit(*amended);
    must(world.set_rules(kRulesName, std::move(amended)));
  });
}

}  // namespace

std::shared_ptr<const HostRules> host_rules(const WorldModel& world) noexcept {
  return std::static_pointer_cast<const HostRules>(world.rules(kRulesName));
}

LevelRules::LevelRules(const Board& board) : board_(board) {
  const std::string_view movement = board.world.peek(board.level, &Grid::movement).as_string();
  const std::string_view objective = board.world.peek(board.level, &Grid::objective).as_string();
  movement_ = find_stock(stock_movements(), movement);
  objective_ = find_stock(stock_objectives(), objective);
  if (movement_ != nullptr && objective_ != nullptr) return;
  host_ = host_rules(board.world);
  if (!host_) host_ = std::make_shared<const HostRules>();
  if (movement_ == nullptr) {
    host_movement_ = &find_hosts(board, "movement", movement, stock_movements(), host_->movements);
  }
  if (objective_ == nullptr) {
    host_objective_ =
        &find_hosts(board, "objective", objective, stock_objectives(), host_->objectives);
  }
}

void LevelRules::lay_path(const Stride& stride, std::vector<Cell>& path) const {
  path.clear();
  if (movement_ != nullptr) {
    movement_->lay_path(board_, stride, path);
  } else {
    must(host_movement_->lay_path(board_.world, stride, path));
  }
}

bool LevelRules::objective_holds(Entity agent) const {
  return objective_ != nullptr ? objective_->holds(board_, agent)
                               : must((*host_objective_)(board_.world, board_.level, agent));
}

Result<> add_movement(WorldModel& world, std::string_view name, MovementRule rule) {
  return amend_rules(world, [&](HostRules& rules) {
    require_free_name(stock_movements(), name);
    require_function(rule.lay_path != nullptr);
    rules.movements[std::string(name)] = std::move(rule);
  });
}

Result<> add_objective(WorldModel& world, std::string_view name, Objective objective) {
  return amend_rules(world, [&](HostRules& rules) {
    require_free_name(stock_objectives(), name);
    require_function(objective != nullptr);
    rules.objectives[std::string(name)] = std::move(objective);
  });
}

Result<> add_group_rule(WorldModel& world, GroupRule rule) {
  return amend_rules(world, [&](HostRules& rules) {
    require_function(rule != nullptr);
    rules.groups.push_back(std::move(rule));
  });
}

Result<> add_variant(WorldModel& world, std::string_view appearance, std::string_view variant,
                     std::vector<std::string> traits) {
  return amend_rules(world, [&](HostRules& rules) {
    if (variant.empty() || traits.empty()) {
      fail(ErrorCode::invalid_value, "a variant needs a name and at least one trait");
    }
    for (const std::string& trait : traits) must(world.registry().trait(trait));
    std::erase_if(rules.variants, [&](const Variant& old) {
      return old.appearance == appearance && old.name == variant;
    });
    rules.variants.push_back({std::string(appearance), std::string(variant), std::move(traits)});
  });
}

}  // namespace diorama::grid
