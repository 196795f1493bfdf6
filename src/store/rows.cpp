#include "rows.hpp"

#include <algorithm>
#include <map>

#include "digest.hpp"
#include "diorama/store.hpp"
#include "fail.hpp"
#include "formats/formats.hpp"

namespace diorama::storing {
namespace {

constexpr std::int64_t kApplicationId = [] {
  std::int64_t id = 0;
  for (const char letter : formats::kStoreMark) id = id * 256 + letter;
  return id;
}();

// The checksum is the sum of these, so that a flush can update it without reading every row.
std::uint64_t row_digest(std::string_view part, std::string_view name, std::int64_t position,
                         std::string_view json) noexcept {
  const std::uint64_t place = digest_text(name, digest_text(part));
  return digest_text(json, chain(place, static_cast<std::uint64_t>(position)));
}

// The rows of each part in order, and each row of `part::world` as a part of its own.
class Pieces {
 public:
  void add(std::string_view part, std::string_view name, std::int64_t position,
           std::string_view json) {
    if (part == part::world) {
      wholes_.emplace(name, json);
    } else {
      lists_[std::string(part)].push_back({position, std::string(json)});
    }
  }

  std::string join() && {
    text_ += '{';
    add_members(kHeadingRow);
    add_members(kDefinitionsRow);
    text_ += R"("opened":{)";
    add_members(part::opened);
    add_list("entities", part::opened);
    text_ += R"(},"played":{)";
    add_members(part::played);
    add_list("removed", part::removed);
    text_ += ',';
    add_list("entities", part::played);
    text_ += "},";
    add_list("versions", part::version);
    return std::move(text_ += '}');
  }

 private:
  void add_members(std::string_view name) {
    const std::string& object = wholes_[std::string(name)];
    const std::size_t first = object.find('"');
    if (first != std::string::npos) text_.append(object, first, object.rfind('}') - first) += ',';
  }

  void add_list(std::string_view member, std::string_view part) {
    std::vector<Row> rows = std::move(lists_[std::string(part)]);
    std::ranges::stable_sort(rows, {}, &Row::position);
    text_ += fmt::format(R"("{}":[)", member);
    const char* separator = "";
    for (const Row& row : rows) text_.append(std::exchange(separator, ",")).append(row.json);
    text_ += ']';
  }

  std::map<std::string, std::string> wholes_;
  std::map<std::string, std::vector<Row>> lists_;
  std::string text_;
};

}  // namespace

void require_store(Database& database) {
  const std::int64_t format = database.number("PRAGMA user_version");
  if (database.number("PRAGMA application_id") != kApplicationId || format < 1) {
    fail(ErrorCode::bad_save, "{} is not a Diorama store: it is {}", database.name(),
         database.number("PRAGMA page_count") == 0 ? "empty" : "some other SQLite database");
  }
  if (format > kStoreFormat) {
    fail(ErrorCode::bad_save,
         "{} is store format {}, from a newer Diorama; this one reads up to {}", database.name(),
         format, kStoreFormat);
  }
}

void make_store(Database& database) {
  if (database.number("SELECT count(*) FROM sqlite_master") != 0) {
    fail(ErrorCode::conflict, "{} already holds a database: open it, or delete it first",
         database.name());
  }
  database.run(fmt::format("PRAGMA application_id = {}", kApplicationId));
  database.run(fmt::format("PRAGMA user_version = {}", kStoreFormat));
  database.run(
      "CREATE TABLE save(part TEXT NOT NULL, name TEXT NOT NULL, position INTEGER NOT NULL, "
      "json TEXT NOT NULL, PRIMARY KEY(part, name))");
  database.run("CREATE TABLE checksum(sum INTEGER NOT NULL)");
}

Rows::Rows(Database& database) : database_(database) {
  database.run("SELECT sum FROM checksum", {}, [&](std::span<const Cell> row) {
    checksum_ = static_cast<std::uint64_t>(row[0].number);
  });
}

std::optional<Row> Rows::find(std::string_view part, std::string_view name) const {
  std::optional<Row> found;
  database_.run("SELECT position, json FROM save WHERE part = ? AND name = ?", {part, name},
                [&](std::span<const Cell> row) {
                  found = {row[0].number, std::string(row[1].text)};
                });
  return found;
}

std::vector<std::string> Rows::all(std::string_view part) const {
  std::vector<std::string> texts;
  database_.run("SELECT json FROM save WHERE part = ? ORDER BY position", {part},
                [&](std::span<const Cell> row) { texts.emplace_back(row[0].text); });
  return texts;
}

std::int64_t Rows::last_position(std::string_view part) const {
  std::int64_t last = 0;
  database_.run("SELECT max(position) FROM save WHERE part = ?", {part},
                [&](std::span<const Cell> row) { last = row[0].number; });
  return last;
}

void Rows::put(std::string_view part, std::string_view name, std::string_view json,
               std::optional<std::int64_t> position) {
  const std::optional<Row> old = find(part, name);
  const std::int64_t place = position.value_or(old ? old->position : 0);
  if (old && old->position == place && old->json == json) return;
  database_.run(old ? "UPDATE save SET position = ?3, json = ?4 WHERE part = ?1 AND name = ?2"
                    : "INSERT INTO save(part, name, position, json) VALUES(?, ?, ?, ?)",
                {part, name, place, json});
  count_change(old ? row_digest(part, name, old->position, old->json) : 0,
               row_digest(part, name, place, json));
}

void Rows::erase(std::string_view part, std::string_view name) {
  const std::optional<Row> old = find(part, name);
  if (!old) return;
  database_.run("DELETE FROM save WHERE part = ? AND name = ?", {part, name});
  count_change(row_digest(part, name, old->position, old->json), 0);
}

void Rows::clear() {
  database_.run("DELETE FROM save");
  checksum_ = 0;
}

void Rows::count_change(std::uint64_t old_digest, std::uint64_t new_digest) noexcept {
  checksum_ = checksum_.value_or(0) - old_digest + new_digest;
  ++changed_;
}

void Rows::seal() {
  if (changed_ == 0) return;
  database_.run("DELETE FROM checksum");
  database_.run("INSERT INTO checksum VALUES(?)",
                {static_cast<std::int64_t>(checksum_.value_or(0))});
}

std::string Rows::as_save(std::size_t most_bytes) const {
  Pieces pieces;
  std::uint64_t sum = 0;
  std::size_t bytes = 0;
  database_.run("SELECT part, name, position, json FROM save", {}, [&](std::span<const Cell> row) {
    bytes += row[3].text.size();
    if (bytes > most_bytes) {
      fail(ErrorCode::limit, "{} passes the limit file_bytes ({})", database_.name(), most_bytes);
    }
    sum += row_digest(row[0].text, row[1].text, row[2].number, row[3].text);
    pieces.add(row[0].text, row[1].text, row[2].number, row[3].text);
  });
  if (checksum_.value_or(sum) != sum) {
    fail(ErrorCode::bad_save,
         "the store {} is damaged: its checksum does not match (after a deliberate edit, run "
         "DELETE FROM checksum)",
         database_.name());
  }
  return std::move(pieces).join();
}

}  // namespace diorama::storing
