// A reference to a removed entity reads as null. So what it decides is folded away, and wherever
// it decides nothing, it is written as null.

#include "rule_folding.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "accepted.hpp"
#include "diorama/text.hpp"
#include "fiction/language/evaluating.hpp"
#include "fiction/language/grammar.hpp"
#include "fiction/stated_rules.hpp"
#include "walks.hpp"

namespace diorama::editing {
namespace {

using language::Form;
using language::Op;
using language::Sort;

/// Of a condition: nothing if only play can tell.
using Truth = std::optional<bool>;

const Form* form_among(std::span<const Form> forms, Json clause) {
  const auto found =
      std::ranges::find_if(forms, [&](const Form& form) { return bool{clause[form.keyword]}; });
  return found != forms.end() ? &*found : nullptr;
}

// One item may stand for a list of one.
std::vector<Json> listed(Json json) {
  if (!json) return {};
  if (!json.is(JsonKind::array)) return {json};
  std::vector<Json> items;
  for (const Json item : json.items()) items.push_back(item);
  return items;
}

// The timers that must have a rule, for the source to open.
std::set<std::string, std::less<>> timers_in_use(const Revision& revision,
                                                 const WorldModel& world) {
  std::set<std::string, std::less<>> timers;
  const auto note = [&](const language::Mention& mention) {
    if (mention.kind == language::Mention::Kind::timer) timers.emplace(mention.text.as_string());
  };
  for (const Statement& statement : revision.statements()) {
    for (const Use& use : statement.uses) note(use.mention);
  }
  for (const language::Rule* rule : fiction::stated_rules(world.registry()))
    std::ranges::for_each(rule->mentions, note);
  return timers;
}

// Each call plans the edits inside a value, and its caller takes them back if the whole value goes.
// A statement is at most `kMaxValueDepth` deep, which bounds the recursion.
class RuleFolder {
  using Edit = RuleEdit::Kind;

 public:
  RuleFolder(const Revision& revision, const WorldModel& world, std::size_t index)
      : revision_(revision),
        world_(world),
        index_(index),
        timers_(timers_in_use(revision, world)) {}

  std::vector<RuleEdit> fold() && {
    for (const Statement& statement : revision_.statements()) {
      note_uses(statement);
      if (gone_.empty()) continue;
      const Json json = statement.place.value;
      in_goal_ = statement.kind == Statement::Kind::goal_condition;
      if (statement.kind == Statement::Kind::verb) {
        fold_outcome(json);
      } else {
        erase_unless(json, [&] { return in_goal_ ? keeps_goal(json) : keeps_rule(json); });
      }
    }
    return std::move(edits_);
  }

 private:
  void note_uses(const Statement& statement) {
    gone_.clear();
    schemas_.clear();
    for (const auto& [mention, place] : statement.uses) {
      const std::size_t offset = place.value.offset();
      if (mention.kind == language::Mention::Kind::literal && !mention.field.empty()) {
        const auto schema = world_.schema_at(mention.trait, mention.field);
        if (accepted(schema)) schemas_.emplace(offset, *schema);
      }
      const std::size_t reference = mention_at(revision_.references(), offset);
      if (mention.kind != language::Mention::Kind::entity || reference == kNowhere ||
          !revision_.is_within(revision_.find(revision_.references()[reference].entity), index_))
        continue;
      gone_.insert((place.name == "$entity" ? place.container : place.value).offset());
    }
  }

  /// Whether it is a reference to what is removed.
  [[nodiscard]] bool is_gone(Json json) const { return json && gone_.contains(json.offset()); }

  [[nodiscard]] bool involves_gone(Json json) const {
    return is_gone(json) || std::ranges::any_of(items_of(json), [&](const JsonItem& item) {
             return involves_gone(item.value);
           });
  }

  void plan(Edit kind, Json json) {
    if (json) edits_.push_back({kind, json.offset()});
  }

  template <class Keeps>
  bool erase_unless(Json json, const Keeps& keeps) {
    const std::size_t planned = edits_.size();
    if (keeps()) return true;
    edits_.resize(planned);
    plan(Edit::erase, json);
    return false;
  }

