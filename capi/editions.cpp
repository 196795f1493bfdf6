#include "diorama/c/editions.h"

#include <memory>
#include <utility>

#include "diorama/loader.hpp"
#include "diorama/progress.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

namespace {

constexpr dio_restore_def kDefaultRestoreDef = [] {
  dio_restore_def def{};
  def.source_size = SIZE_MAX;
  return def;
}();

Result<RestoreReport> restore_as_defined(WorldModel& world, const dio_restore_def& def,
                                         const RestoreOptions& options) {
  const std::optional<std::string_view> source = given_source(def.source, def.source_size);
  if ((def.file != nullptr) == source.has_value()) {
    fail(ErrorCode::bad_request, "the def needs a file or a source, and not both");
  }
  return source ? restore_memory(world, *source, options)
                : restore(world, utf8(def.file, "file"), options);
}

}  // namespace

dio_status dio_mark_opened(dio_world* world) {
  return managing(world, [](WorldModel& w) { return Loader(w).mark_opened(); });
}

dio_status dio_save_progress(const dio_world* world, const char* file) {
  return reading(world, [&](const WorldModel& w) { return save_progress(w, utf8(file, "file")); });
}

dio_status dio_save_progress_memory(const dio_world* world, char** bytes, size_t* size) {
  return reading(world, Bytes{bytes, size}, [&](const WorldModel& w) { return write_progress(w); });
}

int32_t dio_progress_format() { return kProgressFormat; }

dio_status dio_restore_def_init(dio_restore_def* def, size_t size) {
  return attempt([&] { fill(def, size, kDefaultRestoreDef); });
}

dio_status dio_restore(dio_world* world, const dio_restore_def* def) {
  return managing(world, [&](WorldModel& w) {
    const dio_restore_def given = completed(def, kDefaultRestoreDef);
    // The report is made inside the restore, so that failing to make it takes the restore back.
    std::unique_ptr<Value> report;
    const auto finish = [&](WorldModel& merged, const RestoreReport& outcome) -> Result<> {
      report = std::make_unique<Value>(to_value(outcome));
      if (given.migrate == nullptr) return {};
      return call_back(merged, [&](dio_world* same) {
        return given.migrate(same, to_c(&std::as_const(*report)), given.migrate_user);
      });
    };
    must(restore_as_defined(
        w, given, {.strict = given.strict, .keep_order = given.keep_order, .migrate = finish}));
    if (given.report != nullptr) *given.report = reinterpret_cast<dio_value*>(report.release());
  });
}
