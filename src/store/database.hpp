#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

// All that touches SQLite. Everything here throws an `Error` that names the file.

namespace diorama::storing {

/// A parameter or a column: text, or else a number.
struct Cell {
  Cell(std::int64_t given) noexcept : number(given) {}
  Cell(std::string_view given) noexcept : text(given), is_text(true) {}

  std::int64_t number = 0;
  std::string_view text;
  bool is_text = false;
};

class Database {
 public:
  enum class Missing : std::uint8_t { refuse, create };
  enum class Use : unsigned char { reader, writer };
  using OnRow = std::function<void(std::span<const Cell> columns)>;

  static const bool kAvailable;

  /// Messages call it `name`.
  Database(const std::filesystem::path& path, std::string_view name, Missing missing, Use use);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  /// Runs one statement, which stays prepared. A row's text is good until `on_row` returns.
  void run(std::string_view sql, std::initializer_list<Cell> parameters = {},
           const OnRow& on_row = {});
  /// The first column of a statement that gives one row.
  [[nodiscard]] std::int64_t number(std::string_view sql) {
    std::int64_t found = 0;
    run(sql, {}, [&](std::span<const Cell> columns) { found = columns.front().number; });
    return found;
  }
  /// Runs `begin`, `body` and a commit, and rolls back if any of them throws.
  template <class Body>
  void transact(std::string_view begin, Body&& body) {
    finish_rolling_back();
    run(begin);
    try {
      body();
      run("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

  [[nodiscard]] const std::string& name() const noexcept { return name_; }

 private:
  struct Connection;
  void roll_back() noexcept;
  void finish_rolling_back();

  std::string name_;
  std::unique_ptr<Connection> connection_;
};

}  // namespace diorama::storing
