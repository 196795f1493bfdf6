#include <algorithm>

#include "fail.hpp"
#include "formats/save_parts.hpp"
#include "formats/story_codec.hpp"
#include "json/checksum.hpp"
#include "parcel.hpp"

namespace diorama {
namespace zones {
namespace {

std::int64_t read_positive(Json number) {
  if (number.integer() < 1) number.reject("this must be 1 or more");
  return number.integer();
}

}  // namespace

Parcel::Parcel(std::string_view bytes, const Limits& limits) : document(bytes, {"parcel", limits}) {
  formats::read_format(document.root(), kParcelMark, "parcel", kParcelFormat);
  unseal(document, limits);
  const Json root = document.root();
  root.allow_only({kParcelMark, "from", "to", "room", "run", "number", "entities", "versions",
                   "packs", "origin", "spelling", "checksum"});
  const Json entities = root.required("entities");
  if (entities.items().empty()) entities.reject("a parcel cannot be empty");
  label = {std::string(root.required("from").string()),
           std::string(root.required("to").string()),
           std::string(root["room"].text()),
           std::string((*entities.items()).required("uuid").string()),
           read_positive(root.required("run")),
           read_positive(root.required("number"))};
}

Unpacked::Unpacked(const Parcel& parcel, Registry::Ptr registry, const Limits& limits)
    : world_(must(WorldModel::make({std::move(registry), IdStyle::wide, limits}))) {
  const Json objects = parcel.document.root()["entities"];
  std::vector<std::shared_ptr<const Prototype>> versions;
  for (const Json version : parcel.document.root()["versions"].items()) {
    versions.push_back(formats::read_version(world_.registry(), version));
  }
  Loader loader(world_);
  for (const Json object : objects.items()) {
    const std::string_view id = formats::checked_id(object);
    travellers_.push_back(
        object.locate([&] { return must(loader.create({.type = object["type"].text()}, id)); }));
    const Json proto = object["proto"];
    if (!proto) continue;
    const auto& version = versions[formats::version_position(proto, versions.size())];
    proto.locate([&] { must(loader.set_prototype(travellers_.back(), version)); });
  }
  arrange(objects);
  formats::EntityReader reader(world_, resolver(), Loader::Checking::as_stored);
  auto traveller = travellers_.begin();
  for (const Json object : objects.items()) reader.read(*traveller++, object);
}

void Unpacked::arrange(Json objects) {
  std::vector<Loader::Placement> placements;
  for (const Json object : objects.items()) {
    Loader::Placement placement{travellers_[placements.size()], {}};
    for (const Json id : object["contents"].items()) {
      placement.contents.push_back(world_.by_id(id.string()));
      if (!placement.contents.back()) id.reject("nothing in the parcel has this ID");
    }
    placements.push_back(std::move(placement));
  }
  objects.locate([&] { must(Loader(world_).arrange(placements)); });
  if (!std::ranges::equal(must(world_.descendants(travellers_.front())), travellers().subspan(1))) {
    objects.reject("the first entity must hold all the others, which follow it in order");
  }
}

formats::Resolver Unpacked::resolver() {
  return [this](std::string_view id) {
    if (id.empty()) fail(ErrorCode::bad_save, "an ID cannot be empty");
    const Entity known = world_.by_id(id);
    return known ? known : must(Loader(world_).create({}, id));
  };
}

}  // namespace zones

Result<ParcelLabel> read_parcel_label(std::string_view parcel, const Limits& limits) {
  return guarded([&] { return zones::Parcel(parcel, limits).label; });
}

}  // namespace diorama
