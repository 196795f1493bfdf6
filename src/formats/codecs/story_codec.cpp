#include "formats/story_codec.hpp"

#include <charconv>

#include "accepted.hpp"
#include "core/trait_union.hpp"
#include "diorama/loader.hpp"
#include "fail.hpp"
#include "formats/definition_codec.hpp"
#include "formats/source_notes.hpp"
#include "hex.hpp"

namespace diorama::formats {

// Text holds all 64 bits, which a JSON number does not for every reader.
std::uint64_t read_seed(Json json) {
  if (json.is_null()) return 0;
  if (!json.is(JsonKind::string)) return static_cast<std::uint64_t>(json.integer());
  const std::string_view digits = json.string();
  std::uint64_t seed = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, problem] = std::from_chars(digits.data(), end, seed, 16);
  if (problem != std::errc() || stop != end) {
    json.reject("a seed is a whole number, or up to 16 hexadecimal digits as text");
  }
  return seed;
}

int read_format(Json root, std::string_view member, std::string_view what, int newest) {
  const Json number = root.required(member);
  if (number.integer() < 1) number.reject(fmt::format("there is no such {} format", what));
  if (number.integer() > newest) {
    number.reject(fmt::format("this is {} format {}, from a newer Diorama; this one reads up to {}",
                              what, number.integer(), newest));
  }
  return static_cast<int>(number.integer());
}

Story read_story(Json root) {
  Story story{std::string(root["story"].text()), std::string(root["title"].text()),
              read_label(root["edition"]), root["metadata"].value()};
  for (const std::string_view name : Story::declarable) {
    if (root[name]) story.declarations = story.declarations.with(name, root[name].value());
  }
  return story;
}

void write_story(JsonWriter& out, const Story& story) {
  write_text(out.line(1), "story", story.id);
  write_text(out.line(1), "title", story.title);
  write_text(out.line(1), "edition", story.edition);
  if (!story.metadata.is_null()) out.line(1).key("metadata").value(story.metadata);
  for (const std::string_view name : Story::declarable) {
    if (const Value* declared = story.declarations.find(name))
      out.line(1).key(name).value(*declared);
  }
}

std::string story_called(const Story& story) {
  return story.identity().empty() ? "a story without a name"
                                  : fmt::format("\"{}\"", story.identity());
}

void allow_only_with_story(Json root, std::vector<std::string_view> members, SourceNotes* notes) {
  members.insert(members.end(), {"story", "title", "edition", "metadata"});
  members.insert(members.end(), Story::declarable.begin(), Story::declarable.end());
  allow_only(root, members, notes);
}

IdStyle read_id_style(Json root) {
  const std::string_view ids = root["ids"].text();
  if (root["ids"] && ids != "classic" && ids != "wide") {
    root["ids"].reject(R"("ids" is "classic" or "wide")");
  }
  return ids == "wide" ? IdStyle::wide : IdStyle::classic;
}

WorldModel make_world(Json root, WorldOptions options, Registry::Ptr registry, SourceNotes* notes) {
  options.ids = read_id_style(root);
  options.registry = std::move(registry);
  WorldModel world = must(WorldModel::make(std::move(options)));
  Story story = read_story(root);
  const Value declarations = std::exchange(story.declarations, {});
  root.locate([&] { must(world.set_story(story)); });
  // One at a time, so that a fault has its own place and costs the story nothing else.
  for (const Member& declared : declarations.members()) {
    story.declarations = world.story().declarations.with(declared.name(), declared.value);
    tolerate(notes, [&] { root[declared.name()].locate([&] { must(world.set_story(story)); }); });
  }
  return world;
}

void read_variables(WorldModel& world, Json object, const Resolver& resolve) {
  const Json player = object["player"];
  must(world.set_player(
      player.is_null() ? Entity{} : player.locate([&] { return resolve(player.string()); })));
  must(Loader(world).set_lasting({}));
  const std::vector<std::string_view> names = must(world.variables());
  for (const std::string& name : std::vector<std::string>(names.begin(), names.end())) {
    must(world.set_variable(name, {}));
  }
  for (const JsonMember variable : object["state"].members()) {
    const Value value = decode(any_value(), variable.value, resolve);
    variable.value.locate([&] { must(world.set_variable(variable.name, value)); });
  }
  std::vector<std::string_view> lasting;
  for (const Json name : object["lasting"].items()) lasting.push_back(name.string());
  object["lasting"].locate([&] { must(Loader(world).set_lasting(std::move(lasting))); });
  must(world.seed_random(read_seed(object["seed"])));
}

