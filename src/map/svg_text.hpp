#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::mapping {

/// UTF-8 as XML's character data. What XML cannot hold becomes a visible sign.
std::string xml_text(std::string_view text);

/// `text` in at most `most_lines` lines of about `ems`, in a sans-serif font. It breaks at spaces
/// where it can, and ends in an ellipsis if it is cut.
std::vector<std::string> wrap_label(std::string_view text, double ems, std::size_t most_lines);

}  // namespace diorama::mapping
