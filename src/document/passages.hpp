#pragma once

#include <vector>

#include "revision.hpp"

// Exits and doors in a source.

namespace diorama::editing {

/// The doors that an exit or a rule's `connect` leads through, sorted.
[[nodiscard]] std::vector<Node> doors_in_use(const Revision& revision);
/// The edits of `Document::connect`, which need a transaction around them.
void write_passage(Document& document, Node from, std::string_view direction, Node to,
                   const PassageOptions& options);

}  // namespace diorama::editing
