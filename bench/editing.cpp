#include <array>

#include "comparison.hpp"
#include "diorama/document.hpp"
#include "diorama/fiction.hpp"
#include "diorama/persist.hpp"
#include "fail.hpp"

// What an author waits for in an editor: an edit of a room, and the findings. The peer is a budget.

namespace diorama::bench {
namespace {

// It sets the field to each of two values in turn.
Timed editing(const std::string& source, const char* path, std::array<const char*, 2> values) {
  return [=](benchmark::State& state) {
    Document document = must(Document::open_memory(source));
    const std::vector<Entity> rooms = must(document.world()->query({.with = {trait_of<Room>}}));
    const Node room = document.node(rooms.at(rooms.size() / 2));
    std::size_t turn = 0;
    const auto edit = [&] {
      must(document.set(room, path, values.at(++turn % 2)));
      benchmark::DoNotOptimize(document.findings().size());
    };
    // The first edits write the field, and take from the system the memory that later ones reuse.
    for (int i = 0; i < 3; ++i) edit();
    for ([[maybe_unused]] auto iteration : state) edit();
  };
}

void compare_edits(const std::string& story, const std::string& source, double budget) {
  compare({story + ": edit a description, with findings",
           editing(source, "traits/identity/description", {R"("Dim.")", R"("Bright.")"}), budget});
  compare({story + ": edit a field that warnings read",
           editing(source, "traits/room/dark", {"true", "false"}), budget});
}

const Suite kEditing([] {
  if (const std::string path = shared_world("sharpee/dungeo.json"); !path.empty())
    compare_edits("dungeo", must(write_source(must(open(path)))), 2e6);
  if (const std::string path = shared_world("tbamud/tbamud.world.json.gz"); !path.empty())
    compare_edits("tbaMUD", unzipped(path), 50e6);
});

}  // namespace
}  // namespace diorama::bench
