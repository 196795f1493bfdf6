// Every place where a source can name one of its own traits, fields, prototypes, verbs or
// variables.

#include "definitions.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "accepted.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "fiction/language/reading.hpp"
#include "fiction/stated_rules.hpp"
#include "paths.hpp"
#include "walks.hpp"

namespace diorama::editing {
namespace {

/// The way to a field from its trait: names of fields, and "" for any item of a list or a map.
using FieldRoute = std::vector<std::string_view>;

std::string_view trimmed_string(Json json) {
  return json.is(JsonKind::string) ? trim(json.string()) : "";
}

[[noreturn]] void reject_definition_path() {
  fail(ErrorCode::bad_request,
       "this needs the path of a definition, such as \"traits/cursed\", "
       "\"traits/cursed/fields/power\", \"prototypes/torch\", \"verbs/pull\" or \"state/turns\"");
}

class Renamer {
  using Named = language::Mention::Kind;

 public:
  Renamer(const Revision& revision, const WorldModel& world, std::string_view old_name,
          std::string_view new_name)
      : revision_(revision),
        world_(world),
        registry_(world.registry()),
        root_(revision.object(kNowhere)),
        old_(old_name),
        new_(new_name) {
    for (const Mention& entity : revision.entities()) add_thing(entity.json);
    for (const JsonItem& prototype : items_of(root_["prototypes"])) add_thing(prototype.value);
  }

  void rename_trait() {
    if (registry_.find_trait(new_)) reject_taken();
    in_keys(root_["traits"]);
    for (const Json thing : things_) in_keys(thing["traits"]);
    for (const JsonItem& trait : items_of(root_["traits"])) {
      in_values(trait.value["requires"]);
      in_values(trait.value["excludes"]);
    }
    in_uses(Named::trait);
    in_values(root_["renamed"]["traits"]);
    in_keys(root_["renamed"]["fields"]);
    in_keys(root_["renamed"]["values"]);
  }

  /// `steps` lead from the trait's schema, and `siblings` is the object that has the field.
  void rename_field(std::string_view trait, std::span<const std::string> steps, Json siblings) {
    const TraitInfo* info = registry_.info(registry_.find_trait(trait));
    if (info == nullptr || !info->pack.empty()) {
      fail(ErrorCode::invalid_value, "the schema of \"{}\" has an error: put that right first",
           trait);
    }
    const FieldRoute route = route_of(steps);
    if (new_.find_first_of("/~") != kNowhere) {
      fail(ErrorCode::invalid_value, "a field's new name goes into paths, so cannot have / or ~");
    }
    in_keys(siblings);
    for (const JsonItem& sibling : items_of(siblings)) in_string(sibling.value["unless"]);
    if (route.size() == 1) {
      in_own_fields(*info);
    } else {
      in_records(*info, route);
    }
    for_each_use(Named::field, [&](const Use& use) {
      if (use.mention.trait == trait) in_path(use.place.value, route);
    });
    in_declared_renames(trait, route);
  }

  void rename_prototype() {
    if (registry_.find_prototype(new_)) reject_taken();
    require_no_meaning_to_packs();
    if (spells_pronoun(new_))
      fail(ErrorCode::invalid_value, "\"{}\" has a meaning of its own in rules", new_);
    in_uses(Named::prototype);
    in_keys(root_["prototypes"]);
    for (const Json thing : things_) {
      for (const Json ref : {thing, thing["proto"], thing["extends"]}) in_string(ref);
    }
    for_each_value([&](const FieldSchema& schema, Json value) {
      if (schema.type == FieldType::proto) in_string(value);
    });
    // A reference is a key before it is the ref of a room's prototype.
    const Entity instance = world_.by_key(old_) ? Entity{} : world_.instance_of(old_);
    for (const auto& [spelling, meant] : revision_.references()) {
      if (instance && meant == instance) in_string(spelling);
    }
    in_values(root_["renamed"]["prototypes"]);
  }

  void rename_verb() {
    if (root_["verbs"][old_].is(JsonKind::boolean) || is_built_in_verb(old_))
      fail(ErrorCode::invalid_value, "the verb \"{}\" is not the story's own", old_);
    if (is_built_in_verb(new_)) reject_taken();
    for (const auto& pack : registry_.packs()) {
      if (std::ranges::count(pack->verbs, new_, &RuleDef::name) > 0) reject_taken();
    }
    rename_in_rules(Named::verb);
    in_keys(root_["verbs"]);
  }

  void rename_variable() {
    for (const std::string_view name : {old_, new_}) {
      const std::string_view prefix = name.substr(0, name.find(':'));
      if (prefix == name || prefix.empty()) continue;
      if (prefix == "clock" || prefix == "fired" || registry_.find_pack(prefix) != nullptr)
        fail(ErrorCode::invalid_value, "a variable such as \"{}\" is not the story's own", name);
    }
    rename_in_rules(Named::variable);
    in_keys(root_["state"]);
    in_values(root_["lasting"]);
    in_values(root_["renamed"]["variables"]);
  }

