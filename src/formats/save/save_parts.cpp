#include "formats/save_parts.hpp"

#include <algorithm>

#include "formats/definition_codec.hpp"
#include "formats/formats.hpp"
#include "formats/own_values.hpp"
#include "formats/story_codec.hpp"

namespace diorama::formats {

std::string version_text(const Registry& registry, const Prototype& version) {
  JsonWriter out;
  out.begin_object();
  write_prototype(out.key(version.ref), flattened(registry, version));
  out.end_object();
  return std::move(out).take();
}

std::shared_ptr<const Prototype> read_version(const Registry& registry, Json version) {
  if (version.size() != 1) version.reject("a version is one prototype");
  const JsonMember def = *version.members();
  return version.locate(
      [&] { return must(registry.version_of(read_prototype(def.name, def.value))); });
}

std::size_t version_position(Json proto, std::size_t versions) {
  const auto position = static_cast<std::uint64_t>(proto.integer());
  if (position >= versions) proto.reject("there is no such version of a prototype");
  return static_cast<std::size_t>(position);
}

std::string_view checked_id(Json entity) {
  entity.allow_only({"id", "proto", "type", "name", "key", "uuid", "tags", "attributes",
                     "relations", "traits", "contents"});
  const std::string_view id = entity.required("id").string();
  if (id.empty()) entity.reject("an ID cannot be empty");
  return id;
}

void write_heading(JsonWriter& out, const WorldModel& world) {
  out.key(kSaveMark).integer(kSaveFormat);
  write_story(out, world.story());
  if (world.id_style() == IdStyle::wide) out.key("ids").string("wide");
}

void write_registry(JsonWriter& out, const Registry& registry) {
  out.key("packs").begin_array();
  for (const auto& pack : registry.packs().subspan(1)) {
    if (!pack->name.empty()) write_pack(out, *pack, false);
  }
  out.end_array();
  if (const Pack* own = registry.find_pack("")) write_definitions(out, *own, true);
}

void write_globals(JsonWriter& out, const WorldModel& world) {
  write_counters(out, world);
  write_variables(out, world, {ids_of(world)});
  write_revisions(out, stated_revisions(world));
}

void write_opened_globals(JsonWriter& out, const WorldModel& world) {
  if (!Loader::is_opened(world)) out.key("unmarked").boolean(true);
  write_strings(out, "played_packs", must(Loader::played_packs(world)));
  const WorldModel baseline = must(Loader::stored_baseline(world));
  const Pack* own = baseline.registry().find_pack("");
  if (own != world.registry().find_pack("")) {
    out.key("definitions").begin_object();
    if (own != nullptr) write_definitions(out, *own, true);
    out.end_object();
  }
  write_globals(out, baseline);
}

WorldModel as_opened(const WorldModel& world) {
  WorldModel opened = must(Loader::stored_baseline(world));
  if (&opened.registry() != &world.registry()) must(opened.adopt(must(world.options()).registry));
  return opened;
}

const Value& Versions::reference_to(const Registry& registry, const Prototype& version) {
  Value& reference = references_[&version];
  if (!reference.is_null()) return reference;
  const std::shared_ptr<const Prototype> present = registry.find_prototype(version.ref);
  if (present.get() == &version) return reference = version.ref;
  std::string text = version_text(registry, version);
  if (present && text == version_text(registry, *present)) return reference = version.ref;
  auto like = std::ranges::find(texts_, text);
  if (like == texts_.end()) like = texts_.insert(like, std::move(text));
  return reference = like - texts_.begin();
}

SaveEntityWriter::SaveEntityWriter(const WorldModel& opened, const WorldModel& world,
                                   Versions& versions)
    : opened_{opened, {opened, {ids_of(opened)}}},
      played_{world, {world, {[this, id_of = ids_of(world)](Entity entity) {
                        names_a_newcomer_ |= !opened_.world.exists(entity);
                        return id_of(entity);
                      }}}},
      versions_(versions) {}

std::string_view SaveEntityWriter::as_opened(Entity entity) {
  return write(opened_, entity, opened_.world.prototype(entity));
}

// The comparison leaves the prototypes out, since to name a version is to add it to the save.
std::string_view SaveEntityWriter::as_played(Entity entity) {
  const Prototype* version = played_.world.prototype(entity);
  if (opened_.world.exists(entity) && same_version(version, opened_.world.prototype(entity))) {
    names_a_newcomer_ = false;
    const std::string_view now = write(played_, entity, nullptr);
    if (!names_a_newcomer_ && now == write(opened_, entity, nullptr)) return {};
    if (version == nullptr) return now;
  }
  return write(played_, entity, version);
}

std::string_view SaveEntityWriter::write(Side& side, Entity entity, const Prototype* version) {
  JsonWriter& out = side.out;
  out.clear();
  out.begin_object();
  out.key("id").string(side.world.id(entity));
  if (version != nullptr) {
    out.key("proto").value(versions_.reference_to(played_.world.registry(), *version));
  }
  side.writer.write_type(out, entity);
  side.writer.write(out, entity);
  side.writer.write_contents(out, entity);
  out.end_object();
  return out.text();
}

void for_each_opened(const WorldModel& world, Versions& versions,
                     const std::function<void(std::string_view id, std::string_view json)>& visit) {
  const WorldModel first = must(Loader::baseline_with_packs(world));
  SaveEntityWriter entities(first, first, versions);
  for (const Entity entity : must(first.entities())) {
    visit(first.id(entity), entities.as_opened(entity));
  }
  // A ref may mean another version from here on.
  versions = Versions(versions.texts());
}

}  // namespace diorama::formats
