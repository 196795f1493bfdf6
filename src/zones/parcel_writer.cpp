#include <algorithm>
#include <set>
#include <unordered_set>

#include "formats/definition_codec.hpp"
#include "formats/save_parts.hpp"
#include "json/checksum.hpp"
#include "parcel.hpp"

namespace diorama::zones {
namespace {

class ParcelWriter {
 public:
  ParcelWriter(const WorldModel& world, std::span<const Entity> travellers)
      : world_(world),
        travellers_(travellers),
        how_{formats::ids_of(world)},
        used_(world.registry().traits().size()) {}

  std::string write(const ParcelLabel& label) && {
    out_.begin_object();
    out_.key(kParcelMark).integer(kParcelFormat);
    out_.key("from").string(label.from);
    out_.key("to").string(label.to);
    formats::write_text(out_, "room", label.room);
    out_.key("run").integer(label.run);
    out_.key("number").integer(label.number);
    write_entities();
    write_prototypes();
    write_schemas();
    write_origin();
    return seal(std::move(out_));
  }

 private:
  void write_entities() {
    formats::EntityWriter writer(world_, how_);
    std::vector<Trait> held;
    out_.key("entities").begin_array();
    for (const Entity entity : travellers_) {
      out_.begin_object();
      out_.key("id").string(world_.id(entity));
      out_.key("type").string(world_.type(entity));
      if (const Prototype* version = world_.prototype(entity)) {
        const auto [known, fresh] = positions_.try_emplace(version, std::ssize(versions_));
        if (fresh) versions_.push_back(version);
        out_.key("proto").integer(known->second);
      }
      writer.write(out_, entity);
      writer.write_contents(out_, entity);
      out_.end_object();
      must(world_.traits(entity, held));
      use(held);
    }
    out_.end_array();
  }

  void write_prototypes() {
    out_.key("versions").begin_array();
    for (const Prototype* version : versions_) {
      out_.literal(formats::version_text(world_.registry(), *version));
      use(version->traits);
    }
    out_.end_array();
  }

  // A schema cannot be installed without those that it names.
  void use(std::vector<Trait> traits) {
    while (!traits.empty()) {
      const TraitInfo& trait = *world_.registry().info(traits.back());
      traits.pop_back();
      if (used_[trait.key.index]) continue;
      used_[trait.key.index] = true;
      traits.insert(traits.end(), trait.required_traits.begin(), trait.required_traits.end());
      if (trait.schema->excluded_traits.empty()) continue;
      traits.insert(traits.end(), trait.excluded_traits.begin(), trait.excluded_traits.end());
    }
  }

  void write_schemas() {
    out_.key("packs").begin_array();
    for (const auto& pack : world_.registry().packs().subspan(1)) {
      if (!pack->name.empty()) write_schemas_of(*pack);
    }
    if (const Pack* own = world_.registry().find_pack("")) write_schemas_of(*own);
    out_.end_array();
  }

  void write_schemas_of(const Pack& pack) {
    bool begun = false;
    for (const TraitInfo& trait : world_.registry().traits()) {
      if (!used_[trait.key.index] || trait.pack != pack.name) continue;
      if (!std::exchange(begun, true)) {
        out_.begin_object();
        out_.key("pack").string(pack.name);
        formats::write_text(out_, "version", pack.version);
        out_.key("traits").begin_object();
      }
      formats::write_schema(out_.key(trait.schema->name), *trait.schema, false);
    }
    if (!begun) return;
    out_.end_object();
    out_.end_object();
  }

  void write_origin() {
    const Entity root = travellers_.front();
    out_.key("origin").begin_object();
    formats::write_text(out_, "parent", world_.id(world_.location(root)));
    formats::write_text(out_, "before", world_.id(world_.next_sibling(root)));
    const std::unordered_set<Entity> inside(travellers_.begin(), travellers_.end());
    std::set<std::tuple<Entity, std::uint32_t, std::string_view>> written;
    out_.key("links").begin_array();
    for (const Entity entity : travellers_) {
      for (const Reference& link : must(world_.references_to(entity))) {
        if (inside.contains(link.holder)) continue;
        if (written.emplace(link.holder, link.field.index, link.variable).second) write_link(link);
      }
    }
    out_.end_array();
    out_.end_object();
  }

  void write_link(const Reference& link) {
    out_.begin_object();
    if (link.holder) {
      const FieldInfo& field = *world_.registry().info(link.field);
      out_.key("holder").string(world_.id(link.holder));
      out_.key("trait").string(world_.registry().info(field.trait)->full_name);
      out_.key("field").string(field.schema->name);
      encode(out_.key("was"), *field.schema, *world_.peek(link.holder, link.field), how_);
    } else {
      out_.key("variable").string(link.variable);
      encode(out_.key("was"), formats::any_value(), world_.variable(link.variable), how_);
    }
    out_.end_object();
  }

  const WorldModel& world_;
  std::span<const Entity> travellers_;
  formats::Encoding how_;
  JsonWriter out_;
  std::vector<const Prototype*> versions_;
  std::unordered_map<const Prototype*, std::int64_t> positions_;
  /// By trait.
  std::vector<bool> used_;
};

}  // namespace

std::string write_parcel(const WorldModel& world, std::span<const Entity> travellers,
                         const ParcelLabel& label) {
  return ParcelWriter(world, travellers).write(label);
}

}  // namespace diorama::zones
