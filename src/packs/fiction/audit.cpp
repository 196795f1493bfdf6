// What a registry alone cannot tell of rules: whether the things that they name are there.

#include "audit.hpp"

#include <algorithm>
#include <set>

#include "accepted.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "fiction/language/evaluating.hpp"
#include "fiction/language/reading.hpp"
#include "fiction/stated_rules.hpp"
#include "prepared.hpp"
#include "verbs.hpp"

namespace diorama {
namespace fiction {
namespace {

using language::Mention;

void check_literal(const WorldModel& world, const Mention& literal) {
  if (literal.text.is_null() || literal.field.empty()) return;
  if (literal.field.find('/') != std::string::npos) return;
  must(world.validate(must(world.registry().field(literal.trait, literal.field)), literal.text));
}

// `false` would replace a story's own verb, which its rules still name.
void keep_definition(const Registry& registry, RuleDef& verb) {
  const Pack* story = registry.find_pack("");
  if (verb.body != Value(false) || story == nullptr || is_reserved_verb(verb.name)) return;
  const auto own = std::ranges::find(story->verbs, verb.name, &RuleDef::name);
  if (own != story->verbs.end() && own->body != verb.body &&
      (standard_verb(verb.name) == nullptr || !own->body["thing"].is_null()))
    verb.body = own->body.with("off", true);
}

class Audit {
 public:
  /// Without `variables`, any will do.
  Audit(const WorldModel& world, std::optional<std::span<const std::string_view>> variables)
      : world_(world),
        rules_(rules_of(world)),
        is_hosted_(world.story().declarations["host_rules"].as_bool()) {
    if (variables) variables_.emplace(variables->begin(), variables->end());
    for (const auto& rule : or_plain(rules_.get()).at(Stage::timer))
      timers_.insert(rule->stated->timer.as_string());
    for (const auto& pack : world.registry().packs()) {
      for (const HandlerDef& handler : pack->handlers) timers_.insert(handler.name);
    }
  }

  /// The first hundred or so errors in the rules for which `wanted` is true.
  template <class Wanted>
  std::vector<Error> run(const Wanted& wanted) && {
    for (const language::Rule* rule : stated_rules(world_.registry())) {
      if (!wanted(*rule)) continue;
      for (const Mention& mention : rule->mentions) {
        if (errors_.size() >= kMostErrors) return std::move(errors_);
        examine(*rule, mention.path, [&] { check(*rule, mention); });
      }
      check_actions(*rule);
    }
    for (const auto& verb : or_plain(rules_.get()).verbs) {
      if (!verb->stated || !verb->stated->off || !wanted(verb->stated->rule)) continue;
      examine(verb->stated->rule, "", [&] { check_verb(verb->def.name); });
    }
    return std::move(errors_);
  }

 private:
  static constexpr std::size_t kMostErrors = 100;

  template <class Check>
  void examine(const language::Rule& rule, const std::string& path, const Check& check) {
    const Result<> outcome = guarded(check);
    if (accepted(outcome)) return;
    errors_.push_back(
        error_in(rule, {outcome.error().code(), path, std::string(outcome.error().message())}));
  }

  void check(const language::Rule& rule, const Mention& mention) const {
    const std::string_view name = mention.text.as_string();
    switch (mention.kind) {
      case Mention::Kind::variable:
        return check_variable(rule, name);
      case Mention::Kind::verb:
        return check_verb(name);
      case Mention::Kind::word:
        return check_word(rule, name);
      case Mention::Kind::timer:
        if (is_hosted_ || timers_.contains(name)) return;
        fail(ErrorCode::not_found, "no rule is for the timer \"{}\"{}", name, hint(name, timers_));
      default:
        return check_against_world(world_, mention);
    }
  }

  // A pack cannot declare variables, and has its own before a colon.
  void check_variable(const language::Rule& rule, std::string_view name) const {
    if (!variables_ || !rule.pack.empty() || variables_->contains(name)) return;
    const std::string_view prefix = name.substr(0, name.find(':'));
    if (prefix != name && (prefix == "clock" || prefix == "fired" ||
                           world_.registry().find_pack(prefix) != nullptr)) {
      return;
    }
    fail(ErrorCode::not_found, R"(the variable "{}" is not declared under "state"{})", name,
         hint(name, *variables_));
  }

  void check_verb(std::string_view name) const {
    if (is_hosted_ || rules_->index.find(name) != nullptr) return;
    if (name == "look" || name == "examine" || name == "read") {
      fail(ErrorCode::not_found,
           R"(there is no verb "{}": it is not built in, so declare it under "verbs")", name);
    }
    rules_->index.require(name);
  }

