#include "diorama/comparison.hpp"

#include <map>
#include <unordered_set>

#include "across_types.hpp"
#include "core/labels.hpp"
#include "declared_renames.hpp"
#include "definitions.hpp"
#include "fail.hpp"
#include "unequal.hpp"

namespace diorama {
namespace {

using diffing::as_json;
using diffing::for_each_unequal;

// Names that tell an entity from its namesakes in either of two worlds.
class DistinctNames {
 public:
  DistinctNames(const WorldModel& before, const WorldModel& after) {
    for (const WorldModel* world : {&before, &after}) {
      std::unordered_set<std::string> seen;
      for (const Entity entity : must(world->entities())) {
        std::string name = label(*world, entity);
        if (!seen.insert(name).second) shared_.insert(std::move(name));
      }
    }
  }

  std::string operator()(const WorldModel& world, Entity entity) const {
    std::string name = label(world, entity);
    if (!shared_.contains(name)) return name;
    if (!world.key(entity).empty()) return fmt::format("{} (key {})", name, world.key(entity));
    const Entity place = world.location(entity);
    return place ? fmt::format("{} (in {})", name, label(world, place)) : name;
  }

 private:
  std::unordered_set<std::string> shared_;
};

// By the words for each, as in "the title".
std::map<std::string, Value> facts_of(const Story& story) {
  const auto text = [](const std::string& given) { return given.empty() ? Value() : Value(given); };
  std::map<std::string, Value> facts{{"the story's identifier", text(story.id)},
                                     {"the title", text(story.title)},
                                     {"the edition", text(story.edition)},
                                     {"the metadata", story.metadata}};
  for (const Member& declared : story.declarations.members()) {
    facts.emplace(fmt::format("the story's {}", as_json(declared.key)), declared.value);
  }
  return facts;
}

void compare_facts(Story before, const Story& after, std::vector<Difference>& found) {
  const diffing::DeclaredRenames renames(before, after);
  renames.follow(before.declarations, after.declarations);
  const auto words = [](const Value* value) {
    return value == nullptr || value->is_null() ? "nothing" : as_json(*value);
  };
  for_each_unequal(
      facts_of(before), facts_of(after),
      [&](const std::string& fact, const Value* old, const Value* fresh) {
        // New entries are reported one by one, with what they rename.
        if (fact == R"(the story's "renamed")" && !renames.entries().empty()) return;
        found.push_back(
            {"story", "", fmt::format("{} changed from {} to {}", fact, words(old), words(fresh))});
      });
}

// Without what `compare_definitions` says better, and the naming of new entities.
std::vector<Change> notable_changes(const WorldModel& before, const WorldModel& after) {
  std::vector<Change> changes = diffing::diff_across_types(before, after);
  std::unordered_set<Entity> created;
  for (const Change& change : changes) {
    if (change.kind == Change::Kind::created) created.insert(change.entity);
  }
  std::erase_if(changes, [&](const Change& change) {
    return change.kind == Change::Kind::definitions ||
           (created.contains(change.entity) && change.trait.as_string() == intrinsic::trait_name &&
            (change.path.as_string() == "name" || change.path.as_string() == "key"));
  });
  return changes;
}

void compare_entities(const WorldModel& before, const WorldModel& after,
                      std::vector<Difference>& found) {
  const DistinctNames names(before, after);
  const std::vector<Change> changes = notable_changes(before, after);
  const std::string text = must(changes_to_text(before, after, changes, std::cref(names)));
  std::size_t start = 0;
  for (const Change& change : changes) {
    const std::size_t end = text.find('\n', start);
    const WorldModel& home = after.exists(change.entity) ? after : before;
    found.push_back({std::string(to_string(change.kind)),
                     change.entity ? names(home, change.entity) : "",
                     text.substr(start, end - start)});
    start = end + 1;
  }
}

}  // namespace

Result<std::vector<Difference>> compare_stories(const WorldModel& before, const WorldModel& after) {
  return guarded([&] {
    std::vector<Difference> found;
    compare_facts(before.story(), after.story(), found);
    diffing::compare_definitions(before, after, found);
    compare_entities(before, after, found);
    return found;
  });
}

Result<Value> differences_to_value(const std::vector<Difference>& differences) {
  return guarded([&] {
    std::vector<Value> maps;
    maps.reserve(differences.size());
    for (const auto& [kind, subject, text] : differences) {
      maps.push_back(Value::map({{"kind", kind}, {"subject", subject}, {"text", text}}));
    }
    return Value::list(std::move(maps));
  });
}

}  // namespace diorama
