#include "saved_games.hpp"

#include <map>
#include <set>

#include "check/wording.hpp"
#include "fail.hpp"
#include "formats/name_keys.hpp"
#include "paths.hpp"

namespace diorama::editing {
namespace {

class KeyChooser {
 public:
  explicit KeyChooser(const WorldModel& world) : world_(world) {
    for (const Entity entity : must(world.entities())) ++namesakes_[fold(name_of(entity))];
  }

  std::string choose(Entity entity) {
    const std::string_view name = name_of(entity);
    std::string key = formats::key_from_name(name);
    // A bare name that others share would stop meaning them all.
    if (!key.empty() && namesakes_[key] == 1 && claim(key)) return key;
    std::size_t& number = numbers_[key];
    do {
      key = formats::key_from_name(name, ++number);
    } while (namesakes_.contains(key) || !claim(key));
    return key;
  }

 private:
  [[nodiscard]] std::string_view name_of(Entity entity) const {
    return has_name(world_, entity) ? world_.name(entity) : "";
  }

  // A key that was renamed still means its entity in old saves.
  bool claim(const std::string& key) {
    return !world_.by_key(key) && !world_.by_id(key) && !world_.instance_of(key) &&
           world_.story().declarations["renamed"]["keys"].find(key) == nullptr &&
           chosen_.insert(key).second;
  }

  const WorldModel& world_;
  std::map<std::string, std::size_t> namesakes_;
  std::map<std::string, std::size_t> numbers_;
  std::set<std::string> chosen_;
};

// A splice, since `Draft::set` would read the whole text again for each entity.
Splice key_splice(const SourceText& text, Json object, const std::string& key) {
  if (const Json blank = object["key"])
    return {blank.offset(), text.past_value(blank.offset()), json_string(key)};
  const std::string member = "\"key\": " + json_string(key);
  const std::vector<JsonItem> items = items_of(object);
  if (items.empty()) return {object.offset() + 1, object.offset() + 1, member};
  const std::size_t at = items.front().begin;
  const std::string gap =
      text.starts_line(at) ? std::string(text.newline()) + text.aligned_with(at) : " ";
  return {at, at, member + ',' + gap};
}

Json table_at(Draft& draft, std::span<const std::string> path) {
  Json table = draft.root();
  for (const std::string& step : path) table = table[step];
  return table;
}

// `path` leads from the top to the entry. Earlier entries already lead to `name`, and not to the
// name that it replaces.
void declare(Draft& draft, const std::vector<std::string>& path, std::string_view name) {
  const std::string& old = path.back();
  if (table_at(draft, path)) {
    fail(ErrorCode::conflict,
         "\"renamed\" already says what \"{}\" became, so saves could not tell the two apart", old);
  }
  draft.set(draft.root(), path, {json_string(name)});
  // A name that has been changed back needs no entry.
  const bool in_record = path[1] == "fields" && old.find('/') != kNowhere;
  const std::string own = (in_record ? old.substr(0, old.rfind('/') + 1) : "") + std::string(name);
  const auto back = step_into(table_at(draft, std::span(path).first(path.size() - 1)), own);
  if (back && back->value.is(JsonKind::string) && back->value.string() == name) draft.erase(*back);
}

}  // namespace

void add_missing_keys(Draft& draft, const Revision& revision) {
  const std::optional<WorldModel>& world = revision.file().world;
  if (!world) fail(ErrorCode::bad_save, "no keys can be added until this text is a source");
  KeyChooser chooser(*world);
  const SourceText text(draft.text());
  std::vector<Splice> splices;
  for (const auto& [object, entity] : revision.entities()) {
    const Json stated = object["key"];
    const bool blank =
        stated.is_null() || (stated.is(JsonKind::string) && trim(stated.string()).empty());
    if (entity && blank && object.is(JsonKind::object))
      splices.push_back(key_splice(text, object, chooser.choose(entity)));
  }
  draft.apply(std::move(splices));
}

void declare_key(Draft& draft, std::string_view old_key, std::string_view key) {
  std::vector<Splice> earlier;
  for (const JsonItem& entry : items_of(draft.root()["renamed"]["keys"])) {
    if (!entry.value.is(JsonKind::string) || entry.value.string() != old_key) continue;
    const std::size_t at = entry.value.offset();
    earlier.push_back({at, SourceText(draft.text()).past_value(at), json_string(key)});
  }
  draft.apply(std::move(earlier));
  declare(draft, {"renamed", "keys", std::string(old_key)}, key);
}

void declare_definition(Draft& draft, std::span<const std::string> steps, std::string_view name) {
  // No save holds a verb.
  if (steps.front() == "verbs" || steps.back() == name) return;
  if (steps.size() == 2) {
    return declare(draft, {"renamed", steps[0] == "state" ? "variables" : steps[0], steps[1]},
                   name);
  }
  std::string route;
  for (std::size_t i = 2; i < steps.size(); ++i) {
    if (steps[i] == "fields") route += (route.empty() ? "" : "/") + steps[++i];
  }
  declare(draft, {"renamed", "fields", steps[1], route}, name);
}

}  // namespace diorama::editing