  [[nodiscard]] std::vector<Splice> splices(std::string_view text) const {
    std::vector<Splice> all;
    all.reserve(strings_.size());
    for (const auto& [at, string] : strings_)
      all.push_back({at, SourceText(text).past_value(at), json_string(string)});
    return all;
  }

 private:
  void add_thing(Json object) {
    things_.push_back(object);
    for (const Json described : legend_things(registry_, object)) things_.push_back(described);
  }

  [[noreturn]] void reject_taken() const {
    fail(ErrorCode::conflict, "\"{}\" cannot be renamed: \"{}\" is already in use", old_, new_);
  }

  [[nodiscard]] bool is_built_in_verb(std::string_view name) const {
    language::Notes unused;
    return read_verb(registry_, {}, {std::string(name), Value::map()}, unused).adjusts;
  }

  template <class Visit>
  void for_each_use(Named kind, const Visit& visit) const {
    // Packs are read before the story's traits, so none that they name is one of those.
    const bool is_of_traits =
        kind == Named::trait || kind == Named::field || kind == Named::literal;
    for (const Statement& statement : revision_.statements()) {
      if (is_of_traits && !statement.pack.empty()) continue;
      for (const Use& use : statement.uses) {
        if (use.mention.kind == kind) visit(use);
      }
    }
  }

  void in_uses(Named kind) {
    for_each_use(kind, [&](const Use& use) { in_string(use.place.value); });
  }

  // A verb or a variable can be in use without a definition, and by a pack that is not written
  // here.
  void rename_in_rules(Named kind) {
    if (new_.empty() || trim(new_) != new_)
      fail(ErrorCode::invalid_value, "a name cannot be empty, or have spaces at its ends");
    for_each_use(kind, [&](const Use& use) {
      if (use.mention.text.as_string() == new_) reject_taken();
    });
    std::set<std::string_view> written{""};
    for (const Statement& statement : revision_.statements()) written.insert(statement.pack);
    for (const language::Rule* rule : fiction::stated_rules(registry_)) {
      if (written.contains(rule->pack)) continue;
      for (const language::Mention& mention : rule->mentions) {
        if (mention.kind != kind) continue;
        if (mention.text.as_string() == new_) reject_taken();
        if (mention.text.as_string() != old_) continue;
        fail(ErrorCode::invalid_value, "{} uses \"{}\", and is not written in this source",
             rule->label, old_);
      }
    }
    in_uses(kind);
  }

  // These two packs find prototypes by names that are written in formulas, or not written at all.
  void require_no_meaning_to_packs() const {
    for (const std::string_view ref : {old_, new_}) {
      if (!registry_.find_prototype(fmt::format("grid:stock:{}", ref))) continue;
      fail(ErrorCode::conflict, "\"{}\" is also the name of one of the grid's stock things", ref);
    }
    const auto last_part = [](std::string_view ref) { return ref.substr(ref.rfind(':') + 1); };
    const std::shared_ptr<const Prototype> prototype = registry_.find_prototype(old_);
    if (!prototype || last_part(old_) == last_part(new_)) return;
    for (const Trait key : prototype->traits) {
      const TraitInfo& trait = *registry_.info(key);
      if (trait.pack != "mud" || !trait.full_name.ends_with("_def")) continue;
      fail(ErrorCode::invalid_value,
           "\"{}\" defines \"{}\" for the mud pack, whose uses of that name cannot be followed",
           old_, last_part(old_));
    }
  }

  static FieldRoute route_of(std::span<const std::string> steps) {
    FieldRoute route;
    bool at_field = false;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      at_field = steps[i] == "fields" && i + 1 < steps.size();
      if (!at_field && (steps[i] != "of" || route.empty())) reject_definition_path();
      route.push_back(at_field ? std::string_view(steps[++i]) : "");
    }
    if (!at_field) reject_definition_path();
    return route;
  }

  void in_own_fields(const TraitInfo& trait) {
    in_values(root_["traits"][trait.name]["index"]["fields"]);
    const auto in_fields = [&](Json fields) {
      // In an open trait the new name may be one that the schema does not list.
      if (trait.extras && fields[new_]) reject_taken();
      in_keys(fields);
    };
    for (const Json thing : things_) in_fields(thing["traits"][trait.name]);
    for_each_use(Named::literal, [&](const Use& use) {
      if (use.mention.trait == trait.name && use.mention.field.empty()) in_fields(use.place.value);
    });
  }

  void in_records(const TraitInfo& trait, const FieldRoute& route) {
    const FieldSchema* record = schema_of(trait.key, route.front());
    for (std::size_t i = 1; record != nullptr && i + 1 < route.size(); ++i)
      record = part_of(*record, route[i]);
    // In a rule, what stands for a record may read one, and then its keys are the language's.
    std::set<std::size_t> readings;
    for (const Named kind : {Named::variable, Named::field})
      for_each_use(kind, [&](const Use& use) { readings.insert(use.place.container.offset()); });
    for_each_value([&](const FieldSchema& schema, Json value) {
      if (&schema == record && value && !readings.contains(value.offset())) in_keys(value);
    });
  }

