#pragma once

#include <string>

#include "json/document.hpp"
#include "json/writer.hpp"

// A machine-written file ends in a `checksum` of all that comes before it, so that damage is
// refused and never read as a different world.
//
// Other programs may parse the file and write it again, with its members in another order, `3` for
// `3.0`, and long integers rounded. All three matter to us, so the member `spelling` records them,
// and the reader puts the text back as it was sealed. docs/formats.md has its form.

namespace diorama {

/// Adds those two to the compact object that `out` has open, closes it, and gives the text.
[[nodiscard]] std::string seal(JsonWriter out);

/// Makes a document read as it did when it was sealed, or rejects it. One with no `checksum` passes
/// as it is, so that a person can edit a file by taking that out.
void unseal(JsonDocument& document, const Limits& limits);

}  // namespace diorama
