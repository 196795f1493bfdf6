#include "exec/serve.hpp"

#include <algorithm>
#include <array>

#include "diorama/text.hpp"
#include "exec/request.hpp"
#include "fail.hpp"
#include "io/encoding.hpp"

namespace diorama::exec {
namespace {

constexpr std::array kOperationTables{
    world_operations, time_operations,    history_operations,  change_operations, store_operations,
    map_operations,   fiction_operations, progress_operations, mud_operations,    grid_operations,
};

void check_arity(const Operation& operation, std::size_t given) {
  const std::string_view usage = operation.usage;
  const auto words = usage.empty() ? 0 : std::ranges::count(usage, ' ') + 1;
  const auto count = static_cast<std::ptrdiff_t>(given);
  if (count >= words - std::ranges::count(usage, '[') &&
      (count <= words || usage.find("...") != std::string_view::npos)) {
    return;
  }
  fail(ErrorCode::bad_request, "\"{}\" takes {}", operation.name,
       usage.empty() ? "no arguments" : usage);
}

void answer(Session& session, std::string_view line, JsonWriter& out) {
  const JsonDocument document(line, {"request", session.world.limits(), ErrorCode::bad_request});
  std::vector<Json> arguments;
  for (const Json item : document.root().items()) arguments.push_back(item);
  if (arguments.empty())
    fail(ErrorCode::bad_request, "a request is a list that starts with its name");
  const Operation& operation = operation_named(arguments.front().string());
  arguments.erase(arguments.begin());
  check_arity(operation, arguments.size());
  out.begin_object();
  const std::size_t before = out.key("ok").text().size();
  operation.handle(Request(session, std::move(arguments), out));
  if (out.text().size() == before) out.null();
}

}  // namespace

const Operation& operation_named(std::string_view name) {
  for (const auto table : kOperationTables) {
    const auto found = std::ranges::find(table(), name, &Operation::name);
    if (found != table().end()) return *found;
  }
  Suggestions suggestions(name);
  for (const auto table : kOperationTables) {
    for (const Operation& operation : table()) suggestions.consider(operation.name);
  }
  fail(ErrorCode::bad_request, "there is no request \"{}\"{}", name, suggestions.hint());
}

std::size_t Request::count(std::size_t position) const {
  const std::int64_t number = json(position).is_null() ? 0 : json(position).integer();
  if (number < 0) json(position).reject(ErrorCode::invalid_value, "a count cannot be negative");
  return static_cast<std::size_t>(number);
}

void Request::reply(Entity entity) const {
  if (entity) {
    out.string(world.id(entity));
  } else {
    out.null();
  }
}

void Request::reply(std::span<const Entity> entities) const {
  out.begin_array();
  for (const Entity entity : entities) reply(entity);
  out.end_array();
}

std::optional<std::string> RequestLines::next(std::size_t most_bytes) {
  std::string line = mark_;
  std::string unit;
  for (int byte = 0; (byte = input_.sbumpc()) != std::streambuf::traits_type::eof();) {
    unit += static_cast<char>(byte);
    if (unit.size() < line_end_.size()) continue;
    if (unit == line_end_) return line;
    if (line.size() <= most_bytes) line += unit;
    unit.clear();
    if (++units_ != 2 || !io::is_utf16(line)) continue;
    mark_ = line;
    line_end_ = io::encode_like(mark_, "\n").substr(mark_.size());
  }
  line += unit;
  return line == mark_ ? std::nullopt : std::optional(std::move(line));
}

std::string serve(Session& session, std::string_view line) {
  JsonWriter out;
  if (const Result<> outcome = guarded([&] { answer(session, line, out); }); !outcome) {
    out.clear();
    out.begin_object();
    out.key("error").string(to_string(outcome.error().code()));
    out.key("message").string(outcome.error().message());
  }
  out.end_object();
  return std::move(out).take();
}

}  // namespace diorama::exec