  // Their paths have no keys or positions, and only the names around an old one are today's.
  void in_declared_renames(std::string_view trait, FieldRoute route) {
    std::erase(route, "");
    for (const JsonMember entry : members_of(root_["renamed"]["values"][trait]))
      in_path(entry.key, route);
    for (const JsonMember entry : members_of(root_["renamed"]["fields"][trait])) {
      const auto depth = static_cast<std::size_t>(std::ranges::count(entry.name, '/')) + 1;
      if (depth > route.size()) in_path(entry.key, route);
      if (depth == route.size() && last_step_at(entry.name, route) != kNowhere)
        in_string(entry.value);
    }
  }

  [[nodiscard]] const FieldSchema* schema_of(Trait trait, std::string_view field) const {
    const FieldInfo* info = registry_.info(registry_.find_field(trait, field));
    return info != nullptr ? info->schema : nullptr;
  }

  // Each value that has a schema, and each part of one: those of things, defaults and rules.
  template <class Visit>
  void for_each_value(const Visit& visit) const {
    for (const Json thing : things_) {
      for_each_field(registry_, thing["traits"], [&](const FieldInfo& field, Json value) {
        for_each_part(*field.schema, value, visit);
      });
    }
    for (const JsonItem& trait : items_of(root_["traits"])) {
      for (const JsonItem& field : items_of(trait.value["fields"]))
        for_each_default(schema_of(registry_.find_trait(trait.name), field.name), field.value,
                         visit);
    }
    for_each_use(Named::literal, [&](const Use& use) {
      if (use.mention.field.empty()) return;
      const auto schema = world_.schema_at(use.mention.trait, use.mention.field);
      if (accepted(schema)) for_each_part(**schema, use.place.value, visit);
    });
  }

  // A schema that the world has is at most `kMaxValueDepth` deep, which bounds the recursion.
  template <class Visit>
  static void for_each_default(const FieldSchema* schema, Json stated, const Visit& visit) {
    if (schema == nullptr || !stated) return;
    for_each_part(*schema, stated["default"], visit);
    for_each_default(part_of(*schema, ""), stated["of"], visit);
    for (const JsonItem& field : items_of(stated["fields"]))
      for_each_default(schema->field(field.name), field.value, visit);
  }

  static std::vector<JsonMember> members_of(Json json) {
    std::vector<JsonMember> members;
    if (!json.is(JsonKind::object)) return members;
    for (const JsonMember member : json.members()) members.push_back(member);
    return members;
  }

  // Where the step of `path` begins that stands for the end of `route`, if those before it match.
  static std::size_t last_step_at(std::string_view path, const FieldRoute& route) {
    std::size_t at = 0;
    for (const std::string_view step : std::span(route).first(route.size() - 1)) {
      const std::size_t end = path.find('/', at);
      if (end == kNowhere || !(step.empty() || path.substr(at, end - at) == step)) return kNowhere;
      at = end + 1;
    }
    return at;
  }

  void in_path(Json place, const FieldRoute& route) {
    std::string path(trimmed_string(place));
    const std::size_t at = last_step_at(path, route);
    if (at == kNowhere || path.substr(at, path.find('/', at) - at) != old_) return;
    strings_[place.offset()] = path.replace(at, old_.size(), new_);
  }

  void in_string(Json place) {
    if (place.is(JsonKind::string) && trim(place.string()) == old_) strings_[place.offset()] = new_;
  }

  void in_values(Json container) {
    for (const JsonItem& item : items_of(container)) in_string(item.value);
  }

  void in_keys(Json object) {
    for (const JsonMember member : members_of(object)) {
      if (member.name != old_) continue;
      if (object[new_]) reject_taken();
      strings_[member.key.offset()] = new_;
    }
  }

  const Revision& revision_;
  const WorldModel& world_;
  const Registry& registry_;
  Json root_;
  std::string_view old_;
  std::string_view new_;
  /// The entities, the prototypes, and what their legends describe.
  std::vector<Json> things_;
  /// What each string that changes is to say, by its offset.
  std::map<std::size_t, std::string> strings_;
};

}  // namespace

std::vector<Splice> definition_renamed(const Revision& revision, std::span<const std::string> steps,
                                       std::string_view name) {
  const std::string_view section = steps.front();
  const bool is_whole = section == "prototypes" || section == "verbs" || section == "state";
  if (steps.size() < 2 || !(section == "traits" || (is_whole && steps.size() == 2)))
    reject_definition_path();
  const JsonItem definition = item_at(revision.object(kNowhere), {steps.begin(), steps.end()});
  const std::optional<WorldModel>& world = revision.file().world;
  if (!world) fail(ErrorCode::bad_save, "nothing can be renamed until this text is a source");
  if (name == steps.back()) return {};

  Renamer renamer(revision, *world, steps.back(), name);
  if (section == "prototypes") {
    renamer.rename_prototype();
  } else if (section == "verbs") {
    renamer.rename_verb();
  } else if (section == "state") {
    renamer.rename_variable();
  } else if (steps.size() == 2) {
    renamer.rename_trait();
  } else {
    renamer.rename_field(steps[1], steps.subspan(2), definition.container);
  }
  return renamer.splices(decoded(revision.file().bytes));
}

}  // namespace diorama::editing
