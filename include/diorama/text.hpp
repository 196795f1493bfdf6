#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

// The text rules that names follow, for packs and hosts that compare words of their own.
// Those that return a `std::string` throw `std::bad_alloc` if memory runs out.

namespace diorama {

/// The offset of the first byte that is not well-formed UTF-8, or `npos` if there is none.
[[nodiscard]] std::size_t find_invalid_utf8(std::string_view text) noexcept;

/// `text` under Unicode NFKC case folding, whatever the locale. Ill-formed text is left as it is.
[[nodiscard]] std::string fold(std::string_view text);

/// `text` without the ASCII white space at its ends.
[[nodiscard]] std::string_view trim(std::string_view text) noexcept;

/// Collects the few candidates that are spelt most like a word that was not found.
class Suggestions {
 public:
  explicit Suggestions(std::string_view word);
  /// False if no candidate will be taken, so that a long search for them can be spared.
  [[nodiscard]] bool wanted() const noexcept { return !word_.empty(); }
  void consider(std::string_view candidate);
  /// `; did you mean "lamp" or "camp"?`, or nothing.
  [[nodiscard]] std::string hint() const;

 private:
  struct Near {
    std::size_t distance = std::string::npos;
    std::string text;
  };
  static constexpr std::size_t kMost = 3;

  std::string word_;
  std::array<Near, kMost> nearest_;
};

}  // namespace diorama
