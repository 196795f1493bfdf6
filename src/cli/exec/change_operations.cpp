#include <array>

#include "diorama/diff.hpp"
#include "exec/request.hpp"
#include "fail.hpp"

namespace diorama::exec {
namespace {

void reply_cursor(JsonWriter& out, FeedCursor cursor) {
  out.value(Value::list({cursor.feed, cursor.position}));
}

void read_feed(const Request& r) {
  const Value given = r.json(0).value();
  const std::span<const Value> numbers = given.items();
  if (numbers.size() != 2 || numbers[0].kind() != Value::Kind::integer ||
      numbers[1].kind() != Value::Kind::integer) {
    r.json(0).reject("a cursor is the list of two numbers that open_feed or read_feed gave");
  }
  FeedCursor cursor{static_cast<std::uint64_t>(numbers[0].as_int()),
                    static_cast<std::uint64_t>(numbers[1].as_int())};
  const std::vector<Change> changes = must(r.world.read_feed(cursor));
  r.out.begin_object();
  reply_cursor(r.out.key("cursor"), cursor);
  r.out.key("changes").literal(must(changes_to_json(r.world, changes)));
  r.out.end_object();
}

void reply_diff(const Request& r, const WorldModel& before) {
  r.out.literal(must(changes_to_json(r.world, must(diff(before, r.world)))));
}

void diff_from_file(const Request& r) {
  if (r.size() == 0) return reply_diff(r, must(r.world.baseline()));
  // With this world's packs, and none of its lasting variables.
  WorldModel before = must(r.world.options().and_then(WorldModel::make));
  must(load(before, r.text(0)));
  reply_diff(r, before);
}

auto named_fork(const Request& r) {
  const auto found = r.session.forks.find(r.text(0));
  if (found != r.session.forks.end()) return found;
  fail(ErrorCode::not_found, "there is no fork named \"{}\"", r.text(0));
}

void keep_fork(const Request& r) {
  if (r.session.forks.try_emplace(std::string(r.text(0)), must(r.world.fork())).second) return;
  fail(ErrorCode::conflict, "there is already a fork named \"{}\": free_fork it first", r.text(0));
}

void swap_fork(const Request& r) {
  if (r.world.transaction_depth() != 0) {
    fail(ErrorCode::busy, "cannot swap with a fork inside a transaction");
  }
  std::swap(r.world, named_fork(r)->second);
}

constexpr std::array kChangeOperations{
    Operation{"open_feed", "[STEPS]",
              [](const Request& r) {
                const std::size_t steps = r.count(0);
                reply_cursor(r.out,
                             must(steps != 0 ? r.world.open_feed(steps) : r.world.open_feed()));
              }},
    Operation{"read_feed", "CURSOR", read_feed},
    Operation{"close_feed", "", [](const Request& r) { r.world.close_feed(); }},
    Operation{"diff", "[PATH]", diff_from_file},
    Operation{"fork", "NAME", keep_fork},
    Operation{"swap_fork", "NAME", swap_fork},
    Operation{"diff_fork", "NAME", [](const Request& r) { reply_diff(r, named_fork(r)->second); }},
    Operation{"free_fork", "NAME", [](const Request& r) { r.session.forks.erase(named_fork(r)); }},
};

}  // namespace

std::span<const Operation> change_operations() { return kChangeOperations; }

}  // namespace diorama::exec