Revisions stated_revisions(const WorldModel& world) {
  Revisions revisions;
  for (const Value& name : world.lasting_variables()) {
    const std::uint32_t revision = Loader::revision(world, name.as_string());
    if (revision > 1) revisions.emplace(name.as_string(), revision);
  }
  return revisions;
}

void write_revisions(JsonWriter& out, const Revisions& revisions) {
  if (revisions.empty()) return;
  out.key("revisions").begin_object();
  for (const auto& [name, revision] : revisions) out.key(name).integer(revision);
  out.end_object();
}

Revisions read_revisions(Json object) {
  Revisions revisions;
  for (const JsonMember member : object["revisions"].members()) {
    const std::int64_t revision = member.value.integer();
    if (revision < 1 || revision > UINT32_MAX) member.value.reject("this is no revision");
    revisions.emplace(member.name, static_cast<std::uint32_t>(revision));
  }
  return revisions;
}

void write_variables(JsonWriter& out, const WorldModel& world, const Encoding& how,
                     std::span<const std::string_view> unset) {
  if (world.player()) out.line(1).key("player").string(how.name(world.player()));
  if (world.random_state() != 0) out.line(1).key("seed").string(hex(world.random_state()));
  if (const auto lasting = world.lasting_variables(); !lasting.empty()) {
    out.line(1).key("lasting").value(Value::list({lasting.begin(), lasting.end()}));
  }
  std::vector<std::string_view> names = must(world.variables());
  names.insert(names.end(), unset.begin(), unset.end());
  if (names.empty()) return;
  out.line(1).key("state").begin_object();
  for (const std::string_view name : names) {
    encode(out.line(2).key(name), any_value(), world.variable(name), how);
  }
  out.line(1).end_object();
}

void read_counters(WorldModel& world, Json object) {
  for (const JsonMember counter : object["counters"].members()) {
    const char prefix = counter.name.size() == 1 ? counter.name.front() : '\0';
    const auto last = static_cast<std::uint64_t>(counter.value.integer());
    counter.key.locate([&] { must(Loader(world).raise_counter(prefix, last)); });
  }
}

void write_counters(JsonWriter& out, const WorldModel& world, const Counters& implied) {
  bool any = false;
  for (char prefix = 'a'; prefix <= 'z'; ++prefix) {
    const std::uint32_t last = Loader::counter(world, prefix);
    if (last == implied.at(static_cast<std::size_t>(prefix - 'a'))) continue;
    if (!std::exchange(any, true)) out.line(1).key("counters").begin_object();
    out.key({&prefix, 1}).integer(last);
  }
  if (any) out.end_object();
}

Registry::Ptr with_named_pack(const Registry::Ptr& registry, std::string_view name,
                              const ReadOptions& options) {
  if (registry->find_pack(name) != nullptr) return registry;
  return options.add_pack ? must(options.add_pack(registry, name)) : nullptr;
}

void require_room_for_code(Registry::Ptr registry, const ReadOptions& options) {
  if (!options.add_pack) return;
  Registry::Ptr at_hand = must(Registry::core());
  for (const auto& pack : registry->packs()) {
    if (pack->name.empty() || !(pack->from_json || pack->stand_in)) continue;
    const auto grown = options.add_pack(at_hand, pack->name);
    if (accepted(grown) && *grown) at_hand = *grown;
  }
  for (const auto& offered : at_hand->packs().subspan(1)) {
    const Pack* ours = registry->find_pack(offered->name);
    // A pack that was read from JSON has no code, so the file's own version can replace it.
    if (offered->from_json || (ours != nullptr && !ours->from_json && !ours->stand_in)) continue;
    Pack code = *offered;
    keep_what_is_installed(*registry, code);
    if (auto grown = registry->with(std::move(code)); accepted(grown)) {
      registry = *std::move(grown);
    } else if (grown.error().code() == ErrorCode::conflict) {
      fail(ErrorCode::conflict, "this program has another pack \"{}\", which does not fit: {}",
           offered->name, grown.error().message());
    }
  }
}

}  // namespace diorama::formats
