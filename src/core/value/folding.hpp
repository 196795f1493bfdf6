#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace diorama::core {

/// Varies from process to process, so that no file can be built to collide in an index.
/// It affects no order, state hash or saved byte.
[[nodiscard]] std::uint64_t index_seed() noexcept;

/// Folds text in a buffer that it keeps, so the same text never needs a second allocation.
/// ASCII needs none at all.
class CaseFolder {
 public:
  /// Good until the next call.
  [[nodiscard]] std::string_view fold(std::string_view text);
  /// Equal for names that fold alike.
  [[nodiscard]] std::uint64_t key(std::string_view name);

 private:
  std::vector<std::int32_t> buffer_;
};

/// `CaseFolder::key`, if the name is ASCII.
[[nodiscard]] std::optional<std::uint64_t> ascii_name_key(std::string_view name) noexcept;
/// Whether `name` is the same ASCII as `ascii` but for case.
[[nodiscard]] bool same_as_ascii(std::string_view name, std::string_view ascii) noexcept;
/// Whether two names fold alike.
[[nodiscard]] bool same_name(std::string_view a, std::string_view b);

}  // namespace diorama::core