  void make_null_within(Json json) {
    if (is_gone(json)) return plan(Edit::make_null, json);
    for (const JsonItem& item : items_of(json)) make_null_within(item.value);
  }

  // Conditions

  Truth truth_of(Json condition) {
    const Form* form = form_among(language::condition_forms(), condition);
    if (form == nullptr || !involves_gone(condition)) return {};
    const Json operand = condition[form->keyword];
    if (form->op == Op::all || form->op == Op::any) return truth_of_list(operand, form->op);
    if (form->op == Op::negation) {
      const Truth inner = truth_of(operand);
      return inner ? Truth(!*inner) : inner;
    }
    if (form->parts.front().sort == Sort::subject) return truth_of_comparison(condition, *form);
    if (!operand.is(JsonKind::boolean)) return false;
    // What is gone is nowhere, and is neither worn nor lit.
    return operand.boolean() == (form->op == Op::nowhere);
  }

  Truth truth_of_list(Json conditions, Op op) {
    const bool decisive = op == Op::any;
    bool is_open = !involves_gone(conditions);
    for (const Json condition : listed(conditions)) {
      Truth truth;
      is_open |= erase_unless(condition, [&] { return !(truth = truth_of(condition)); });
      if (truth == decisive) return decisive;
    }
    return is_open ? Truth() : Truth(!decisive);
  }

  Truth truth_of_comparison(Json condition, const Form& form) {
    const Json wanted = condition[form.keyword];
    // As null it would equal each variable that is not set, and so hold more often than before.
    if (is_gone(wanted)) return false;
    // No field's list or map holds null.
    if (schemas_.contains(wanted.offset()) && involves_gone(wanted)) return false;
    const bool is_constant = wanted.is(JsonKind::string)
                                 ? !spells_pronoun(wanted.string())
                                 : wanted.kind() < JsonKind::array || wanted["$entity"];
    if (is_constant)
      return language::compares(form.op, condition["count"] ? Value(0) : Value(), wanted.value());
    if (in_goal_) return false;
    make_null_within(condition);
    return {};
  }

  // The goal does without a condition that is decided, since it could not be won if that were
  // false.
  bool keeps_goal(Json condition) {
    const Json parts = condition["all"];
    if (!involves_gone(parts)) return !truth_of(condition);
    bool is_left = false;
    for (const Json part : listed(parts))
      is_left |= erase_unless(part, [&] { return keeps_goal(part); });
    return is_left;
  }

  // Effects

  // Erases the list if it loses its last. Says whether it has an effect left.
  bool keeps_effects(Json effects) {
    if (!involves_gone(effects)) return !listed(effects).empty();
    return erase_unless(effects, [&] {
      bool is_left = false;
      for (const Json effect : listed(effects))
        is_left |= erase_unless(effect, [&] { return keeps_effect(effect); });
      return is_left;
    });
  }

  bool keeps_effect(Json effect) {
    const Form* form = form_among(language::effect_forms(), effect);
    if (form == nullptr || !involves_gone(effect)) return true;
    if (form->op == Op::branch) return keeps_branch(effect);
    const auto is_voiding = [&](const language::Part& part) { return voids(effect, *form, part); };
    if (std::ranges::any_of(form->parts, is_voiding)) return lifts(effect, Edit::lift_else);
    bool is_sound = true;
    for (const JsonItem& member : items_of(effect)) {
      const auto part = std::ranges::find(form->parts, member.name, &language::Part::name);
      if (part != form->parts.end() && part->sort == Sort::effects) {
        is_sound &= keeps_effects(member.value) || !part->required;
      } else {
        is_sound &= keeps_value(member.value, nullptr);
      }
    }
    return is_sound;
  }

  // Whether the effect does nothing, for want of this part.
  [[nodiscard]] bool voids(Json effect, const Form& form, const language::Part& part) const {
    if (part.sort == Sort::target) return involves_gone(effect["entity"]);
    if (part.sort != Sort::entity && part.sort != Sort::selection) return false;
    if (part.name == "door") return false;
    // The room of what is gone is nowhere, to which a thing can be moved.
    if ((form.op == Op::move || form.op == Op::spawn) && part.name == "to")
      return is_gone(effect["to"]);
    return involves_gone(effect[part.name]);
  }

