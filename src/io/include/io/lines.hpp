#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "diorama/error.hpp"

namespace diorama::io {

/// Finds the lines and columns of offsets in one UTF-8 text, whose lines may end in LF, CRLF or CR.
/// It notes milestones on its way, so that a file with many faults is not read again for each.
class Lines {
 public:
  /// Once it has been asked for the text's end, it no longer writes to itself.
  [[nodiscard]] Position position(std::string_view text, std::size_t offset);

 private:
  std::vector<Position> milestones_;
};

}  // namespace diorama::io
