#include "database.hpp"

#include "diorama/text.hpp"
#include "fail.hpp"
#include "locking.hpp"

#ifdef DIORAMA_WITH_SQLITE

#include <sqlite3.h>

#include <map>
#include <system_error>
#include <vector>

namespace diorama::storing {

template <auto release>
struct Releaser {
  void operator()(auto* object) const noexcept { (void)release(object); }
};
using Statement = std::unique_ptr<sqlite3_stmt, Releaser<sqlite3_finalize>>;

namespace {

[[noreturn]] void fail_sqlite(sqlite3* handle, int status, std::string_view name) {
  // It may quote the bytes of a damaged file.
  const std::string_view said = sqlite3_errmsg(handle);
  const std::string_view problem = said.substr(0, find_invalid_utf8(said));
  switch (status) {
    case SQLITE_NOMEM:
      throw std::bad_alloc();
    case SQLITE_BUSY:
      fail(ErrorCode::busy, "the store {} is locked by another program", name);
    case SQLITE_NOTADB:
      fail(ErrorCode::bad_save, "{} is not a Diorama store: it is no SQLite database", name);
    case SQLITE_ERROR:
    case SQLITE_CORRUPT:
    case SQLITE_CONSTRAINT:
      fail(ErrorCode::bad_save, "the store {} is damaged: {}", name, problem);
    case SQLITE_TOOBIG:
      fail(ErrorCode::limit, "the store {} cannot hold a row: {}", name, problem);
    default:
      break;
  }
  if (sqlite3_extended_errcode(handle) == SQLITE_READONLY_DBMOVED) {
    fail(ErrorCode::io, "the store {} has been moved, replaced or deleted while open", name);
  }
  const bool of_system = status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
  const int number = of_system ? sqlite3_system_errno(handle) : 0;
  fail(ErrorCode::io, "cannot use the store {}: {}{}", name, problem,
       number != 0 ? fmt::format(" ({})", std::generic_category().message(number)) : "");
}

int bind_cell(sqlite3_stmt* statement, int position, const Cell& cell) noexcept {
  if (!cell.is_text) return sqlite3_bind_int64(statement, position, cell.number);
  return sqlite3_bind_text64(statement, position, cell.text.empty() ? "" : cell.text.data(),
                             cell.text.size(), SQLITE_STATIC, SQLITE_UTF8);
}

Cell column_cell(sqlite3_stmt* statement, int position) {
  if (sqlite3_column_type(statement, position) != SQLITE_TEXT) {
    return std::int64_t{sqlite3_column_int64(statement, position)};
  }
  const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, position));
  if (text == nullptr) throw std::bad_alloc();
  const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement, position));
  return std::string_view(text, size);
}

}  // namespace

struct Database::Connection {
  std::unique_ptr<sqlite3, Releaser<sqlite3_close_v2>> handle;
  std::map<std::string, Statement, std::less<>> statements;
};

const bool Database::kAvailable = true;

Database::Database(const std::filesystem::path& path, std::string_view name, Missing missing,
                   Use use)
    : name_(name), connection_(std::make_unique<Connection>()) {
  sqlite3* handle = nullptr;
  const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_PRIVATECACHE |
                    (missing == Missing::create ? SQLITE_OPEN_CREATE : 0);
  const int status = sqlite3_open_v2(reinterpret_cast<const char*>(path.u8string().c_str()),
                                     &handle, flags, use == Use::writer ? writer_vfs() : nullptr);
  connection_->handle.reset(handle);
  if (status != SQLITE_OK) fail_sqlite(handle, status, name_);
  // A file from elsewhere must not run SQL of its own.
  sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
  sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
}

void Database::run(std::string_view sql, std::initializer_list<Cell> parameters,
                   const OnRow& on_row) {
  sqlite3* handle = connection_->handle.get();
  const auto check = [&](int status, int expected) {
    if (status != expected) fail_sqlite(handle, status, name_);
  };
  auto prepared = connection_->statements.find(sql);
  if (prepared == connection_->statements.end()) {
    sqlite3_stmt* made = nullptr;
    check(sqlite3_prepare_v2(handle, sql.data(), static_cast<int>(sql.size()), &made, nullptr),
          SQLITE_OK);
    Statement owned(made);
    prepared = connection_->statements.emplace(sql, std::move(owned)).first;
  }
  const std::unique_ptr<sqlite3_stmt, Releaser<sqlite3_reset>> running(prepared->second.get());
  int position = 0;
  for (const Cell& cell : parameters) check(bind_cell(running.get(), ++position, cell), SQLITE_OK);
  std::vector<Cell> columns;
  for (int status = 0; (status = sqlite3_step(running.get())) != SQLITE_DONE;) {
    check(status, SQLITE_ROW);
    columns.clear();
    for (int i = 0; i < sqlite3_column_count(running.get()); ++i) {
      columns.push_back(column_cell(running.get(), i));
    }
    if (on_row) on_row(columns);
  }
}

// It fails if SQLite has already rolled back, or if it leaves that to whoever next reads the file.
void Database::roll_back() noexcept {
  (void)sqlite3_exec(connection_->handle.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

// Even a rollback needs memory, and leaves its transaction open if there was none.
void Database::finish_rolling_back() {
  if (sqlite3_get_autocommit(connection_->handle.get()) == 0) run("ROLLBACK");
}

Database::~Database() = default;

}  // namespace diorama::storing

#else

namespace diorama::storing {
namespace {

[[noreturn]] void fail_unsupported(std::string_view name) {
  fail(ErrorCode::unsupported,
       "cannot use the store {}: this Diorama was built without DIORAMA_WITH_SQLITE", name);
}

}  // namespace

struct Database::Connection {};

const bool Database::kAvailable = false;

Database::Database(const std::filesystem::path& /*path*/, std::string_view name,
                   Missing /*missing*/, Use /*use*/) {
  fail_unsupported(name);
}

void Database::run(std::string_view /*sql*/, std::initializer_list<Cell> /*parameters*/,
                   const OnRow& /*on_row*/) {
  fail_unsupported(name_);
}

void Database::roll_back() noexcept {}
void Database::finish_rolling_back() {}

Database::~Database() = default;

}  // namespace diorama::storing

#endif
