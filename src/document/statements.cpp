#include "statements.hpp"

#include <algorithm>
#include <unordered_map>

#include "accepted.hpp"
#include "diorama/change.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "fiction/language/grammar.hpp"
#include "fiction/language/reading.hpp"

namespace diorama::editing {
namespace {

using PlacesByPath = std::unordered_map<std::string, JsonItem>;

// What could be made a `Value` is at most `kMaxValueDepth` deep, which bounds the recursion.
void index_places(Json json, const std::string& path, PlacesByPath& places) {
  std::size_t position = 0;
  for (const JsonItem& item : items_of(json)) {
    const std::string inner =
        (path.empty() ? path : path + '/') +
        (json.is(JsonKind::array) ? std::to_string(position++) : path_step(item.name));
    places.emplace(inner, item);
    index_places(item.value, inner, places);
  }
}

class StatementFinder {
 public:
  explicit StatementFinder(const Registry& registry) : registry_(registry) {}

  std::vector<Statement> in_source(Json root) && {
    for (const JsonItem& condition : items_of(root["goal"]))
      add(Statement::Kind::goal_condition, condition, {});
    in_definitions(root, {});
    for (const JsonItem& pack : items_of(root["packs"])) {
      const Json name = pack.value["pack"];
      if (name.is(JsonKind::string)) in_definitions(pack.value, name.string());
    }
    return std::move(found_);
  }

 private:
  void in_definitions(Json object, std::string_view pack) {
    for (const JsonItem& verb : items_of(object["verbs"])) add(Statement::Kind::verb, verb, {pack});
    in_rules(object, {pack});
    for (const JsonItem& prototype : items_of(object["prototypes"]))
      in_rules(prototype.value, {pack, prototype.name});
  }

  void in_rules(Json object, language::Owner owner) {
    for (const JsonItem& rule : items_of(object["rules"])) add(Statement::Kind::rule, rule, owner);
  }

  void add(Statement::Kind kind, const JsonItem& place, language::Owner owner) {
    const Result<Value> body = guarded([&] { return place.value.value(); });
    if (!accepted(body)) return;
    const RuleDef def{std::string(place.name), *body};
    language::Notes notes;
    if (kind == Statement::Kind::rule) {
      (void)read_rule(registry_, owner, def, notes);
    } else if (kind == Statement::Kind::verb) {
      (void)read_verb(registry_, owner, def, notes);
    } else {
      (void)read_condition(registry_, *body, notes);
    }
    Statement& statement = found_.emplace_back(Statement{kind, place, owner.pack});
    PlacesByPath places;
    if (!notes.mentions.empty()) index_places(place.value, "", places);
    for (language::Mention& mention : notes.mentions) {
      if (const auto at = places.find(mention.path); at != places.end())
        statement.uses.push_back({std::move(mention), at->second});
    }
  }

  const Registry& registry_;
  std::vector<Statement> found_;
};

}  // namespace

std::vector<Statement> statements_in(Json root, const Registry& registry) {
  return StatementFinder(registry).in_source(root);
}

bool spells_pronoun(std::string_view text) noexcept {
  return std::ranges::count(language::pronouns(), trim(text), &language::Pronoun::spelling) > 0;
}

}  // namespace diorama::editing
