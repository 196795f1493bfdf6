#include "formats/formats.hpp"
#include "formats/save_parts.hpp"
#include "json/checksum.hpp"

// A save has the story as it was `opened`, and then the entities that have been `played` with.

namespace diorama {
namespace formats {
namespace {

class SaveWriter {
 public:
  explicit SaveWriter(const WorldModel& world)
      : world_(world), opened_(as_opened(world)), entities_(opened_, world, versions_) {}

  std::string write() && {
    out_.begin_object();
    write_heading(out_, world_);
    write_registry(out_, world_.registry());
    write_opened();
    write_played();
    write_versions();
    return seal(std::move(out_));
  }

 private:
  void write_opened() {
    out_.key("opened").begin_object();
    write_opened_globals(out_, world_);
    out_.key("entities").begin_array();
    for_each_opened(world_, versions_,
                    [&](std::string_view /*id*/, std::string_view json) { out_.literal(json); });
    out_.end_array();
    out_.end_object();
  }

  void write_played() {
    const std::vector<Entity> touched = must(Loader::touched(opened_, world_));
    out_.key("played").begin_object();
    write_globals(out_, world_);
    out_.key("removed").begin_array();
    for (const Entity entity : touched) {
      if (!world_.exists(entity)) out_.string(opened_.id(entity));
    }
    out_.end_array();
    out_.key("entities").begin_array();
    for (const Entity entity : touched) {
      if (!world_.exists(entity)) continue;
      const std::string_view played = entities_.as_played(entity);
      if (!played.empty()) out_.literal(played);
    }
    out_.end_array();
    out_.end_object();
  }

  void write_versions() {
    if (versions_.texts().empty()) return;
    out_.key("versions").begin_array();
    for (const std::string& version : versions_.texts()) out_.literal(version);
    out_.end_array();
  }

  const WorldModel& world_;
  WorldModel opened_;
  Versions versions_;
  SaveEntityWriter entities_;
  JsonWriter out_;
};

}  // namespace
}  // namespace formats

Result<std::string> write_save(const WorldModel& world) {
  return guarded([&] { return formats::SaveWriter(world).write(); });
}

Result<> save(const WorldModel& world, std::string_view path) {
  return guarded([&] { formats::write_saved_game(path, must(write_save(world))); });
}

}  // namespace diorama
