#include <array>

#include "diorama/loader.hpp"
#include "exec/request.hpp"
#include "fail.hpp"
#include "io/files.hpp"

namespace diorama::exec {
namespace {

Store& store_of(const Request& r) {
  if (r.session.store) return *r.session.store;
  fail(ErrorCode::not_found, "no store is open: use create_store or open_store");
}

void require_no_store(const Request& r) {
  if (r.session.store) fail(ErrorCode::busy, "a store is already open: use close_store first");
}

void create_store(const Request& r) {
  require_no_store(r);
  r.session.store = must(Store::create(r.text(0), r.world));
}

void open_store(const Request& r) {
  require_no_store(r);
  StoredWorld opened = must(Store::open(r.text(0), {.limits = r.world.limits()}));
  must(Loader(r.world).replace_with(std::move(opened.world)));
  r.session.store = std::move(opened.store);
}

void discard_store(const Request& r) {
  store_of(r).discard();
  r.session.store.reset();
}

constexpr std::array kStoreOperations{
    Operation{"create_store", "PATH", create_store},
    Operation{"open_store", "PATH", open_store},
    Operation{"close_store", "", [](const Request& r) { close_store(r.session); }},
    Operation{"discard_store", "", discard_store},
    Operation{"flush", "", [](const Request& r) { r.out.value(must(store_of(r).flush(r.world))); }},
    Operation{"dirty", "", [](const Request& r) { r.out.value(must(store_of(r).dirty(r.world))); }},
    Operation{"store_tick", "",
              [](const Request& r) { r.out.boolean(must(store_of(r).tick(r.world))); }},
    Operation{"store_policy", "DIRTY TICKS",
              [](const Request& r) {
                store_of(r).set_policy({r.count(0), r.count(1)});
              }},
};

}  // namespace

void require_not_read(const Session& session, std::string_view path) {
  for (const std::string& source : session.sources) {
    std::error_code missing;
    if (!std::filesystem::equivalent(io::native_path(path), io::native_path(source), missing))
      continue;
    fail(ErrorCode::conflict, "{} is the source that was read: choose another name", path);
  }
}

void close_store(Session& session) {
  if (session.store) must(session.store->close(session.world));
  session.store.reset();
}

std::span<const Operation> store_operations() { return kStoreOperations; }

}  // namespace diorama::exec
