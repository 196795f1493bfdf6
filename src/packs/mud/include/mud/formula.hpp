#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace diorama::mud {

/// `number` within `kLargest` either way.
[[nodiscard]] double bounded(double number) noexcept;

/// Arithmetic over attributes, in postfix form, so that nothing done with it recurses.
class Formula {
 public:
  /// Gives an attribute's number, or nothing for a name that reads 0.
  using Lookup = std::function<std::optional<std::size_t>(std::string_view name)>;
  struct Step {
    /// Null for a constant or an attribute.
    double (*apply)(std::span<const double> operands) = nullptr;
    std::size_t operands = 0;
    double constant = 0;
    std::optional<std::size_t> attribute{};
  };

  /// Reads 0.
  Formula() = default;
  /// Throws `invalid_value`, with the place in `text`.
  Formula(std::string_view text, const Lookup& lookup);

  /// The attributes that it reads, each once. The spans below must have an entry for each.
  [[nodiscard]] std::span<const std::size_t> uses() const noexcept { return uses_; }
  [[nodiscard]] double evaluate(std::span<const double> values) const;
  /// Its levels of operators and attributes, given the depths of those that it uses.
  [[nodiscard]] std::size_t depth(std::span<const std::size_t> depths) const;

 private:
  std::vector<Step> steps_;
  std::vector<std::size_t> uses_;
};

}  // namespace diorama::mud
