#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "json/document.hpp"

namespace diorama {

/// Makes a document's tokens from those of an earlier version and those of the one list or object
/// that has changed.
class JsonSplicer {
 public:
  /// `document` has its text, and no tokens yet.
  JsonSplicer(JsonDocument& document, const JsonDocument& earlier) noexcept
      : document_(document), earlier_(earlier) {}

  /// False, with the document unchanged, if it must be parsed whole. So must any that has a fault.
  [[nodiscard]] bool splice(const Limits& limits);

 private:
  /// A list or an object of the earlier version, and the offset just past it.
  struct Container {
    std::uint32_t index = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] std::vector<Container> containers_around(std::size_t begin, std::size_t end) const;
  [[nodiscard]] bool replace_last(std::span<const Container> trail, std::string_view text,
                                  Limits limits);
  void append(const JsonDocument& from, std::uint32_t first, std::uint32_t end, std::size_t shift);

  JsonDocument& document_;
  const JsonDocument& earlier_;
};

}  // namespace diorama
