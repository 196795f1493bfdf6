#include "rule_mistakes.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "check/wording.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/fiction/traits.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "fiction/language/evaluating.hpp"
#include "fiction/rule_ways.hpp"
#include "fiction/stated_rules.hpp"
#include "rule_help.hpp"

namespace diorama::checking {
namespace {

// Those of exits and blocks, whether they are there now or a rule makes them.
std::set<std::string, std::less<>> directions_of(const WorldModel& world) {
  std::set<std::string, std::less<>> all;
  for (const Entity room : must(world.entities())) {
    for (const Member& exit : world.peek(room, &Room::exits).members()) all.emplace(exit.name());
    for (const Member& block : world.peek(room, &Room::blocked).members())
      all.emplace(block.name());
  }
  for (const fiction::RuleWay& way : fiction::rule_ways(world)) {
    if (way.kind == fiction::RuleWay::Kind::exit) all.insert(way.direction);
  }
  return all;
}

class MistakeFinder {
  using Node = language::Node;
  using Op = language::Op;

 public:
  explicit MistakeFinder(const WorldModel& world)
      : world_(world),
        directions_(directions_of(world)),
        attached_(attached_traits(world)),
        sees_all_(!has_unseen_code(world)) {}

  std::vector<RuleMistake> find() && {
    for (const language::Rule* rule : fiction::stated_rules(world_.registry())) {
      rule_ = rule;
      const auto visit = [&](const Node& node) { examine(node); };
      for_each_node(rule->filter, visit);
      for_each_node(rule->condition, visit);
      for_each_effect(*rule, visit);
    }
    return std::move(found_);
  }

 private:
  void examine(const Node& node) {
    const std::vector<Node>& of = node.parts;
    switch (node.op) {
      case Op::word:
        if (rule_->verbs.size() != 1 || rule_->verbs.front() != Value(verbs::go)) return;
        for (const Node& word : of[0].parts) examine_direction(word.text());
        return;
      case Op::perform:
        if (of[0].text() == verbs::go && of[4].op == Op::literal) examine_direction(of[4].text());
        return;
      case Op::set:
      case Op::add:
      case Op::subtract:
        return examine_target(of[0]);
      case Op::swap:
        for (const Node& target : of[0].parts) examine_target(target);
        return;
      case Op::connect:
        examine_room(of[2]);
        return examine_room(of[1]);
      case Op::disconnect:
      case Op::block:
      case Op::unblock:
        examine_direction(of[0].text());
        return examine_room(of[1]);
      case Op::say:
        return examine_slots(of[0].text(), of[1].parts.size());
      default:
        return;
    }
  }

  // One that is like no other may be a magic word.
  void examine_direction(std::string_view typed) {
    const Result<std::string> word = direction_word(typed);
    if (!word || directions_.contains(*word) || !must(opposite_direction(typed)).empty()) return;
    Suggestions nearest(typed);
    if (!nearest.wanted()) return;
    for (const std::string& direction : directions_) nearest.consider(direction);
    if (nearest.hint().empty()) return;
    add(fmt::format(R"(names the direction "{}", which no room has{})", typed, nearest.hint()),
        R"(spell it as the exits do; or, if it is meant, list it in a room's "blocked")");
  }

  // The entity that it names, if that can never have the trait.
  [[nodiscard]] Entity lacking(const Node& node, Trait trait) const {
    if (!sees_all_ || node.op != Op::reference || std::ranges::count(attached_, trait) > 0)
      return {};
    const Entity entity = entity_named(world_, node);
    return world_.exists(entity) && !world_.has(entity, trait) ? entity : Entity{};
  }

  void examine_target(const Node& target) {
    if (target.op != Op::field) return;
    if (const Entity owner = lacking(target.parts.front(), target.trait)) {
      add(fmt::format(R"(writes to the trait "{}" of {}, which does not have it)",
                      world_.registry().info(target.trait)->name, label(world_, owner)),
          "give it that trait");
    }
  }

  void examine_room(const Node& room) {
    if (const Entity other = lacking(room, world_.registry().resolve(trait_of<Room>))) {
      add(fmt::format("changes a way to or from {}, which is not a room", label(world_, other)),
          "name a room there");
    }
  }

  void examine_slots(std::string_view text, std::size_t values) {
    for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
      text.remove_prefix(open + 1);
      std::size_t number = 0;
      const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
      if (number <= values || text.substr(static_cast<std::size_t>(end - text.data()), 1) != "}")
        continue;
      return add(fmt::format(R"(says {{{}}}, but has no value for it under "with")", number),
                 "add one, or take that out of the text");
    }
  }

  void add(std::string problem, std::string_view fix) {
    found_.push_back({rule_, std::move(problem), fix});
  }

  const WorldModel& world_;
  std::set<std::string, std::less<>> directions_;
  std::vector<Trait> attached_;
  bool sees_all_;
  const language::Rule* rule_ = nullptr;
  std::vector<RuleMistake> found_;
};

}  // namespace

std::vector<RuleMistake> rule_mistakes(const WorldModel& world) {
  return MistakeFinder(world).find();
}

std::vector<Trait> attached_traits(const WorldModel& world) {
  std::vector<Trait> all;
  for (const language::Rule* rule : fiction::stated_rules(world.registry())) {
    for_each_effect(*rule, [&](const language::Node& node) {
      if (node.op == language::Op::attach && std::ranges::count(all, node.parts[1].trait) == 0)
        all.push_back(node.parts[1].trait);
    });
  }
  return all;
}

}  // namespace diorama::checking
