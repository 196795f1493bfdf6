#include "diorama/c/store.h"

#include "defs.hpp"
#include "diorama/store.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

// Made before the file is touched, so that nothing can fail once it has been.
struct dio_store {
  std::optional<Store> writer;
};

namespace {

auto& writer_of(auto* store) {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): no caller is given an empty one.
  return *required(store, "store").writer;
}

std::string_view store_file(const dio_world_def* given) {
  const dio_world_def def = completed(given);
  if (def.source != nullptr || def.read_file != nullptr || def.report != nullptr) {
    fail(ErrorCode::bad_request, "a store's def can have no source, read_file or report");
  }
  return utf8(def.file, "the def's file");
}

}  // namespace

bool dio_store_available() { return Store::available(); }

int32_t dio_store_format() { return kStoreFormat; }

dio_status dio_store_create(const dio_world* world, const char* file, dio_store** store) {
  return reading(world, store, [&](const WorldModel& w) {
    auto made = std::make_unique<dio_store>();
    made->writer = must(Store::create(utf8(file, "file"), w));
    return made.release();
  });
}

dio_status dio_store_open(const dio_world_def* def, dio_world** world, dio_store** store) {
  return attempt(store, [&] {
    require_output(world);
    const OpenOptions options = open_options(def);
    StoredWorld opened = must(Store::open(store_file(def), options));
    auto made = std::make_unique<dio_store>();
    made->writer = std::move(opened.store);
    deliver(world, std::move(opened.world));
    return made.release();
  });
}

dio_status dio_store_read(const dio_world_def* def, dio_world** world) {
  return attempt(world, [&] {
    const OpenOptions options = open_options(def);
    return Store::read(store_file(def), options);
  });
}

dio_status dio_store_free(dio_store* store) {
  if (store == nullptr) return DIO_OK;
  const dio_status closed = attempt([&] {
    const InUse in_use(store);
    return writer_of(store).close();
  });
  return closed == DIO_OK ? freeing(store) : closed;
}

dio_status dio_store_discard(dio_store* store) {
  return attempt([&] {
    InUse::require_idle(store);
    writer_of(store).discard();
  });
}

dio_status dio_store_flush(const dio_world* world, dio_store* store, size_t* rows) {
  return reading(world, Optional{rows}, [&](const WorldModel& w) {
    const InUse in_use(store);
    return writer_of(store).flush(w);
  });
}

dio_status dio_store_tick(const dio_world* world, dio_store* store, bool* flushed) {
  return reading(world, Optional{flushed}, [&](const WorldModel& w) {
    const InUse in_use(store);
    return writer_of(store).tick(w);
  });
}

dio_status dio_store_dirty(const dio_world* world, const dio_store* store, size_t* count) {
  return reading(world, count, [&](const WorldModel& w) { return writer_of(store).dirty(w); });
}

dio_status dio_store_set_policy(dio_store* store, size_t dirty, size_t ticks) {
  return attempt([&] { writer_of(store).set_policy({dirty, ticks}); });
}
