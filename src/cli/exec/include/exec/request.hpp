#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "exec/session.hpp"
#include "formats/value_codec.hpp"

namespace diorama::exec {

/// One request's arguments, and its reply, which is null unless a handler writes one.
/// A handler throws an `Error` to fail.
class Request {
 public:
  Request(Session& served, std::vector<Json> arguments, JsonWriter& reply)
      : session(served), world(served.world), out(reply), arguments_(std::move(arguments)) {}

  [[nodiscard]] std::size_t size() const noexcept { return arguments_.size(); }
  /// Absent if there are fewer.
  [[nodiscard]] Json json(std::size_t position) const noexcept {
    return position < size() ? arguments_[position] : Json();
  }
  [[nodiscard]] std::string_view text(std::size_t position) const {
    return json(position).string();
  }
  /// A whole number that is not negative. Zero if it is absent or null.
  [[nodiscard]] std::size_t count(std::size_t position) const;
  [[nodiscard]] Entity entity(std::size_t position) const { return resolver()(text(position)); }
  [[nodiscard]] Entity entity_or_none(std::size_t position) const {
    return json(position).is_null() ? Entity{} : entity(position);
  }
  [[nodiscard]] formats::Resolver resolver() const { return formats::finding_in(world); }
  /// Entities as bare IDs, and records whole.
  [[nodiscard]] formats::Encoding encoding() const { return {formats::ids_of(world), true, true}; }

  /// Null for none.
  void reply(Entity entity) const;
  void reply(std::span<const Entity> entities) const;

  Session& session;
  WorldModel& world;
  JsonWriter& out;

 private:
  std::vector<Json> arguments_;
};

struct Operation {
  std::string_view name;
  /// Its arguments, for messages. Those in brackets may be left out, and `...` allows more.
  std::string_view usage;
  void (*handle)(const Request& request);
};

/// Throws `bad_request`, with suggestions, if there is none.
[[nodiscard]] const Operation& operation_named(std::string_view name);

// Each file of operations has one of these, and serve.cpp lists them.
[[nodiscard]] std::span<const Operation> world_operations();
[[nodiscard]] std::span<const Operation> time_operations();
[[nodiscard]] std::span<const Operation> history_operations();
[[nodiscard]] std::span<const Operation> change_operations();
[[nodiscard]] std::span<const Operation> store_operations();
[[nodiscard]] std::span<const Operation> map_operations();
[[nodiscard]] std::span<const Operation> progress_operations();
[[nodiscard]] std::span<const Operation> fiction_operations();
[[nodiscard]] std::span<const Operation> mud_operations();
[[nodiscard]] std::span<const Operation> grid_operations();

}  // namespace diorama::exec
