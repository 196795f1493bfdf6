#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "diorama/store.hpp"

namespace diorama::exec {

/// What lasts from one request to the next.
struct Session {
  WorldModel world;
  std::map<std::string, WorldModel, std::less<>> forks{};
  std::optional<Store> store{};
  /// The sources and other systems' saves that it has read.
  std::set<std::string> sources{};
};

/// Flushes and closes its store, if it has one. Throws an `Error`, and leaves it open, if it
/// cannot.
void close_store(Session& session);
/// Throws `conflict` if `path` is one of `sources`.
void require_not_read(const Session& session, std::string_view path);

}  // namespace diorama::exec
