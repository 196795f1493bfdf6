#ifdef DIORAMA_WITH_SQLITE

#include <sqlite3.h>

#include "diorama/text.hpp"
#include "stored.hpp"

namespace diorama::test {
namespace {

// Another program's connection.
class Outsider {
 public:
  explicit Outsider(const std::string& path) { sqlite3_open(path.c_str(), &handle_); }
  Outsider(const Outsider&) = delete;
  Outsider& operator=(const Outsider&) = delete;
  ~Outsider() { sqlite3_close(handle_); }

  void run(const char* sql) {
    REQUIRE(sqlite3_exec(handle_, sql, nullptr, nullptr, nullptr) == SQLITE_OK);
  }

 private:
  sqlite3* handle_ = nullptr;
};

}  // namespace

TEST_CASE_METHOD(Stored, "a second writer is refused until the first has gone") {
  CHECK(code_of(Store::open(path)) == "busy");
  CHECK(code_of(Store::create(path, world)) == "busy");
  CHECK_THAT(message_of(Store::open(path)), Contains("world.db already has a writer"));
  CHECK(code_of(Store::open(folder.file("./world.db"))) == "busy");
  must(world.remove(the("bench")));
  flush();
  store.reset();
  CHECK(must(Store::open(path)).world.hash() == world.hash());
}

TEST_CASE_METHOD(Stored, "creating a store never overwrites a file") {
  store.reset();
  must(save(world, folder.file("save.json")));
  Outsider(folder.file("other.db")).run("CREATE TABLE scores(points)");
  for (const char* name : {"world.db", "save.json", "other.db"}) {
    const std::string bytes = must(read_file(folder.file(name)));
    CHECK(code_of(Store::create(folder.file(name), world)) == "conflict");
    CHECK(must(read_file(folder.file(name))) == bytes);
  }
  CHECK_FALSE(std::filesystem::exists(folder.file("save.json-lock")));
  must(write_file(folder.file("empty.db"), ""));
  CHECK(code_of(Store::create(folder.file("empty.db"), world)) == "ok");
}

TEST_CASE_METHOD(Stored, "each reader says what the file is that it cannot open") {
  must(save(world, folder.file("save.json")));
  must(write_file(folder.file("empty.db"), ""));
  Outsider(folder.file("other.db")).run("CREATE TABLE scores(points)");
  CHECK_THAT(message_of(open(path)), Contains("world.db is a Diorama store"));
  CHECK_THAT(message_of(read_info(must(read_file(path)))), Contains("is a Diorama store"));
  CHECK_THAT(message_of(open(folder.file("other.db"))), Contains("but not a Diorama store"));
  CHECK_THAT(message_of(Store::open(folder.file("other.db"))), Contains("other SQLite database"));
  CHECK_THAT(message_of(Store::open(folder.file("save.json"))), Contains("no SQLite database"));
  CHECK_THAT(message_of(Store::open(folder.file("empty.db"))), Contains("it is empty"));
  CHECK(code_of(Store::open(folder.file("missing.db"))) == "io");
  CHECK_FALSE(std::filesystem::exists(folder.file("missing.db")));
  CHECK(code_of(Store::create(folder.file("no/such/folder.db"), world)) == "io");
  CHECK(code_of(Store::open("")) == "invalid_value");
  CHECK(code_of(Store::read(path, {.limits = {.file_bytes = 100}})) == "limit");
  CHECK(code_of(Store::read(path, {.limits = {.entities = 2}})) == "limit");
}

TEST_CASE_METHOD(Stored, "a store that is too new or damaged is refused, and left as it is") {
  const auto [sql, message] = GENERATE(table<const char*, const char*>({
      {"PRAGMA user_version = 2", "store format 2, from a newer Diorama; this one reads up to 1"},
      {"UPDATE save SET json = replace(json, 'bench', 'beach')", "checksum does not match"},
      {"UPDATE save SET position = 9 WHERE name = 'r01'", "checksum does not match"},
      {"DELETE FROM save WHERE name = 'r02'", "checksum does not match"},
      {"DROP TABLE save", "is damaged"},
      {"PRAGMA writable_schema = ON; UPDATE sqlite_master SET name = 'caf\xE9'", "is damaged"},
      {"DELETE FROM checksum; DELETE FROM save WHERE name = 'r02'", "no entity has the ID"},
      {"DELETE FROM checksum; UPDATE save SET json = replace(json, 'save\":2', 'save\":99')",
       "save format 99, from a newer Diorama"},
  }));
  store.reset();
  Outsider(path).run(sql);
  const std::string bytes = must(read_file(path));
  CHECK(code_of(Store::read(path)) == "bad_save");
  CHECK_THAT(message_of(Store::open(path)), Contains(message) && Contains("world.db"));
  CHECK(find_invalid_utf8(message_of(Store::open(path))) == std::string_view::npos);
  CHECK(must(read_file(path)) == bytes);
}

TEST_CASE_METHOD(Stored, "a deliberate edit is taken, but never written over by a running store") {
  Outsider(path).run("DELETE FROM checksum; UPDATE save SET json = replace(json, 'bench', 'desk')");
  CHECK(code_of(store->flush(world)) == "conflict");
  reopen();
  must(world.tag(the("desk"), "oak"));
  flush();
  require_in_step();
}

TEST_CASE_METHOD(Stored, "a flush that cannot commit leaves the file and the dirty set whole") {
  const std::uint64_t before = world.hash();
  must(world.remove(the("bench")));
  must(world.create("stool"));
  const std::size_t dirty = must(store->dirty(world));
  {
    Outsider reader(path);
    reader.run("BEGIN; SELECT count(*) FROM save");
    CHECK(code_of(store->flush(world)) == "busy");
  }
  CHECK(must(Store::read(path)).hash() == before);
  CHECK(must(store->dirty(world)) == dirty);
  flush();
  require_in_step();
}

}  // namespace diorama::test

#endif