  void check_word(const language::Rule& rule, std::string_view word) const {
    const auto takes_it = [&](const Value& name) {
      const VerbEntry* verb = rules_->index.find(name.as_string());
      return verb == nullptr || verb->travels || verb->has_topic() || verb->places.contains(word);
    };
    if (rule.verbs.empty() || std::ranges::any_of(rule.verbs, takes_it)) return;
    std::vector<std::string_view> known;
    for (const Value& name : rule.verbs) {
      for (const Value& own : rules_->index.find(name.as_string())->words)
        known.push_back(own.as_string());
    }
    fail(ErrorCode::not_found, "\"{}\" has no word \"{}\"{}", rule.verbs.front().as_string(), word,
         hint(word, known));
  }

  // Each `perform` has mentioned its verb, and they come in the same order.
  void check_actions(const language::Rule& rule) {
    auto mention = rule.mentions.begin();
    for_each_effect(rule, [&](const language::Node& node) {
      if (node.op != language::Op::perform || errors_.size() >= kMostErrors) return;
      mention = std::find_if(mention, rule.mentions.end(), [](const Mention& each) {
        return each.kind == Mention::Kind::verb && each.path.ends_with("/perform");
      });
      examine(rule, mention->path.substr(0, mention->clause), [&] { check_action_in(node); });
      ++mention;
    });
  }

  void check_action_in(const language::Node& node) const {
    const auto& [name, actor, thing, other, word] = language::parts<5>(node);
    const VerbEntry* verb = rules_->index.find(name.text());
    if (verb == nullptr) return;
    const auto require = [&](std::string_view member, bool is_given, bool is_wanted) {
      if (is_given == is_wanted) return;
      fail(ErrorCode::invalid_value, R"(to perform "{}" {} "{}")", verb->name,
           is_wanted ? "needs" : "takes no", member);
    };
    if (!verb->travels) require("thing", bool{thing}, verb->thing.need != Need::none);
    require("other", bool{other}, verb->other.need != Need::none);
    if (!verb->has_topic()) require("word", bool{word}, verb->travels || verb->has_fixed_words());
    if (!verb->has_fixed_words() || word.op != language::Op::literal) return;
    if (verb->rules_for(word.value) != nullptr) return;
    fail(ErrorCode::not_found, R"("{}" has no word "{}"{})", verb->name, word.text(),
         hint(word.text(), verb->def->words));
  }

  template <class Names>
  static std::string hint(std::string_view name, const Names& names) {
    Suggestions suggestions(name);
    for (const std::string_view other : names) suggestions.consider(other);
    return suggestions.hint();
  }

  const WorldModel& world_;
  RulesPtr rules_;
  bool is_hosted_;
  std::optional<std::set<std::string_view>> variables_;
  std::set<std::string_view> timers_;
  std::vector<Error> errors_;
};

}  // namespace

void check_against_world(const WorldModel& world, const Mention& mention) {
  if (mention.kind == Mention::Kind::entity)
    language::require_named(world, mention.text.as_string());
  if (mention.kind == Mention::Kind::prototype)
    must(world.registry().prototype(mention.text.as_string()));
  if (mention.kind == Mention::Kind::literal) check_literal(world, mention);
}

std::vector<Error> audit_rules(const WorldModel& world,
                               std::span<const std::string_view> variables) {
  return Audit(world, variables).run([](const language::Rule&) { return true; });
}

}  // namespace fiction

Result<> define_rules(WorldModel& world, Pack rules) {
  return world.transact([&] {
    if (fiction::prepared_for(world.registry()) == nullptr)
      fail(ErrorCode::not_found, "verbs and rules need the pack \"fiction\"");
    std::set<std::string, std::less<>> names;
    for (const auto* defs : {&rules.verbs, &rules.rules}) {
      for (const RuleDef& def : *defs) names.insert(def.name);
    }
    for (RuleDef& verb : rules.verbs) fiction::keep_definition(world.registry(), verb);
    must(world.install({.verbs = std::move(rules.verbs), .rules = std::move(rules.rules)}));
    const std::vector<Error> errors =
        fiction::Audit(world, std::nullopt).run([&](const language::Rule& rule) {
          return rule.pack.empty() && names.contains(rule.name.as_string());
        });
    if (!errors.empty()) throw errors.front();
  });
}

}  // namespace diorama
