#include "accepted.hpp"
#include "fail.hpp"
#include "formats.hpp"
#include "read_options.hpp"
#include "story_codec.hpp"

namespace diorama {
namespace {

Result<> fits_built_in_packs(const Registry::Ptr& registry) {
  const OpenOptions built_in;
  return guarded(
      [&] { persist::require_room_for_code(registry, opening::read_options("", built_in)); });
}

// A progress save has only the schemas of a pack that play installed.
void give_code_to_new_packs(WorldModel& world, const Registry& before, const Registry& after) {
  for (const auto& pack : after.packs()) {
    if (!pack->stand_in || before.find_pack(pack->name) != nullptr) continue;
    // It may be no built-in one.
    (void)accepted(use_pack(world, pack->name));
  }
}

}  // namespace

Result<RestoreReport> restore_memory(WorldModel& world, std::string_view bytes,
                                     const RestoreOptions& options) {
  return guarded([&] {
    const Registry::Ptr before = must(world.options()).registry;
    RestoreOptions checking = options;
    checking.migrate = [&](WorldModel& restored, const RestoreReport& report) {
      return guarded([&] {
        // A progress save may bring its own copy of a built-in pack. The host's is not its fault.
        if (const Registry::Ptr after = must(restored.options()).registry; after != before) {
          const Result<> fits = fits_built_in_packs(after);
          if (!accepted(fits) && accepted(fits_built_in_packs(before))) must(fits);
          give_code_to_new_packs(restored, *before, *after);
        }
        if (options.migrate) must(options.migrate(restored, report));
      });
    };
    return persist::restore_progress(world, bytes, checking);
  });
}

Result<RestoreReport> restore(WorldModel& world, std::string_view path,
                              const RestoreOptions& options) {
  return guarded([&] {
    RestoreOptions named = options;
    if (named.name.empty()) named.name = path;
    return must(restore_memory(world, must(read_file(path, world.limits())), named));
  });
}

}  // namespace diorama