  bool keeps_branch(Json branch) {
    const std::size_t planned = edits_.size();
    if (const Truth truth = truth_of_list(branch["if"], Op::all)) {
      edits_.resize(planned);
      return lifts(branch, *truth ? Edit::lift_then : Edit::lift_else);
    }
    const bool has_then = keeps_effects(branch["then"]);
    return keeps_effects(branch["else"]) || has_then;
  }

  bool lifts(Json effect, Edit lift) {
    if (!keeps_effects(effect[lift == Edit::lift_then ? "then" : "else"])) return false;
    plan(lift, effect);
    return true;
  }

  // A field's list or map cannot hold null, or a record that lacks an entity which it requires. So
  // it loses the item, as it would if it were stored. `schema` is null outside a field's value.
  bool keeps_value(Json value, const FieldSchema* schema) {
    if (is_gone(value)) {
      plan(Edit::make_null, value);
      return true;
    }
    if (const auto known = schemas_.find(value.offset()); known != schemas_.end())
      schema = known->second;
    bool is_sound = true;
    for (const JsonItem& item : items_of(value)) {
      const FieldSchema* part = schema != nullptr ? part_of(*schema, item.name) : nullptr;
      const bool is_item = part != nullptr && holds_items(*schema);
      const bool is_needed =
          is_item || (part != nullptr && part->required && value[part->unless].is_null());
      const auto keeps = [&] {
        return !(is_needed && is_gone(item.value)) && keeps_value(item.value, part);
      };
      if (is_item) {
        erase_unless(item.value, keeps);
      } else {
        is_sound &= keeps();
      }
    }
    return is_sound;
  }

  // Rules

  void fold_outcome(Json rule) {
    make_null_within(rule["with"]);
    keeps_effects(rule["then"]);
  }

  bool keeps_rule(Json rule) {
    const std::size_t planned = edits_.size();
    if (can_apply(rule)) return true;
    edits_.resize(planned);
    const Json timer = rule["timer"];
    if (!timer.is(JsonKind::string) || !timers_.contains(trim(timer.string()))) return false;
    for (const JsonItem& member : items_of(rule)) {
      if (member.name != "id" && member.name != "timer") plan(Edit::erase, member.value);
    }
    return true;
  }

  bool can_apply(Json rule) {
    for (const language::Part& part : language::rule_form().parts) {
      if (part.sort == Sort::entities && !keeps_filter(rule[part.name])) return false;
    }
    Truth truth;
    erase_unless(rule["if"], [&] { return !(truth = truth_of_list(rule["if"], Op::all)); });
    if (truth == false) {
      for (const char* member : {"once", "say", "with", "then"}) plan(Edit::erase, rule[member]);
      if (!keeps_effects(rule["else"])) return false;
      plan(Edit::name_then, rule["else"]);
      return true;
    }
    fold_outcome(rule);
    if (truth) {
      plan(Edit::erase, rule["else"]);
    } else {
      keeps_effects(rule["else"]);
    }
    return true;
  }

  bool keeps_filter(Json entities) {
    // Left alone in its list, `$self` would take that role.
    const auto is_self = [](Json entity) {
      return entity.is(JsonKind::string) && trim(entity.string()) == "$self";
    };
    if (std::ranges::any_of(listed(entities), is_self)) {
      make_null_within(entities);
      return true;
    }
    bool is_left = !involves_gone(entities);
    for (const Json entity : listed(entities))
      is_left |= erase_unless(entity, [&] { return !involves_gone(entity); });
    return is_left;
  }

  const Revision& revision_;
  const WorldModel& world_;
  std::size_t index_;
  std::set<std::string, std::less<>> timers_;
  std::vector<RuleEdit> edits_;
  /// Of the statement in hand: the offsets of its references to what is removed, and the schemas of
  /// its fields' values by theirs.
  std::set<std::size_t> gone_;
  std::map<std::size_t, const FieldSchema*> schemas_;
  bool in_goal_ = false;
};

}  // namespace

std::vector<RuleEdit> folded_without(const Revision& revision, std::size_t index) {
  const std::optional<WorldModel>& world = revision.file().world;
  return world ? RuleFolder(revision, *world, index).fold() : std::vector<RuleEdit>();
}

}  // namespace diorama::editing
